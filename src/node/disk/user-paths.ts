// Between paths as users type and read them, and the absolute paths with forward slashes that voxtool works with.

import nativePath, { type PlatformPath } from 'node:path';
import { foldName } from '../../core/file-names.js';
import { folderOf, normalizePath } from '../../core/paths.js';

/** The usual way out when a typed path leads nowhere. */
export const PATH_HINT = 'Check the path, and put it in quotes if it has spaces.';

/** How paths are spelt, and where relative ones start. */
export interface PathStyle {
  path: PlatformPath;
  cwd: string;
}

const here = (): PathStyle => ({ path: nativePath, cwd: process.cwd() });

/** A typed path, with either slash, as an absolute one with forward slashes. */
export function absolutePath(typed: string, { path, cwd } = here()): string {
  const slashed = typed.replaceAll('\\', '/');
  const plain = slashed.replace(/^\/\/\?\/UNC\//i, '//').replace(/^\/\/\?\//, '');
  return normalizePath(path.resolve(cwd, plain));
}

/** An absolute path for people to read: with the system's slashes, and from the current folder if it is below that. */
export function shownPath(absolute: string, { path, cwd } = here()): string {
  const relative = path.relative(cwd, absolute);
  return relative.split(path.sep)[0] === '..' ? path.normalize(absolute) : relative || '.';
}

/** An absolute path in the manner of one that the user typed: absolute if that was, and relative if not. */
export function shownLike(typed: string, absolute: string, { path, cwd } = here()): string {
  return path.isAbsolute(typed) ? path.normalize(absolute) : path.relative(cwd, absolute) || '.';
}

/** Whether `path` is `folder` or lies below it, in any letter case. */
export function isWithin(path: string, folder: string): boolean {
  return foldName(`${path}/`).startsWith(foldName(folder.endsWith('/') ? folder : `${folder}/`));
}

/** The deepest folder that holds all of `folders`. Paths on different drives have none. */
export function commonFolder(folders: readonly string[]): string | undefined {
  let common = folders[0];
  for (const folder of folders) {
    while (!isWithin(folder, common)) {
      if (folderOf(common) === common) return undefined;
      common = folderOf(common);
    }
  }
  return common;
}

/** The part of `path` below `folder`, which holds it. */
export function pathBelow(folder: string, path: string): string {
  const depth = folder.replace(/\/$/, '').split('/').length;
  return path.split('/').slice(depth).join('/');
}
