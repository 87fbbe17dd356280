// What the World tab and the server tell each other.

import type { World } from '../../core/world.js';
import type { ModelQuery } from './protocol.js';

/** A world, without its voxels. */
export interface WorldSummary extends Pick<World, 'size' | 'camera' | 'isGround'> {
  /** What kind of file it is, for people to read. */
  format: string;
  /** How wide a voxel is drawn, for a height of 1. */
  voxelWidth: number;
  notes: string[];
}

/** Asks for chunks by their keys, with spaces between. */
export type ChunkQuery = ModelQuery & { chunks: string };

/** The most chunks in one request. The server answers nothing else while it meshes them. */
export const CHUNKS_AT_ONCE = 24;
