// A script may change any part of a model. The kernel trusts the parts to agree, so the library makes sure that they do.

import { getBit, wordsFor } from '../core/bit-grid.js';
import { usageError } from '../core/errors.js';
import { fillEnclosed } from '../core/flood.js';
import { surfaceOf } from '../core/surface.js';
import { cellPosition, type VoxelModel } from '../core/voxel-model.js';
import { checkPalette } from './arguments.js';
import { applyEdits } from './script-edits.js';

/** A script's model, with its colours and indices in agreement. One whose other parts disagree is refused. */
export function acceptModel<M extends VoxelModel>(model: M): M {
  if (!model?.solid) throw usageError('that is not a model', 'Pass the "model" of what readModel or convert gives.');
  const fault = faultOf(model);
  if (fault) throw usageError(`the model's ${fault}`, 'Add and remove voxels with editModel.');
  if (model.indexed) checkPalette(model.indexed.palette);
  return applyEdits(model);
}

function faultOf({ size, solid, cells, colours, indexed }: VoxelModel): string | undefined {
  const words = wordsFor(size);
  const isLaidOut =
    solid.words === words && solid.bits instanceof Int32Array && solid.bits.length === size[0] * size[1] * words;
  if (String(size) !== String(solid.size) || !isLaidOut) return 'size is not that of its solid';
  if (!(colours instanceof Float32Array) || colours.length !== 3 * cells.length) {
    return 'colours must be a Float32Array with three numbers for each cell';
  }
  if (indexed && (!(indexed.indices instanceof Uint8Array) || indexed.indices.length !== cells.length)) {
    return 'indices must be a Uint8Array with one number for each cell';
  }
  const isInPlace = (cell: number, i: number): boolean =>
    (i === 0 || cell > cells[i - 1]) && getBit(solid, ...cellPosition(size, cell));
  if (!(cells instanceof Uint32Array) || !cells.every(isInPlace)) return 'cells must rise, and lie in its solid';
  return holdsAll(cells, surfaceOf(fillEnclosed(solid)).cells)
    ? undefined
    : 'cells must cover the outside of its solid';
}

/** Both lists rise. */
function holdsAll(cells: Uint32Array, wanted: Uint32Array): boolean {
  let found = 0;
  for (const cell of cells) if (cell === wanted[found]) found++;
  return found === wanted.length;
}
