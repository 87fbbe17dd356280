// The one way in which a command writes files.

import { usualGameDir } from '../../node/disk/environment.js';
import { outputGuard } from '../../node/disk/output-guard.js';
import { absolutePath, shownPath } from '../../node/disk/user-paths.js';
import { type FileToWrite, type ReplaceOptions, type Written, writeFiles } from '../../node/disk/write-files.js';
import type { Call } from '../arguments/command.js';
import { uninterrupted } from './interruption.js';

/** The shared options that batches and saving heed, where a command has them. */
export interface SaveOptions {
  jobs?: number;
  output?: string;
  inPlace?: boolean;
  dryRun?: boolean;
  gameDir?: string;
  palette?: string;
}

/** What a command's files may replace. Unless `backup` says otherwise, backups are kept if `-o` was not given. */
export interface SaveRules extends Pick<ReplaceOptions, 'backup' | 'updates'> {
  /** Files that must not be replaced. */
  inputs?: readonly string[];
}

/** Writes files, and can tell beforehand whether it would refuse. */
export interface Saver {
  /** Throws if `path` is an input or lies in the game folder. */
  check(path: string): void;
  /** Writes all of `files` or none. Their paths are absolute, or as the user typed them. */
  save(files: readonly FileToWrite[], rules?: Pick<SaveRules, 'backup'>): Promise<Written[]>;
}

/** A saver for one run, which heeds `--dry-run` and tells of every backup. */
export function saverFor(call: Call<SaveOptions>, rules: SaveRules = {}): Saver {
  const { options } = call;
  const { dryRun, inPlace, palette, gameDir = usualGameDir() } = options;
  // With --in-place, the model that lends its palette may be one of those that are edited.
  const inputs = [...(rules.inputs ?? []), ...(palette && !inPlace ? [palette] : [])];
  const guard = outputGuard({ gameDir, inputs, offersInPlace: inPlace === false });
  const check = (path: string): void => guard(absolutePath(path));
  return {
    check,
    async save(files, { backup = rules.backup ?? options.output === undefined } = {}) {
      for (const { path } of files) check(path);
      const absolute = files.map(({ path, bytes }) => ({ path: absolutePath(path), bytes }));
      const written = await uninterrupted(() => writeFiles(absolute, { backup, dryRun, updates: rules.updates }));
      noteBackups(call, written);
      return written;
    },
  };
}

/** Says where the files that were replaced are kept. */
export function noteBackups({ options, terminal }: Call<SaveOptions>, written: readonly Written[]): void {
  for (const { path, backup } of written) {
    if (backup)
      terminal.note(`the earlier file ${options.dryRun ? 'would be' : 'is'} kept as ${shownPath(backup)}`, path);
  }
}
