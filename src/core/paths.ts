// Paths as a `FileLookup` has them: forward slashes, with an archive standing in for a folder.

/** The `//server/share`, `C:/` or `/` at which a path with forward slashes starts. A relative path has none. */
export function rootOf(path: string): string {
  return /^\/\/[^/]+\/[^/]+|^[a-z]:\/|^\//i.exec(path)?.[0] ?? '';
}

/** A backslash, two slashes, a part that is `.` or `..`, or a slash at the end. */
const UNTIDY = /\\|\/\/|(^|\/)\.\.?(\/|$)|\/$/;

/** `path` with forward slashes, and with `.`, `..` and doubled slashes worked out. */
export function normalizePath(path: string): string {
  if (!UNTIDY.test(path)) return path;
  const slashed = path.replaceAll('\\', '/');
  const root = rootOf(slashed);
  const parts: string[] = [];
  for (const part of slashed.slice(root.length).split('/')) {
    if (part === '' || part === '.') continue;
    if (part !== '..') parts.push(part);
    else if (parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (root === '') parts.push(part);
  }
  return root.startsWith('//') ? [root, ...parts].join('/') : root + parts.join('/');
}

/** `name` below `folder`, even if it starts with a slash. */
export function joinPath(folder: string, name: string): string {
  // Nearly every path is tidy as it is joined.
  const joined = `${folder}/${name}`;
  if (folder !== '' && !UNTIDY.test(joined)) return joined;
  return normalizePath(folder === '' ? `./${name}` : `${folder.replace(/[\\/]$/, '')}/./${name}`);
}

/** The folder that holds a normalized `path`. A root, and the empty path, are their own folders. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), rootOf(path).length));
}

/** The last part of a path with either kind of slash. */
export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** The extension in lower case, without its dot. It is empty if there is none. */
export function extensionOf(path: string): string {
  const name = baseName(path);
  const dot = name.lastIndexOf('.');
  return dot > 0 ? name.slice(dot + 1).toLowerCase() : '';
}

/** `path` without its extension. */
export function withoutExtension(path: string): string {
  return baseName(path).lastIndexOf('.') > 0 ? path.slice(0, path.lastIndexOf('.')) : path;
}

/** The last part of a path, without its extension. */
export function stemOf(path: string): string {
  return withoutExtension(baseName(path));
}

/** Whether `path` lies somewhere below `folder`, given that one lookup spelt both. */
export function isBelow(path: string, folder: string): boolean {
  return folder === '' || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

/** `path` as seen from `folder`, if it lies below it. */
export function pathFrom(folder: string, path: string): string {
  return isBelow(path, folder) ? path.slice(folder.length).replace(/^\//, '') : path;
}

/** Whether a normalized path starts at a root or a drive. */
export const isAbsolute = (path: string): boolean => rootOf(path) !== '';
