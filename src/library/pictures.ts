// The library's functions for pictures, tiles and palettes.

import { LAST_TILE } from '../assets/art-edit.js';
import * as palettes from '../assets/palette-source.js';
import { inFileAsync } from '../core/errors.js';
import type { FileLookup } from '../core/lookup.js';
import { FULLBRIGHTS_OPTION, type Palette } from '../core/palette.js';
import { EMPTY_TILE, type Tile } from '../core/tile.js';
import { oneOf, valueThat, wholeNumber } from '../core/values.js';
import type { VoxelModel } from '../core/voxel-model.js';
import { readVoxelDat, withVoxelId, writeVoxelDat } from '../formats/game/voxel-dat.js';
import { encodePng } from '../formats/image/write-png.js';
import { readSourceTiles } from '../operations/art/tile-sources.js';
import { exportPalette } from '../operations/palette-export.js';
import * as animations from '../operations/sprite-animation.js';
import * as spriteFiles from '../operations/sprite-files.js';
import { layOutSheet, renderCard } from '../voxel/sheet.js';
import { ANIMATION_OPTIONS, type AnimationOptions, SPRITE_OPTIONS } from '../voxel/sprite.js';
import {
  checkAllOptions,
  checkArgument,
  checkBytes,
  checkPalette,
  checkPath,
  existingPath,
  PALETTE,
} from './arguments.js';
import { forScript } from './messages.js';
import { acceptModel } from './model-arguments.js';

/** How a picture becomes a tile. */
export interface TileOptions {
  /** The game's palette. Without it, the picture must have one, and keeps its indices. */
  palette?: Palette;
  /** Lets colours that glow in the dark be picked. */
  fullbrights?: boolean;
}

/** A kind of palette file that voxtool writes. A `png` is a swatch. */
export type PaletteFormat = 'pal' | 'act' | 'gpl' | 'dat' | 'png';

const PALETTE_FORMAT = oneOf<PaletteFormat>(['pal', 'act', 'gpl', 'dat', 'png']);
const MODELS = valueThat('a list of one or more models', (value) => Array.isArray(value) && value.length > 0);
const NAMED_MODELS = valueThat(
  'a list of one or more { name, model }',
  (value) => Array.isArray(value) && value.length > 0 && value.every((one) => typeof one?.name === 'string'),
);

/** The palette of a palette file, of a model, picture, archive or game folder that holds one, or `builtin`. */
export async function loadPalette(source: string, lookup: FileLookup): Promise<Palette> {
  if (typeof source !== 'string' || !palettes.isBuiltinPalette(source)) checkPath(source, lookup);
  return palettes.loadPalette(source, lookup);
}

/** The tile of a picture file, with the attributes that it carries if voxtool extracted or rendered it. */
export async function loadTile(path: string, lookup: FileLookup, options: TileOptions = {}): Promise<Tile> {
  checkPath(path, lookup);
  checkAllOptions(options, { palette: { type: PALETTE }, ...FULLBRIGHTS_OPTION });
  const found = existingPath(path, lookup);
  const reading = inFileAsync(path, () => readSourceTiles(found, options, lookup));
  const standIns = { gameDir: 'a picture that has it', offset: 'the model to `renderSprites`' };
  const [{ carried, content }] = await forScript(reading, standIns);
  return { ...EMPTY_TILE, ...carried, ...content };
}

/** Blood's VOXEL.DAT, or a new one, with a voxel id for a tile. The id -1 means none. */
export function setVoxelId(bytes: Uint8Array | undefined, tile: number, id: number): Uint8Array {
  if (bytes) checkBytes(bytes);
  checkArgument('tile', tile, wholeNumber(0, LAST_TILE));
  return writeVoxelDat(withVoxelId(bytes && readVoxelDat(bytes), tile, id));
}

/** An animated GIF of a model that turns about its pivot. */
export async function writeTurntable(model: VoxelModel, options: { scale?: number } = {}): Promise<Uint8Array> {
  checkAllOptions(options, { scale: SPRITE_OPTIONS.scale });
  const drawable = spriteFiles.drawableModel({ model: acceptModel(model), notes: [] });
  return (await spriteFiles.writeTurntable(drawable, options.scale)).bytes;
}

/** An animated GIF of models in turn, such as those of a clip. Unless it `loops`, it rests on the last for a second. */
export async function writeAnimation(
  models: readonly VoxelModel[],
  options: AnimationOptions & { loops?: boolean } = {},
): Promise<Uint8Array> {
  checkArgument('models', models, MODELS);
  checkAllOptions(options, { ...ANIMATION_OPTIONS, loops: {} });
  const frames = models.map((model) => acceptModel(model));
  return (await animations.writeAnimation(frames, options)).bytes;
}

/** One PNG of many models, with their names, sizes and pivots. */
export async function writeSheet(
  models: readonly { name: string; model: VoxelModel }[],
  options: { flat?: boolean } = {},
): Promise<Uint8Array> {
  checkArgument('models', models, NAMED_MODELS);
  checkAllOptions(options, { flat: {} });
  return encodePng(layOutSheet(models.map(({ name, model }) => renderCard(acceptModel(model), name, options))));
}

/** A palette file. A `dat` is a PALETTE.DAT, with any missing tables made up. */
export async function writePalette(palette: Palette, options: { format: PaletteFormat }): Promise<Uint8Array> {
  checkPalette(palette);
  checkAllOptions(options, { format: { type: PALETTE_FORMAT } });
  checkArgument('format', options.format, PALETTE_FORMAT);
  return new Uint8Array(await exportPalette(palette, `palette.${options.format}`));
}
