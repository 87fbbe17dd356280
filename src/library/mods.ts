// The library's functions on projects, packs and levels. Each checks its arguments, and shows no more of the inner
// function than will last.

import type { ArchiveEntry } from '../core/archive.js';
import { inFileAsync, type Remark } from '../core/errors.js';
import type { FileLookup } from '../core/lookup.js';
import { either, oneOf } from '../core/values.js';
import * as build from '../mod/build/index.js';
import * as checks from '../mod/checks/index.js';
import type * as checking from '../mod/checks/types.js';
import { modelsFor } from '../mod/project/for-target.js';
import type { Project } from '../mod/project/project.js';
import * as reading from '../mod/project/read.js';
import * as levels from '../operations/level.js';
import type { Game } from '../ports/games.js';
import { TARGETS, type Target } from '../ports/index.js';
import { checkAllOptions, checkArgument, checkPath, listOf, PALETTE, PATH } from './arguments.js';
import { forScript, scriptError, scriptRemark } from './messages.js';

/** What takes the place of a project file's own settings. */
export type ProjectOptions = Pick<reading.ProjectOptions, 'targets' | 'gameDir'>;

/** What a project file says. Its paths are as the lookup spells them. */
export interface ProjectSummary {
  path: string;
  name: string;
  game: Game;
  gameDir?: string;
  /** A source for `loadPalette`. */
  palette?: string;
  /** The models that each target gets. `slots` are their first tiles or, for Doom, sprites. */
  targets: { target: Target; models: { source: string; slots: (number | string)[] }[] }[];
}

/** A project's mods. */
export interface ModFiles {
  mods: { target: Target; files: ArchiveEntry[] }[];
  warnings: Remark[];
}

/** How files are checked, as by the flags of `voxtool check`. */
export type CheckOptions = Pick<checking.CheckOptions, keyof typeof CHECK_OPTIONS>;

/** The checks of {@link ProjectOptions}. */
export const PROJECT_OPTIONS = { targets: { type: listOf(oneOf(TARGETS)) }, gameDir: { type: PATH } };

const CHECK_OPTIONS = {
  target: { type: oneOf(TARGETS) },
  strict: {},
  palette: { type: PALETTE },
  gameDir: { type: PATH },
};

/** Reads a project file, or the one in a folder. It opens none of the models, and throws the file's first mistake. */
export function readProject(path: string, lookup: FileLookup, options: ProjectOptions = {}): ProjectSummary {
  const project = soundProject(path, lookup, options);
  const { name, game, gameDir, palette } = project;
  const targets = project.targets.map((target) => ({
    target,
    models: modelsFor(project, target).map(({ source, slots }) => ({ source, slots })),
  }));
  return { path: project.path, name, game, gameDir, palette, targets };
}

/** Builds the mods of a project file, or of the one in a folder. It writes nothing, and throws the first mistake. */
export async function buildMod(path: string, lookup: FileLookup, options: ProjectOptions = {}): Promise<ModFiles> {
  const project = soundProject(path, lookup, options);
  const { targets, notes, mistakes } = await build.buildMod(project, lookup);
  if (mistakes.length > 0) throw scriptError(mistakes[0]);
  return {
    mods: targets.map(({ target, output }) => ({ target, files: output?.files ?? [] })),
    warnings: notes.map((note) => scriptRemark(note)),
  };
}

/** Finds the faults in models, scripts, folders, archives and projects. A file that cannot be read is a finding too. */
export async function checkFiles(
  paths: string | readonly string[],
  lookup: FileLookup,
  options: CheckOptions = {},
): Promise<checking.CheckResult> {
  checkArgument('the paths', paths, either(PATH, listOf(PATH)));
  const all = [paths].flat();
  checkPath(all[0], lookup);
  checkAllOptions(options, CHECK_OPTIONS);
  const result = await checks.checkFiles(all, lookup, options);
  checks.refuseEmptyCheck(result, all);
  return { ...result, findings: result.findings.map((found) => scriptRemark(found)) };
}

/** Compiles a Build or Blood map, or any mesh, and reports on it. */
export async function describeLevel(
  path: string,
  lookup: FileLookup,
  options: levels.LevelOptions = {},
): Promise<levels.LevelReport> {
  checkPath(path, lookup);
  checkAllOptions(options, levels.LEVEL_OPTIONS);
  return forScript(inFileAsync(path, () => levels.describeLevel(path, lookup, options)));
}

function soundProject(path: string, lookup: FileLookup, options: ProjectOptions): Project {
  checkPath(path, lookup);
  checkAllOptions(options, PROJECT_OPTIONS);
  const { project, mistakes } = reading.readProject(path, lookup, options);
  if (!project) throw scriptError(mistakes[0]);
  return project;
}
