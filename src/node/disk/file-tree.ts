// The disk and the archives on it as one tree, whose folders are read when they are first opened.

import { type Dirent, readdirSync, type Stats, statSync } from 'node:fs';
import { type Archive, type ArchiveMember, SIGNATURE_BYTES } from '../../core/archive.js';
import { inFile } from '../../core/errors.js';
import { foldName } from '../../core/file-names.js';
import { findFormat } from '../../core/format.js';
import type { FileParts } from '../../core/lookup.js';
import { joinPath, normalizePath } from '../../core/paths.js';
import { clamp } from '../../core/vec.js';
import { ARCHIVE_FORMATS, openArchive } from '../../formats/archive/index.js';
import { fileSource, nestedSource } from './archive-source.js';

/** A smaller file takes no time to load. */
const LARGE_BYTES = 32 * 2 ** 20;

/** A file or a folder, on disk or in an archive. */
export interface TreeNode {
  name: string;
  path: string;
  isFolder: boolean;
  /** The archive that holds it, if one does. */
  holder?: TreeNode;
  /** Its content, if it is a file in an archive. */
  member?: ArchiveMember;
  /** Its directory, if it is an archive and has been opened. */
  archive?: Archive;
  /** By folded name, which several may share where letter case counts. Absent until the node is opened. */
  children?: Map<string, TreeNode[]>;
  /** Children that were found by asking for them by name. */
  unlisted?: Map<string, TreeNode[]>;
  /** Whether the system refused to list it. */
  isUnreadable?: boolean;
}

/** What is directly in a folder or an archive. Any other file has nothing in it. */
export function childrenOf(node: TreeNode): Map<string, TreeNode[]> {
  if (node.children) return node.children;
  if (!node.isFolder) node.archive = inFile(node.path, () => archiveIn(node));
  const children = new Map<string, TreeNode[]>();
  node.children = children;
  if (node.isFolder) addDiskEntries(node);
  for (const member of node.archive?.members ?? []) addMember(node, member);
  return children;
}

/** The children of `parent` that `name` may stand for, with the one that is spelt the same first. */
export function childrenNamed(parent: TreeNode, name: string): TreeNode[] {
  const found = childrenOf(parent).get(foldName(name));
  if (found) return found.toSorted((a, b) => Number(b.name === name) - Number(a.name === name));
  return parent.isFolder && !parent.holder ? unlistedChild(parent, name) : [];
}

/** No listing shows `..`, a short name such as `PROGRA~1`, or anything in a folder that may only be passed through. */
function unlistedChild(parent: TreeNode, name: string): TreeNode[] {
  if (name !== '..' && !name.includes('~') && !parent.isUnreadable) return [];
  parent.unlisted ??= new Map();
  const stats = parent.unlisted.has(name) ? undefined : statOf(joinPath(parent.path, name));
  if (stats) parent.unlisted.set(name, [newChild(parent, name, stats.isDirectory())]);
  return parent.unlisted.get(name) ?? [];
}

function addDiskEntries(folder: TreeNode): void {
  let entries: Dirent[] = [];
  try {
    entries = readdirSync(folder.path || '.', { withFileTypes: true });
  } catch {
    folder.isUnreadable = true;
  }
  for (const entry of entries) {
    const isPlain = entry.isFile() || entry.isDirectory();
    const kind = isPlain ? entry : statOf(joinPath(folder.path, entry.name));
    if (kind?.isFile() || kind?.isDirectory()) addChild(folder, entry.name, kind.isDirectory());
  }
}

function addMember(archive: TreeNode, member: ArchiveMember): void {
  const parts = normalizePath(`/./${member.name}`).split('/').filter(Boolean);
  let node = archive;
  for (const [depth, name] of parts.entries()) {
    const isFolder = depth < parts.length - 1;
    const known = node.children?.get(foldName(name))?.find((child) => child.isFolder === isFolder);
    node = known ?? addChild(node, name, isFolder);
    node.holder = archive;
    if (!isFolder) node.member = member;
  }
}

function newChild(parent: TreeNode, name: string, isFolder: boolean): TreeNode {
  const separator = parent.path === '' || parent.path.endsWith('/') ? '' : '/';
  return { name, path: parent.path + separator + name, isFolder };
}

function addChild(parent: TreeNode, name: string, isFolder: boolean): TreeNode {
  const child = newChild(parent, name, isFolder);
  const key = foldName(name);
  parent.children ??= new Map();
  parent.children.set(key, [...(parent.children.get(key) ?? []), child]);
  return child;
}

/** An archive inside another has to be loaded, but a large file that is none need not. */
function archiveIn({ path, member }: TreeNode): Archive | undefined {
  if (!member) return openArchive(fileSource(path), path);
  const signature = partsIfLarge(path, member)?.read(0, SIGNATURE_BYTES);
  if (signature && !findFormat(ARCHIVE_FORMATS, signature, path)) return undefined;
  return openArchive(nestedSource(member.read()), path);
}

/** The parts of a file on disk or in an archive, if it is large enough to be worth a look before it is loaded. */
export function partsIfLarge(path: string, member?: ArchiveMember): FileParts | undefined {
  const { length, read } = member ? { length: member.size, read: member.readPart } : fileSource(path);
  if (length < LARGE_BYTES) return undefined;
  return { length, read: (offset, wanted) => read(offset, clamp(length - offset, 0, wanted)) };
}

/** What the system knows of `path`, if it exists and may be asked about. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
