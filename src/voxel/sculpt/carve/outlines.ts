// Sights that have their places, as the kernel takes them.

import { emptyGrid, setBit } from '../../../core/bit-grid.js';
import type { Kernel } from '../../../core/kernel.js';
import type { Ref } from '../../../core/kernel-calls.js';
import { TRANSPARENT_INDEX } from '../../../core/palette.js';
import { transpose } from '../../../core/tile.js';
import type { Vec3 } from '../../../core/vec.js';
import { blankPicture, mirrored, paste } from '../pixels.js';
import type { Sight } from './sights.js';
import { cosSin } from './views.js';

/** A sight in line with the others. Places in the figure are measured from its middle, at the top of the front view. */
export interface PlacedSight extends Sight {
  /** Where in the outline that point lies. */
  anchor: readonly [number, number];
}

/** A grid, and where its corner lies in the figure. */
export interface Frame {
  size: Vec3;
  corner: Vec3;
}

/** The bits of an outline. An upright one's do not depend on where it lies from side to side. */
export function putOutlineGrid(kernel: Kernel, sight: PlacedSight, { size, corner }: Frame): Ref<'grid'> {
  const { width, height, indices, anchor, isFromTop } = sight;
  const grid = emptyGrid(isFromTop ? size : [width, 1, size[2]]);
  const [left, top] = isFromTop ? [-anchor[0] - corner[0], -anchor[1] - corner[1]] : [0, -anchor[1] - corner[2]];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      if (indices[row * width + column] === TRANSPARENT_INDEX) continue;
      if (!isFromTop) setBit(grid, column, 0, top + row);
      else {
        const start = ((left + column) * size[1] + top + row) * grid.words;
        grid.bits.fill(-1, start, start + grid.words);
      }
    }
  }
  return kernel.putGrid(grid);
}

/** The outlines of `sights`, whose bits are `grids`. */
export function putOutlines(
  kernel: Kernel,
  sights: readonly PlacedSight[],
  frame: Frame,
  grids = sights.map((sight) => putOutlineGrid(kernel, sight, frame)),
): Ref<Uint32Array> {
  const outlines = sights.map((sight, at) =>
    kernel.call.newOutline(grids[at], ...cosSin(sight.yaw), columnOfCorner(sight, frame)),
  );
  return kernel.put(Uint32Array.from(outlines));
}

/** For each level, how many pixels of the outlines have no cell behind them that the others allow. */
export function countUncovered(
  kernel: Kernel,
  sights: readonly PlacedSight[],
  frame: Frame,
  grids?: Ref<'grid'>[],
): Int32Array {
  return kernel.take(kernel.call.countUncovered(putOutlines(kernel, sights, frame, grids), ...frame.size), Int32Array);
}

function columnOfCorner({ yaw, anchor }: PlacedSight, { corner }: Frame): number {
  const [cos, sin] = cosSin(yaw);
  return anchor[0] + corner[0] * cos - corner[1] * sin;
}

/** The members of `sights` in their order, each the right way round and cut to the frame. */
export function putViews(kernel: Kernel, sights: readonly PlacedSight[], frame: Frame): Ref<Uint32Array> {
  const views = sights.flatMap((sight) => {
    const canvas = canvasOf(sight, frame);
    return sight.members.map(({ picture, corner, isMirrored, isStandIn }) => {
      const laid = {
        ...blankPicture(canvas.width, canvas.height),
        origin: [columnOfCorner(sight, frame) - canvas.left, 0] as const,
      };
      paste(picture, laid, corner[0] - canvas.left, corner[1] - canvas.top);
      const turned = isMirrored ? mirrored(laid) : laid;
      const [cos, sin] = cosSin(sight.yaw + (isMirrored ? 180 : 0));
      return kernel.call.newView(
        kernel.put(transpose(turned.indices, turned.width)),
        canvas.height,
        cos,
        sin,
        turned.origin?.[0] ?? 0,
        sight.isFromTop,
        isStandIn,
      );
    });
  });
  return kernel.put(Uint32Array.from(views));
}

/** The rectangle of an outline that a view in the kernel holds. An upright one has a margin for limbs that it lacks. */
function canvasOf(sight: PlacedSight, { size, corner }: Frame): Record<'left' | 'top' | 'width' | 'height', number> {
  const [across, down] = sight.anchor;
  if (sight.isFromTop) return { left: across + corner[0], top: down + corner[1], width: size[0], height: size[1] };
  return { left: -1, top: down + corner[2], width: sight.width + 2, height: size[2] };
}
