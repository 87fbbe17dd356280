/**
 * @typedef {object} Specimen
 * @property {Record<string, Uint8Array | string>} files A sound file and its neighbours.
 * @property {string} path The one to tamper with.
 * @property {string} [open] The one to read, if another.
 * @property {(path: string, lookup: object) => unknown} read Reads it, and does what a command would do next.
 * @property {(bytes: Uint8Array) => Uint8Array} [wrap] Adds checksums once the bytes have been changed.
 * @property {boolean} [isCaseSensitive] Whether the format's own specification fixes the letter case.
 */

import { writeModel } from '../../src/assets/model-files.js';
import { loadPalette } from '../../src/assets/palette-source.js';
import { readImage } from '../../src/formats/image/index.js';
import { describeMesh, loadMesh } from '../../src/formats/mesh/index.js';
import { decodePng } from '../../src/node/disk/png.js';
import { convert } from '../../src/operations/convert/index.js';
import { sculpt } from '../../src/operations/sculpt/index.js';
import { fitGrid } from '../../src/voxel/fit.js';
import { voxelize } from '../../src/voxel/voxelize.js';
import { memoryLookup } from '../support/memory-lookup.js';
import { TEST_PALETTE } from '../support/models.js';

/** Whatever a mesh reader lets through must get all the way to a KVX. */
export async function toKvx(path, lookup) {
  const { models } = await convert(path, lookup, { size: 6 });
  return writeModel(models[0].model, { format: 'kvx' });
}

/** The same for the poses of a clip called `wave`, with the normals and maps that light needs. */
export async function toLitClip(path, lookup) {
  const { models } = await convert(path, lookup, { size: 6, frames: 'wave', samples: 2, light: 'soft' });
  return writeModel(models[1].model, { format: 'kvx' });
}

/** The same for the lit frames of its clip `Bend`, and for `info`. */
export async function toFrames(path, lookup) {
  await describeMesh(path, lookup);
  const { models } = await convert(path, lookup, { size: 6, frames: 'Bend', samples: 3, light: 'soft', format: 'kv6' });
  return models.map(({ model }) => writeModel(model, { format: 'kv6' }));
}

/** The same for what a mesh knows beyond colour, which must come out as numbers. */
export async function toSurface(path, lookup) {
  const asset = await loadMesh(path, lookup, { surface: { normals: true, emission: true } });
  const mesh = asset.pose(asset.defaultFrame);
  const { surface } = voxelize(mesh, fitGrid([mesh], { size: 6 }));
  for (const [name, values] of Object.entries(surface)) {
    if (values && !values.every(Number.isFinite)) throw new Error(`the ${name} are not all finite`);
  }
  return surface;
}

export async function toPixels(path, lookup) {
  const { width, height, rgba } = await readImage(lookup.read(path), path, lookup);
  if (rgba.length !== 4 * width * height) throw new Error(`${rgba.length} bytes for ${width}×${height} pixels`);
  return rgba;
}

/** Whatever Doom's picture reader lets through must get all the way to a KVX. */
export async function toSculpture(path, lookup) {
  const { models } = await sculpt([{ name: '', pictures: [{ path }] }], lookup, { palette: TEST_PALETTE });
  return writeModel(models[0].model, { format: 'kvx' });
}

export const toPalette = loadPalette;

export const ofBytes = (read) => (path, lookup) => read(lookup.read(path), path);

/** The bytes of a specimen's own file. */
export const contentOf = ({ files, path }) => new Uint8Array(Buffer.from(files[path]));

/** Reads a specimen with `bytes` in place of its file. */
export async function readWith({ files, path, open = path, read, wrap = (same) => same }, bytes) {
  return read(open, memoryLookup({ ...files, [path]: wrap(bytes) }, decodePng));
}
