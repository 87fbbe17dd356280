// The library for Node and the browser. Whatever is exported here must keep working.

export type { Bitmap } from './core/bitmap.js';
export { type ErrorCode, VoxtoolError } from './core/errors.js';
export type { FileLookup } from './core/lookup.js';
export type { Material, Mesh } from './core/mesh.js';
export type { Palette } from './core/palette.js';
export type { Target } from './core/target.js';
export type { Vec3 } from './core/vec.js';
export type { IndexedModel, VoxelModel } from './core/voxel-model.js';
export { type KvxFile, type KvxMip, readKvx, writeKvx } from './formats/voxel/kvx.js';
export { type Conversion, type ConvertedModel, convert } from './mod/convert/index.js';
export type { ConvertOptions } from './mod/convert/options.js';
export { type ModelFile, readModel, type WriteOptions, writeModel } from './mod/model-files.js';
export { loadPalette } from './mod/palette-source.js';
