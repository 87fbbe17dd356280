import { checkGridSize, emptyGrid, getBit, setBit } from '../../core/bit-grid.js';
import { ByteReader } from '../../core/byte-reader.js';
import { ByteWriter } from '../../core/byte-writer.js';
import type { FileParts } from '../../core/lookup.js';
import { narrowColours, PALETTE_BYTES, paletteFromBytes } from '../../core/palette.js';
import { surfaceOf } from '../../core/surface.js';
import { formatSize, vec3 } from '../../core/vec.js';
import { type IndexedModel, modelFromVoxels } from '../../core/voxel-model.js';

const AIR = 255;
const HEADER_BYTES = 12;

/** Whether the bytes are a SLAB6 VOX. It has no signature, but its length follows from its size. */
export function isSlab6Vox(bytes: Uint8Array, length = bytes.length): boolean {
  if (bytes.length < HEADER_BYTES) return false;
  const reader = new ByteReader(bytes, 'SLAB6 VOX');
  const size = vec3(() => reader.i32());
  return size.every((side) => side > 0) && length === HEADER_BYTES + size[0] * size[1] * size[2] + PALETTE_BYTES;
}

/** The limits that the size of a SLAB6 VOX can break. */
export function precheckSlab6Vox(opening: Uint8Array, { length }: FileParts): void {
  const reader = new ByteReader(opening, 'SLAB6 VOX');
  if (isSlab6Vox(opening, length)) checkGridSize(vec3(() => reader.i32()));
}

/**
 * SLAB6 VOX: 3 i32 sizes, an index for each cell by x, y and z, and a 6-bit palette. The axes are KVX's. It has no
 * pivot, so the model's is its centre. Cells that touch no air lose their colour, as they do in SLAB6.
 */
export function readSlab6Vox(bytes: Uint8Array): IndexedModel {
  const reader = new ByteReader(bytes, 'SLAB6 VOX');
  const size = vec3(() => reader.i32());
  const [width, depth, height] = size;
  if (!isSlab6Vox(bytes)) throw reader.damaged(`${bytes.length} bytes are not ${formatSize(size)} voxels (truncated?)`);
  const stored = reader.bytes(width * depth * height);
  const palette = paletteFromBytes(reader.bytes(PALETTE_BYTES));

  const solid = emptyGrid(size);
  for (let x = 0, cell = 0; x < width; x++) {
    for (let y = 0; y < depth; y++) {
      for (let z = 0; z < height; z++) if (stored[cell++] !== AIR) setBit(solid, x, y, z);
    }
  }
  const { cells } = surfaceOf(solid);
  const indices = Uint8Array.from(cells, (cell) => stored[cell]);
  return modelFromVoxels({ size, cells, colours: { palette, indices }, solid });
}

/**
 * A SLAB6 VOX of a model that does not use index 255, which is air here. The hidden interior takes the colour above it,
 * since SLAB6 would keep the inner walls of a hollow shell.
 */
export function writeSlab6Vox({ size, solid, cells, indexed }: IndexedModel): Uint8Array {
  if (indexed.indices.includes(AIR)) throw new RangeError('index 255 would turn into air');
  const [width, depth, height] = size;
  const stored = new Uint8Array(width * depth * height).fill(AIR);
  for (let x = 0, cell = 0, voxel = 0; x < width; x++) {
    for (let y = 0; y < depth; y++) {
      for (let z = 0; z < height; z++, cell++) {
        if (!getBit(solid, x, y, z)) continue;
        stored[cell] = cells[voxel] === cell ? indexed.indices[voxel++] : stored[cell - 1];
      }
    }
  }
  const writer = new ByteWriter(HEADER_BYTES + stored.length + PALETTE_BYTES);
  for (const side of size) writer.u32(side);
  return writer.bytes(stored).bytes(narrowColours(indexed.palette.colours)).finish();
}
