// A script may change any part of a model. The kernel trusts the parts to agree, so the library makes sure that they do.

import { getBit } from '../../core/bit-grid.js';
import { usageError } from '../../core/errors.js';
import { PALETTE_BYTES, type Palette } from '../../core/palette.js';
import { cellPosition, type VoxelModel } from '../../core/voxel-model.js';

/** Refuses a palette that does not have 256 colours. */
export function checkPalette({ colours }: Palette): void {
  if (colours instanceof Uint8Array && colours.length === PALETTE_BYTES) return;
  throw usageError(`a palette's colours must be a Uint8Array of ${PALETTE_BYTES} bytes`, 'Get one from loadPalette.');
}

/** Refuses a model whose parts contradict one another. */
export function checkParts(model: VoxelModel): void {
  const fault = faultOf(model);
  if (fault) throw usageError(`the model's ${fault}`, 'Change only its pivot, its colours and its indices.');
  if (model.indexed) checkPalette(model.indexed.palette);
}

function faultOf({ size, solid, cells, colours, indexed }: VoxelModel): string | undefined {
  const [width, depth, height] = size;
  const fitsSize = String(size) === String(solid.size) && solid.bits.length === width * depth * Math.ceil(height / 32);
  if (!fitsSize || !(solid.bits instanceof Int32Array)) return 'size is not that of its solid';
  if (!(colours instanceof Float32Array) || colours.length !== 3 * cells.length) {
    return 'colours must be a Float32Array with three numbers for each cell';
  }
  if (indexed && (!(indexed.indices instanceof Uint8Array) || indexed.indices.length !== cells.length)) {
    return 'indices must be a Uint8Array with one number for each cell';
  }
  const isInPlace = (cell: number, i: number): boolean =>
    (i === 0 || cell > cells[i - 1]) && getBit(solid, ...cellPosition(size, cell));
  return cells instanceof Uint32Array && cells.every(isInPlace) ? undefined : 'cells must rise, and lie in its solid';
}
