// Makes a model for the DOS games stand as it does in the ports' own mods, both in DOS and where NBlood or VoidSW
// play the same files. DOS places it by its pivot and they by its box, and both add the tile's y offset.

import type { Tile } from '../../core/tile.js';
import type { Vec3 } from '../../core/vec.js';
import { forEachSlab, type KvxFile, readKvx, writeKvx } from '../../formats/voxel/kvx.js';
import { setPivot } from '../../operations/pivot.js';
import { GAME_FACTS, type Game } from '../../ports/games.js';
import { PORT_FACTS, type Target } from '../../ports/index.js';
import { modelAnchor, pivotForAnchor, rowsAboveMiddle, standsAs } from '../../ports/placement.js';
import type { Sprite } from '../../voxel/sprite.js';
import { keepsPivot } from '../project/project.js';
import { type PlacedPiece, tileOffset } from './target.js';

/** A piece for DOS. NBlood or VoidSW draw it `drift` rows higher than DOS does. */
export interface DosPiece extends PlacedPiece {
  drift: number;
}

/** The piece with the pivot and the empty rows that it needs. One whose pivot was given for DOS alone keeps that. */
export function standingInDos(piece: PlacedPiece, target: Target, game: Game, gameTiles?: Map<number, Tile>): DosPiece {
  const { model, picture, size, slots } = piece;
  if (keepsPivot(model)) {
    const level = (sprite: Sprite): Sprite => ({ ...sprite, offset: [sprite.offset[0], 0] });
    return { ...piece, picture: picture && level(picture), views: piece.views?.map(level), drift: 0 };
  }
  const centred = GAME_FACTS[game].centresSprites === true;
  const tile = picture ? { ...picture, offset: tileOffset(picture) } : gameTiles?.get(Number(slots[0]));
  const sprite = { centred, tile };
  const pivot = pivotForAnchor(piece, modelAnchor(piece, standsAs(target), sprite)[2], target, sprite);
  const kvx = pivot[2] === piece.pivot[2] ? piece.kvx : setPivot(piece.kvx, pivot);
  const drift = rowsAboveMiddle({ size, pivot });
  const padded = Math.abs(drift) > 1 / 2 ? paddedToCentre(readKvx(kvx), target, centred) : undefined;
  return padded ? { ...piece, kvx: writeKvx(padded), drift: 0 } : { ...piece, kvx, drift };
}

/**
 * The model with so many empty rows that its pivot is in the middle and DOS draws it where it did, if it can be had.
 * Rows on top come in whole voxels of the smallest mip, so that each mip keeps its voxels.
 */
function paddedToCentre(kvx: KvxFile, target: Target, centred: boolean): KvxFile | undefined {
  const [top] = kvx.mips;
  const step = 2 ** (kvx.mips.length - 1);
  const above = step * Math.ceil(Math.max(0, 2 * rowsAboveMiddle(top)) / step);
  const height = Math.round(2 * (top.pivot[2] + above));
  // DOS hangs a standing sprite's model from twice its pivot, so rows on top would lift it.
  if (height > PORT_FACTS[target].maxSize[2] || (above > 0 && !centred)) return undefined;
  const mips = kvx.mips.map((mip, level) => {
    const shift = above >> level;
    const slabs = mip.slabs.slice();
    forEachSlab(mip, (_, at) => (slabs[at] = mip.slabs[at] + shift));
    const rows = Math.max(mip.size[2] + shift, Math.ceil(height / 2 ** level));
    return { ...mip, size: withZ(mip.size, rows), pivot: withZ(mip.pivot, mip.pivot[2] + shift), slabs };
  });
  return { ...kvx, mips };
}

const withZ = ([x, y]: Vec3, z: number): Vec3 => [x, y, z];
