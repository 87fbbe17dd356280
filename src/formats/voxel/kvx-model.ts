import type { BitGrid } from '../../core/bit-grid.js';
import { damaged, VoxtoolError } from '../../core/errors.js';
import { fillEnclosed } from '../../core/flood.js';
import { inKernel } from '../../core/kernel.js';
import { oncePerObject } from '../../core/once.js';
import { narrowColours, PALETTE_BYTES, type Palette, paletteFromBytes } from '../../core/palette.js';
import { type Surface, surfaceOf, visibleSurface } from '../../core/surface.js';
import { groupDigits, plural } from '../../core/text.js';
import type { Vec3 } from '../../core/vec.js';
import { countBelow, type IndexedModel, modelFromVoxels } from '../../core/voxel-model.js';
import { forEachSlab, type KvxFile, type KvxMip, mipPivot, tableBytes } from './kvx.js';

/** The most slab bytes in one x plane, since the engines read a column's offset as signed 16 bits. */
export const MAX_PLANE_BYTES = 32_767;

/** A slab's start and length are bytes. */
const MAX_HEIGHT = 255;

/** The palette of a KVX. It is all black if the file has none. */
export function paletteOfKvx({ palette }: KvxFile): Palette {
  return palette.length > 0 ? paletteFromBytes(palette) : { colours: new Uint8Array(PALETTE_BYTES) };
}

/**
 * Every voxel that one mip stores. The cull bits are ignored: whatever the voxels enclose is solid. Slabs may overlap
 * or come in any order, and the model grows to hold one that ends below the grid, as the engines draw it.
 */
export function modelFromKvx(kvx: KvxFile, level = 0): IndexedModel {
  const mip = kvx.mips[level];
  if (!mip) throw new VoxtoolError('missing', `there is no mip ${level} among ${plural(kvx.mips.length, 'mip')}`);
  const { slabs, pivot } = mip;
  let height = mip.size[2];
  let count = 0;
  forEachSlab(mip, (_, at) => {
    count += slabs[at + 1];
    if (slabs[at + 1] > 0) height = Math.max(height, slabs[at] + slabs[at + 1]);
  });
  const size: Vec3 = [mip.size[0], mip.size[1], height];
  if (count > Math.max(slabs.length, size[0] * size[1] * height)) throw damaged('KVX', 'its x planes overlap');

  const cells = new Uint32Array(count);
  const indices = new Uint8Array(count);
  let next = 0;
  forEachSlab(mip, (column, at) => {
    const first = column * height + slabs[at];
    for (let i = 0, length = slabs[at + 1]; i < length; i++, next++) {
      cells[next] = first + i;
      indices[next] = slabs[at + 3 + i];
    }
  });
  return modelFromVoxels({ size, pivot, cells, colours: { palette: paletteOfKvx(kvx), indices } });
}

/** A KVX of what can be seen of each mip from outside. The first one gives the pivot and the palette. */
export function kvxFromModels(mips: IndexedModel[]): KvxFile {
  const [{ pivot, indexed }] = mips;
  return {
    mips: mips.map((model, level) => encodeMip(model, mipPivot(pivot, level))),
    palette: narrowColours(indexed.palette.colours),
  };
}

/** Says in words why a KVX cannot hold this shape, if it cannot. */
export function kvxLimitExceeded(solid: BitGrid): string | undefined {
  const [, depth, height] = solid.size;
  // A column takes the most bytes when every other cell is a slab, so most models need no closer look.
  if (height > MAX_HEIGHT || depth * (2 * height + 2) <= MAX_PLANE_BYTES) return limitOf(height, []);
  const filled = fillEnclosed(solid);
  return surelyFits(filled) ? undefined : limitOf(height, planeBytesOf(filled));
}

/** A voxel takes four bytes at most, so a plane that passes the limit holds a whole stretch of this many. */
const STRETCH = MAX_PLANE_BYTES >> 3;

/** A voxel takes a byte, and a slab three more. One starts at most at each column, and after each gap in the cells. */
const surelyFits = oncePerObject((solid: BitGrid): boolean => {
  const [, depth, height] = solid.size;
  const { cells } = surfaceOf(solid);
  const planeOf = (at: number): number => Math.floor(cells[at] / (depth * height));
  for (let at = 0; at + STRETCH < cells.length; at += STRETCH) {
    if (planeOf(at) !== planeOf(at + STRETCH)) continue;
    const [first, end] = [0, 1].map((next) => countBelow(cells, (planeOf(at) + next) * depth * height));
    const slabs = depth + countGaps(cells, first, end - 1);
    if (end - first + 3 * slabs > MAX_PLANE_BYTES) return false;
  }
  return true;
});

/** A crowded plane is mostly a flat wall, whose cells follow one another. */
function countGaps(cells: Uint32Array, first: number, last: number): number {
  if (cells[last] - cells[first] === last - first) return 0;
  const middle = (first + last) >>> 1;
  return middle === first ? 1 : countGaps(cells, first, middle) + countGaps(cells, middle, last);
}

/** Each step of a conversion checks the limit again. */
const planeBytesOf = oncePerObject((solid: BitGrid): Int32Array => {
  const surface = surfaceOf(solid);
  return slabsOf(solid.size, surface, new Uint8Array(surface.cells.length)).planeBytes;
});

function limitOf(height: number, planeBytes: Iterable<number>): string | undefined {
  if (height > MAX_HEIGHT) return `the model is ${height} voxels tall, and a KVX holds ${MAX_HEIGHT}`;
  const largest = Math.max(0, ...planeBytes);
  if (largest <= MAX_PLANE_BYTES) return undefined;
  return `one x plane takes ${groupDigits(largest)} bytes, and a KVX holds ${groupDigits(MAX_PLANE_BYTES)} in each`;
}

function encodeMip(whole: IndexedModel, pivot: Vec3): KvxMip {
  const { model, faces } = visibleSurface(whole);
  const { size, cells, indexed } = model;
  const { slabs, columnStarts, planeBytes } = slabsOf(size, { cells, faces }, indexed.indices);
  const limit = limitOf(size[2], planeBytes);
  if (limit) throw new VoxtoolError('limit', limit, { hint: 'Make the model smaller.' });
  const planeStarts = new Int32Array(size[0] + 1).fill(tableBytes(size));
  for (let x = 0; x < size[0]; x++) planeStarts[x + 1] = planeStarts[x] + planeBytes[x];
  return { size, pivot, planeStarts, columnStarts, slabs };
}

function slabsOf(
  size: Vec3,
  { cells, faces }: Surface,
  indices: Uint8Array,
): Pick<KvxMip, 'slabs' | 'columnStarts'> & { planeBytes: Int32Array } {
  return inKernel((kernel) => {
    const { call } = kernel;
    const writer = call.newSlabWriter(...size, kernel.put(cells), kernel.put(faces), kernel.put(indices));
    const planeBytes = kernel.take(call.planeBytesOf(writer), Int32Array);
    const length = planeBytes.reduce((sum, bytes) => sum + bytes, 0);
    return {
      slabs: kernel.take(call.slabsOf(writer), Uint8Array, length),
      columnStarts: kernel.take(call.columnStartsOf(writer), Uint16Array),
      planeBytes,
    };
  });
}
