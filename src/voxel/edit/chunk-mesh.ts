// Meshing a buffer chunk by chunk, so that an edit costs what it touches and not what the model holds.

import { lowestBit } from '../../core/bit-grid.js';
import { EVERYWHERE, isEmpty, overlap, sameBox, shifted } from '../../core/box.js';
import { type Box, clamp, subtract } from '../../core/vec.js';
import { type GreedyMesh, meshOfFaces, type PaintedSurface } from '../greedy.js';
import {
  AIR,
  CHUNK_SIDE,
  CHUNK_SIZE,
  type ChunkBuffer,
  chunkCorner,
  EMPTY_CHUNK,
  KEY_STEPS,
  placeInChunk,
} from './chunk-buffer.js';

/** A chunk, and the cells around it that decide its faces. */
const REACH: Box = { min: [-1, -1, -1], max: [CHUNK_SIDE + 1, CHUNK_SIDE + 1, CHUNK_SIDE + 1] };

/** The solid bits of each column in a chunk's reach. */
const PITCH = CHUNK_SIDE + 2;
const columns = new Int32Array(PITCH * PITCH);
const found = {
  cells: new Uint32Array(EMPTY_CHUNK.length),
  faces: new Uint8Array(EMPTY_CHUNK.length),
  indices: new Uint8Array(EMPTY_CHUNK.length),
};

/** The cells of a chunk that touch air. All outside `region` counts as air. The arrays hold until the next call. */
export function chunkSurface({ chunks }: ChunkBuffer, key: number, region = EVERYWHERE): PaintedSurface {
  const { min, max } = partInReach(region, key);
  const chunkAt = (step: number): Int16Array => chunks.get(key + step) ?? EMPTY_CHUNK;
  const rows = bitsBelow(max[2]) & ~bitsBelow(min[2]);
  columns.fill(0);
  for (let x = min[0]; x < max[0]; x++) {
    for (let y = min[1]; y < max[1]; y++) {
      const chunk = chunkAt((x >> 5) * KEY_STEPS[0] + (y >> 5) * KEY_STEPS[1]);
      columns[(x + 1) * PITCH + y + 1] = rows & solidBits(chunk, placeInChunk(x, y, 0));
    }
  }

  const own = chunkAt(0);
  const above = min[2] < 0 ? chunkAt(-1) : EMPTY_CHUNK;
  const below = max[2] > CHUNK_SIDE ? chunkAt(1) : EMPTY_CHUNK;
  let count = 0;
  for (let start = 0; start < own.length; start += CHUNK_SIDE) {
    const at = ((start >> 10) + 1) * PITCH + ((start >> 5) & 31) + 1;
    const solid = columns[at];
    const top = (solid << 1) | Number(above[start + 31] !== AIR);
    const bottom = (solid >>> 1) | (Number(below[start] !== AIR) << 31);
    const left = columns[at - PITCH];
    const right = columns[at + PITCH];
    const back = columns[at - 1];
    const front = columns[at + 1];
    for (let rest = solid & ~(left & right & back & front & top & bottom); rest !== 0; rest &= rest - 1, count++) {
      const z = lowestBit(rest);
      const across = open(left, z) | (open(right, z) << 1) | (open(back, z) << 2) | (open(front, z) << 3);
      found.cells[count] = start + z;
      found.faces[count] = across | (open(top, z) << 4) | (open(bottom, z) << 5);
      found.indices[count] = own[start + z];
    }
  }
  return {
    size: CHUNK_SIZE,
    cells: found.cells.subarray(0, count),
    faces: found.faces.subarray(0, count),
    indices: found.indices.subarray(0, count),
  };
}

const open = (column: number, z: number): number => (~column >>> z) & 1;
const bitsBelow = (z: number): number => (z >= 32 ? -1 : ~(-1 << clamp(z, 0, 31)));

function solidBits(chunk: Int16Array, start: number): number {
  if (chunk === EMPTY_CHUNK) return 0;
  let air = 0;
  for (let z = 0; z < CHUNK_SIDE; z++) air |= (chunk[start + z] >>> 31) << z;
  return ~air;
}

/** What a chunk can see of `region`, from its own corner. */
function partInReach(region: Box, key: number): Box {
  return overlap(shifted(region, subtract([0, 0, 0], chunkCorner(key))), REACH);
}

/** Keeps track of which of a buffer's chunks must be meshed again. A buffer has one at a time. */
export class ChunkMesher {
  readonly buffer: ChunkBuffer;
  private region = EVERYWHERE;

  constructor(buffer: ChunkBuffer) {
    this.buffer = buffer;
    for (const key of buffer.chunks.keys()) buffer.stale.add(key);
  }

  /** By their keys, the meshes of the chunks that edits or another `region` have changed since the last call. */
  update(region = EVERYWHERE): Map<number, GreedyMesh> {
    const { chunks, stale } = this.buffer;
    if (!sameBox(region, this.region)) {
      const seen = (box: Box, key: number): string => {
        const part = partInReach(box, key);
        return isEmpty(part) ? '' : String([part.min, part.max]);
      };
      for (const key of chunks.keys()) if (seen(region, key) !== seen(this.region, key)) stale.add(key);
      this.region = region;
    }
    const keys = [...stale].filter((key) => chunks.has(key));
    stale.clear();
    return new Map(keys.map((key) => [key, meshOfFaces(chunkSurface(this.buffer, key, region))]));
  }
}
