// The ZIP that EDuke32's family and Raze both load: a DEF, models, and pictures for their tiles.

import { writeTilePicture } from '../../assets/tile-picture.js';
import type { ArchiveEntry } from '../../core/archive.js';
import type { Palette } from '../../core/palette.js';
import type { DefPort } from '../../ports/def-ports.js';
import { spinsIn } from '../../ports/games.js';
import { defLines } from './def-lines.js';
import { roomNotes } from './def-room.js';
import { longNames, plainName } from './names.js';
import { scriptBytes } from './script-text.js';
import { stockVoxels } from './stock-voxels.js';
import { noteEach, offsetNotes, piecesOf, type TargetFiles, type TargetInput, zipWithExtras } from './target.js';

/**
 * The ZIP, whose DEF is called `usualName` unless the project has another for it. Its files lie in a folder named after
 * the project, as the ports merge all that they load into one tree.
 *
 * A fallback is a PNG, since `tilefromtexture` then changes only the tile's pixels and offsets. Given an ART file,
 * EDuke32 would replace the animation and the view type too, and Raze would not read it.
 */
export async function defMod(input: TargetInput, port: DefPort, usualName: string): Promise<TargetFiles> {
  const { project, target, models, gameTiles } = input;
  const folder = plainName(project.name, 'mod');
  const pieces = piecesOf(models);
  const paths = longNames(pieces).map((name) => `${folder}/${name}`);
  const stock = stockVoxels(input, port);
  const viewTiles = port.heedsViewType && project.game === 'blood' ? gameTiles : undefined;
  const spins = spinsIn(project.game, target);
  const statements = defLines(pieces, paths, { spins, viewTiles, stockIds: stock.ids });
  const blocks = pieces.flatMap((piece, at) => new Array(statements[at].blocks).fill(piece));
  const notes = [
    ...roomNotes(blocks, port, stock, input),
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
  const cacheSize = cacheKibibytes(input, port);
  const lines = [
    ...(cacheSize ? [`cachesize ${cacheSize}`] : []),
    ...statements.flatMap((each) => each.lines),
    ...project.includes.map((name) => `include "${name}"`),
  ];
  const def = { name: project.defName ?? usualName, bytes: scriptBytes(lines) };
  return { files: [{ name: `${folder}.zip`, bytes: zipWithExtras([def, ...files, ...stock.files], input) }], notes };
}

/** The project's `cache-size` as the port takes it, if it takes one. */
export function cacheKibibytes({ project: { cacheSize } }: TargetInput, { cache }: DefPort): number | undefined {
  return cacheSize && cache && !cache.isFixed ? 1024 * cacheSize : undefined;
}

/**
 * The ports find a PNG's indices again by colour, so its colours must be theirs to the bit. They widen the six bits of
 * a PALETTE.DAT with zeros, while Blood's palette has all eight.
 */
function paletteInEngine({ project, palette }: TargetInput): Palette {
  const { colours } = palette as Palette;
  return { colours: project.game === 'blood' ? colours : colours.map((value) => value & 0xfc) };
}
