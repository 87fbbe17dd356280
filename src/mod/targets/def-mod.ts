// The ZIP that EDuke32's family and Raze both load: a DEF, models, and pictures for their tiles.

import { writeTilePicture } from '../../assets/tile-picture.js';
import type { ArchiveEntry } from '../../core/archive.js';
import type { Palette } from '../../core/palette.js';
import { GAME_FACTS } from '../../ports/games.js';
import { programOf } from '../../ports/index.js';
import type { Program } from '../../ports/types.js';
import type { Project } from '../project/project.js';
import { defLines } from './def-lines.js';
import { roomNotes } from './def-room.js';
import { launchCommand } from './launch.js';
import { longNames, plainName } from './names.js';
import { scriptBytes } from './script-text.js';
import { stockVoxels } from './stock-voxels.js';
import { noteEach, offsetNotes, piecesOf, type TargetInput, type TargetOutput, zipWithExtras } from './target.js';

/**
 * One ZIP. Its files lie in a folder named after the project, as the ports merge all that they load into one tree.
 *
 * A fallback is a PNG, since `tilefromtexture` then changes only the tile's pixels and offsets. Given an ART file,
 * EDuke32 would replace the animation and the view type too, and Raze would not read it.
 */
export async function writeDefMod(input: TargetInput): Promise<TargetOutput> {
  const { project, target, models, gameTiles } = input;
  const port = programOf(target, project.game);
  const { def: { suffix = '' } = {}, launch, cache } = port;
  // A DEF with the port's suffix loads beside those of other mods, so another name is used only on request.
  const addedDef = launch?.addDef && (!suffix || project.adddef) ? project.defName : undefined;
  const defName = addedDef ?? `${project.game}${suffix}.def`;
  const folder = plainName(project.name, 'mod');
  const pieces = piecesOf(models);
  const paths = longNames(pieces).map((name) => `${folder}/${name}`);
  const stock = stockVoxels(input, port);
  const viewTiles = port.heedsViewType ? gameTiles : undefined;
  const spins = port.spins === true;
  const statements = defLines(pieces, paths, { spins, viewTiles, stockIds: stock.ids });
  const blocks = pieces.flatMap((piece, at) => new Array(statements[at].blocks).fill(piece));
  const notes = [
    ...roomNotes(blocks, port, stock, input, addedDef !== undefined),
    ...stock.notes,
    ...noteEach(models, 'spin', ({ spin }) => spin && !spins, `${port.title} cannot spin a model; Raze can`),
    ...offsetNotes(models),
  ];

  const palette = paletteInEngine(input);
  const files: ArchiveEntry[] = [];
  for (const [at, { kvx, picture }] of pieces.entries()) {
    files.push({ name: `${paths[at]}.kvx`, bytes: kvx });
    if (!picture) continue;
    files.push({ name: `${paths[at]}.png`, bytes: await writeTilePicture(picture, { palette, format: 'png' }) });
  }
  // The DEF's `cachesize` serves autoload. The ports look for it before they open a ZIP that the command names.
  const cacheSize = project.cacheSize && cache && !cache.isFixed ? 1024 * project.cacheSize : undefined;
  const lines = [
    ...(cacheSize ? [`cachesize ${cacheSize}`] : []),
    ...statements.flatMap((each) => each.lines),
    ...project.includes.map((name) => `include "${name}"`),
  ];
  const def = { name: defName, bytes: scriptBytes(lines) };
  const zip = { name: `${folder}.zip`, bytes: zipWithExtras([def, ...files, ...stock.files], input) };
  const command = launchCommand(launch, { addDef: addedDef, cacheSize });
  return { files: [zip], notes, command, instructions: addedDef ? [] : loadingAdvice(port, defName, project) };
}

/** What else there is to know of a mod whose DEF has the name that the port looks for. */
function loadingAdvice({ title, launch }: Program, usualName: string, { defName }: Project): string[] {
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
