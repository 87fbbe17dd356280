// The library for Node and the browser. Whatever is exported here must keep working: see docs/library.md.

export type { ArchiveEntry } from './core/archive.js';
export type { Bitmap } from './core/bitmap.js';
export { type ErrorCode, VoxtoolError } from './core/errors.js';
export type { Finding } from './core/finding.js';
export type { FileLookup } from './core/lookup.js';
export type { Palette } from './core/palette.js';
export type { Target } from './core/target.js';
export type { Tile } from './core/tile.js';
export type { Vec3 } from './core/vec.js';
export { cellPosition, type IndexedModel, type VoxelModel } from './core/voxel-model.js';
export { readArchive } from './formats/archive/memory.js';
export { type ArtFile, readArt, writeArt } from './formats/game/art.js';
export type { ModelFormat } from './formats/voxel/index.js';
export { type KvxFile, type KvxMip, readKvx, writeKvx } from './formats/voxel/kvx.js';
export { type PackOptions, packArchive } from './mod/archive/pack.js';
export { checkModel, type ModelCheckOptions } from './mod/check/model.js';
export { type Conversion, type ConvertedModel, convert } from './mod/convert/index.js';
export type { ConvertOptions } from './mod/convert/options.js';
export { type ModelFile, readModel, type WriteOptions, writeModel } from './mod/model-files.js';
export { loadPalette } from './mod/palette-source.js';
export { setPivot } from './mod/pivot.js';
export { type MatchOptions, matchPalette } from './voxel/match.js';
export { flip, rotate } from './voxel/rearrange.js';
export { halve, resize } from './voxel/resample.js';
export { renderSprites, type Sprite, type SpriteOptions } from './voxel/sprite.js';
