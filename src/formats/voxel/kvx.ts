import { checkGridSize } from '../../core/bit-grid.js';
import { ByteReader } from '../../core/byte-reader.js';
import { ByteWriter } from '../../core/byte-writer.js';
import { damaged, VoxtoolError } from '../../core/errors.js';
import { KVX_MIPS } from '../../core/limits.js';
import { PALETTE_BYTES } from '../../core/palette.js';
import { plural } from '../../core/text.js';
import { add, formatSize, subtract, type Vec3, vec3 } from '../../core/vec.js';

/** One level of detail, as stored. */
export interface KvxMip {
  size: Vec3;
  /** In voxels from the grid's corner. The file holds it in steps of 1/256. */
  pivot: Vec3;
  /** Where each x plane starts and the last one ends, in bytes from the start of this table. */
  planeStarts: Int32Array;
  /** For each x plane, where each column starts and the last one ends, in bytes from the start of the plane. */
  columnStarts: Uint16Array;
  /** Runs of voxels, from the top of each column: u8 z, u8 length, u8 cull bits, then `length` palette indices. */
  slabs: Uint8Array;
}

/** A KVX file as stored, oddities and all, so that writing it again gives the same bytes. */
export interface KvxFile {
  /** At least one, largest first. */
  mips: KvxMip[];
  /** 768 bytes that ought to be 6-bit. It is empty if the file ends with its last mip. */
  palette: Uint8Array;
  /** Stray bytes between the last mip and the palette. Raze and GZDoom reject a file that has any. */
  padding?: Uint8Array;
}

/** The steps in which a pivot is stored, to the voxel. */
export const PIVOT_STEPS = 256;

/** A mip's size and pivot. */
const HEADER_BYTES = 24;

/** Whether the bytes start like a KVX. It has no signature, but the first offset follows from the size. */
export function isKvx(bytes: Uint8Array): boolean {
  if (bytes.length < 4 + HEADER_BYTES + 4) return false;
  const reader = new ByteReader(bytes, 'KVX');
  const length = reader.i32();
  const size = vec3(() => reader.i32());
  const firstPlane = reader.skip(12).i32();
  return size.every((side) => side > 0) && firstPlane === tableBytes(size) && length >= HEADER_BYTES + firstPlane;
}

/** The limits that the size of a KVX's first mip can break. */
export function precheckKvx(opening: Uint8Array): void {
  const reader = new ByteReader(opening, 'KVX').skip(4);
  if (isKvx(opening)) checkGridSize(vec3(() => reader.i32()));
}

/** KVX: mips, each after its i32 length, and then the palette. Only mip 0's slabs must be sound. */
export function readKvx(bytes: Uint8Array): KvxFile {
  const reader = new ByteReader(bytes, 'KVX');
  const mips: KvxMip[] = [];
  do mips.push(readMip(reader, mips.length));
  while (isAnotherMip(bytes.subarray(reader.position), mips.length));
  forEachSlab(mips[0], () => {});

  // One mip or five may be all that a tool wrote. Two to four without a palette were surely cut short.
  if (reader.remaining === 0 && (mips.length === 1 || mips.length === KVX_MIPS)) {
    return { mips, palette: new Uint8Array(0) };
  }
  if (reader.remaining < PALETTE_BYTES) {
    throw reader.damaged(`only ${reader.remaining} of the palette's ${PALETTE_BYTES} bytes are there (truncated?)`);
  }
  const padding = reader.bytes(reader.remaining - PALETTE_BYTES);
  return { mips, palette: reader.bytes(PALETTE_BYTES), ...(padding.length > 0 && { padding }) };
}

/** Like {@link readKvx}, but a file that ends with a mip is refused: without its palette, its colours are unknown. */
export function readWholeKvx(bytes: Uint8Array): KvxFile {
  const kvx = readKvx(bytes);
  if (kvx.palette.length > 0) return kvx;
  throw damaged('KVX', 'it ends before its palette (truncated?)', {
    hint: 'Copy it again. If its indices are surely the game\'s, "voxtool palette --keep-indices" adds a palette.',
  });
}

/** The bytes of a KVX file. */
export function writeKvx({ mips, palette, padding = new Uint8Array(0) }: KvxFile): Uint8Array {
  const writer = new ByteWriter(mips.reduce((sum, mip) => sum + 4 + mipBytes(mip), padding.length + palette.length));
  for (const mip of mips) {
    writer.u32(mipBytes(mip));
    for (const side of mip.size) writer.u32(side);
    for (const part of mip.pivot) writer.u32(pivotSteps(part));
    for (const { buffer, byteOffset, byteLength } of [mip.planeStarts, mip.columnStarts]) {
      writer.bytes(new Uint8Array(buffer, byteOffset, byteLength));
    }
    writer.bytes(mip.slabs);
  }
  return writer.bytes(padding).bytes(palette).finish();
}

/** The file with a new pivot. Each lower mip's own moves by the change, so the old pivot gives the old file back. */
export function withPivot(kvx: KvxFile, pivot: Vec3): KvxFile {
  const change = (level: number): Vec3 => subtract(mipPivot(pivot, level), mipPivot(kvx.mips[0].pivot, level));
  return { ...kvx, mips: kvx.mips.map((mip, level) => ({ ...mip, pivot: add(mip.pivot, change(level)) })) };
}

/** A KVX with another pivot in mip 0, and every other byte as it was. The pivot follows the mip's length and size. */
export function withFirstPivot(bytes: Uint8Array, pivot: Vec3): Uint8Array {
  const copy = new Uint8Array(bytes);
  const view = new DataView(copy.buffer);
  for (const [axis, part] of pivot.entries()) view.setInt32(16 + 4 * axis, Math.round(part * PIVOT_STEPS), true);
  return copy;
}

/** The length that the file gives for a mip. */
function mipBytes({ planeStarts, columnStarts, slabs }: KvxMip): number {
  return HEADER_BYTES + planeStarts.byteLength + columnStarts.byteLength + slabs.length;
}

/** The bytes in the two offset tables of a mip of this size. */
export function tableBytes([width, depth]: Vec3): number {
  return 4 * (width + 1) + 2 * width * (depth + 1);
}

/** The pivot of mip `level`: mip 0's, in whole steps, shifted down. */
export function mipPivot(pivot: Vec3, level: number): Vec3 {
  return vec3((axis) => (pivotSteps(pivot[axis]) >> level) / PIVOT_STEPS);
}

/** Visits each slab with its column, `x * size[1] + y`, and its place in `slabs`. It throws on a bad offset. */
export function forEachSlab(mip: KvxMip, visit: (column: number, at: number) => void): void {
  const { size, planeStarts, columnStarts, slabs } = mip;
  if (slabs.length === 0) return;
  const [width, depth] = size;
  for (let x = 0; x < width; x++) {
    const row = x * (depth + 1);
    let at = planeStarts[x] - tableBytes(size) + columnStarts[row];
    for (let y = 0; y < depth; y++) {
      // Going by lengths reads a plane whose offsets overflowed, which SLAB6 saves without complaint.
      const end = at + ((columnStarts[row + y + 1] - columnStarts[row + y]) & 0xffff);
      while (at < end) {
        const next = at + 3 + slabs[at + 1];
        if (!(at >= 0 && next <= end && end <= slabs.length)) {
          throw damaged('KVX', `the voxels of column (${x}, ${y}) run past its end`);
        }
        visit(x * depth + y, at);
        at = next;
      }
    }
  }
}

/** Whether `rest` starts with one more mip. Zeros before the palette are mips of no length, and count as padding. */
function isAnotherMip(rest: Uint8Array, mipsSoFar: number): boolean {
  if (isKvx(rest)) return true;
  return mipsSoFar < KVX_MIPS && rest.subarray(0, -PALETTE_BYTES).some((byte) => byte !== 0);
}

function readMip(file: ByteReader, level: number): KvxMip {
  const length = file.i32();
  if (length < HEADER_BYTES) throw file.damaged(`mip ${level} gives its length as ${plural(length, 'byte')}`);
  if (length > file.remaining) {
    throw file.damaged(`mip ${level} needs ${length} bytes where ${file.remaining} remain (truncated?)`);
  }
  const reader = file.section(length);
  const size = vec3(() => reader.i32());
  const pivot = vec3(() => reader.i32() / PIVOT_STEPS);
  const [width, depth] = size;
  const hasTables = width !== 0 || reader.remaining > 0;
  if (size.some((side) => side < 0) || (hasTables && tableBytes(size) > reader.remaining)) {
    throw reader.damaged(`mip ${level} cannot be ${formatSize(size)} voxels in ${length} bytes`);
  }
  checkGridSize(size);
  const planeStarts = Int32Array.from({ length: hasTables ? width + 1 : 0 }, () => reader.i32());
  const columnStarts = new Uint16Array(width * (depth + 1));
  new Uint8Array(columnStarts.buffer).set(reader.bytes(columnStarts.byteLength));
  return { size, pivot, planeStarts, columnStarts, slabs: reader.bytes(reader.remaining) };
}

function pivotSteps(voxels: number): number {
  const steps = Math.round(voxels * PIVOT_STEPS);
  if (steps >= -(2 ** 31) && steps < 2 ** 31) return steps;
  throw new VoxtoolError('limit', `a KVX cannot hold a pivot at ${voxels} voxels`, {
    hint: 'Put the pivot nearer to the model.',
  });
}
