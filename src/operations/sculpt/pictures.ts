// Reads the pictures of a model, whatever holds them, into one palette.

import { tileOf } from '../../assets/art-edit.js';
import { loadArt } from '../../assets/game-tiles.js';
import { indicesInPalette, OPAQUE_FROM, readTileComment } from '../../assets/tile-picture.js';
import type { Bitmap } from '../../core/bitmap.js';
import { hasSignature } from '../../core/byte-reader.js';
import { lightOfBytes } from '../../core/colour.js';
import { checkNotEmpty, inFileAsync, VoxtoolError } from '../../core/errors.js';
import { readWithinLimits } from '../../core/format.js';
import type { FileLookup } from '../../core/lookup.js';
import { oncePer, oncePerObject } from '../../core/once.js';
import { option } from '../../core/option-names.js';
import { hasPalette, type Palette, TRANSPARENT_INDEX } from '../../core/palette.js';
import { extensionOf } from '../../core/paths.js';
import type { ArtFile } from '../../formats/game/art.js';
import { viewsOfPicture } from '../../formats/game/doom-names.js';
import { type DoomOrigin, readDoomPicture, readPngOrigin } from '../../formats/image/doom-picture.js';
import { IMAGE_FORMATS, readImage } from '../../formats/image/index.js';
import { alphasWithHole, bitmapOfIndices } from '../../formats/image/pixels.js';
import type { TileBox } from '../../ports/placement.js';
import { candidatesIn, type MatchOptions, nearestIndices } from '../../voxel/match.js';
import { generatePalette } from '../../voxel/quantize.js';
import { withoutBackground } from './background.js';
import type { PictureSource, Subject } from './subjects.js';

/** A picture in the model's palette. 255 is transparent. One from a plain file has no offsets. */
export interface Picture extends Omit<TileBox, 'offset'>, Partial<Pick<TileBox, 'offset'>> {
  indices: Uint8Array;
  isMirrored?: boolean;
  /** Whether some of a blurred background is left. */
  hasFringe?: boolean;
}

/** The pictures of a model, and the palette that they share. */
export interface Pictures {
  pictures: Picture[];
  palette: Palette;
  /** Whether the palette was made for them, and so is no game's. */
  hasOwnPalette: boolean;
}

type Loaded = Pick<Picture, 'offset' | 'isMirrored' | 'hasFringe'> & { bitmap: Bitmap };

const artFiles = oncePerObject((lookup: FileLookup) => oncePer((path: string) => loadArt(path, lookup)));

/** The ART file at `path`, which is read once for each lookup, since a batch takes hundreds of tiles from it. */
export const keptArt = (path: string, lookup: FileLookup): ArtFile => artFiles(lookup)(path);

/** Loads a model's pictures. Those that are in the palette already keep their indices. */
export async function loadPictures(
  subject: Subject,
  lookup: FileLookup,
  options: MatchOptions & { palette?: Palette },
): Promise<Pictures> {
  const loaded: Loaded[] = [];
  for (const source of subject.pictures) loaded.push(await load(source, subject.palette ?? options.palette, lookup));
  const bitmaps = loaded.map(({ bitmap }) => bitmap);
  const known = options.palette ?? subject.palette ?? sharedPalette(bitmaps);
  const palette = known ?? generatePalette(bitmaps.map((bitmap) => ({ colours: lightOfBytes(opaqueColours(bitmap)) })));
  const pictures = loaded.map(({ bitmap, ...rest }) => {
    const { width, height } = bitmap;
    return { ...rest, width, height, indices: indicesOf(bitmap, palette, options) };
  });
  return { pictures, palette, hasOwnPalette: !known };
}

async function load(source: PictureSource, palette: Palette | undefined, lookup: FileLookup): Promise<Loaded> {
  const { path, isMirrored } = source;
  if (source.tile !== undefined) {
    const tile = tileOf(keptArt(path, lookup), source.tile);
    const bitmap = bitmapOfIndices({ ...tile, colours: needed(palette), alphas: alphasWithHole(TRANSPARENT_INDEX) });
    return { bitmap, offset: tile.offset };
  }
  const loaded = await inFileAsync(path, () =>
    readPicture(readWithinLimits(IMAGE_FORMATS, path, lookup), path, palette, lookup),
  );
  if (loaded.bitmap.rgba.some((alpha, at) => at % 4 === 3 && alpha >= OPAQUE_FROM)) return { ...loaded, isMirrored };
  throw new VoxtoolError('unsupported', 'the picture is empty: every pixel is transparent', {
    file: path,
    hint: 'Draw the figure, or check which colour is saved as transparent.',
  });
}

async function readPicture(bytes: Uint8Array, path: string, palette: Palette | undefined, lookup: FileLookup) {
  if (isLump(bytes, path)) return readLump(bytes, palette);
  const { bitmap, hasFringe } = withoutBackground(await readImage(bytes, path, lookup), palette);
  const origin = grabOf(bytes);
  return { bitmap, hasFringe, offset: origin ? offsetOf(bitmap, origin) : readTileComment(bytes)?.attributes.offset };
}

const isPng = (bytes: Uint8Array): boolean => hasSignature(bytes, '\x89PNG');
const isLump = (bytes: Uint8Array, path: string): boolean => !isPng(bytes) && ['', 'lmp'].includes(extensionOf(path));
const grabOf = (bytes: Uint8Array): DoomOrigin | undefined => (isPng(bytes) ? readPngOrigin(bytes) : undefined);

/** Whether a file is a Doom sprite. A name alone does not tell, since `crate1` would be frame E of `CRAT`. */
export function isDoomSprite(path: string, lookup: FileLookup): boolean {
  const { length } = viewsOfPicture(path);
  const bytes = readWithinLimits(IMAGE_FORMATS, path, lookup);
  return isLump(bytes, path) || length === 2 || (length === 1 && grabOf(bytes) !== undefined);
}

function readLump(bytes: Uint8Array, palette: Palette | undefined): Loaded {
  checkNotEmpty(bytes);
  const picture = readDoomPicture(bytes);
  const bitmap = bitmapOfIndices({ ...picture, colours: needed(palette) });
  for (const [at, isDrawn] of picture.isDrawn.entries()) bitmap.rgba[4 * at + 3] = 255 * isDrawn;
  return { bitmap, offset: offsetOf(picture, picture.origin) };
}

/** The offsets of a tile that stands as a Doom picture does. */
function offsetOf({ width, height }: Omit<TileBox, 'offset'>, [left, top]: DoomOrigin): TileBox['offset'] {
  return [left - Math.floor(width / 2), top - height];
}

function needed(palette: Palette | undefined): Uint8Array {
  if (palette) return palette.colours;
  throw new VoxtoolError('missing', 'it holds only indices, and no palette was found for them', {
    hint: `Name the game's palette with ${option('palette')} or ${option('gameDir')}.`,
  });
}

function sharedPalette([first, ...others]: readonly Bitmap[]): Palette | undefined {
  const palette = first.indexed?.palette;
  return palette && others.every((other) => hasPalette(other, palette)) ? palette : undefined;
}

const opaqueColours = ({ rgba }: Bitmap): Uint8Array =>
  rgba.filter((_, at) => at % 4 < 3 && rgba[at | 3] >= OPAQUE_FROM);

/** In Doom's palette 255 is a colour. A model cannot have it, so it takes the nearest. */
function indicesOf(bitmap: Bitmap, palette: Palette, options: MatchOptions): Uint8Array {
  const { indices } = indicesInPalette(bitmap, palette, options);
  let substitute: number | undefined;
  for (let at = 0; at < indices.length; at++) {
    if (indices[at] !== TRANSPARENT_INDEX || bitmap.rgba[4 * at + 3] < OPAQUE_FROM) continue;
    substitute ??= nearestIndices(bitmap.rgba.subarray(4 * at, 4 * at + 3), palette, candidatesIn(palette, options))[0];
    indices[at] = substitute;
  }
  return indices;
}
