// A chunk's cells, gathered from the voxels of a world.

import { LIGHT_OF_BYTE, lightToByte } from '../../core/colour.js';
import { vec3 } from '../../core/vec.js';
import type { ColumnSink, World } from '../../core/world.js';
import { CHUNK_SIDE } from '../edit/chunk-buffer.js';
import type { Chunk } from './chunks.js';

/** A chunk is read with one more cell all round. */
const PITCH = CHUNK_SIDE + 2;

/** From one cell's place to the next along each axis. */
export const CELL_STEPS = [PITCH * PITCH, PITCH, 1] as const;

/** The place of a cell, from -1 to `CHUNK_SIDE` along each axis. */
export const placeOfCell = (x: number, y: number, z: number): number => ((x + 1) * PITCH + y + 1) * PITCH + z + 1;

/** The cells of one chunk at a time. */
export class ChunkCells implements ColumnSink {
  /** How much of each cell is solid, from 0 to 1. Where models overlap it may be more. */
  readonly filled = new Float64Array(PITCH ** 3);
  /** For each cell the sums of its voxels' linear red, green and blue, and their number. */
  private readonly sums = new Float64Array(4 * PITCH ** 3);
  private readonly hidden = new Int32Array(PITCH ** 3);
  private level = 0;
  private share = 1;
  /** The first voxel that is read. */
  private left = 0;
  private back = 0;
  private top = 0;

  /** Takes the cells of `chunk` in place of those that it had. */
  read(world: World, { level, corner }: Chunk): void {
    const min = vec3((axis) => corner[axis] - (1 << level));
    [this.left, this.back, this.top] = min;
    this.level = level;
    this.share = 8 ** -level;
    this.filled.fill(0);
    this.sums.fill(0);
    world.read({ min, max: vec3((axis) => min[axis] + (PITCH << level)) }, this);
  }

  run(x: number, y: number, top: number, bottom: number, colour: number): void {
    const { level, filled, hidden, share } = this;
    const start = this.columnAt(x, y);
    const end = Math.min(bottom - this.top, PITCH << level);
    for (let z = Math.max(top - this.top, 0); z < end; ) {
      const cell = z >> level;
      const next = Math.min((cell + 1) << level, end);
      filled[start + cell] += (next - z) * share;
      hidden[start + cell] = colour;
      z = next;
    }
  }

  voxel(x: number, y: number, z: number, colour: number): void {
    const { level, sums } = this;
    const cell = (z - this.top) >> level;
    if (cell < 0 || cell >= PITCH) return;
    const at = 4 * (this.columnAt(x, y) + cell);
    // Of two voxels in one place the later counts.
    const kept = level === 0 ? 0 : 1;
    sums[at] = kept * sums[at] + LIGHT_OF_BYTE[colour >> 16];
    sums[at + 1] = kept * sums[at + 1] + LIGHT_OF_BYTE[(colour >> 8) & 255];
    sums[at + 2] = kept * sums[at + 2] + LIGHT_OF_BYTE[colour & 255];
    sums[at + 3] = kept * sums[at + 3] + 1;
  }

  /** Whether a cell holds any voxel. */
  hasVoxels(place: number): boolean {
    return this.sums[4 * place + 3] > 0;
  }

  /** Puts a solid cell's sRGB at `at`: the mean of its voxels, if it has any. */
  copyColour(place: number, target: Uint8Array, at: number): void {
    const { sums, hidden } = this;
    const count = sums[4 * place + 3];
    for (let part = 0; part < 3; part++) {
      target[at + part] = count > 0 ? lightToByte(sums[4 * place + part] / count) : hidden[place] >> (16 - 8 * part);
    }
  }

  private columnAt(x: number, y: number): number {
    return (((x - this.left) >> this.level) * PITCH + ((y - this.back) >> this.level)) * PITCH;
  }
}
