import nativePath from 'node:path';
import { loadGameTiles } from '../../assets/game-tiles.js';
import { installedGame } from '../../assets/installed-game.js';
import { isBuiltinPalette } from '../../assets/palette-source.js';
import { usageError, VoxtoolError } from '../../core/errors.js';
import { extensionsOf } from '../../core/format.js';
import { baseName, extensionOf, folderOf, joinPath, normalizePath } from '../../core/paths.js';
import { plural, shortList } from '../../core/text.js';
import { oneOf, wholeNumber } from '../../core/values.js';
import { isPlayerFolder, MESH_FORMATS } from '../../formats/mesh/index.js';
import { VOXEL_FORMATS } from '../../formats/voxel/index.js';
import { type DraftModel, writeDraft } from '../../mod/project/draft.js';
import { convertedCopies, modelWithUsualPalette, onSprites, onTiles } from '../../mod/project/from-folder.js';
import { type PackContents, readPack } from '../../mod/project/from-pack.js';
import { PROJECT_FILE } from '../../mod/project/project.js';
import { readProject } from '../../mod/project/read.js';
import { targetMistake } from '../../mod/project/rules.js';
import { nameForFolder } from '../../mod/targets/names.js';
import { diskLookup } from '../../node/disk/disk-lookup.js';
import { findInputs } from '../../node/disk/inputs.js';
import { absolutePath, shownPath } from '../../node/disk/user-paths.js';
import { DEFAULT_GAME, GAME_FACTS, GAMES, type Game } from '../../ports/games.js';
import { DEFAULT_TARGET, defaultTargets, lastTile, PORT_FACTS, TARGETS } from '../../ports/index.js';
import { chosenGame } from '../arguments/chosen-game.js';
import { type Call, defineCommand, type Values } from '../arguments/command.js';
import { GAME_DIR_OPTION, OUTPUT_OPTIONS, PALETTE_OPTIONS } from '../arguments/options.js';
import { saverFor } from '../batch/save.js';
import { commandSteps } from '../terminal/shell.js';

const OPTIONS = {
  game: { describe: 'The game, unless the pack or --game-dir tells', type: oneOf(GAMES) },
  target: {
    describe: `A port to build for; all but ${TARGETS.filter((target) => !PORT_FACTS[target].isBuiltByDefault).join(' and ')} unless given`,
    type: oneOf(TARGETS),
    many: true,
  },
  tile: {
    describe:
      'The first tile for models that are not named after one; 6000 in Blood, and otherwise 6144, or 6018 for dos',
    type: wholeNumber(0, lastTile()),
  },
  palette: PALETTE_OPTIONS.palette,
  ...GAME_DIR_OPTION,
  ...OUTPUT_OPTIONS,
} as const;

type InitCall = Call<Values<typeof OPTIONS>>;

const MODELS = {
  what: 'models',
  extensions: extensionsOf([...MESH_FORMATS, ...VOXEL_FORMATS]),
  isOneInput: isPlayerFolder,
  skip: ['dist', 'halved', 'remapped', 'pivoted', 'transformed'],
};

/** `voxtool init`. */
export default defineCommand({
  operands: '[FOLDER|DEF]',
  about: [
    'From a folder of models it gives each a tile: the number that it is named after, or else a free one.',
    "From a pack, or its DEF, SWVOXFIL.TXT or VOXELDEF, it takes over each model's tiles, scale and spin.",
    'A project file that is there already is kept as voxtool.toml.bak.',
  ].join('\n\n'),
  options: OPTIONS,
  examples: [
    ['init --game blood --game-dir C:\\Games\\Blood', 'Start a project for the models in this folder'],
    ['init pack/blood.def', 'Move an existing pack over'],
  ],
  async run(call) {
    const { operands, options, terminal, lookup } = call;
    const [typed = '.'] = operands;
    const source = lookup.find(absolutePath(typed));
    if (source === undefined) {
      throw new VoxtoolError('missing', 'no such file or folder', { file: typed, hint: 'Check the path.' });
    }
    const scripts = MODELS.extensions.includes(extensionOf(source)) ? undefined : readPack(source, lookup);
    for (const { message, file, line } of scripts?.notes ?? []) terminal.warn(message, file, line);
    const pack = scripts && isPack(scripts, source, call) ? scripts : undefined;
    const path = projectPath(pack?.root ?? source, call);
    const fromHere = (file: string): string => normalizePath(nativePath.relative(folderOf(path), file)) || '.';
    const asTyped = (name: string): string =>
      nativePath.isAbsolute(name) ? absolutePath(name) : fromHere(absolutePath(name));

    const game = gameOf(call, scripts);
    const gameDir = gameDirFor(game, call);
    const models = pack ? packModels(pack, source, game) : looseModels(typed, game, gameDir, call);
    const targets = options.target.length > 0 ? [...new Set(options.target)] : defaultTargets(game);
    const wrong = targets.map((target) => targetMistake(game, target)).find(Boolean);
    if (wrong) throw usageError(wrong.message, wrong.hint);
    const palette =
      options.palette ??
      (gameDir || !GAME_FACTS[game].needsPalette ? undefined : standInPalette(models, fromHere, call));
    const text = writeDraft({
      name: nameForFolder(baseName(folderOf(path))),
      game,
      targets,
      gameDir: gameDir && asTyped(gameDir),
      palette: options.palette && !isBuiltinPalette(options.palette) ? asTyped(options.palette) : palette,
      ...extrasOf(pack, folderOf(path), call),
      isPack: pack !== undefined,
      models: models.map((model) => ({ ...model, source: fromHere(model.source) })),
    });

    const inputs = [source, ...models.map((model) => model.source)];
    await saverFor(call, { inputs, backup: true }).save([{ path, bytes: new TextEncoder().encode(text) }]);
    if (!options.dryRun) noteMistakes(path, call);
    const output = shownPath(path);
    const summary = `${output}: ${plural(models.length, 'model')} for ${GAME_FACTS[game].title}`;
    const next = commandSteps('Look it over, and then run', buildCommand(output));
    const report = options.dryRun ? `would write ${summary}` : [summary, ...next].join('\n  ');
    terminal.result({ output, game, models: models.length }, report);
  },
});

function buildCommand(project: string): string[] {
  if (project === PROJECT_FILE) return ['voxtool', 'build'];
  return ['voxtool', 'build', project.startsWith('-') ? `./${project}` : project];
}

/** A pack may ask for what a project refuses, such as a tile that DOS does not have. */
function noteMistakes(path: string, { terminal }: InitCall): void {
  const [first, ...rest] = readProject(path, diskLookup()).mistakes;
  if (!first) return;
  const more = rest.length > 0 ? ` (and ${rest.length} more, which "voxtool check" lists)` : '';
  terminal.warn(`mend this before building: ${first.message}${more}`, path, first.line ?? 1);
}

/** Where the project file goes: with the models, or beside the archive that holds them. */
function projectPath(root: string, { options: { output }, lookup }: InitCall): string {
  if (output) return extensionOf(output) ? absolutePath(output) : joinPath(absolutePath(output), PROJECT_FILE);
  const place = lookup.archiveAround(root) ?? root;
  return joinPath(lookup.isFolder(place) ? place : folderOf(place), PROJECT_FILE);
}

function gameOf({ options, terminal, lookup }: InitCall, pack?: PackContents): Game {
  const game = options.game ?? pack?.game ?? (options.gameDir && installedGame(absolutePath(options.gameDir), lookup));
  if (!game) terminal.note('nothing tells the game, so the project is for Blood; --game names another');
  return game || DEFAULT_GAME;
}

/** The game folder as it was typed, unless it is the usual one and holds another game. */
function gameDirFor(game: Game, { options, lookup }: InitCall): string | undefined {
  const { usualGameDir } = chosenGame(options);
  return usualGameDir && installedGame(usualGameDir, lookup) !== game ? undefined : options.gameDir;
}

/** A folder whose scripts bind nothing, such as a lone VOXEL.DAT, is a folder of models like any other. */
function isPack({ models }: PackContents, source: string, { lookup, terminal }: InitCall): boolean {
  if (models.length > 0 || !lookup.isFolder(source)) return true;
  terminal.note('no script here binds a model that can be found, so the project takes the files in the folder');
  return false;
}

function packModels(pack: PackContents, source: string, game: Game): DraftModel[] {
  if (pack.models.length === 0) {
    const hint = 'Name the DEF that the port starts at, such as blood.def, or a folder of models.';
    throw new VoxtoolError('missing', 'it binds no models that can be found', { file: source, hint });
  }
  if ((typeof pack.models[0].slots[0] === 'string') === (GAME_FACTS[game].binds === 'sprite')) return pack.models;
  throw usageError(`the pack is not for ${GAME_FACTS[game].title}`, 'Leave out --game.');
}

function looseModels(typed: string, game: Game, gameDir: string | undefined, call: InitCall): DraftModel[] {
  const { lookup, options, terminal } = call;
  const gameFolder = gameDir && absolutePath(gameDir);
  const skip = gameFolder ? [...MODELS.skip, gameFolder] : MODELS.skip;
  const { inputs, errors } = findInputs([typed], { ...MODELS, skip }, lookup);
  if (errors.length > 0) throw errors[0];
  const found = inputs.map(({ path }) => path);
  const copies = convertedCopies(found, lookup);
  if (copies.size > 0) {
    const names = [...copies].map((path) => shownPath(path));
    terminal.note(`left out ${shortList(names, 5)}: where a mesh and a KVX share a name, the project takes the mesh`);
  }
  const sources = found.filter((path) => !copies.has(path));
  if (GAME_FACTS[game].binds === 'sprite') return onSprites(sources);
  const [target] = [DEFAULT_TARGET, ...options.target].sort((a, b) => lastTile(a) - lastTile(b));
  return onTiles(
    sources,
    { game, target, first: options.tile },
    gameFolder ? loadGameTiles(gameFolder, lookup).keys() : [],
  );
}

/** With no game to take it from, a project gets a palette with which it builds all the same. */
function standInPalette(
  models: DraftModel[],
  fromHere: (path: string) => string,
  { lookup, terminal }: InitCall,
): string {
  const model = modelWithUsualPalette(
    models.map(({ source }) => source),
    lookup,
  );
  if (model) return fromHere(model);
  terminal.note("the project has voxtool's own palette for now; set its game-dir to get the colours of the game");
  return 'builtin';
}

/** A pack's DEFs name their files from its root, so only a project that lies there can carry them along. */
function extrasOf(
  pack: PackContents | undefined,
  folder: string,
  { terminal }: InitCall,
): Pick<PackContents, 'includes' | 'extraFiles'> {
  if (pack?.root === folder) return { includes: pack.includes, extraFiles: pack.extraFiles };
  for (const name of pack?.includes ?? [])
    terminal.warn(`${name} is left out, as the project is not in the pack's folder`);
  return { includes: [], extraFiles: [] };
}
