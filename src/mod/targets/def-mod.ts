// The ZIP that EDuke32's family, Raze and BuildGDX load: a DEF, models, and pictures for their tiles.

import { writeTilePicture } from '../../assets/tile-picture.js';
import type { Palette } from '../../core/palette.js';
import { MODELS_INI, modelsIniLine } from '../../formats/game/models-ini.js';
import { GAME_FACTS } from '../../ports/games.js';
import { programOf } from '../../ports/index.js';
import type { Program, TargetFacts } from '../../ports/types.js';
import { plainName } from '../project/plain-names.js';
import type { Project } from '../project/project.js';
import { addonManifests } from './addon-json.js';
import { defLines, type PieceNames } from './def-lines.js';
import { matcherFor } from './def-matches.js';
import { roomNotes } from './def-room.js';
import { defScripts } from './def-scripts.js';
import { launchCommand } from './launch.js';
import { longNames, ownPath } from './names.js';
import { dosText, WRITTEN_BY } from './script-text.js';
import { stockVoxels } from './stock-voxels.js';
import {
  type BuiltModel,
  modelFileOf,
  type Note,
  noteEach,
  type OwnFile,
  offsetNotes,
  type PlacedPiece,
  piecesOf,
  type TargetInput,
  type TargetOutput,
  zipWithExtras,
} from './target.js';

/**
 * One ZIP. Its files lie in a folder named after the project, as the ports merge all that they load into one tree.
 *
 * A fallback is a PNG, since `tilefromtexture` then changes only the tile's pixels and offsets. Given an ART file,
 * EDuke32 would replace the animation and the view type too, and Raze would not read it.
 */
export async function writeDefMod(input: TargetInput): Promise<TargetOutput> {
  const { project, target, models, gameTiles } = input;
  const port = programOf(target, project.game);
  const { def, launch, cache } = port;
  // A DEF with the port's suffix loads beside those of other mods, so another name is used only on request.
  const addedDef = launch?.addDef && (!def?.suffix || project.adddef) ? project.defName : undefined;
  const defName = addedDef ?? `${def?.stems?.[project.game] ?? project.game}${def?.suffix}.def`;
  const folder = plainName(project.name, 'mod');
  const pieces = piecesOf(models);
  const names = namesOf(pieces, folder, project);
  const stock = stockVoxels(input, port);
  const viewTiles = port.heedsViewType ? gameTiles : undefined;
  const statements = defLines(pieces, names, { port, viewTiles, stockIds: stock.ids, matchOf: matcherFor(input) });
  // The DEF's `cachesize` serves autoload. The ports look for it before they open a ZIP that the command names.
  const cacheSize = project.cacheSize && cache && !cache.isFixed ? 1024 * project.cacheSize : undefined;
  const settings = cacheSize ? [`cachesize ${cacheSize}`] : [];
  const scripts = defScripts(statements, { project, port, defName, folder, settings });
  const blocks = scripts.loaded.flatMap(({ piece, blocks }) => new Array(blocks).fill(piece));
  const notes = [
    ...roomNotes(blocks, port, stock, input, addedDef !== undefined),
    ...stock.notes,
    ...scripts.notes,
    ...portNotes(input, port),
    ...offsetNotes(models),
  ];

  const content = [...(await filesOf(pieces, names, paletteInEngine(input))), ...stock.files];
  const files = [...scripts.files, ...content, ...(project.modelsIni ? [modelsIni(pieces, names, project)] : [])];
  const zips = [{ name: `${folder}.zip`, bytes: zipWithExtras(files, input) }];
  if (project.addonId && def?.servesLauncher) {
    const bytes = zipWithExtras([...launcherScripts(pieces, names, input, folder), ...content], input);
    zips.push({ name: `${folder}-buildlauncher.zip`, bytes });
  }
  const command = launchCommand(launch, { addDef: addedDef, cacheSize });
  const advice = addedDef ? [] : loadingAdvice(port, defName, project);
  const launcher = zips.slice(1).map(({ name }) => `For BuildLauncher there is ${name} in <folder>.`);
  return { files: zips, notes, command, instructions: [...advice, ...scripts.instructions, ...launcher] };
}

/**
 * BuildLauncher names the DEFs to whichever port it starts. So no port may load one unasked, and they hold nothing
 * that is for one port alone.
 */
function launcherScripts(
  pieces: readonly PlacedPiece[],
  names: readonly PieceNames[],
  { project, target }: TargetInput,
  folder: string,
): OwnFile[] {
  const [port, defName] = [{ ...programOf(target, project.game), def: undefined }, `${folder}_voxels.def`];
  const statements = defLines(pieces, names, { port, stockIds: [], matchOf: () => undefined });
  const { files, parts } = defScripts(statements, { project, port, defName, folder, settings: [] });
  return [...addonManifests(project, defName, parts), ...files];
}

/** The editor has neither conditions nor groups, so it gets the models of the plain game. */
function modelsIni(pieces: readonly PlacedPiece[], names: readonly PieceNames[], { groups }: Project): OwnFile {
  const isOptional = ({ group }: BuiltModel): boolean => groups.some(({ name, enabled }) => name === group && !enabled);
  const entries = pieces
    .flatMap(({ model, slots }, at) => slots.map((tile) => ({ model, tile: Number(tile), path: names[at].model })))
    .filter(({ model }) => !isOptional(model))
    .sort((a, b) => a.tile - b.tile || Number(!!a.model.group) - Number(!!b.model.group));
  const lines = new Map(
    entries.map(({ model, tile, path }) => [tile, modelsIniLine(tile, `autoload/${path}`, model.spin)]),
  );
  const head = [
    "; For XMAPEDIT. Unpack the ZIP into the game's autoload folder, and copy this file into its xmapedit folder.",
    `; ${WRITTEN_BY}`,
  ];
  return { name: MODELS_INI, bytes: dosText([...head, '', '[Default]', ...lines.values()]) };
}

function namesOf(pieces: readonly PlacedPiece[], folder: string, { sourceDir }: Project): PieceNames[] {
  // Raze moves what lies in filter/.
  const ownPaths = pieces
    .map(({ model }) => ownPath(model, sourceDir))
    .map((path) => (/^filter\//i.test(path ?? '') ? undefined : path));
  return longNames(pieces, folder, ownPaths).map((name, at) => ({
    model: ownPaths[at] ?? `${name}.kvx`,
    picture: (view) => `${name}${view === undefined ? '' : `.view${view}`}.png`,
  }));
}

async function filesOf(
  pieces: readonly PlacedPiece[],
  names: readonly PieceNames[],
  palette: Palette,
): Promise<OwnFile[]> {
  const files = new Map<string, OwnFile>();
  for (const [at, { picture, views }] of pieces.entries()) {
    const { model: name, picture: pictureName } = names[at];
    files.set(name, modelFileOf(pieces[at], name));
    for (const [view, sprite] of (views ?? (picture ? [picture] : [])).entries()) {
      const path = pictureName(views && view);
      files.set(path, { name: path, bytes: await writeTilePicture(sprite, { palette, format: 'png' }) });
    }
  }
  return [...files.values()];
}

/** A warning for each thing that a model asks for and the port does not do. */
function portNotes({ models, target }: TargetInput, { title, spins, needsResizing, def }: TargetFacts): Note[] {
  const keepsScale = ({ drawScale, options }: BuiltModel): unknown => needsResizing && options.asIs && drawScale !== 1;
  const unscaled = `only ${title}'s classic renderer scales a model; as-is = false under [model.${target}] resizes it`;
  const most = def?.animationSteps;
  const runsTooFar = ({ tileAnimation: run, slots }: BuiltModel): unknown =>
    most && run && (run.type === 'backward' || run.last - Number(slots[0]) > most);
  return [
    ...noteEach(models, 'spin', ({ spin }) => spin && !spins, `${title} cannot spin a model; Raze can`),
    ...noteEach(models, 'drawScale', keepsScale, unscaled),
    ...noteEach(
      models,
      'animateTo',
      runsTooFar,
      `${title} runs a tile through at most ${most} after it, and none before`,
    ),
  ];
}

/** What else there is to know of a mod whose DEF has the name that the port looks for. */
function loadingAdvice({ title, launch, installing }: Program, usualName: string, { defName }: Project): string[] {
  if (installing) return [installing];
  const { autoloadSettings, addDef } = launch ?? {};
  const autoload = `Or copy the ZIP into ${title}'s autoload folder, and set NoAutoLoad = 0 under [Setup] in ${autoloadSettings}.`;
  const masks = `Its ${usualName} masks any mod with only a plain DEF. Set adddef = true to use ${defName} instead.`;
  return [...(autoloadSettings ? [autoload] : []), ...(addDef && defName ? [masks] : [])];
}

/**
 * The ports find a PNG's indices again by colour, so its colours must be theirs to the bit. They widen the six bits of
 * a PALETTE.DAT with zeros, while Blood's palette has all eight.
 */
function paletteInEngine({ project, palette }: TargetInput): Palette {
  const { colours } = palette as Palette;
  return { colours: GAME_FACTS[project.game].paletteBits === 8 ? colours : colours.map((value) => value & 0xfc) };
}
