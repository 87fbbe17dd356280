// The folder that a build writes into. A list of what earlier builds wrote tells those files from the user's own.

import { readFileSync, rmSync } from 'node:fs';
import { folderOf, joinPath } from '../../core/paths.js';
import type { Target } from '../../core/target.js';
import type { Project } from '../../mod/project/project.js';
import type { TargetOutput } from '../../mod/targets/target.js';
import type { BuildCache } from '../../node/build-cache.js';
import { statOf } from '../../node/file-tree.js';
import { onDisk } from '../../node/system-errors.js';
import { digestOf } from '../../node/trail.js';
import { absolutePath, isWithin } from '../../node/user-paths.js';
import type { Call } from '../command.js';
import { namesFile } from '../output-option.js';
import { type SaveOptions, type Saver, saverFor } from '../save.js';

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

const LIST_KEY = 'outputs';

/** Writes mods into `root/TARGET/`, or a build's only archive to the ZIP or PK3 that `-o` names. */
export class Outputs {
  /** The digest of each file that a build has written, by path. */
  private readonly written: Map<string, string>;
  private readonly call: Call<SaveOptions>;
  private readonly root: string;
  private readonly isOneFile: boolean;
  private readonly cache: BuildCache;
  private readonly saver: Saver;

  /** It refuses at once a folder that lies in the game's. */
  constructor(call: Call<SaveOptions>, project: Project, cache: BuildCache) {
    const { output = '' } = call.options;
    const { targets, gameDir, palette } = project;
    this.call = call;
    this.root = output ? absolutePath(output) : joinPath(folderOf(project.path), 'dist');
    this.isOneFile = /\.(zip|pk3)$/i.test(output) && namesFile(output) && targets.length === 1 && targets[0] !== 'dos';
    this.cache = cache;
    this.written = cache.get<Map<string, string>>(LIST_KEY)?.value ?? new Map();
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
    this.cache.put(LIST_KEY, this.written);
    return changed;
  }

  /** Where a mod lies, given the paths that {@link write} changed. */
  placeOf({ target, files }: Mod, changed: Set<string>): ModPlace {
    const paths = files.map(({ name }) => this.pathOf(target, name));
    return { folder: this.pathOf(target), paths, changed: paths.some((path) => changed.has(path)) };
  }

  /** A patched ART of a model that has left the project must not be installed with the rest. */
  private removeLeftover(path: string): void {
    try {
      this.saver.check(path);
      if (digestOnDisk(path) === this.written.get(path)) rmSync(path);
      this.written.delete(path);
    } catch {
      this.call.terminal.note('an earlier build left this file, which is no longer part of the mod', path);
    }
  }

  private pathOf(target: Target, name = ''): string {
    return this.isOneFile ? this.root : joinPath(this.root, `${target}/${name}`);
  }
}

function digestOnDisk(path: string): string | undefined {
  return statOf(path)?.isFile() ? digestOf(onDisk('read', path, () => readFileSync(path))) : undefined;
}
