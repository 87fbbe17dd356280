// The ZIP that EDuke32's family and Raze both load: a DEF, models, and pictures for their tiles.

import type { ArchiveEntry } from '../../core/archive.js';
import { inFile } from '../../core/errors.js';
import type { Palette } from '../../core/palette.js';
import { slotsTaken, VOXEL_SLOTS } from '../../core/target.js';
import { ANIMATION_TYPES } from '../../core/tile.js';
import { readSwVoxFil } from '../../formats/game/swvoxfil.js';
import { readVoxelDat } from '../../formats/game/voxel-dat.js';
import { findGameFile } from '../game-files.js';
import { writeTilePicture } from '../tile-picture.js';
import { longNames, plainName } from './names.js';
import { decimal, scriptBytes } from './script-text.js';
import { checkRoom, type PlacedPiece, piecesOf, type TargetInput, tileOffset, zipWithExtras } from './target.js';

/** What differs between the ports. */
interface DefPort {
  /** The name under which the port loads the DEF. */
  defName: string;
  canSpin: boolean;
  title: string;
}

/**
 * The ZIP. Its files lie in a folder named after the project, as the ports merge all that they load into one tree.
 *
 * A fallback is a PNG, since `tilefromtexture` then changes only the tile's pixels and offsets. Given an ART file,
 * EDuke32 would replace the animation and the view type too, and Raze would not read it.
 */
export async function defMod(input: TargetInput, port: DefPort): Promise<ArchiveEntry> {
  const { defName, canSpin, title } = port;
  const { project, target, models } = input;
  const folder = plainName(project.name, 'mod');
  const pieces = piecesOf(models);
  checkRoom(pieces, VOXEL_SLOTS[target] - slotsOfGame(input), title);
  const palette = paletteInEngine(input);
  const lines: string[] = [];
  const files: ArchiveEntry[] = [];
  for (const [at, name] of longNames(pieces).entries()) {
    const piece = pieces[at];
    const path = `${folder}/${name}`;
    files.push({ name: `${path}.kvx`, bytes: piece.kvx });
    if (piece.picture) {
      files.push({ name: `${path}.png`, bytes: await writeTilePicture(piece.picture, { palette, format: 'png' }) });
    }
    lines.push(...tileLines(piece, path), voxelLine(piece, path, canSpin), ...animationLines(piece));
  }
  lines.push(...project.includes.map((name) => `include "${name}"`));
  const def = { name: defName, bytes: scriptBytes(lines) };
  return { name: `${folder}.zip`, bytes: zipWithExtras([def, ...files], input) };
}

/** The slots that the installed game fills by itself, through VOXEL.DAT or SWVOXFIL.TXT. */
function slotsOfGame({ project: { game, gameDir }, target, lookup }: TargetInput): number {
  const path = gameDir && findGameFile(gameDir, game === 'blood' ? 'VOXEL.DAT' : 'SWVOXFIL.TXT', lookup);
  if (!path) return 0;
  const bytes = lookup.read(path);
  const ids =
    game === 'blood' ? inFile(path, () => readVoxelDat(bytes)) : readSwVoxFil(bytes, path).voxels.map(({ id }) => id);
  return slotsTaken(ids, target, game === 'blood');
}

/**
 * The ports find a PNG's indices again by colour, so its colours must be theirs to the bit. They widen the six bits of
 * a PALETTE.DAT with zeros, while Blood's palette has all eight.
 */
function paletteInEngine({ project, palette }: TargetInput): Palette {
  const { colours } = palette as Palette;
  return { colours: project.game === 'blood' ? colours : colours.map((value) => value & 0xfc) };
}

function tileLines({ picture, slots }: PlacedPiece, path: string): string[] {
  if (!picture) return [];
  const [x, y] = tileOffset(picture);
  return slots.map((tile) => `tilefromtexture ${tile} { file "${path}.png" xoffset ${x} yoffset ${y} }`);
}

function voxelLine({ model, slots }: PlacedPiece, path: string, canSpin: boolean): string {
  const words = slots.map((tile) => `tile ${tile}`);
  if (model.drawScale !== 1) words.push(`scale ${decimal(model.drawScale)}`);
  if (model.spin && canSpin) words.push('rotate');
  return `voxel "${path}.kvx" { ${words.join(' ')} }`;
}

/** It comes after the last frame, when all of the tiles exist. */
function animationLines({ model: { animation, made }, index, slots }: PlacedPiece): string[] {
  if (!animation || index === 0 || index < made.pieces.length - 1) return [];
  const how = `${animation.speed} ${ANIMATION_TYPES.indexOf(animation.type)}`;
  return slots.map((last) => `animtilerange ${Number(last) - index} ${last} ${how}`);
}
