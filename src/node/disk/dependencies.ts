// What a piece of work asked of the disk, and what it was told. While the answers stay the same, so does its result.
// That covers files that no project names, such as skins and shaders, and files that were looked for in vain.

import { createHash } from 'node:crypto';
import type { Stats } from 'node:fs';
import { foldName } from '../../core/file-names.js';
import { groupBy } from '../../core/lists.js';
import type { FileLookup, Precheck } from '../../core/lookup.js';
import { extensionOf, isAbsolute, stemOf } from '../../core/paths.js';
import type { DiskLookup } from './disk-lookup.js';
import { statOf } from './file-tree.js';

/** Questions such as `read /pack/crate.png`, with their answers. Listings and contents are there as digests. */
export interface Dependencies {
  answers: Map<string, string>;
  /** The only stems that mattered in its listings, if that is known. A new skin for one model then leaves the rest be. */
  stems?: string[];
}

/** The digests of files by path, each after the size and times that the file had. They save reading it again. */
export type DigestCache = Map<string, { stamp: string; digest: string }>;

/** A file this young could change again within one tick of its file system's clock, which on FAT is two seconds. */
const SETTLED_MS = 2500;
const UNREADABLE = 'unreadable';
/** The files that readers take from a listing under any name. */
const ALWAYS_HEEDED = ['skin', 'shader', 'pk3'];
/** Folders, and what editing and building leave behind. */
const NEVER_HEEDED = ['', 'toml', 'bak', 'tmp'];

/** A fingerprint of some content. */
export function digestOf(content: Uint8Array | string): string {
  return createHash('sha1').update(content).digest('hex');
}

/** Reads the state of files from one view of the disk, each only once. */
export class FileStateReader {
  /** Whether it had to read a file whose digest is worth keeping. */
  hasNewDigests = false;
  private readonly known = new Map<string, string>();
  private readonly listings = new Map<string, Map<string, string[]>>();
  private readonly lookup: DiskLookup;
  private readonly digests: DigestCache;

  constructor(lookup: DiskLookup, digests: DigestCache = new Map()) {
    this.lookup = lookup;
    this.digests = digests;
  }

  /** Whether the disk is still as `dependencies` found it. */
  confirms({ answers, stems }: Dependencies): boolean {
    for (const [question, answer] of answers) if (this.answer(question, stems) !== answer) return false;
    return true;
  }

  /** The answer to one question. */
  answer(question: string, stems?: readonly string[]): string {
    const [kind, path] = [question.slice(0, 4), question.slice(5)];
    try {
      if (kind === 'list' && stems) return this.listing(path, stems);
      const answer = this.known.get(question) ?? this.ask(kind, path);
      this.known.set(question, answer);
      return answer;
    } catch {
      return UNREADABLE;
    }
  }

  private ask(kind: string, path: string): string {
    if (kind === 'find') return this.lookup.find(path) ?? '';
    if (kind === 'mode') return String(statOf(path)?.mode);
    if (kind === 'time') return stampOf(this.statsOf(path));
    if (kind === 'kind') return this.lookup.isFolder(path) ? 'folder' : 'file';
    if (kind === 'each') return digestOf(this.lookup.list(path).filter(isVisible).join('/'));
    return kind === 'list' ? this.listing(path) : this.content(path);
  }

  private listing(folder: string, stems?: readonly string[]): string {
    const byStem = this.listings.get(folder) ?? namesByStem(this.lookup.list(folder));
    this.listings.set(folder, byStem);
    const heeded = stems ? ['', ...stems].map((stem) => byStem.get(stem) ?? []) : [...byStem.values()];
    return digestOf(heeded.flat().join('/'));
  }

  private statsOf(path: string): Stats | undefined {
    return statOf(this.lookup.archiveAround(path) ?? path);
  }

  private content(path: string): string {
    const stats = this.statsOf(path);
    const stamp = stampOf(stats);
    const known = this.digests.get(path);
    if (known?.stamp === stamp) return known.digest;
    const digest = digestOf(this.lookup.read(path));
    if (stats && Date.now() - Math.max(stats.mtimeMs, stats.ctimeMs) > SETTLED_MS) {
      this.digests.set(path, { stamp, digest });
      this.hasNewDigests = true;
    }
    return digest;
  }
}

const stampOf = (stats?: Stats): string =>
  stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs} ${stats.ino}` : '';

const isVisible = (name: string): boolean => !name.startsWith('.');

/** The names that matter, by stem. Those that matter under any name have the empty stem. */
function namesByStem(names: readonly string[]): Map<string, string[]> {
  const heeded = names.filter((name) => isVisible(name) && !NEVER_HEEDED.includes(extensionOf(name)));
  return groupBy(heeded, (name) => (ALWAYS_HEEDED.includes(extensionOf(name)) ? '' : foldName(stemOf(name))));
}

/** A dependency on whether some files are read-only. */
export function modeDependencies(paths: readonly string[], lookup: DiskLookup): Dependencies {
  const fileStates = new FileStateReader(lookup);
  return { answers: new Map(paths.map((path) => [`mode ${path}`, fileStates.answer(`mode ${path}`)])) };
}

/** How much of what was asked counts. */
export interface RecordingOptions {
  /** The work took nothing from a listing that it had not named. */
  byNameAlone?: boolean;
  /** It took whole listings, with their folders and a WAD's lumps. */
  everyName?: boolean;
}

/** A lookup that notes all that it is asked. */
export interface Recorder {
  lookup: FileLookup;
  /** What it was asked so far. */
  dependencies(options?: RecordingOptions): Dependencies;
}

/** Records the use of `disk`. A relative path finds nothing, so that no result depends on the current folder. */
export function record(disk: DiskLookup, fileStates = new FileStateReader(disk)): Recorder {
  const questions = new Set<string>();
  const contents = new Map<string, string>();
  const asking =
    <T>(kind: string, ask: (path: string) => T, ifRelative: T) =>
    (path: string): T => {
      if (!isAbsolute(path)) return ifRelative;
      questions.add(`${kind} ${path}`);
      return ask(path);
    };
  /** A file that is left unread is not read for its digest either: its size and times stand for it. */
  function read(path: string, precheck?: Precheck): Uint8Array {
    const [content, stamp] = [`read ${path}`, `time ${path}`];
    let question = content;
    const noting: Precheck = (file) => {
      question = stamp;
      fileStates.answer(stamp);
      const part = precheck?.(file);
      if (!part) question = content;
      return part;
    };
    try {
      const bytes = disk.read(path, precheck && noting);
      // The file may be saved again at any moment, so the digest is of the very bytes that were used.
      if (question === content && !contents.has(content)) contents.set(content, digestOf(bytes));
      return bytes;
    } finally {
      questions.add(question);
    }
  }
  const lookup: FileLookup = {
    find: asking('find', disk.find, undefined),
    isFolder: asking('kind', disk.isFolder, false),
    list: asking('list', disk.list, []),
    read,
    decodePng: disk.decodePng,
  };
  function dependencies({ byNameAlone, everyName }: RecordingOptions = {}): Dependencies {
    const namesIn = (question: string): string[] => [stemOf(question), question.slice(question.lastIndexOf('/') + 1)];
    const stems = byNameAlone ? [...new Set([...questions].flatMap(namesIn).map(foldName))] : undefined;
    const answers = [...questions].map((question) => {
      const asked = everyName ? question.replace(/^list/, 'each') : question;
      return [asked, contents.get(asked) ?? fileStates.answer(asked, stems)] as const;
    });
    return { answers: new Map(answers), stems };
  }
  return { lookup, dependencies };
}
