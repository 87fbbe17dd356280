// What a brush does to the cells that it covers.

import { forEachIn, holds, overlap, SIDES, sizeOf, withPart, withSpan } from '../../core/box.js';
import { add, type Box, type Vec3, vec3 } from '../../core/vec.js';
import { AIR, type ChunkBuffer } from './chunk-buffer.js';

/** One touch of a tool. */
export interface Dab {
  box: Box;
  /** Whether it covers only the ball in its box. */
  isRound: boolean;
  /** Which way the user looks. Colour goes only onto voxels with a face that looks back. */
  gaze: Vec3;
  /** What a slice leaves of the model. Nothing else is changed, and all else counts as air. */
  region: Box;
}

/**
 * Fills air with an index, makes voxels air, or gives each voxel the index that a table has for its own. The table of an
 * eraser recolours the interior that it lays bare.
 */
export type Effect =
  { kind: 'add'; index: number } | { kind: 'erase'; table?: Uint8Array } | { kind: 'recolour'; table: Uint8Array };

/** For each axis, where the plane of a mirror is, if there is one. It may lie in the middle of a cell. */
export type Mirrors = readonly (number | undefined)[];

/** The box of a brush of `size` about a cell. An even one reaches further up each axis. */
export function brushBox(cell: Vec3, size: number): Box {
  const min = vec3((axis) => cell[axis] - ((size - 1) >> 1));
  return { min, max: vec3((axis) => min[axis] + size) };
}

/** The square of a round brush's radius. A little off the sphere's makes one of size 3 a cross and not nearly a cube. */
export const radiusSquared = (size: number): number => (size === 2 ? 1 : (size / 2 - 0.1) ** 2);

/** A dab, and its images in the mirrors. */
export function withImages(dab: Dab, mirrors: Mirrors): Dab[] {
  const dabs = [dab];
  for (const [axis, plane] of mirrors.entries()) {
    if (plane === undefined) continue;
    const image = (box: Box): Box => withSpan(box, axis, 2 * plane - box.max[axis], 2 * plane - box.min[axis]);
    for (const { box, isRound, gaze, region } of [...dabs]) {
      dabs.push({ box: image(box), isRound, gaze: withPart(gaze, axis, -gaze[axis]), region: image(region) });
    }
  }
  return dabs;
}

/** Applies a dab. It goes by the cells as they were at the last commit, so a stroke changes each of them once. */
export function applyDab(buffer: ChunkBuffer, { box, isRound, gaze, region }: Dab, effect: Effect): void {
  const [midX, midY, midZ] = vec3((axis) => (box.min[axis] + box.max[axis] - 1) / 2);
  const reach = isRound ? radiusSquared(sizeOf(box)[0]) : Number.POSITIVE_INFINITY;
  const [backX, backY, backZ] = gaze.map((part) => (Math.abs(part) < 1e-3 ? 0 : -Math.sign(part)));
  const isOpen = (x: number, y: number, z: number): boolean =>
    buffer.getBefore(x, y, z) === AIR || !holds(region, x, y, z);

  forEachIn(overlap(box, region), (x, y, z) => {
    if ((x - midX) ** 2 + (y - midY) ** 2 + (z - midZ) ** 2 > reach) return;
    const old = buffer.getBefore(x, y, z);
    if (old === AIR) {
      if (effect.kind === 'add') buffer.set(x, y, z, effect.index);
    } else if (effect.kind === 'erase') {
      buffer.set(x, y, z, AIR);
      if (effect.table) recolourBared(buffer, [x, y, z], effect.table);
    } else if (
      effect.kind === 'recolour' &&
      (isOpen(x + backX, y, z) || isOpen(x, y + backY, z) || isOpen(x, y, z + backZ))
    ) {
      buffer.set(x, y, z, effect.table[old]);
    }
  });
}

function recolourBared(buffer: ChunkBuffer, hole: Vec3, table: Uint8Array): void {
  for (const side of SIDES) {
    const [x, y, z] = add(hole, side);
    const old = buffer.getBefore(x, y, z);
    if (old === AIR || buffer.get(x, y, z) !== old) continue;
    const wasHidden = SIDES.every((step) => buffer.getBefore(x + step[0], y + step[1], z + step[2]) !== AIR);
    if (wasHidden) buffer.set(x, y, z, table[old]);
  }
}
