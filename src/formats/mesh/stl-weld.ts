// The corners of a binary STL as shared vertices. While the kernel welds one piece of the file, the next is read.

import { inKernel } from '../../core/kernel.js';
import type { Ref } from '../../core/kernel-calls.js';
import type { Mesh } from '../../core/mesh.js';
import { expectWork } from '../../core/second-thread.js';

/** A normal and three corners, as floats, and a u16 that may hold a colour. */
export const TRIANGLE_BYTES = 50;

/** The triangles that are read at once. */
const PIECE = 8192;

/** `read` fills its `piece` with the triangles from `first` on. There is no result if any has a colour. */
export function weldCorners(
  count: number,
  read: (piece: Uint8Array, first: number) => void,
): Pick<Mesh, 'positions' | 'triangles'> | undefined {
  const triangles = new Uint8Array(12 * count);
  // A closed mesh has half as many vertices as triangles.
  let positions = new Uint8Array(8 * count);
  let used = 0;
  function addVertices(bytes: Uint8Array): void {
    if (used + bytes.length > positions.length) {
      const before = positions.subarray(0, used);
      positions = new Uint8Array(2 * (used + bytes.length));
      positions.set(before);
    }
    positions.set(bytes, used);
    used += bytes.length;
  }

  expectWork(count);
  return inKernel((kernel) => {
    const { call } = kernel;
    const welder = call.newStlCorners();
    const pair = [0, 1].map(() => [TRIANGLE_BYTES, 12, 36].map((bytesEach) => call.allocate(PIECE * bytesEach)));
    const lengthAt = (first: number): number => Math.min(PIECE, count - first);
    const buffersAt = (first: number): Ref<Uint8Array>[] => pair[(first / PIECE) % 2];
    function readAt(first: number): void {
      const [stored] = buffersAt(first);
      if (first < count) read(kernel.bytesOf(stored).subarray(0, lengthAt(first) * TRIANGLE_BYTES), first);
    }
    function startAt(first: number): void {
      const [stored, corners, vertices] = buffersAt(first);
      if (first < count) call.startStlPiece(welder, stored, lengthAt(first), corners, vertices);
    }

    readAt(0);
    startAt(0);
    for (let first = 0; first < count; first += PIECE) {
      readAt(first + PIECE);
      const added = call.finishStlPiece(welder);
      if (added < 0) return undefined;
      startAt(first + PIECE);
      const [, corners, vertices] = buffersAt(first);
      addVertices(kernel.bytesOf(vertices).subarray(0, 12 * added));
      triangles.set(kernel.bytesOf(corners).subarray(0, 12 * lengthAt(first)), 12 * first);
    }
    return { positions: new Float32Array(positions.buffer, 0, used / 4), triangles: new Uint32Array(triangles.buffer) };
  });
}
