// Drafts a project file for what a folder or a pack holds.

import nativePath from 'node:path';
import { loadGameTiles } from '../../assets/game-tiles.js';
import { installedGame } from '../../assets/installed-game.js';
import { isBuiltinPalette } from '../../assets/palette-source.js';
import { type Outcome, usageError, VoxtoolError } from '../../core/errors.js';
import { extensionsOf } from '../../core/format.js';
import { option } from '../../core/option-names.js';
import type { OptionsOf } from '../../core/options.js';
import { baseName, extensionOf, folderOf, joinPath, normalizePath } from '../../core/paths.js';
import { shortList } from '../../core/text.js';
import { oneOf, wholeNumber } from '../../core/values.js';
import { isPlayerFolder, MESH_FORMATS } from '../../formats/mesh/index.js';
import { VOXEL_FORMATS } from '../../formats/voxel/index.js';
import { isEntryName } from '../../mod/packs/entries.js';
import {
  groupFrames,
  meshesAndCopies,
  modelWithUsualPalette,
  onSprites,
  onTiles,
} from '../../mod/project/draft/from-folder.js';
import { type PackContents, readPack } from '../../mod/project/draft/from-pack.js';
import { type DraftModel, writeDraft } from '../../mod/project/draft/text.js';
import { nameForFolder } from '../../mod/project/plain-names.js';
import { BUILD_FOLDER, PROJECT_FILE } from '../../mod/project/project.js';
import { readProject } from '../../mod/project/read.js';
import { targetMistake } from '../../mod/project/rules.js';
import { DEFAULT_GAME, GAME_FACTS, GAMES, type Game } from '../../ports/games.js';
import { DEFAULT_TARGET, defaultTargets, lastTile, type Target, targetsOfGame } from '../../ports/index.js';
import { type DiskLookup, diskLookup } from '../disk/disk-lookup.js';
import { findInputs } from '../disk/inputs.js';
import { withoutTwins } from '../disk/second-choices.js';
import { absolutePath, shownPath } from '../disk/user-paths.js';
import type { OutputFile } from '../disk/write-files.js';

/** The options that a flag and a script give in the same form. */
export const INIT_OPTIONS = {
  game: { describe: `The game, unless the pack or ${option('gameDir')} tells`, type: oneOf(GAMES) },
  tile: {
    describe:
      'The first tile for models that are not named after one; 6000 in Blood, and otherwise 6144, or 6018 for dos',
    type: wholeNumber(0, lastTile()),
  },
} as const;

/** What a new project is to say. Paths are as the user typed them. */
export interface InitOptions extends OptionsOf<typeof INIT_OPTIONS> {
  targets?: readonly Target[];
  /** A source for `loadPalette`. */
  palette?: string;
  gameDir?: string;
  /** The project file, or its folder. */
  output?: string;
}

/** Takes what the user should be told on the way. */
export interface Listener {
  note(message: string): void;
  warn(message: string, file?: string, line?: number): void;
}

/** One run. `usualGameDir` is there if `gameDir` came from the environment, and so may hold another game. */
export interface InitRun {
  options: InitOptions & { usualGameDir?: string };
  lookup: DiskLookup;
  listener: Listener;
  /** Says which meshes would look flat without light. One that cannot be read does not: the build will tell of it. */
  findFlat(meshes: string[]): AsyncIterable<Outcome<boolean>>;
}

/** A project file that is yet to be written, and the files that it must not replace. */
export interface ProjectDraft {
  file: OutputFile;
  inputs: string[];
  game: Game;
  models: number;
  /** How many of a pack's DEFs it takes the place of. */
  replacedDefs: number;
}

const MODELS = {
  what: 'models',
  extensions: extensionsOf([...MESH_FORMATS, ...VOXEL_FORMATS]),
  otherwise: 'For pictures, run "voxtool sculpt" first.',
  isOneInput: isPlayerFolder,
  skip: [BUILD_FOLDER, 'halved', 'remapped', 'pivoted', 'transformed'],
};

/** The project file for a folder of models, a pack or its DEF. */
export async function draftProject(typed: string, run: InitRun): Promise<ProjectDraft> {
  const { options, listener, lookup } = run;
  const source = lookup.find(absolutePath(typed));
  if (source === undefined) {
    throw new VoxtoolError('missing', 'no such file or folder', { file: typed, hint: 'Check the path.' });
  }
  const scripts = MODELS.extensions.includes(extensionOf(source)) ? undefined : findPack(source, run);
  for (const { message, file, line } of scripts?.notes ?? []) listener.warn(message, file, line);
  const pack = scripts && isPack(scripts, source, run) ? scripts : undefined;
  const path = projectPath(pack?.root ?? source, run);
  const fromHere = (file: string): string => normalizePath(nativePath.relative(folderOf(path), file)) || '.';
  const asTyped = (name: string): string =>
    nativePath.isAbsolute(name) ? absolutePath(name) : fromHere(absolutePath(name));

  const game = gameOf(run, scripts);
  const gameDir = gameDirFor(game, run);
  const models = pack ? packModels(pack, source, game) : looseModels(typed, game, gameDir, run);
  const packTargets = (pack?.targets ?? []).filter((target) => targetsOfGame(game).includes(target));
  const targets = [...new Set(options.targets ?? [...defaultTargets(game), ...packTargets])];
  const wrong = targets.map((target) => targetMistake(game, target)).find(Boolean);
  if (wrong) throw usageError(wrong.message, wrong.hint);
  const found = models.map(({ source }) => (pack ? joinPath(pack.root, source) : source));
  const palette =
    options.palette ?? (gameDir || !GAME_FACTS[game].needsPalette ? undefined : standInPalette(found, fromHere, run));
  const flat = await flatMeshes(pack ? [] : models, run);
  const text = writeDraft({
    name: nameForFolder(baseName(folderOf(path))),
    game,
    targets,
    gameDir: gameDir && asTyped(gameDir),
    palette: options.palette && !isBuiltinPalette(options.palette) ? asTyped(options.palette) : palette,
    pack: pack && {
      ...pack,
      keys: { 'source-dir': pack.root === folderOf(path) ? undefined : fromHere(pack.root), ...pack.keys },
    },
    models: pack
      ? models
      : models.map(({ source, slots, keys }) => ({
          source: fromHere(source),
          slots,
          keys: { ...keys, light: flat.has(source) ? 'soft' : undefined },
        })),
  });

  const inputs = [source, ...found, ...(pack?.files ?? [])];
  return {
    file: { path, bytes: new TextEncoder().encode(text) },
    inputs,
    game,
    models: models.length,
    replacedDefs: pack?.replaced.length ?? 0,
  };
}

/** An archive of a repository, as GitHub makes it, has the pack in a folder. */
function findPack(source: string, { lookup, options: { game } }: InitRun): PackContents | undefined {
  const [folder, ...more] = lookup.archive(source)
    ? lookup.list(source).filter((name) => !/^(\.|__MACOSX$)/.test(name))
    : [];
  const inner = folder && more.length === 0 && lookup.isFolder(joinPath(source, folder)) && joinPath(source, folder);
  const hasEntries = inner && lookup.list(inner).some(isEntryName);
  return readPack(hasEntries ? inner : source, lookup, game);
}

async function flatMeshes(models: DraftModel[], { findFlat }: InitRun): Promise<Set<string>> {
  const voxelExtensions = extensionsOf(VOXEL_FORMATS);
  const meshes = models.map(({ source }) => source).filter((source) => !voxelExtensions.includes(extensionOf(source)));
  const isFlat: boolean[] = [];
  for await (const outcome of findFlat(meshes)) isFlat.push('value' in outcome && outcome.value);
  return new Set(meshes.filter((_, at) => isFlat[at]));
}

/** A pack may ask for what a project refuses, such as a tile that DOS does not have. */
export function warnOfMistakes(path: string, listener: Listener): void {
  const [first, ...rest] = readProject(path, diskLookup()).mistakes;
  if (!first) return;
  const more = rest.length > 0 ? ` (and ${rest.length} more, which "voxtool check" lists)` : '';
  listener.warn(`mend this before building: ${first.message}${more}`, path, first.line ?? 1);
}

/** Where the project file goes: with the models, or beside the archive that holds them. */
function projectPath(root: string, { options: { output }, lookup }: InitRun): string {
  if (output) return extensionOf(output) ? absolutePath(output) : joinPath(absolutePath(output), PROJECT_FILE);
  const place = lookup.archiveAround(root) ?? root;
  return joinPath(lookup.isFolder(place) ? place : folderOf(place), PROJECT_FILE);
}

function gameOf({ options, listener, lookup }: InitRun, pack?: PackContents): Game {
  const game = options.game ?? pack?.game ?? (options.gameDir && installedGame(absolutePath(options.gameDir), lookup));
  if (!game) listener.note(`nothing tells the game, so the project is for Blood; ${option('game')} names another`);
  return game || DEFAULT_GAME;
}

/** The game folder as it was typed, unless it is the usual one and holds another game. */
function gameDirFor(game: Game, { options, lookup }: InitRun): string | undefined {
  const { usualGameDir } = options;
  return usualGameDir && installedGame(usualGameDir, lookup) !== game ? undefined : options.gameDir;
}

/** A folder whose scripts bind nothing, such as a lone VOXEL.DAT, is a folder of models like any other. */
function isPack({ models }: PackContents, source: string, { lookup, listener }: InitRun): boolean {
  if (models.length > 0 || !lookup.isFolder(source)) return true;
  listener.note('no script here binds a model that can be found, so the project takes the files in the folder');
  return false;
}

function packModels(pack: PackContents, source: string, game: Game): DraftModel[] {
  if (pack.models.length === 0) {
    const hint = 'Name the DEF that the port starts at, such as blood.def, or a folder of models.';
    throw new VoxtoolError('missing', 'it binds no models that can be found', { file: source, hint });
  }
  if ((typeof pack.models[0].slots[0] === 'string') === (GAME_FACTS[game].binds === 'sprite')) return pack.models;
  throw usageError(`the pack is not for ${GAME_FACTS[game].title}`, `Leave out ${option('game')}.`);
}

function looseModels(typed: string, game: Game, gameDir: string | undefined, run: InitRun): DraftModel[] {
  const { lookup, options, listener } = run;
  const gameFolder = gameDir && absolutePath(gameDir);
  const skip = gameFolder ? [...MODELS.skip, gameFolder] : MODELS.skip;
  const { inputs, errors } = findInputs([typed], { ...MODELS, skip }, lookup);
  if (errors.length > 0) throw errors[0];
  const found = inputs.map(({ path }) => path);
  const { copies, meshes, converted } = meshesAndCopies(found, lookup);
  const tellOf = (paths: string[], reason: string): void => {
    const names = paths.map((path) => shownPath(path));
    if (names.length > 0) listener.note(`left out ${shortList(names, 5)}: ${reason}`);
  };
  tellOf(copies, 'where a mesh and a KVX share a name, the project takes the mesh');
  tellOf(meshes, 'the KVX of that name has been changed, as its .bak shows, so the project takes the KVX');
  tellOf(converted, 'another folder has a KVX of that name, so the project takes the KVX');
  const leftOut = new Set([...copies, ...meshes, ...converted]);
  const originals = inputs.filter(({ path }) => !leftOut.has(path));
  const sources = withoutTwins(originals, listener).map(({ path }) => path);
  const models = groupFrames(sources, lookup);
  for (const frames of models.filter(({ length }) => length > 1)) {
    listener.note(
      `took ${shownPath(frames[0])} to ${baseName(frames[frames.length - 1])} as the frames of one animation`,
    );
  }
  if (GAME_FACTS[game].binds === 'sprite') return onSprites(models);
  const [target] = [DEFAULT_TARGET, ...(options.targets ?? [])].sort((a, b) => lastTile(a) - lastTile(b));
  return onTiles(
    models,
    { game, target, first: options.tile },
    gameFolder ? loadGameTiles(gameFolder, lookup).keys() : [],
  );
}

/** With no game to take it from, a project gets a palette with which it builds all the same. */
function standInPalette(sources: string[], fromHere: (path: string) => string, { lookup, listener }: InitRun): string {
  const model = modelWithUsualPalette(sources, lookup);
  if (model) return fromHere(model);
  listener.note("the project has voxtool's own palette for now; set its game-dir to get the colours of the game");
  return 'builtin';
}
