// From the files, folders, globs and archive paths that the user typed to the list of files to work on.

import { accessSync, constants, realpathSync } from 'node:fs';
import { asBadInput, VoxtoolError } from '../../core/errors.js';
import { foldName } from '../../core/file-names.js';
import { globMatcher, isGlob } from '../../core/glob.js';
import { baseName, extensionOf, folderOf, joinPath } from '../../core/paths.js';
import { suggestFile } from '../../core/suggest.js';
import { isBareVoxel } from './bare-voxels.js';
import type { DiskLookup } from './disk-lookup.js';
import { onDisk } from './system-errors.js';
import { absolutePath, PATH_HINT, pathBelow, shownLike } from './user-paths.js';

/** One thing to work on. It is plain data, so that it can cross to a worker. */
export interface Input {
  /** Absolute, as the lookup spells it. */
  path: string;
  /** As the user would write it, for results and messages. */
  name: string;
  /** The folder that was searched for it, or else its own. */
  root: string;
  /** Whether the user named it, and no search found it. */
  isNamed: boolean;
  /** Whether it is a folder that counts as one input. */
  isFolder: boolean;
  /** The archive on disk that holds it. */
  archive?: string;
  /** The files on disk that it stands for, if it is a sequence. */
  frames?: readonly string[];
}

/** What a command takes. */
export interface InputKinds {
  /** For messages, such as "voxel files". */
  what: string;
  /** What a search picks up, in lower case without the dot: everything, if absent. A named file is always taken. */
  extensions?: readonly string[];
  /** What to do if a search finds none. By default, to name the file. */
  otherwise?: string;
  /** Takes a named archive as one file, and does not search it as a folder. */
  wholeArchives?: boolean;
  /** Whether a folder is one input, and not to be searched. */
  isOneInput?(folder: string, lookup: DiskLookup): boolean;
  /** The folders that a search does not enter: bare names, which count at any depth, or absolute paths. */
  skip?: readonly string[];
}

/** The inputs in the order typed, each once, and an error for each operand that gave none. */
export function findInputs(
  operands: readonly string[],
  kinds: InputKinds,
  lookup: DiskLookup,
): { inputs: Input[]; errors: VoxtoolError[] } {
  const inputs = new Map<string, Input>();
  const errors: VoxtoolError[] = [];
  for (const operand of operands) {
    try {
      for (const input of new Search(operand, kinds, lookup, errors).run()) {
        if (!inputs.has(input.path)) inputs.set(input.path, input);
      }
    } catch (error) {
      errors.push(asBadInput(error));
    }
  }
  return { inputs: [...inputs.values()], errors };
}

/** The files on disk that `inputs` are, or lie in. */
export function filesOnDisk(inputs: readonly Input[]): string[] {
  return [...new Set(inputs.flatMap(({ archive, path, frames }) => frames ?? archive ?? path))];
}

/** The search for what one operand stands for. */
class Search {
  private readonly found: Input[] = [];
  /** The real paths of the folders being searched, since a link may lead back to one of them. */
  private readonly entered = new Set<string>();
  private readonly operand: string;
  private readonly kinds: InputKinds;
  private readonly lookup: DiskLookup;
  private readonly errors: VoxtoolError[];

  constructor(operand: string, kinds: InputKinds, lookup: DiskLookup, errors: VoxtoolError[]) {
    this.operand = operand;
    this.kinds = kinds;
    this.lookup = lookup;
    this.errors = errors;
  }

  run(): Input[] {
    const wanted = absolutePath(this.operand);
    const path = this.operand === '' ? undefined : this.lookup.find(wanted);
    if (path === undefined && !isGlob(this.operand)) throw this.missing('no such file or folder', this.hintFor(wanted));
    if (path === undefined) this.expandGlob(wanted);
    else if (this.isSearchable(path)) this.searchFolder(path, path);
    else this.add(path, folderOf(path), true);
    if (this.found.length > 0) return this.found;

    const { what, extensions, otherwise = 'Name any other file.' } = this.kinds;
    const hint = extensions ? `A search takes .${extensions.join(', .')}. ${otherwise}` : 'Check the path.';
    throw this.missing(path === undefined ? `no ${what} match it` : `it holds no ${what}`, hint);
  }

  /** Explorer hides extensions, so a name may be right but for that. */
  private hintFor(wanted: string): string {
    const typed = baseName(wanted);
    const folder = this.operand === '' ? undefined : this.lookup.find(folderOf(wanted));
    const names = folder === undefined ? [] : this.lookup.list(folder);
    const completes = (name: string): boolean =>
      foldName(name) === foldName(`${typed}.${extensionOf(name)}`) && this.takesExtension(name);
    const meant = names.find(completes) ?? suggestFile(typed, names);
    if (meant === undefined) return PATH_HINT;
    return `Did you mean "${shownLike(this.operand, joinPath(folderOf(wanted), meant))}"?`;
  }

  private takesExtension(path: string): boolean {
    return this.kinds.extensions?.includes(extensionOf(path)) ?? true;
  }

  private takesBareFile(path: string): boolean {
    if (extensionOf(path) !== '' || !this.kinds.extensions?.includes('kvx')) return false;
    try {
      return isBareVoxel(path, this.lookup);
    } catch {
      // Nothing says that it is a model, so it is no fault that it cannot be read.
      return false;
    }
  }

  private expandGlob(glob: string): void {
    let base = folderOf(glob);
    while (this.lookup.find(base) === undefined && folderOf(base) !== base) base = folderOf(base);
    const root = this.lookup.find(base);
    if (root !== undefined) this.matchParts(root, pathBelow(base, glob).split('/'), root);
  }

  private matchParts(folder: string, [part, ...rest]: string[], root: string): void {
    if (part === '**' && rest.length === 0) this.searchFolder(folder, root);
    else if (part === '**') {
      this.matchParts(folder, rest, root);
      this.eachChild(folder, (path) => {
        if (this.lookup.isFolder(path)) this.matchParts(path, [part, ...rest], root);
      });
    } else {
      const matches = globMatcher(part);
      const visit = (path: string): void => {
        if (!matches(baseName(path))) return;
        if (rest.length > 0) this.matchParts(path, rest, root);
        else this.takeMatch(path, root, !extensionOf(part).includes('*') && extensionOf(part) !== '');
      };
      this.eachChild(folder, visit, { evenSkipped: !isGlob(part) });
    }
  }

  /** `*.bin` names its files as surely as a list would, while `*` takes only what a search would. */
  private takeMatch(path: string, root: string, namesExtension: boolean): void {
    if (!namesExtension) this.takeFound(path, root);
    else if (this.isSearchable(path)) this.searchFolder(path, root);
    else this.add(path, root, false);
  }

  private searchFolder(folder: string, root: string): void {
    this.eachChild(folder, (path) => this.takeFound(path, root));
  }

  private takeFound(path: string, root: string): void {
    if (!this.lookup.isFolder(path)) {
      if (this.takesExtension(path) || this.takesBareFile(path)) this.add(path, root, false);
    } else if (this.isSearchable(path)) this.searchFolder(path, root);
    else this.add(path, root, false);
  }

  private isSearchable(path: string): boolean {
    if (this.lookup.isFolder(path)) return !this.kinds.isOneInput?.(path, this.lookup);
    return !this.kinds.wholeArchives && this.lookup.archive(path) !== undefined;
  }

  /** Visits what is in `folder`. What cannot be read is noted, and the search goes on. */
  private eachChild(folder: string, visit: (path: string) => void, { evenSkipped = false } = {}): void {
    let real: string | undefined;
    try {
      real = this.realFolder(folder);
      if (this.entered.has(real)) return;
      this.entered.add(real);
      const paths = this.lookup.list(folder).map((name) => joinPath(folder, name));
      for (const path of paths) if (evenSkipped || !this.isSkipped(path)) visit(path);
      this.entered.delete(real);
    } catch (error) {
      this.errors.push(asBadInput(error));
    }
  }

  private realFolder(folder: string): string {
    if (this.lookup.archiveAround(folder) !== undefined) return folder;
    return onDisk('read', folder, () => {
      accessSync(folder, constants.R_OK);
      return realpathSync(folder);
    });
  }

  /** Hidden names are version control's, the system's, or files that voxtool was writing when it was killed. */
  private isSkipped(path: string): boolean {
    const name = baseName(path);
    const isListed = (skip: string): boolean => foldName(skip) === foldName(skip.includes('/') ? path : name);
    return name.startsWith('.') || (this.kinds.skip?.some(isListed) === true && this.lookup.isFolder(path));
  }

  private add(path: string, root: string, isNamed: boolean): void {
    const archive = this.lookup.archiveAround(path);
    const isFolder = this.lookup.isFolder(path);
    this.found.push({ path, name: shownLike(this.operand, path), root, isNamed, isFolder, archive });
  }

  private missing(cause: string, hint: string): VoxtoolError {
    return new VoxtoolError('missing', cause, { file: this.operand || '""', hint });
  }
}
