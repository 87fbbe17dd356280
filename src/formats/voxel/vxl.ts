// Reading VXL. Voxlap's has a header: u32 0x09072000, i32 width and depth, and a camera's place, right, down and forward
// as 3 f64 each. Ace of Spades' has none. Then come the columns, with x running fastest, in KVX's axes.
//
// A column is a chain of slabs. Each has 4 bytes: its length in words of 4 bytes, or 0 for the last; the first and last z of
// its top colours; and the z at which the air above it starts. Its top colours follow, and then its bottom colours, which
// end at the next slab's air. All between is solid, and so is all below the last slab.

import { checkGridSize, emptyGrid } from '../../core/bit-grid.js';
import { gridBox } from '../../core/box.js';
import { ByteReader, hasSignature } from '../../core/byte-reader.js';
import { LIGHT_OF_BYTE } from '../../core/colour.js';
import { damaged, VoxtoolError } from '../../core/errors.js';
import { surfaceOf } from '../../core/surface.js';
import { formatSize, magnitude, type Vec3, vec3 } from '../../core/vec.js';
import { modelFromVoxels, type VoxelModel } from '../../core/voxel-model.js';
import type { ColumnSink, World, WorldCamera } from '../../core/world.js';

/** The size of Voxlap's worlds. The header gives the first two sides, and the engine takes only those it was built for. */
export const VXL_SIZE: Vec3 = [1024, 1024, 256];
/** The first four bytes of Voxlap's files. */
export const VXL_SIGNATURE = '\x00\x20\x07\x09';
/** A colour is blue, green, red and a brightness, of which this leaves it as it is. */
export const FULL_BRIGHTNESS = 128;

const ACE_OF_SPADES_SIZE: Vec3 = [512, 512, 64];
const CAMERA_AT = 12;
const HEADER_BYTES = 108;

/** For solid cells in a column that has no colour at all. */
const GREY = 0x808080;

/** Where each column starts, and whether any colour has another brightness than the full one. */
interface Columns {
  starts: Uint32Array;
  end: number;
  isShaded: boolean;
}

/** Whether the bytes start like Voxlap's VXL, or are all the columns of an Ace of Spades map. */
export function isVxl(bytes: Uint8Array): boolean {
  return hasSignature(bytes, VXL_SIGNATURE) || headerlessColumns(bytes) !== undefined;
}

/** A VXL, checked but left packed as it is, with notes on what reading it loses. */
export function openVxl(bytes: Uint8Array): World & { notes: string[] } {
  const { size, columns, camera } = layoutOf(bytes);
  const [width, depth, height] = size;
  const notes = [
    !hasSignature(bytes, VXL_SIGNATURE) && "it has no header, so it is read as Ace of Spades' kind of VXL",
    columns.isShaded && 'left out the light that is stored beside its colours',
  ];
  return {
    size,
    isGround: true,
    camera,
    notes: notes.filter((note) => note !== false),
    read({ min, max }, sink): void {
      for (let y = Math.max(min[1], 0); y < Math.min(max[1], depth); y++) {
        for (let x = Math.max(min[0], 0); x < Math.min(max[0], width); x++) {
          readColumn(bytes, columns.starts[y * width + x], x, y, height, sink);
        }
      }
    },
  };
}

/** A VXL as one true-colour model, caves and all. The file has no colours for its sides and bottom, so those above run down. */
export function readVxl(bytes: Uint8Array): { model: VoxelModel; notes: string[] } {
  const { size, read, notes } = openVxl(bytes);
  const [, depth, height] = size;
  const solid = emptyGrid(size);
  const { bits, words } = solid;
  read(gridBox(size), {
    run(x, y, top, bottom): void {
      for (let z = top; z < bottom; z = (z | 31) + 1) {
        bits[(x * depth + y) * words + (z >> 5)] |= (-1 >>> (32 - Math.min(bottom - z, 32))) << z;
      }
    },
    voxel(): void {},
  });

  const { cells } = surfaceOf(solid);
  const colours = new Float32Array(3 * cells.length);
  const inColumn = new Int32Array(height);
  const painter: ColumnSink = {
    run: (_x, _y, top, bottom, colour) => void inColumn.fill(colour, top, bottom),
    voxel(_x, _y, z, colour): void {
      inColumn[z] = colour;
    },
  };
  for (let i = 0, painted = -1; i < cells.length; i++) {
    const column = (cells[i] / height) | 0;
    if (column !== painted) {
      const [x, y] = [(column / depth) | 0, column % depth];
      read({ min: [x, y, 0], max: [x + 1, y + 1, height] }, painter);
      painted = column;
    }
    const colour = inColumn[cells[i] - column * height];
    for (let part = 0; part < 3; part++) colours[3 * i + part] = LIGHT_OF_BYTE[(colour >> (16 - 8 * part)) & 255];
  }
  return { model: modelFromVoxels({ size, cells, colours, solid }), notes };
}

function layoutOf(bytes: Uint8Array): { size: Vec3; columns: Columns; camera?: WorldCamera } {
  if (!hasSignature(bytes, VXL_SIGNATURE)) {
    const columns = headerlessColumns(bytes);
    if (columns) return { size: ACE_OF_SPADES_SIZE, columns };
    if (!hasSignature(bytes, 'Voxel Animation')) {
      const kind = `the ${formatSize(ACE_OF_SPADES_SIZE)} cells of an Ace of Spades map`;
      throw damaged('VXL', `it has neither Voxlap's header nor ${kind} (truncated?)`);
    }
    throw new VoxtoolError('unsupported', "this is a Command & Conquer VXL, which shares only its name with Voxlap's", {
      hint: 'Export it from its editor as a MagicaVoxel VOX.',
    });
  }
  const reader = new ByteReader(bytes, 'VXL').skip(VXL_SIGNATURE.length);
  const size: Vec3 = [reader.i32(), reader.i32(), VXL_SIZE[2]];
  checkGridSize(size);
  reader.seek(HEADER_BYTES).checkCount(size[0] * size[1], { bytesEach: 4, of: 'columns' });
  const columns = findColumns(bytes, HEADER_BYTES, size);
  if (typeof columns === 'string') throw reader.damaged(columns);
  return { size, columns, camera: cameraOf(bytes) };
}

function headerlessColumns(bytes: Uint8Array): Columns | undefined {
  const [width, depth] = ACE_OF_SPADES_SIZE;
  const columns = bytes.length >= 4 * width * depth && findColumns(bytes, 0, ACE_OF_SPADES_SIZE);
  return typeof columns === 'object' && columns.end === bytes.length ? columns : undefined;
}

/** Some writers leave zeros there. */
function cameraOf({ buffer, byteOffset }: Uint8Array): WorldCamera | undefined {
  const numbers = new DataView(buffer, byteOffset + CAMERA_AT);
  const [eye, forward] = [0, 3].map((row) => vec3((axis) => numbers.getFloat64(8 * (3 * row + axis), true)));
  return Math.abs(magnitude(forward) - 1) < 0.1 && magnitude(eye) < 1e5 ? { eye, forward } : undefined;
}

/** Walks and checks all slabs. A fault is given in words. */
function findColumns(bytes: Uint8Array, first: number, [width, depth, height]: Vec3): Columns | string {
  const starts = new Uint32Array(width * depth);
  const named = (column: number): string => `column ${column % width}, ${Math.floor(column / width)}`;
  let at = first;
  let isShaded = false;
  for (let column = 0; column < starts.length; column++) {
    starts[column] = at;
    for (let isLast = false; !isLast; ) {
      const below = bytes[at + 2] + 1;
      const tops = below - bytes[at + 1];
      isLast = bytes[at] === 0;
      const next = at + 4 * (isLast ? 1 + tops : bytes[at]);
      if (!(next + (isLast ? 0 : 4) <= bytes.length)) return `it ends in ${named(column)} (truncated?)`;
      const bottoms = isLast ? 0 : bytes[at] - 1 - tops;
      const isInOrder = isLast || (bytes[next + 3] - bottoms >= below && bytes[next + 3] <= bytes[next + 1]);
      if (tops < 0 || bottoms < 0 || below > height || !isInOrder) return `the slabs of ${named(column)} overlap`;
      isShaded ||= first > 0 && tops > 0 && bytes[at + 7] !== FULL_BRIGHTNESS;
      at = next;
    }
  }
  return { starts, end: at, isShaded };
}

function readColumn(bytes: Uint8Array, start: number, x: number, y: number, height: number, sink: ColumnSink): void {
  let hidden = GREY;
  for (let at = start, isLast = false; !isLast; at += 4 * bytes[at]) {
    const top = bytes[at + 1];
    const tops = bytes[at + 2] + 1 - top;
    isLast = bytes[at] === 0;
    const bottom = isLast ? height : bytes[at + 4 * bytes[at] + 3];
    const count = isLast ? tops : bytes[at] - 1;
    if (tops > 0) hidden = colourAt(bytes, at + 4 * tops);
    sink.run(x, y, top, bottom, hidden);
    for (let i = 0; i < count; i++) {
      sink.voxel(x, y, i < tops ? top + i : bottom - count + i, colourAt(bytes, at + 4 + 4 * i));
    }
    if (count > tops) hidden = colourAt(bytes, at + 4 * count);
  }
}

const colourAt = (bytes: Uint8Array, at: number): number => (bytes[at + 2] << 16) | (bytes[at + 1] << 8) | bytes[at];
