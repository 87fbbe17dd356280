import { readModel } from '../../assets/model-files.js';
import { indicesInPalette, ownIndices, readTileComment } from '../../assets/tile-picture.js';
import { VoxtoolError } from '../../core/errors.js';
import { findFormat, readWithinLimits } from '../../core/format.js';
import type { FileLookup } from '../../core/lookup.js';
import { option } from '../../core/option-names.js';
import { hasPalette } from '../../core/palette.js';
import { stemOf } from '../../core/paths.js';
import { fitsInTile, type Tile, type TileAttributes, VIEW_COUNTS } from '../../core/tile.js';
import { IMAGE_FORMATS, readImage } from '../../formats/image/index.js';
import { VOXEL_FORMATS } from '../../formats/voxel/index.js';
import { renderSprites } from '../../voxel/sprite.js';
import { drawableModel, type SpriteColours } from '../sprite-files.js';

/** A tile as a picture or a model gives it. */
export interface SourceTile {
  /** The pixels, and for a model the offsets at which they lie over it. */
  content: Pick<Tile, 'width' | 'height' | 'indices'> & Partial<Pick<Tile, 'offset'>>;
  /** The number in the file's name, or else in its comment. */
  number?: number;
  /** The attributes in the file's comment. */
  carried?: TileAttributes;
  notes: string[];
}

/** The game's palette, if it is known, and what the tile is to become. */
export interface SourceOptions extends SpriteColours, Partial<Pick<TileAttributes, 'view' | 'offset'>> {
  /** Pixels to the voxel. */
  scale?: number;
}

/** The tile of a picture or a voxel model. A model gives five or eight for Blood's view types that need them. */
export async function readSourceTiles(path: string, options: SourceOptions, lookup: FileLookup): Promise<SourceTile[]> {
  const formats = [...VOXEL_FORMATS, ...IMAGE_FORMATS];
  const bytes = readWithinLimits(formats, path, lookup);
  const format = findFormat(formats, bytes, path);
  const isModel = VOXEL_FORMATS.some((voxelFormat) => voxelFormat === format);
  const tiles = isModel ? tilesOfModel(bytes, path, options) : [await tileOfPicture(bytes, path, options, lookup)];
  const named = /^(?:tile[-_]?)?(\d+)$/i.exec(stemOf(path))?.[1];
  return named === undefined ? tiles : tiles.map((tile, place) => ({ ...tile, number: Number(named) + place }));
}

async function tileOfPicture(
  bytes: Uint8Array,
  path: string,
  options: SourceOptions,
  lookup: FileLookup,
): Promise<SourceTile> {
  const picture = await readImage(bytes, path, lookup);
  const { width, height } = picture;
  const { indices, isMatched } = options.palette
    ? indicesInPalette(picture, options.palette, options)
    : { indices: ownIndices(picture), isMatched: false };
  if (!indices) throw needsPalette('picture');
  const comment = readTileComment(bytes);
  const notes = isMatched && picture.indexed ? ["its palette is not the game's, so its colours were matched"] : [];
  return { content: { width, height, indices }, number: comment?.number, carried: comment?.attributes, notes };
}

function tilesOfModel(bytes: Uint8Array, path: string, options: SourceOptions): SourceTile[] {
  const { palette, view, scale } = options;
  const { model, notes } = readModel(bytes, path);
  if (!palette && !model.indexed) throw needsPalette('model');
  if (palette && !hasPalette(model, palette)) {
    notes.push('its palette is not the game\'s: the tile was matched, but the model still needs "voxtool palette"');
  }
  const angles = VIEW_COUNTS[view ?? 'single'] ?? 1;
  const sprites = renderSprites(drawableModel({ model, notes }, options), { angles, scale, order: 'blood' });
  const [{ offset }] = sprites;
  if (!options.offset && !fitsInTile(offset)) {
    throw new VoxtoolError('limit', `its sprite needs the offsets ${offset.join(',')}, and a tile holds -128 to 127`, {
      hint: `Bring the pivot nearer to the centre with "voxtool pivot", or give ${option('offset')}.`,
    });
  }
  return sprites.map((content, place) => ({ content, notes: place === 0 ? notes : [] }));
}

function needsPalette(what: string): VoxtoolError {
  return new VoxtoolError('missing', `the ${what} is in true colour, and there is no palette to match it to`, {
    hint: `Name the game's palette with ${option('palette')} or ${option('gameDir')}.`,
  });
}
