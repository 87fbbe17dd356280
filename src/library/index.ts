// The library for Node and the browser. Whatever is exported here must keep working: see docs/library.md.

export type { ModelFile, WriteOptions } from '../assets/model-files.js';
export type { PictureFormat } from '../assets/tile-picture.js';
export type { ArchiveEntry } from '../core/archive.js';
export type { BitGrid } from '../core/bit-grid.js';
export type { Bitmap } from '../core/bitmap.js';
export { type ErrorCode, type ErrorDetails, type Remark, VoxtoolError } from '../core/errors.js';
export type { Finding, Severity } from '../core/finding.js';
export type { FileLookup } from '../core/lookup.js';
export type { Palette } from '../core/palette.js';
export { EMPTY_TILE, type Tile, type TileAnimation, type ViewType } from '../core/tile.js';
export type { Axis, SignedAxis, Vec3 } from '../core/vec.js';
export { cellPosition, type IndexedColours, type IndexedModel, type VoxelModel } from '../core/voxel-model.js';
export type { ArtFile } from '../formats/game/art.js';
export type { ModelFormat } from '../formats/voxel/index.js';
export type { KvxFile, KvxMip } from '../formats/voxel/kvx.js';
export type { ModelCheckOptions } from '../mod/checks/model.js';
export type { CheckResult } from '../mod/checks/types.js';
export type { ScriptChange } from '../mod/packs/changes.js';
export type { ModelChange } from '../mod/packs/diff.js';
export type { Conversion, ConvertedModel } from '../operations/convert/index.js';
export type { Tone } from '../operations/convert/like.js';
export type { ConvertOptions, PivotChoice } from '../operations/convert/options.js';
export type { PartPlace } from '../operations/convert/parts.js';
export type { DiffOptions, ModelDiff } from '../operations/diff/models.js';
export type { LevelOptions, LevelReport } from '../operations/level.js';
export type { MergeOptions } from '../operations/merge.js';
export type { Sculpture } from '../operations/sculpt/index.js';
export type { Shape } from '../operations/sculpt/options.js';
export type { MeshFormat } from '../operations/shared-options.js';
export type { Game } from '../ports/games.js';
export type { Target } from '../ports/index.js';
export type { SpriteHack } from '../ports/maphacks.js';
export type { NamedPivot } from '../ports/types.js';
export type { MatchOptions } from '../voxel/match.js';
export type { AnimationOptions, Sprite, SpriteOptions } from '../voxel/sprite.js';
export type { Filter } from '../voxel/voxelize.js';
export { type Comparable, diffFiles, diffModels, writeDiff } from './diffs.js';
export {
  type CreateOptions,
  createModel,
  editModel,
  type VoxelColour,
  type VoxelEditor,
} from './editing.js';
export {
  checkModel,
  convert,
  looksFlat,
  measureTone,
  type PackOptions,
  type PictureOptions,
  packArchive,
  readArchive,
  readArt,
  readKvx,
  readModel,
  setPivot,
  writeArt,
  writeKvx,
  writeModel,
  writePicture,
} from './files.js';
export { editMaphack } from './maphacks.js';
export {
  crop,
  fill,
  flip,
  halve,
  matchPalette,
  renderSprites,
  resize,
  rotate,
  swapIndices,
  swapPalette,
} from './models.js';
export {
  buildMod,
  type CheckOptions,
  checkFiles,
  describeLevel,
  type ModFiles,
  type ProjectOptions,
  type ProjectSummary,
  readProject,
} from './mods.js';
export {
  loadPalette,
  loadTile,
  type PaletteFormat,
  setVoxelId,
  type TileOptions,
  writeAnimation,
  writePalette,
  writeSheet,
  writeTurntable,
} from './pictures.js';
export { heightAboveFloor, type PivotOptions, pivotFor, type StandingOptions } from './pivots.js';
export { merge, writeMesh } from './reworking.js';
export { type SculptOptions, sculpt } from './sculpting.js';
