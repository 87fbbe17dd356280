import { checkContent, type ModelFile, readModel, withOpaqueIndices } from '../assets/model-files.js';
import { type PictureFormat, writeTilePicture } from '../assets/tile-picture.js';
import type { Palette } from '../core/palette.js';
import { EMPTY_TILE, fitsInTile } from '../core/tile.js';
import type { IndexedModel } from '../core/voxel-model.js';
import { writeGif } from '../formats/image/write-gif.js';
import type { TileBox } from '../ports/placement.js';
import { type MatchOptions, matchPalette } from '../voxel/match.js';
import { renderSprites, renderTurntable, type SpriteOptions } from '../voxel/sprite.js';

/** The palette that a model is drawn in: its own, unless one is given. */
export interface SpriteColours extends MatchOptions {
  palette?: Palette;
}

/** With 36 frames, a turn takes about as long as that of a spinning voxel in Blood. */
const FRAME_MILLISECONDS = 60;

/** The model in the palette that it is drawn in. One with no voxels or no colours is refused. */
export function drawableModel(
  { model, notes }: Pick<ModelFile, 'model' | 'notes'>,
  { palette, ...options }: SpriteColours = {},
): IndexedModel {
  checkContent(model, notes);
  return palette ? matchPalette(model, palette, options) : withOpaqueIndices(model, options);
}

/** A picture file for each view of a model, and the size and offsets that they share. Each file carries the offsets. */
async function writeSprites(
  model: IndexedModel,
  options: SpriteOptions & { format: PictureFormat },
): Promise<{ files: Uint8Array[]; tile: TileBox }> {
  const sprites = renderSprites(model, options);
  const [{ width, height, offset }] = sprites;
  const comment = fitsInTile(offset) ? { attributes: { ...EMPTY_TILE, offset } } : undefined;
  const settings = { palette: model.indexed.palette, format: options.format, comment };
  const files = await Promise.all(sprites.map((sprite) => writeTilePicture(sprite, settings)));
  return { files, tile: { width, height, offset } };
}

/** An animated GIF of a model that turns about its pivot. */
export async function writeTurntable(
  model: IndexedModel,
  scale = 1,
): Promise<{ bytes: Uint8Array; width: number; height: number }> {
  const { width, height, frames } = renderTurntable(model, scale);
  const { colours } = model.indexed.palette;
  return { bytes: await writeGif({ width, height, frames, colours, milliseconds: FRAME_MILLISECONDS }), width, height };
}

/** The pictures of a voxel file. A turntable is one picture, and has no offsets. */
export interface SpriteFiles {
  files: Uint8Array[];
  tile: TileBox;
  notes: string[];
}

/** The sprites or the turntable of a voxel file. */
export async function spriteFile(
  bytes: Uint8Array,
  path: string,
  options: SpriteOptions & SpriteColours & { format: PictureFormat; turntable?: boolean },
): Promise<SpriteFiles> {
  const file = readModel(bytes, path);
  const model = drawableModel(file, options);
  if (!options.turntable) return { ...(await writeSprites(model, options)), notes: file.notes };
  const { bytes: gif, width, height } = await writeTurntable(model, options.scale);
  return { files: [gif], tile: { width, height, offset: [0, 0] }, notes: file.notes };
}
