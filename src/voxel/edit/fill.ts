// Recolouring a patch of the surface, or a colour wherever it is.

import { forEachIn, holds, overlap, SIDES } from '../../core/box.js';
import type { Box, Vec3 } from '../../core/vec.js';
import { AIR, type ChunkBuffer } from './chunk-buffer.js';

/** The new index for each old one that a fill takes. */
export type Recolouring = ReadonlyMap<number, number>;

/** The steps to the cells that share a face or an edge with one. */
const NEIGHBOURS: Vec3[] = [];
forEachIn({ min: [-1, -1, -1], max: [2, 2, 2] }, (x, y, z) => {
  if ([1, 2].includes(x * x + y * y + z * z)) NEIGHBOURS.push([x, y, z]);
});

/**
 * Recolours the surface that hangs together with `start`. It follows the steps of a slope, whose voxels share only an
 * edge, but does not slip through a diagonal line on a flat side.
 */
export function fillPatch(buffer: ChunkBuffer, start: Vec3, recolouring: Recolouring, region: Box): void {
  const indexAt = (x: number, y: number, z: number): number =>
    holds(region, x, y, z) ? buffer.getBefore(x, y, z) : AIR;
  const seen = new Set<number>();
  const waiting: Vec3[] = [];
  const visit = (x: number, y: number, z: number): void => {
    const index = recolouring.get(indexAt(x, y, z));
    const name = (x * 2 ** 14 + y) * 2 ** 14 + z;
    if (index === undefined || seen.has(name)) return;
    seen.add(name);
    if (!SIDES.some(([right, front, down]) => indexAt(x + right, y + front, z + down) === AIR)) return;
    buffer.set(x, y, z, index);
    waiting.push([x, y, z]);
  };

  visit(...start);
  for (const [x, y, z] of waiting) {
    for (const [right, front, down] of NEIGHBOURS) {
      const isBesideAir =
        indexAt(x + right, y, z) === AIR || indexAt(x, y + front, z) === AIR || indexAt(x, y, z + down) === AIR;
      if (isBesideAir || right * right + front * front + down * down === 1) visit(x + right, y + front, z + down);
    }
  }
}

/** Recolours all of `region`, inside too. */
export function fillEverywhere(buffer: ChunkBuffer, recolouring: Recolouring, region: Box): void {
  forEachIn(overlap(buffer.box, region), (x, y, z) => {
    const index = recolouring.get(buffer.getBefore(x, y, z));
    if (index !== undefined) buffer.set(x, y, z, index);
  });
}
