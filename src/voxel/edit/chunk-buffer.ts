// The cells of a model that is edited by hand. They keep their coordinates when the grid grows, and so may be negative.

import { boxBetween, holds, sameBox, sizeOf, union } from '../../core/box.js';
import type { Box, Vec3 } from '../../core/vec.js';

/** The cells along each side of a chunk. A column of one fits the bits of a word. */
export const CHUNK_SIDE = 32;

/** The same as a grid's size. */
export const CHUNK_SIZE: Vec3 = [CHUNK_SIDE, CHUNK_SIDE, CHUNK_SIDE];

/** What a cell holds if it is not a palette index. */
export const AIR = -1;

/** A chunk that is all air. It is never written to. */
export const EMPTY_CHUNK: Int16Array = new Int16Array(CHUNK_SIDE ** 3).fill(AIR);

/** What is added to a chunk's key to get that of the next along each axis. */
export const KEY_STEPS: Vec3 = [1 << 20, 1 << 10, 1];

/** The key of the chunk that holds a cell. */
export const chunkKey = (x: number, y: number, z: number): number =>
  (((x >> 5) + 512) << 20) | (((y >> 5) + 512) << 10) | ((z >> 5) + 512);

/** A chunk's first cell. */
export const chunkCorner = (key: number): Vec3 => [
  ((key >> 20) - 512) << 5,
  (((key >> 10) & 1023) - 512) << 5,
  ((key & 1023) - 512) << 5,
];

/** Where a cell is in its chunk. */
export const placeInChunk = (x: number, y: number, z: number): number => ((x & 31) << 10) | ((y & 31) << 5) | (z & 31);

/** What some cells and the grid were on the other side of a change. */
export interface Change {
  box: Box;
  chunks: { key: number; places: Uint16Array; indices: Int16Array }[];
}

/** Palette indices in chunks. What is set stays apart from what was there, until {@link commit} or {@link rollBack}. */
export class ChunkBuffer {
  readonly chunks: Map<number, Int16Array>;
  /** The keys of the chunks whose faces may have changed. Whoever meshes them empties it. */
  readonly stale = new Set<number>();
  /** The grid, which holds every voxel. */
  box: Box;
  /** The size past which the grid does not grow. */
  limit: Vec3;
  /** Set when something was left out as it lay past the limit. */
  isAtLimit = false;
  private readonly before = new Map<number, Int16Array>();
  private boxBefore: Box;

  constructor(box: Box, chunks = new Map<number, Int16Array>()) {
    this.box = this.boxBefore = box;
    this.limit = sizeOf(box);
    this.chunks = chunks;
  }

  /** A cell's index, or {@link AIR}. */
  get(x: number, y: number, z: number): number {
    return (this.chunks.get(chunkKey(x, y, z)) ?? EMPTY_CHUNK)[placeInChunk(x, y, z)];
  }

  /** What a cell held at the last commit. A stroke goes by this, so that it never builds on itself. */
  getBefore(x: number, y: number, z: number): number {
    const key = chunkKey(x, y, z);
    return (this.before.get(key) ?? this.chunks.get(key) ?? EMPTY_CHUNK)[placeInChunk(x, y, z)];
  }

  /** Puts an index or air into a cell. The grid grows to hold a voxel, if it can. */
  set(x: number, y: number, z: number, index: number): void {
    const key = chunkKey(x, y, z);
    const place = placeInChunk(x, y, z);
    let chunk = this.chunks.get(key) ?? EMPTY_CHUNK;
    if (chunk[place] === index) return;
    if (!holds(this.box, x, y, z) && !this.growToHold(boxBetween([x, y, z], [x, y, z]))) return;
    if (!this.before.has(key)) {
      this.before.set(key, chunk);
      chunk = chunk.slice();
      this.chunks.set(key, chunk);
    }
    this.write(key, chunk, place, index);
  }

  /** Makes the grid hold `box`, and says whether the limit lets it. A side that is over the limit may stay so. */
  growToHold(box: Box): boolean {
    const [grown, now] = [union(this.box, box), sizeOf(this.box)];
    const fits = sizeOf(grown).every((side, axis) => side <= Math.max(this.limit[axis], now[axis]));
    if (fits) this.box = grown;
    else this.isAtLimit = true;
    return fits;
  }

  /** Keeps what was set, and gives the change that undoes it, unless all is as it was. */
  commit(): Change | undefined {
    const chunks = [...this.before].flatMap(([key, old]) => {
      const places = placesThatDiffer(old, this.chunks.get(key) as Int16Array);
      return places.length > 0 ? { key, places, indices: new Int16Array(places).map((place) => old[place]) } : [];
    });
    const box = this.boxBefore;
    this.before.clear();
    this.boxBefore = this.box;
    return chunks.length > 0 || !sameBox(box, this.box) ? { box, chunks } : undefined;
  }

  /** Drops what was set since the last commit. */
  rollBack(): void {
    const change = this.commit();
    if (change) this.swap(change);
  }

  /** Applies a change, and turns it into the one that leads back. Nothing may be waiting for a commit. */
  swap(change: Change): void {
    for (const { key, places, indices } of change.chunks) {
      const chunk = this.chunks.get(key) as Int16Array;
      for (let i = 0; i < places.length; i++) {
        const index = indices[i];
        indices[i] = chunk[places[i]];
        this.write(key, chunk, places[i], index);
      }
    }
    [this.box, change.box] = [change.box, this.box];
    this.boxBefore = this.box;
  }

  /** A cell at a chunk's edge that comes or goes also changes the faces of the chunk beside it. */
  private write(key: number, chunk: Int16Array, place: number, index: number): void {
    this.stale.add(key);
    if (chunk[place] === AIR || index === AIR) {
      for (let axis = 0; axis < 3; axis++) {
        const along = (place >> (10 - 5 * axis)) & 31;
        if (along === 0) this.stale.add(key - KEY_STEPS[axis]);
        if (along === 31) this.stale.add(key + KEY_STEPS[axis]);
      }
    }
    chunk[place] = index;
  }
}

const differing = new Uint16Array(EMPTY_CHUNK.length);

function placesThatDiffer(one: Int16Array, other: Int16Array): Uint16Array {
  let count = 0;
  for (let place = 0; place < one.length; place++) if (one[place] !== other[place]) differing[count++] = place;
  return differing.slice(0, count);
}
