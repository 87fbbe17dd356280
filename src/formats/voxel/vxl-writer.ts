// Writing Voxlap's VXL, whose layout vxl.ts gives.

import { type BitGrid, cropGrid, emptyGrid, getBit, nextBit } from '../../core/bit-grid.js';
import { ByteWriter } from '../../core/byte-writer.js';
import { packedColourAt } from '../../core/colour.js';
import type { Vec3 } from '../../core/vec.js';
import { columnStarts, shownColours, type VoxelModel } from '../../core/voxel-model.js';
import { FULL_BRIGHTNESS, VXL_SIGNATURE, VXL_SIZE } from './vxl.js';

const [SIDE, , HEIGHT] = VXL_SIZE;
const WORDS = HEIGHT / 32;
const FLOOR_COLOUR = 0x606060;
/** The bytes 0, 255, 255 and 0: the only slab of a column of bare floor. */
const FLOOR_SLAB = 0x00ffff00;

/** The camera starts this many voxels above the highest point that lies within as many of it. */
const CAMERA_CLEARANCE = 5;

/** The camera's right, down and forward. It faces the model's front. */
const CAMERA_AXES = [1, 0, 0, 0, 0, 1, 0, -1, 0];

/**
 * A world of {@link VXL_SIZE} with the model in its middle. Voxlap needs the lowest layer solid, so the model stands on a
 * grey floor, or takes that layer too if it has the world's height. Sealed caves stay. A solid cell that has no voxel gets
 * the colour above it.
 */
export function writeVxl(model: VoxelModel): Uint8Array {
  const [width, depth, height] = model.size;
  const corner: Vec3 = [(SIDE - width) >> 1, (SIDE - depth) >> 1, Math.max(HEIGHT - 1 - height, 0)];
  const world = worldAround(model.solid, corner);
  const paint = columnPainter(model, corner);
  const writer = new ByteWriter(12 * SIDE * SIDE).text(VXL_SIGNATURE).u32(SIDE).u32(SIDE);
  const camera = new DataView(new ArrayBuffer(96));
  for (const [i, value] of [...eyeIn(world), ...CAMERA_AXES].entries()) camera.setFloat64(8 * i, value, true);
  writer.bytes(new Uint8Array(camera.buffer));

  const { bits } = world;
  const [solid, exposed] = [new Int32Array(WORDS), new Int32Array(WORDS)];
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      if (x < corner[0] || y < corner[1] || x >= corner[0] + width || y >= corner[1] + depth) {
        writer.u32(FLOOR_SLAB).u32(stored(FLOOR_COLOUR));
        continue;
      }
      // Beyond the sides and below the floor all counts as solid.
      for (let word = 0, at = (x * SIDE + y) * WORDS; word < WORDS; word++, at++) {
        let covered = (bits[at] << 1) | (word > 0 ? bits[at - 1] >>> 31 : 0);
        covered &= (bits[at] >>> 1) | ((word < WORDS - 1 ? bits[at + 1] : 1) << 31);
        if (x > 0) covered &= bits[at - SIDE * WORDS];
        if (x < SIDE - 1) covered &= bits[at + SIDE * WORDS];
        if (y > 0) covered &= bits[at - WORDS];
        if (y < SIDE - 1) covered &= bits[at + WORDS];
        solid[word] = bits[at];
        exposed[word] = bits[at] & ~covered;
      }
      writeColumn(writer, solid, exposed, paint(x, y));
    }
  }
  return writer.finish();
}

/** The world's solid cells, floor included. */
function worldAround({ size, words, bits }: BitGrid, [left, back, top]: Vec3): BitGrid {
  const world = emptyGrid(VXL_SIZE);
  const shift = top & 31;
  for (let column = 0; column < size[0] * size[1]; column++) {
    const start = ((left + Math.floor(column / size[1])) * SIDE + back + (column % size[1])) * WORDS + (top >> 5);
    for (let word = 0; word < words; word++) {
      const cells = bits[column * words + word];
      world.bits[start + word] |= cells << shift;
      if (shift > 0 && cells >>> -shift !== 0) world.bits[start + word + 1] |= cells >>> -shift;
    }
  }
  for (let at = WORDS - 1; at < world.bits.length; at += WORDS) world.bits[at] |= 1 << 31;
  return world;
}

function eyeIn(world: BitGrid): Vec3 {
  const [first, side] = [SIDE / 2 - CAMERA_CLEARANCE, 2 * CAMERA_CLEARANCE + 1];
  const { bits } = cropGrid(world, [first, first, 0], [side, side, HEIGHT]);
  const tops = Array.from({ length: side * side }, (_, column) => nextBit(bits, column * WORDS, 0, HEIGHT, true));
  return [SIDE / 2, SIDE / 2, Math.min(...tops) - CAMERA_CLEARANCE];
}

/** For a column of the world within the model, a function that gives the colour at each z. It must be asked from the top down. */
function columnPainter(model: VoxelModel, [left, back, top]: Vec3): (x: number, y: number) => (z: number) => number {
  const { size, cells, solid } = model;
  const [, depth, height] = size;
  const colours = shownColours(model);
  const starts = columnStarts(model);
  return (worldX, worldY) => {
    const [x, y] = [worldX - left, worldY - back];
    const column = x * depth + y;
    let voxel = starts[column];
    return (z) => {
      if (voxel === starts[column + 1] || !getBit(solid, x, y, z - top)) return FLOOR_COLOUR;
      while (voxel + 1 < starts[column + 1] && cells[voxel + 1] <= column * height + z - top) voxel++;
      return packedColourAt(colours, voxel);
    };
  };
}

/** The slabs are cut as Voxlap's own are: colours in the middle of a solid run end a slab, and one without air follows. */
function writeColumn(
  writer: ByteWriter,
  solid: Int32Array,
  exposed: Int32Array,
  colourAt: (z: number) => number,
): void {
  const writeColours = (from: number, to: number): void => {
    for (let z = from; z < to; z++) writer.u32(stored(colourAt(z)));
  };
  for (let air = 0, top = nextSet(solid, 0); top < HEIGHT; ) {
    const bottom = nextClear(solid, top);
    const topsEnd = nextClear(exposed, top);
    const bottomsStart = Math.min(nextSet(exposed, topsEnd), bottom);
    const end = bottomsStart < bottom ? nextClear(exposed, bottomsStart) : bottom;
    const words = end === HEIGHT ? 0 : 1 + (topsEnd - top) + (end - bottomsStart);
    writer.u8(words).u8(top);
    writer.u8(topsEnd - 1).u8(air);
    writeColours(top, topsEnd);
    writeColours(bottomsStart, end);
    air = end;
    top = nextSet(solid, end);
  }
}

const stored = (colour: number): number => (FULL_BRIGHTNESS << 24) | colour;
const nextSet = (column: Int32Array, z: number): number => nextBit(column, 0, z, HEIGHT, true);
const nextClear = (column: Int32Array, z: number): number => nextBit(column, 0, z, HEIGHT, false);
