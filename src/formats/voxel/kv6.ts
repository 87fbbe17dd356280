import { checkGridSize } from '../../core/bit-grid.js';
import { ByteReader, hasSignature } from '../../core/byte-reader.js';
import { ByteWriter } from '../../core/byte-writer.js';
import { LIGHT_OF_BYTE, lightToByte } from '../../core/colour.js';
import { narrowColours, PALETTE_BYTES, type Palette, paletteFromBytes } from '../../core/palette.js';
import { visibleSurface } from '../../core/surface.js';
import { type Vec3, vec3 } from '../../core/vec.js';
import {
  forEachCell,
  type IndexedColours,
  modelFromVoxels,
  shownColours,
  type VoxelModel,
} from '../../core/voxel-model.js';

/** A voxel: blue, green, red, brightness, u16 z, face bits as in KVX, and the number of its normal. */
const VOXEL_BYTES = 8;
const FULL_BRIGHTNESS = 128;
const NO_NORMAL = 255;
const PIVOT_AT = 16;

/** Whether the bytes start like a KV6. */
export function isKv6(bytes: Uint8Array): boolean {
  return hasSignature(bytes, 'Kvxl');
}

/**
 * KV6: `Kvxl`, 3 i32 sizes, 3 f32 pivots, an i32 count of voxels, the voxels by x, y and z, an i32 count for each x
 * plane, a u16 count for each column, and perhaps `SPal` and a 6-bit palette. The axes are KVX's. The model is
 * indexed if that palette has all of its colours.
 */
export function readKv6(bytes: Uint8Array): VoxelModel {
  const reader = new ByteReader(bytes, 'KV6');
  reader.expectText('Kvxl');
  const size = vec3(() => reader.i32());
  const pivot = vec3(() => reader.f32());
  checkGridSize(size);
  if (!pivot.every(Number.isFinite)) throw reader.damaged('its pivot is not a number');
  const voxels = reader.bytes(VOXEL_BYTES * reader.count({ bytesEach: VOXEL_BYTES, of: 'voxels' }));
  const cells = readCells(reader.skip(4 * size[0]), size, voxels);
  const palette = readPalette(reader);
  return modelFromVoxels({ size, pivot, cells, colours: (palette && indicesIn(palette, voxels)) ?? lightOf(voxels) });
}

/** A KV6 of what can be seen of a model. One without a palette keeps all of its colours. */
export function writeKv6(whole: VoxelModel): Uint8Array {
  const { model, faces } = visibleSurface(whole);
  const { size, pivot, cells, indexed } = model;
  const [width, depth] = size;
  const colours = shownColours(model);
  const inPlane = new Uint32Array(width);
  const inColumn = new Uint16Array(width * depth);

  const writer = new ByteWriter().text('Kvxl');
  for (const side of size) writer.u32(side);
  for (const part of pivot) writer.f32(part);
  writer.u32(cells.length);
  forEachCell(model, (x, y, z, i) => {
    inColumn[x * depth + y]++;
    inPlane[x]++;
    for (let part = 2; part >= 0; part--) writer.u8(lightToByte(colours[3 * i + part]));
    writer.u8(FULL_BRIGHTNESS).u16(z).u8(faces[i]).u8(NO_NORMAL);
  });
  for (const count of inPlane) writer.u32(count);
  for (const count of inColumn) writer.u16(count);
  if (indexed) writer.text('SPal').bytes(narrowColours(indexed.palette.colours));
  return writer.finish();
}

/** The file with a new pivot, and no other change. */
export function setKv6Pivot(bytes: Uint8Array, [x, y, z]: Vec3): Uint8Array {
  const changed = Uint8Array.from(bytes);
  changed.set(new ByteWriter().f32(x).f32(y).f32(z).finish(), PIVOT_AT);
  return changed;
}

/** Reads the count of each column, and with it places the voxels. */
function readCells(reader: ByteReader, [width, depth, height]: Vec3, voxels: Uint8Array): Uint32Array {
  const cells = new Uint32Array(voxels.length / VOXEL_BYTES);
  let next = 0;
  for (let column = 0; column < width * depth; column++) {
    const end = next + reader.u16();
    if (end > cells.length) throw reader.damaged(`its columns hold more than its ${cells.length} voxels`);
    for (; next < end; next++) {
      const z = voxels[VOXEL_BYTES * next + 4] | (voxels[VOXEL_BYTES * next + 5] << 8);
      if (z >= height) throw reader.damaged(`a voxel lies at z = ${z} in a model ${height} tall`);
      cells[next] = column * height + z;
    }
  }
  if (next < cells.length) throw reader.damaged(`its columns hold ${next} of its ${cells.length} voxels`);
  return cells;
}

function readPalette(reader: ByteReader): Palette | undefined {
  if (reader.remaining === 0 || reader.text(4) !== 'SPal') return undefined;
  return paletteFromBytes(reader.bytes(PALETTE_BYTES));
}

/** Each voxel's lowest index in `palette`, going by 6 bits, unless the palette lacks a colour. */
function indicesIn(palette: Palette, voxels: Uint8Array): IndexedColours | undefined {
  const key = (red: number, green: number, blue: number): number =>
    ((red >> 2) << 12) | ((green >> 2) << 6) | (blue >> 2);
  const { colours } = palette;
  const indexOf = new Map<number, number>();
  for (let i = 255; i >= 0; i--) indexOf.set(key(colours[3 * i], colours[3 * i + 1], colours[3 * i + 2]), i);

  const indices = new Uint8Array(voxels.length / VOXEL_BYTES);
  for (let i = 0, at = 0; i < indices.length; i++, at += VOXEL_BYTES) {
    const index = indexOf.get(key(voxels[at + 2], voxels[at + 1], voxels[at]));
    if (index === undefined) return undefined;
    indices[i] = index;
  }
  return { palette, indices };
}

function lightOf(voxels: Uint8Array): Float32Array {
  const colours = new Float32Array((3 * voxels.length) / VOXEL_BYTES);
  for (let i = 0, at = 0; at < voxels.length; at += VOXEL_BYTES) {
    for (let part = 2; part >= 0; part--) colours[i++] = LIGHT_OF_BYTE[voxels[at + part]];
  }
  return colours;
}
