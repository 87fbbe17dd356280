import { findGameFile } from '../../assets/game-files.js';
import { installedGame } from '../../assets/installed-game.js';
import { isBuiltinPalette } from '../../assets/palette-source.js';
import { asBadInput, VoxtoolError } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import { option } from '../../core/option-names.js';
import { baseName, extensionOf, folderOf, joinPath } from '../../core/paths.js';
import { DEFAULT_GAME, GAME_FACTS, GAMES, type Game } from '../../ports/games.js';
import { defaultTargets, PORT_FACTS, type Target, targetsOfGame } from '../../ports/index.js';
import { groupsOf, sharedExtras } from './extras.js';
import { ProjectFiles } from './files.js';
import { anyOf } from './keys.js';
import { LINES_PER_FILE, type ProjectPaths } from './lines.js';
import { projectText } from './migration.js';
import { inOrder } from './mistakes.js';
import { withPictures } from './pictures.js';
import { layersOf, type ModelEntry, PROJECT_FILE, PROJECT_VERSION, type Project } from './project.js';
import { modelMistakes, targetMistake } from './rules.js';
import { TableReader } from './tables.js';
import { readToml, type Table, type TomlFile } from './toml.js';

/** What the command line says beside the file. */
export interface ProjectOptions {
  /** Replaces the file's `game-dir`. */
  gameDir?: string;
  /** Stands in for a `game-dir` that the file lacks, provided that it holds the project's game. */
  usualGameDir?: string;
  /** Replaces the file's `targets`. */
  targets?: readonly Target[];
}

/** A project, or else every mistake in its file, by line. */
export interface ProjectReading {
  project?: Project;
  mistakes: VoxtoolError[];
}

/** The sound values at the top of the file. */
type Top = Partial<Omit<Project, 'extraFiles'>>;

/** What the steps of reading share. */
interface Reading {
  top: Top;
  file: TomlFile;
  tables: TableReader;
  files: ProjectFiles;
  lookup: FileLookup;
  options: ProjectOptions;
  /** Whether the file has a key at its top, sound or not. */
  has(key: string): boolean;
}

/** Whether `path` is a project file, or a folder that has one. */
export function isProjectPath(path: string, lookup: FileLookup): boolean {
  return lookup.isFolder(path) ? lookup.find(joinPath(path, PROJECT_FILE)) !== undefined : extensionOf(path) === 'toml';
}

/** Reads and checks the project file at `path`, or the one in that folder. It opens none of the models. */
export function readProject(path: string, lookup: FileLookup, options: ProjectOptions = {}): ProjectReading {
  const place = lookup.find(path);
  const wanted = path === '' || (place !== undefined && lookup.isFolder(place)) ? joinPath(path, PROJECT_FILE) : path;
  const found = lookup.find(wanted) ?? wanted;
  const paths: ProjectPaths = { path: found, modelFiles: [] };
  let mistakes: VoxtoolError[] = [];
  let project: Project | undefined;
  try {
    if (lookup.find(found) === undefined) {
      throw new VoxtoolError('missing', 'there is no such project file', { hint: '"voxtool init" writes one.' });
    }
    const file = readToml(projectText(lookup.read(found)));
    checkKind(found, file);
    mistakes = file.mistakes;
    project = file.root && projectOf(paths, file.root, file, lookup, options);
  } catch (error) {
    mistakes.push(asBadInput(error));
  }
  return mistakes.length === 0 ? { project, mistakes } : { mistakes: inOrder(mistakes, paths) };
}

function projectOf(
  paths: ProjectPaths,
  root: Table,
  file: TomlFile,
  lookup: FileLookup,
  options: ProjectOptions,
): Project {
  const { path } = paths;
  checkVersion(root, file);
  const tables = new TableReader(file);
  const files = new ProjectFiles(folderOf(path), lookup, file.mistakes);
  const head = tables.top(root);
  const top = head.settings as Top;
  const has = (key: string): boolean => key in root || file.mentions([key]);
  const reading = { top, file, tables, files, lookup, options, has };

  const [defaults, models] = [tables.defaults(root), [...tables.models(root), ...furtherModels(reading, paths)]];
  const sourceDir =
    (top.sourceDir && files.need(top.sourceDir, 'folder', file.lineOf(['source-dir']))) ?? folderOf(path);
  const sources = new ProjectFiles(
    sourceDir,
    lookup,
    file.mistakes,
    top.sourceDir && `source-dir, and "../" leads out of it`,
  );
  sources.resolve(layersOf([defaults, ...models]));
  if (!has('game')) tables.report([], 'missing', 'the project names no game', `Add game = ${anyOf(GAMES)} at the top.`);
  if (!['model', 'list', 'model-files'].some(has))
    tables.report([], 'missing', 'the project has no models', 'Add a [[model]] with a source.');

  // Without a game the models are still checked, for the kind of game that they look to be for.
  const game = top.game ?? (models.some(({ lines }) => lines.sprite) ? 'doom' : DEFAULT_GAME);
  const targets = targetsOf(reading, game);
  const gameDir = gameDirOf(reading, game, targets);
  const palette = paletteOf(reading, game, gameDir);
  const name = top.name ?? (baseName(folderOf(path)) || 'mod');
  if (top.adddef && !has('def-name')) {
    tables.report(['adddef'], 'missing', 'adddef needs a def-name', 'Add a line such as def-name = "crates.def".');
  }

  checkCompanions(reading, game);
  const project = {
    ...top,
    ...paths,
    sourceDir,
    name,
    game,
    targets,
    gameDir,
    palette,
    ...sharedExtras(head, file, sources),
    groups: groupsOf(tables.groups(root), [defaults, ...models], file, sources),
    defaults,
    models,
  };
  project.models = withPictures(project, lookup, file.mistakes);
  file.mistakes.push(...modelMistakes(project, gameDir !== undefined || has('game-dir')));
  return project;
}

/** The files for BuildLauncher and XMAPEDIT come with a port's mod, and only in the games that those know. */
function checkCompanions({ top, tables, has }: Reading, game: Game): void {
  const { title, launcherName, hasXmapedit } = GAME_FACTS[game];
  const targets = top.targets ?? defaultTargets(game);
  const check = (key: string, program: string, knowsGame: unknown, serves: (target: Target) => unknown): void => {
    const needed = targetsOfGame(game).filter(serves);
    if (!knowsGame) tables.report([key], 'unsupported', `${program} is not for ${title}`, `Take ${key} out.`);
    else if (!targets.some(serves)) {
      tables.report([key], 'missing', `no target writes the files for ${program}`, `Add ${anyOf(needed)} to targets.`);
    }
  };
  if (top.addonId) check('addon-id', 'BuildLauncher', launcherName, (target) => PORT_FACTS[target].def?.servesLauncher);
  if (top.modelsIni) check('models-ini', 'XMAPEDIT', hasXmapedit, (target) => PORT_FACTS[target].def);
  const idle = has('addon-id') ? undefined : ['addon-description', 'addon-needs', 'addon-conflicts'].find(has);
  if (idle) tables.report([idle], 'missing', `${idle} needs an addon-id`, 'Add a line such as addon-id = "crates".');
}

/** The models of the `model-files`. Each file that is read is added to `paths`. */
function furtherModels(
  { top, file, files, tables, lookup }: Reading,
  { path, modelFiles }: ProjectPaths,
): ModelEntry[] {
  return (top.modelFiles ?? []).flatMap((name) => {
    const found = files.need(name, 'file', file.lineOf(['model-files']));
    if (found === undefined || modelFiles.includes(found)) return [];
    if (found === path || lookup.isFolder(found)) {
      tables.report(['model-files'], 'unsupported', `"${name}" is no file of models`, 'Name each such file.');
      return [];
    }
    const text = readToml(projectText(lookup.read(found)), LINES_PER_FILE * modelFiles.push(found));
    const models = new TableReader(text).modelsAlone(text.root ?? {});
    file.mistakes.push(...text.mistakes);
    return models;
  });
}

/** A model or a DEF would have a mistake on every line, and none of them would name the cause. */
function checkKind(path: string, file: TomlFile): void {
  if (extensionOf(path) === 'toml' || file.mentions(['game']) || file.mentions(['model'])) return;
  const hint = `Name a ${PROJECT_FILE} or its folder. "voxtool init" writes one for models or a DEF.`;
  throw new VoxtoolError('unsupported', 'this is not a project file', { hint });
}

/** A newer file may mean anything by its other keys, so nothing else is said of it. */
function checkVersion({ version }: Table, file: TomlFile): void {
  if (typeof version !== 'number' || !Number.isInteger(version) || version <= PROJECT_VERSION) return;
  const message = `the project file is version ${version}, and this voxtool reads up to version ${PROJECT_VERSION}`;
  throw new VoxtoolError('unsupported', message, { hint: 'Install a newer voxtool.', line: file.lineOf(['version']) });
}

function targetsOf({ top, file, options }: Reading, game: Game): Target[] {
  const asked = [...new Set(options.targets ?? top.targets ?? [])];
  const line = options.targets ? undefined : file.lineOf(['targets']);
  if (top.game) file.mistakes.push(...asked.flatMap((target) => targetMistake(game, target, line) ?? []));
  const possible = asked.filter((target) => targetsOfGame(game).includes(target));
  return possible.length > 0 ? possible : defaultTargets(game);
}

function gameDirOf(reading: Reading, game: Game, targets: readonly Target[]): string | undefined {
  const { top, file, tables, files, lookup, options, has } = reading;
  const advice = `Name the folder in which the game is installed, here or with ${option('gameDir')}.`;
  if (options.gameDir !== undefined) return options.gameDir;
  if (top.gameDir) return files.need(top.gameDir, 'game folder', file.lineOf(['game-dir']), advice);
  const usual = options.usualGameDir && lookup.find(options.usualGameDir);
  if (usual && installedGame(usual, lookup) === game) return usual;
  const patching = targets.find((target) => PORT_FACTS[target].packaging === 'patch');
  if (patching && !has('game-dir')) {
    const hint = 'Add game-dir = "C:/Games/..." at the top, with the folder in which the game is installed.';
    tables.report(
      ['targets'],
      'missing',
      `the ${patching} target patches the game's files, so it needs game-dir`,
      hint,
    );
  }
  return undefined;
}

function paletteOf(
  { top, file, tables, files, lookup, has }: Reading,
  game: Game,
  gameDir?: string,
): string | undefined {
  const inGame = (name: string): string | undefined =>
    gameDir === undefined ? undefined : findGameFile(gameDir, name, lookup);
  if (top.palette) {
    if (isBuiltinPalette(top.palette)) return top.palette;
    const found = files.find(top.palette) ?? inGame(top.palette);
    // It may well lie in a game folder that was not found, which has been reported.
    if (found !== undefined || (gameDir === undefined && has('game-dir'))) return found;
    return files.need(top.palette, 'palette', file.lineOf(['palette']), 'It is looked for here, and then in game-dir.');
  }
  if (gameDir === undefined && top.game && GAME_FACTS[game].needsPalette && !has('palette') && !has('game-dir')) {
    const hint = 'Set game-dir to the installed game, or palette to a copy of its palette.';
    tables.report(['game'], 'missing', "the models need the game's palette, and the project names none", hint);
  }
  return inGame(GAME_FACTS[game].palette) ?? gameDir;
}
