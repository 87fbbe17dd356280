import type { BitGrid } from '../../../core/bit-grid.js';
import { inKernel } from '../../../core/kernel.js';
import { TRANSPARENT_INDEX } from '../../../core/palette.js';
import { add, vec3 } from '../../../core/vec.js';
import { boxOfCells } from '../../crop.js';
import { blankPicture, spanOfRow } from '../pixels.js';
import { type Frame, type PlacedSight, putOutlines } from './outlines.js';

/** The empty cells on every side of the hull, which the kernel's filters need. */
const RIM = 2;

/** The cells that the outlines allow, in a frame of their own. If they have none in common, the first decides. */
export function hullOf(sights: readonly PlacedSight[], wide: Frame): { hull: BitGrid; frame: Frame } {
  return inKernel((kernel) => {
    const { call } = kernel;
    const within = (some: readonly PlacedSight[]) => {
      const loose = call.hullOf(putOutlines(kernel, completed(some, wide), wide), ...wide.size);
      return { loose, cells: kernel.take(call.cellsOf(call.newSurface(loose)), Uint32Array) };
    };
    const shared = within(sights);
    const { loose, cells } = shared.cells.length > 0 ? shared : within([sights[0]]);
    const { min, max } = boxOfCells(wide.size, cells);
    const corner = vec3((axis) => min[axis] - RIM);
    const size = vec3((axis) => max[axis] + RIM - corner[axis]);
    const hull = kernel.takeGrid(call.reframed(loose, ...corner, ...size), size);
    return { hull, frame: { size, corner: add(wide.corner, corner) } };
  });
}

/** With fewer than three outlines none can be outvoted, so each is drawn out to the levels that only the other has. */
function completed(sights: readonly PlacedSight[], frame: Frame): readonly PlacedSight[] {
  if (sights.length === 1) return [sights[0], guessedSide(sights[0])];
  if (sights.length > 2) return sights;
  return sights.map((sight) => (sight.isFromTop ? sight : drawnOut(sight, frame)));
}

/** An outline as tall as the frame, in which each empty row repeats the nearest that is not. */
function drawnOut(sight: PlacedSight, { size, corner }: Frame): PlacedSight {
  const { width, indices, anchor } = sight;
  const filled = [...Array(sight.height).keys()].filter((row) => spanOfRow(sight, row)[0] < width);
  const tall = blankPicture(width, size[2]);
  for (let level = 0; level < size[2]; level++) {
    const own = level + corner[2] + anchor[1];
    const row = filled.reduce((a, b) => (Math.abs(b - own) < Math.abs(a - own) ? b : a));
    tall.indices.set(indices.subarray(row * width, (row + 1) * width), level * width);
  }
  return { ...sight, ...tall, anchor: [anchor[0], -corner[2]] };
}

/** The outline across the only line of sight: each level is taken to be two thirds as deep as it is wide. */
function guessedSide(sight: PlacedSight): PlacedSight {
  const { width, height, indices } = sight;
  const side = blankPicture(width + 1, height);
  const middle = side.width >> 1;
  for (let row = 0; row < height; row++) {
    const filled = indices.subarray(row * width, (row + 1) * width).filter((index) => index !== TRANSPARENT_INDEX);
    const half = Math.ceil(filled.length / 3);
    side.indices.fill(0, row * side.width + middle - half, row * side.width + middle + half);
  }
  return { ...sight, ...side, yaw: sight.yaw + 90, anchor: [middle, sight.anchor[1]] };
}
