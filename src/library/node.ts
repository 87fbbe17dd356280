// The part of the library that needs Node. Whatever is exported here must keep working: see docs/library.md.

import { attempt, inFileAsync, type Outcome, type Remark } from '../core/errors.js';
import type { FileLookup } from '../core/lookup.js';
import { type BuiltMod, buildOnDisk } from '../node/build/index.js';
import { draftProject, INIT_OPTIONS, type InitOptions, warnOfMistakes } from '../node/build/init.js';
import type { Description } from '../node/describe/describer.js';
import * as describing from '../node/describe/index.js';
import * as disk from '../node/disk/disk-lookup.js';
import { usualGameDir } from '../node/disk/environment.js';
import { clashGuard, outputGuard } from '../node/disk/output-guard.js';
import { absolutePath } from '../node/disk/user-paths.js';
import type { OutputFile, Written } from '../node/disk/write-files.js';
import * as writing from '../node/disk/write-files.js';
import { makeZippedModel } from '../node/workers/zipped-model.js';
import { needsLight } from '../operations/convert/files.js';
import type { Game } from '../ports/games.js';
import { checkAllOptions, checkArgument, checkBytes, listWith, PATH } from './arguments.js';
import { forScript, inScriptTerms, runForScript, scriptError, scriptRemark } from './messages.js';
import { PROJECT_OPTIONS, type ProjectOptions } from './mods.js';

export type { InitOptions, OutputFile, Written };

/**
 * The files on disk, with GRP, RFF, ZIP and WAD archives as folders. It remembers every listing, so make a new one to
 * see changes. Give it absolute paths if skins may lie above the current folder.
 */
export function diskLookup(): FileLookup {
  const { find, isFolder, list, read, decodePng } = disk.diskLookup();
  return { find, isFolder, list, read, decodePng };
}

/** How files are written. */
export interface SaveOptions {
  /** Keeps a file of other content that is in the way as `NAME.bak`, unless this is false. */
  backup?: boolean;
  /** A folder to refuse to write into. By default it is the one that VOXTOOL_GAME_DIR names. */
  gameDir?: string;
  dryRun?: boolean;
}

/** How a project is built on the disk. */
export interface WriteModOptions extends ProjectOptions {
  /** The folder to build into, in place of `dist` beside the project file. */
  output?: string;
  dryRun?: boolean;
}

/** What a build wrote. */
export interface WrittenMods {
  /** Of a mod's `models`, `converted` did not come from the cache. `command` starts the port with it. */
  mods: Omit<BuiltMod, 'files' | 'notes'>[];
  /** The files that were made anew, each with its backup if one was needed. */
  written: Written[];
  /** Files of earlier builds that are no longer part of a mod, and were edited or could not be removed. */
  leftovers: string[];
  warnings: Remark[];
}

const WHERE = { output: { type: PATH }, dryRun: {} };

/** Writes all of `files` or none, making folders as needed. Each is whole or absent whenever the process stops. */
export function writeFiles(files: readonly OutputFile[], options: SaveOptions = {}): Written[] {
  checkArgument('the files', files, listWith('path'));
  for (const { path, bytes } of files) checkBytes(bytes, path);
  checkAllOptions(options, { backup: {}, gameDir: { type: PATH }, dryRun: {} });
  const { backup = true, gameDir = usualGameDir(), dryRun } = options;
  const [guard, claim] = [outputGuard({ gameDir }), clashGuard()];
  const absolute = files.map(({ path, bytes }) => ({ path: absolutePath(path), bytes }));
  const write = (): Written[] => {
    for (const [at, { path }] of absolute.entries()) {
      guard(path);
      claim(path, `files[${at}]`);
    }
    return writing.writeFiles(absolute, { backup, dryRun });
  };
  return runForScript(write, { output: '`path`' });
}

/** Builds a project as `voxtool build` does, with the same cache and backups. It throws the first mistake. */
export async function writeMod(path: string, options: WriteModOptions = {}): Promise<WrittenMods> {
  checkArgument('the path', path, PATH);
  checkAllOptions(options, { ...PROJECT_OPTIONS, ...WHERE });
  const lookup = disk.diskLookup();
  const { mods, written, leftovers, warnings, mistakes } = await buildOnDisk(path, lookup, {
    ...options,
    gameDir: options.gameDir && absolutePath(options.gameDir),
    async *runJobs(jobs, palette) {
      for (const job of jobs) yield { value: await makeZippedModel(job, palette, lookup) };
    },
  });
  if (mistakes.length > 0) throw scriptError(mistakes[0]);
  const shown = mods.map(({ files, notes, ...mod }) => mod);
  return { mods: shown, written, leftovers, warnings: warnings.map((one) => scriptRemark(one)) };
}

/** Writes a project file for a folder of models, a pack or its DEF, as `voxtool init` does. An earlier one is kept. */
export async function initProject(
  source: string,
  options: InitOptions & { dryRun?: boolean } = {},
): Promise<Written & { game: Game; models: number; warnings: Remark[] }> {
  checkArgument('the path', source, PATH);
  checkAllOptions(options, { ...INIT_OPTIONS, palette: { type: PATH }, ...PROJECT_OPTIONS, ...WHERE });
  const warnings: Remark[] = [];
  const warn = (message: string, file?: string, line?: number): void =>
    void warnings.push(scriptRemark({ message, file, line }));
  const listener = { note: warn, warn };
  const lookup = disk.diskLookup();
  async function* findFlat(meshes: string[]): AsyncIterable<Outcome<boolean>> {
    for (const mesh of meshes) yield attempt(() => needsLight(mesh, lookup));
  }
  const { file, inputs, game, models } = await forScript(draftProject(source, { options, lookup, listener, findFlat }));
  return runForScript(() => {
    outputGuard({ inputs: options.palette ? [...inputs, options.palette] : inputs })(file.path);
    const [written] = writeFiles([file], { gameDir: options.gameDir, dryRun: options.dryRun });
    if (!options.dryRun) warnOfMistakes(file.path, listener);
    return { ...written, game, models, warnings };
  });
}

/** What `voxtool info --json` says of a file, an archive or an MD3 player's folder, with its notes. */
export async function describeFile(path: string): Promise<Description['data'] & { notes: string[] }> {
  checkArgument('the path', path, PATH);
  const describe = async (): Promise<Description> => describing.describeFile(absolutePath(path), disk.diskLookup());
  const { data, notes = [] } = await forScript(inFileAsync(path, describe));
  return { ...data, notes: notes.map((note) => inScriptTerms(note)) };
}
