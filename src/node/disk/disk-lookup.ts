import { readFileSync } from 'node:fs';
import type { Archive } from '../../core/archive.js';
import { inFile, VoxtoolError } from '../../core/errors.js';
import type { FileLookup, Precheck } from '../../core/lookup.js';
import { normalizePath, rootOf } from '../../core/paths.js';
import { fileSource, plainBytes } from './archive-source.js';
import { childrenNamed, childrenOf, partsIfLarge, type TreeNode } from './file-tree.js';
import { onDisk } from './system-errors.js';

/** A {@link FileLookup} on disk, which can also tell how a file is stored. */
export interface DiskLookup extends FileLookup {
  /** The directory of the file at `path`, if it is an archive. */
  archive(path: string): Archive | undefined;
  /** The archive on disk in which `path` lies, if it lies in one. */
  archiveAround(path: string): string | undefined;
}

/**
 * The files on disk, with GRP, RFF, ZIP and WAD archives as folders. It remembers every listing, so make a new one
 * to see changes: that costs nothing. Give readers absolute paths, so that they can search the folders above.
 */
export function diskLookup(): DiskLookup {
  const roots = new Map<string, TreeNode>();
  const nodes = new Map<string, TreeNode | undefined>();

  /** The models of a batch ask for the same folders and skins again and again. */
  function nodeAt(wanted: string): TreeNode | undefined {
    if (!nodes.has(wanted)) nodes.set(wanted, search(wanted));
    return nodes.get(wanted);
  }

  function search(wanted: string): TreeNode | undefined {
    const path = normalizePath(wanted);
    const rootPath = rootOf(path);
    const root = roots.get(rootPath) ?? { name: '', path: rootPath, isFolder: true };
    roots.set(rootPath, root);
    const names = path.slice(rootPath.length).split('/').filter(Boolean);
    return descend(root, names);
  }

  return {
    find: (path) => nodeAt(path)?.path,
    isFolder: (path) => nodeAt(path)?.isFolder ?? false,
    list(folder) {
      const node = nodeAt(folder);
      const children = node ? [...childrenOf(node).values()].flat() : [];
      return [...new Set(children.map(({ name }) => name))].sort();
    },
    read: (path, precheck) => readNode(nodeAt(path), path, precheck),
    stream(path) {
      const node = nodeAt(path);
      return node && !node.holder && !node.isFolder ? fileSource(node.path) : undefined;
    },
    decodePng: async (bytes) => (await import('./png.js')).decodePng(bytes),
    archive(path) {
      const node = nodeAt(path);
      if (node && !node.isFolder) childrenOf(node);
      return node?.archive;
    },
    archiveAround(path) {
      let holder = nodeAt(path)?.holder;
      while (holder?.holder) holder = holder.holder;
      return holder?.path;
    },
  };
}

function descend(node: TreeNode, names: readonly string[], depth = 0): TreeNode | undefined {
  if (depth === names.length) return node;
  for (const child of childrenNamed(node, names[depth])) {
    const found = descend(child, names, depth + 1);
    if (found) return found;
  }
  return undefined;
}

function readNode(node: TreeNode | undefined, path: string, precheck?: Precheck): Uint8Array {
  if (node?.holder && !node.member) {
    throw new VoxtoolError('io', 'cannot read: it is a folder', { file: path, hint: 'Name a file.' });
  }
  const { path: found = path, member } = node ?? {};
  const file = precheck && partsIfLarge(found, member);
  const part = file && inFile(found, () => precheck(file));
  if (part) return part;
  return member ? inFile(found, member.read) : plainBytes(onDisk('read', path, () => readFileSync(found)));
}
