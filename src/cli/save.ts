// The one way in which a command writes files.

import { outputGuard } from '../node/output-guard.js';
import { absolutePath, shownPath } from '../node/user-paths.js';
import { type OutputFile, type Written, writeFiles } from '../node/write-files.js';
import type { Call } from './command.js';
import { GAME_DIR_VARIABLE } from './options.js';

/** The shared options that batches and saving heed, where a command has them. */
export interface SaveOptions {
  jobs?: number;
  output?: string;
  inPlace?: boolean;
  dryRun?: boolean;
  gameDir?: string;
  palette?: string;
}

/** What a command's files may replace. */
export interface SaveRules {
  /** Files that must not be replaced. */
  inputs?: readonly string[];
  /** Whether a file of other content is kept as `NAME.bak`. It is, unless `-o` was given. */
  backup?: boolean;
}

/** Writes files, and can tell beforehand whether it would refuse. */
export interface Saver {
  /** Throws if `path` is an input or lies in the game folder. */
  check(path: string): void;
  /** Writes all of `files` or none. Their paths are absolute, or as the user typed them. */
  save(files: readonly OutputFile[], rules?: Pick<SaveRules, 'backup'>): Promise<Written[]>;
}

/** On Windows, SIGHUP is the closing of the console and SIGBREAK is Ctrl-Break. */
const SIGNALS = { SIGHUP: 1, SIGINT: 2, SIGTERM: 15, SIGBREAK: 21 } as const;

/** A saver for one run, which heeds `--dry-run` and tells of every backup. */
export function saverFor({ options, terminal }: Call<SaveOptions>, rules: SaveRules = {}): Saver {
  const { dryRun, inPlace, palette, gameDir = process.env[GAME_DIR_VARIABLE] } = options;
  // With --in-place, the model that lends its palette may be one of those that are edited.
  const inputs = [...(rules.inputs ?? []), ...(palette && !inPlace ? [palette] : [])];
  const guard = outputGuard({ gameDir, inputs, offersInPlace: inPlace === false });
  const check = (path: string): void => guard(absolutePath(path));
  return {
    check,
    async save(files, { backup = rules.backup ?? options.output === undefined } = {}) {
      for (const { path } of files) check(path);
      const absolute = files.map(({ path, bytes }) => ({ path: absolutePath(path), bytes }));
      const written = await uninterrupted(() => writeFiles(absolute, { backup, dryRun }));
      for (const { path, backup: kept } of written) {
        if (kept) terminal.note(`the earlier file ${dryRun ? 'would be' : 'is'} kept as ${shownPath(kept)}`, path);
      }
      return written;
    },
  };
}

/** Holds Ctrl-C back until `work` is over, so that it leaves no half-written file. At other times it acts at once. */
async function uninterrupted<T>(work: () => T): Promise<T> {
  const stop = (signal: keyof typeof SIGNALS): never => process.exit(128 + SIGNALS[signal]);
  for (const signal of Object.keys(SIGNALS)) process.on(signal, stop);
  try {
    return work();
  } finally {
    // A waiting signal is delivered between two turns of the event loop.
    await new Promise(setImmediate);
    await new Promise(setImmediate);
    for (const signal of Object.keys(SIGNALS)) process.off(signal, stop);
  }
}
