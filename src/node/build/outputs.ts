// The folder that a build writes into. A list of what earlier builds wrote tells those files from the user's own.

import { readFileSync, rmSync } from 'node:fs';
import { usageError } from '../../core/errors.js';
import { folderOf, isAbsolute, joinPath, pathFrom } from '../../core/paths.js';
import { inputsOf } from '../../mod/project/for-target.js';
import { BUILD_FOLDER, type Project } from '../../mod/project/project.js';
import { withOutput } from '../../mod/targets/launch.js';
import type { TargetOutput } from '../../mod/targets/target.js';
import { PORT_FACTS, type Target } from '../../ports/index.js';
import { digestOf, type FileStateReader } from '../disk/dependencies.js';
import type { DiskLookup } from '../disk/disk-lookup.js';
import { usualGameDir } from '../disk/environment.js';
import { statOf } from '../disk/file-tree.js';
import { outputGuard } from '../disk/output-guard.js';
import { onDisk } from '../disk/system-errors.js';
import { absolutePath, isWithin } from '../disk/user-paths.js';
import { type Written, writeFiles } from '../disk/write-files.js';
import type { BuildCache } from './cache.js';

/** One target's mod. A file that is in place already comes without its bytes. */
export interface Mod extends Omit<TargetOutput, 'files'> {
  target: Target;
  files: { name: string; digest: string; bytes?: Uint8Array }[];
}

/** Where a mod lies, with that place filled into its command and instructions. */
export interface ModPlace {
  /** Its one archive, or the folder of a patch. */
  output: string;
  command?: string[];
  instructions: string[];
  paths: string[];
  /** Whether this build changed any of its files. */
  changed: boolean;
}

/** Where and whether a build writes. */
export interface OutputOptions {
  /** The folder to build into, in place of `dist` beside the project file. */
  output?: string;
  /** Whether `output` may be the name of a build's only archive. */
  namesFile?: boolean;
  dryRun?: boolean;
}

/** What writing did. */
export interface Saved {
  written: Written[];
  /** Files of earlier builds that are no longer part of a mod, and were edited or could not be removed. */
  leftovers: string[];
}

/** Unlike the cache's other keys it has no build id, since a new release must know the files of the last. */
const LIST_KEY = 'output list';

/** Writes mods into `root/TARGET/`, or a build's only archive to the ZIP or PK3 that is named. */
export class Outputs {
  /** The digest of each file that a build has written, by path. */
  private readonly written: Map<string, string>;
  private readonly dryRun?: boolean;
  private readonly projectFolder: string;
  private readonly root: string;
  private readonly isOneFile: boolean;
  private readonly cache: BuildCache;
  private readonly guard: (path: string) => void;

  /** It refuses at once a folder that lies in the game's. */
  constructor(
    project: Project,
    cache: BuildCache,
    lookup: DiskLookup,
    { output = '', namesFile = false, dryRun }: OutputOptions,
  ) {
    const { targets, gameDir = usualGameDir(), palette } = project;
    this.dryRun = dryRun;
    this.projectFolder = folderOf(project.path);
    this.root = output ? absolutePath(output) : joinPath(this.projectFolder, BUILD_FOLDER);
    this.isOneFile =
      /\.(zip|pk3|kpf)$/i.test(output) &&
      namesFile &&
      targets.length === 1 &&
      PORT_FACTS[targets[0]].packaging !== 'patch';
    if (this.isOneFile && project.addonId && PORT_FACTS[targets[0]].def?.servesLauncher) {
      throw usageError(
        `with addon-id, ${targets[0]} has two ZIPs, and "${output}" names one`,
        'Name a folder for them.',
      );
    }
    this.cache = cache;
    this.written = this.loadList();
    const { sources, extras } = inputsOf(project);
    const inputs = [...new Set([...sources, ...extras])].map((path) => lookup.archiveAround(path) ?? path);
    this.guard = outputGuard({ gameDir, inputs: palette ? [...inputs, palette] : inputs });
    for (const target of targets) this.guard(this.pathOf(target));
  }

  /** Whether all of a mod's files are on the disk as it has them. */
  areInPlace({ target, files }: Mod, fileStates: FileStateReader): boolean {
    return files.every(({ name, digest }) => fileStates.answer(`read ${this.pathOf(target, name)}`) === digest);
  }

  /**
   * Writes all of the mods or none. If that replaces a file that no build wrote, or one that was edited since,
   * the old files are kept as backups.
   */
  write(mods: readonly Mod[]): Saved {
    const files = mods.flatMap(({ target, files }) =>
      files.map((file) => ({ ...file, path: this.pathOf(target, file.name) })),
    );
    const fresh = files.flatMap(({ path, digest, bytes }) => (bytes ? { path, digest, bytes } : []));
    const backup = fresh.some(
      ({ path, digest }) => ![undefined, digest, this.written.get(path)].includes(digestOnDisk(path)),
    );
    for (const { path } of fresh) this.guard(path);
    const written = writeFiles(fresh, { backup, dryRun: this.dryRun });
    if (this.dryRun) return { written, leftovers: [] };

    // A patched ART of a model that has left the project must not be installed with the rest.
    const wanted = new Set(files.map(({ path }) => path.toLowerCase()));
    const leftovers: string[] = [];
    for (const path of this.written.keys()) {
      const isOurs = mods.some(({ target }) => isWithin(path, this.pathOf(target)));
      if (!isOurs || wanted.has(path.toLowerCase())) continue;
      if (statOf(path) && !this.removeIfUntouched(path)) leftovers.push(path);
      else this.written.delete(path);
    }
    for (const { path, digest } of files) this.written.set(path, digest);
    this.saveList();
    return { written, leftovers };
  }

  /** Where a mod lies, given what {@link write} did. */
  placeOf({ target, files, command, instructions = [] }: Mod, written: readonly Written[]): ModPlace {
    const paths = files.map(({ name }) => this.pathOf(target, name));
    const changed = written.some((file) => file.changed && paths.includes(file.path));
    const output = PORT_FACTS[target].packaging === 'patch' ? this.pathOf(target) : paths[0];
    // A port starts in its own folder, so it needs the whole path.
    const filled = (texts: string[]): string[] => texts.map((text) => withOutput(text, output));
    return { output, paths, changed, command: command && filled(command), instructions: filled(instructions) };
  }

  private loadList(): Map<string, string> {
    const list = this.cache.get<[string, string][]>(LIST_KEY)?.value ?? [];
    return new Map(
      list.map(([path, digest]) => [isAbsolute(path) ? path : joinPath(this.projectFolder, path), digest]),
    );
  }

  /** Paths start at the project's folder, which may move, or on Windows be typed with `c:` in place of `C:`. */
  private saveList(): void {
    this.cache.put(
      LIST_KEY,
      [...this.written].map(([path, digest]) => [pathFrom(this.projectFolder, path), digest]),
    );
  }

  private removeIfUntouched(path: string): boolean {
    try {
      this.guard(path);
      if (digestOnDisk(path) !== this.written.get(path)) return false;
      rmSync(path);
      return true;
    } catch {
      return false;
    }
  }

  private pathOf(target: Target, name = ''): string {
    return this.isOneFile ? this.root : joinPath(this.root, `${target}/${name}`);
  }
}

function digestOnDisk(path: string): string | undefined {
  return statOf(path)?.isFile() ? digestOf(onDisk('read', path, () => readFileSync(path))) : undefined;
}
