// Meshing one chunk of a world, so that it meets its neighbours without a gap whatever their levels.
//
// A cell is solid if any voxel in it is, so a coarse chunk covers all that a finer one would, and thin things stay. At the
// chunk's border a face is left out only if the cell beyond is solid throughout, as it then is at every level.

import { once } from '../../core/once.js';
import type { World } from '../../core/world.js';
import { CHUNK_SIDE, CHUNK_SIZE } from '../edit/chunk-buffer.js';
import { type GreedyMesh, meshOfFaces, QUAD_FIELDS, SPAN_AXES } from '../greedy.js';
import { CELL_STEPS, ChunkCells, placeOfCell } from './cells.js';
import type { Chunk } from './chunks.js';

/** A chunk's faces, in its own cells. */
export interface ChunkMesh extends GreedyMesh {
  /** In place of the atlas's indices: each face's sRGB, and how open to the light it lies, from 0 to 255. */
  colours: Uint8Array;
  /** A bit for each of its eighths that has something to show in more detail. */
  octants: number;
}

const [LAST, HALF] = [CHUNK_SIDE - 1, CHUNK_SIDE / 2];
const scratch = once(() => ({
  cells: new ChunkCells(),
  numbers: new Uint32Array(CHUNK_SIDE ** 3),
  faces: new Uint8Array(CHUNK_SIDE ** 3),
}));

/** The faces of a chunk of `world`. */
export function meshChunk(world: World, chunk: Chunk): ChunkMesh {
  const { cells, numbers, faces } = scratch();
  cells.read(world, chunk);
  const { filled } = cells;
  const floor = world.isGround ? (world.size[2] - 1 - chunk.corner[2]) >> chunk.level : -1;
  let [count, octants] = [0, 0];
  for (let number = 0; number < numbers.length; number++) {
    const [x, y, z] = [number >> 10, (number >> 5) & LAST, number & LAST];
    const place = placeOfCell(x, y, z);
    if (filled[place] === 0) continue;
    const open =
      openSides(filled, place, CELL_STEPS[0], x) |
      (openSides(filled, place, CELL_STEPS[1], y) << 2) |
      ((openSides(filled, place, CELL_STEPS[2], z) & (z === floor ? 1 : 3)) << 4);
    if (open === 0 && !cells.hasVoxels(place)) continue;
    octants |= 1 << (Number(x >= HALF) + 2 * Number(y >= HALF) + 4 * Number(z >= HALF));
    if (open === 0) continue;
    numbers[count] = number;
    faces[count++] = open;
  }
  const mesh = meshOfFaces({
    size: CHUNK_SIZE,
    cells: numbers.subarray(0, count),
    faces: faces.subarray(0, count),
    indices: new Uint8Array(count),
  });
  return { ...mesh, colours: paint(mesh, cells), octants: chunk.level > 0 ? octants : 0 };
}

/** A bit each for the faces down and up an axis, of a cell that lies `along` it. */
function openSides(filled: Float64Array, place: number, step: number, along: number): number {
  const before = along === 0 ? filled[place - step] < 1 : filled[place - step] === 0;
  const after = along === LAST ? filled[place + step] < 1 : filled[place + step] === 0;
  return Number(before) | (Number(after) << 1);
}

function paint({ quads, atlas }: GreedyMesh, cells: ChunkCells): Uint8Array {
  const colours = new Uint8Array(4 * atlas.width * atlas.height);
  for (let at = 0; at < quads.length; at += QUAD_FIELDS) {
    const axis = quads[at] >> 1;
    const uStep = CELL_STEPS[SPAN_AXES[axis][0]];
    const vStep = CELL_STEPS[SPAN_AXES[axis][1]];
    const outwards = quads[at] & 1 ? CELL_STEPS[axis] : -CELL_STEPS[axis];
    const first =
      placeOfCell(0, 0, 0) + quads[at + 1] * CELL_STEPS[axis] + quads[at + 2] * uStep + quads[at + 3] * vStep;
    for (let u = 0; u < quads[at + 4]; u++) {
      for (let v = 0; v < quads[at + 5]; v++) {
        const place = first + u * uStep + v * vStep;
        const texel = 4 * ((quads[at + 7] + v) * atlas.width + quads[at + 6] + u);
        cells.copyColour(place, colours, texel);
        colours[texel + 3] = 255 * (1 - solidAround(cells.filled, place + outwards, uStep, vStep) / 9);
      }
    }
  }
  return colours;
}

/** The solid cells among the nine in a plane around `middle`. */
function solidAround(filled: Float64Array, middle: number, uStep: number, vStep: number): number {
  let count = 0;
  for (let u = -1; u <= 1; u++) for (let v = -1; v <= 1; v++) if (filled[middle + u * uStep + v * vStep] > 0) count++;
  return count;
}
