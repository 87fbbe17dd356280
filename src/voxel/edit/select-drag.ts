// Dragging out a selection, and dragging it somewhere else.

import { boxBetween, holds, isEmpty, overlap, sizeOf, union, withSpan } from '../../core/box.js';
import { clamp, subtract, vec3 } from '../../core/vec.js';
import { type CellRay, firstHit, type RayHit } from '../ray.js';
import type { ChunkBuffer } from './chunk-buffer.js';
import { move, type Selection } from './selection.js';
import { cellInLayer, regionOf, type Slice, voxelOnRay } from './stroke.js';

/** How a drag selects. */
export interface SelectOptions {
  slice?: Slice;
  /** Whether a new box reaches through the whole grid, from the face on which it began. */
  goesThrough: boolean;
  /** Whether a copy moves, and what is selected stays. */
  isCopy: boolean;
  /** Whether a new box takes the selection in. */
  isAdded: boolean;
}

/** Gives the selection for each ray of a drag. What it moves waits in the buffer for a commit. */
export type SelectDrag = (ray: CellRay) => Selection;

/** A drag from within the selection moves it, and one from elsewhere on the grid selects anew. Off the grid there is none. */
export function startSelecting(
  buffer: ChunkBuffer,
  ray: CellRay,
  selection: Selection | undefined,
  { slice, goesThrough, isCopy, isAdded }: SelectOptions,
): SelectDrag | undefined {
  const grid = overlap(buffer.box, regionOf(slice));
  const voxel = voxelOnRay(buffer, ray, slice);
  const grip = selection && voxel && holds(selection.box, ...voxel.cell) ? voxel : undefined;
  if (selection && grip && !isAdded) return moving(buffer, selection, grip, ray, isCopy);
  const start = voxel ?? (isEmpty(grid) ? undefined : firstHit(grid, ray, () => true));
  if (!start) return undefined;

  const { axis, cell } = start;
  let end = cell;
  return (now) => {
    const met = voxel && !goesThrough ? voxelOnRay(buffer, now, slice)?.cell : undefined;
    const wanted = met ?? cellInLayer(now, { axis, layer: cell[axis] }) ?? end;
    end = vec3((along) => clamp(wanted[along], grid.min[along], grid.max[along] - 1));
    const box = boxBetween(cell, end);
    // A box that begins in the air would hold nothing if it did not go through.
    const deep = goesThrough || !voxel ? withSpan(box, axis, grid.min[axis], grid.max[axis]) : box;
    return { box: isAdded && selection ? union(selection.box, deep) : deep };
  };
}

/** It slides in the plane of the face by which it is held, and stops at the last place that the grid can hold. */
function moving(buffer: ChunkBuffer, selection: Selection, grip: RayHit, ray: CellRay, isCopy: boolean): SelectDrag {
  const layer = { axis: grip.axis, layer: grip.cell[grip.axis] };
  const from = cellInLayer(ray, layer) ?? grip.cell;
  const [{ min, max }, size] = [buffer.box, sizeOf(buffer.box)];
  const room = vec3((axis) => Math.max(0, buffer.limit[axis] - size[axis]));
  let [last, moved] = [String([0, 0, 0]), selection];
  return (now) => {
    const wanted = subtract(cellInLayer(now, layer) ?? from, from);
    const by = vec3((axis) =>
      clamp(
        wanted[axis],
        Math.min(0, min[axis] - room[axis] - selection.box.min[axis]),
        Math.max(0, max[axis] + room[axis] - selection.box.max[axis]),
      ),
    );
    if (String(by) === last) return moved;
    last = String(by);
    buffer.rollBack();
    moved = by.some(Boolean) ? move(buffer, selection, by, { isCopy }) : selection;
    buffer.isAtLimit ||= String(wanted) !== last;
    return moved;
  };
}
