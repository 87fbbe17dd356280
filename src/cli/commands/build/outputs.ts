// The folder that a build writes into. A list of what earlier builds wrote tells those files from the user's own.

import { readFileSync, rmSync } from 'node:fs';
import { folderOf, isAbsolute, joinPath, pathFrom } from '../../../core/paths.js';
import type { Project } from '../../../mod/project/project.js';
import type { TargetOutput } from '../../../mod/targets/target.js';
import type { BuildCache } from '../../../node/build/cache.js';
import { digestOf } from '../../../node/disk/dependencies.js';
import { statOf } from '../../../node/disk/file-tree.js';
import { onDisk } from '../../../node/disk/system-errors.js';
import { absolutePath, isWithin } from '../../../node/disk/user-paths.js';
import type { Target } from '../../../ports/target.js';
import type { Call } from '../../arguments/command.js';
import { namesFile } from '../../arguments/output-option.js';
import { type SaveOptions, type Saver, saverFor } from '../../batch/save.js';

/** One target's mod. A file that is in place already comes without its bytes. */
export interface Mod extends Omit<TargetOutput, 'files'> {
  target: Target;
  files: { name: string; digest: string; bytes?: Uint8Array }[];
}

/** Where a mod lies. */
export interface ModPlace {
  folder: string;
  paths: string[];
  /** Whether this build changed any of its files. */
  changed: boolean;
}

/** Unlike the cache's other keys it has no build id, since a new release must know the files of the last. */
const LIST_KEY = 'output list';

/** Writes mods into `root/TARGET/`, or a build's only archive to the ZIP or PK3 that `-o` names. */
export class Outputs {
  /** The digest of each file that a build has written, by path. */
  private readonly written: Map<string, string>;
  private readonly call: Call<SaveOptions>;
  private readonly projectFolder: string;
  private readonly root: string;
  private readonly isOneFile: boolean;
  private readonly cache: BuildCache;
  private readonly saver: Saver;

  /** It refuses at once a folder that lies in the game's. */
  constructor(call: Call<SaveOptions>, project: Project, cache: BuildCache) {
    const { output = '' } = call.options;
    const { targets, gameDir, palette } = project;
    this.call = call;
    this.projectFolder = folderOf(project.path);
    this.root = output ? absolutePath(output) : joinPath(this.projectFolder, 'dist');
    this.isOneFile = /\.(zip|pk3)$/i.test(output) && namesFile(output) && targets.length === 1 && targets[0] !== 'dos';
    this.cache = cache;
    this.written = this.loadList();
    const tables = project.models.flatMap((entry) => [entry, ...Object.values(entry.overrides)]);
    const sources = tables.flatMap(({ settings }) => settings.source ?? []);
    const read = [...sources, ...project.extraFiles.map(({ path }) => path)];
    const inputs = read.map((path) => call.lookup.archiveAround(path) ?? path);
    this.saver = saverFor({ ...call, options: { ...call.options, gameDir, palette } }, { inputs });
    for (const target of targets) this.saver.check(this.pathOf(target));
  }

  /** Whether all of a mod's files are on the disk as it has them. */
  areInPlace({ target, files }: Mod): boolean {
    return files.every(({ name, digest }) => digestOnDisk(this.pathOf(target, name)) === digest);
  }

  /**
   * Writes all of the mods or none, and gives the paths that changed. If that replaces a file that no build wrote, or
   * one that was edited since, the old files are kept as backups.
   */
  async write(mods: readonly Mod[]): Promise<Set<string>> {
    const files = mods.flatMap(({ target, files }) =>
      files.map((file) => ({ ...file, path: this.pathOf(target, file.name) })),
    );
    const fresh = files.flatMap(({ path, digest, bytes }) => (bytes ? { path, digest, bytes } : []));
    const backup = fresh.some(
      ({ path, digest }) => ![undefined, digest, this.written.get(path)].includes(digestOnDisk(path)),
    );
    const saved = await this.saver.save(fresh, { backup });
    const changed = new Set(saved.filter((file) => file.changed).map(({ path }) => path));
    if (this.call.options.dryRun) return changed;

    const wanted = new Set(files.map(({ path }) => path.toLowerCase()));
    for (const path of this.written.keys()) {
      const isOurs = mods.some(({ target }) => isWithin(path, this.pathOf(target)));
      if (isOurs && !wanted.has(path.toLowerCase())) this.removeLeftover(path);
    }
    for (const { path, digest } of files) this.written.set(path, digest);
    this.saveList();
    return changed;
  }

  /** Where a mod lies, given the paths that {@link write} changed. */
  placeOf({ target, files }: Mod, changed: Set<string>): ModPlace {
    const paths = files.map(({ name }) => this.pathOf(target, name));
    return { folder: this.pathOf(target), paths, changed: paths.some((path) => changed.has(path)) };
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

  /** A patched ART of a model that has left the project must not be installed with the rest. */
  private removeLeftover(path: string): void {
    if (statOf(path) && !this.removeIfUntouched(path)) {
      this.call.terminal.note('an earlier build left this file, which is no longer part of the mod', path);
    } else this.written.delete(path);
  }

  private removeIfUntouched(path: string): boolean {
    try {
      this.saver.check(path);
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
