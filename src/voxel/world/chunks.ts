// A world's chunks form an octree. All have as many cells, and each level's cells are twice as wide as those of the one below.

import { type Box, type Vec3, vec3 } from '../../core/vec.js';
import { CHUNK_SIDE } from '../edit/chunk-buffer.js';

/** A cube of a world. */
export interface Chunk {
  /** One of its cells is `2 ** level` voxels wide. */
  level: number;
  /** In voxels. */
  corner: Vec3;
}

/** The one chunk that holds all of a world of `size`. */
export function rootChunk(size: Vec3): Chunk {
  return { level: Math.max(0, Math.ceil(Math.log2(Math.max(...size) / CHUNK_SIDE))), corner: [0, 0, 0] };
}

/** The voxels that a chunk spans. */
export function boxOfChunk({ level, corner }: Chunk): Box {
  return { min: corner, max: vec3((axis) => corner[axis] + (CHUNK_SIDE << level)) };
}

/** The eighths of a chunk whose bits are set in `octants`. Bit `n` is the far half along each axis whose bit is set in `n`. */
export function childrenOf({ level, corner }: Chunk, octants: number): Chunk[] {
  const half = (CHUNK_SIDE << level) / 2;
  return [0, 1, 2, 3, 4, 5, 6, 7]
    .filter((octant) => octants & (1 << octant))
    .map((octant) => ({ level: level - 1, corner: vec3((axis) => corner[axis] + ((octant >> axis) & 1) * half) }));
}

/** A chunk as text: its level and its corner. */
export const keyOfChunk = ({ level, corner }: Chunk): string => [level, ...corner].join();

/** The chunk of a key, if a world of `size` has it. */
export function chunkOfKey(key: string, size: Vec3): Chunk | undefined {
  if (!/^\d+(,\d+){3}$/.test(key)) return undefined;
  const [level, x, y, z] = key.split(',').map(Number);
  const isCorner = [x, y, z].every((part, axis) => part < size[axis] && part % (CHUNK_SIDE << level) === 0);
  return isCorner && level <= rootChunk(size).level ? { level, corner: [x, y, z] } : undefined;
}
