// Tiles as picture files. A comment in the file carries what a picture has no field for.
import { isomorphicDecode } from '@exodus/bytes/encoding-lite.js';
import type { Bitmap } from '../core/bitmap.js';
import { type Palette, samePalette, TRANSPARENT_INDEX } from '../core/palette.js';
import type { Tile, TileAttributes } from '../core/tile.js';
import { attributesOfWord, attributeWord } from '../formats/game/art.js';
import { writePcx } from '../formats/image/pcx.js';
import { alphasWithHole } from '../formats/image/pixels.js';
import { writeGif } from '../formats/image/write-gif.js';
import { writeIndexedPng } from '../formats/image/write-png.js';
import { candidatesIn, type MatchOptions, nearestIndices, withSharedIndices } from '../voxel/match.js';

/** The kinds of picture that voxtool writes, all of which keep palette indices. */
export const PICTURE_FORMATS = ['gif', 'png', 'pcx'] as const;

/** A kind of picture that voxtool writes. */
export type PictureFormat = (typeof PICTURE_FORMATS)[number];

/** What a picture's comment says of its tile. */
export interface TileComment {
  /** The tile that it was extracted from. */
  number?: number;
  attributes: TileAttributes;
}

/** Each format's comment comes before its pixels, after one palette at most. */
const COMMENT_WITHIN = 2048;
/** A pixel with less alpha than this is a hole. */
export const OPAQUE_FROM = 128;

/** A tile's pixels as an indexed picture with 255 transparent. */
export async function writeTilePicture(
  { width, height, indices }: Pick<Tile, 'width' | 'height' | 'indices'>,
  { palette, format, comment }: { palette: Palette; format: PictureFormat; comment?: TileComment },
): Promise<Uint8Array> {
  const picture = { width, height, indices, colours: palette.colours, alphas: alphasWithHole(TRANSPARENT_INDEX) };
  const text = comment && commentText(comment);
  if (format === 'gif') return writeGif({ ...picture, frames: [indices] }, text);
  return format === 'png' ? writeIndexedPng(picture, text) : writePcx(picture, text);
}

function commentText({ number, attributes }: TileComment): string {
  const word = attributeWord(attributes).toString(16).padStart(8, '0');
  return `voxtool ${number === undefined ? '' : `tile=${number} `}picanm=${word}`;
}

/** The comment that {@link writeTilePicture} put into a file, if it is still there. */
export function readTileComment(bytes: Uint8Array): TileComment | undefined {
  const start = isomorphicDecode(bytes.subarray(0, COMMENT_WITHIN));
  const [, number, word] = /voxtool (?:tile=(\d+) )?picanm=([\da-f]{8})/.exec(start) ?? [];
  if (word === undefined) return undefined;
  return { number: number ? Number(number) : undefined, attributes: attributesOfWord(Number.parseInt(word, 16)) };
}

/** Whether a picture is another program's work, such as a skin or a repainted sprite, and cannot be made again. */
export function isForeignPicture(bytes: Uint8Array): boolean {
  return readTileComment(bytes) === undefined;
}

/** A picture's own indices, with its holes at 255. There are none unless it has a palette. */
export function ownIndices({ rgba, indexed }: Bitmap): Uint8Array | undefined {
  return indexed?.indices.map((index, at) => (rgba[4 * at + 3] < OPAQUE_FROM ? TRANSPARENT_INDEX : index));
}

/** A picture's pixels in `palette`, with its holes at 255. One that is in that palette already keeps its indices. */
export function indicesInPalette(
  picture: Bitmap,
  palette: Palette,
  options: MatchOptions = {},
): { indices: Uint8Array; isMatched: boolean } {
  const own = isInPalette(picture, palette) ? ownIndices(picture) : undefined;
  if (own) return { indices: own, isMatched: false };
  const { rgba, indexed } = picture;
  const nearest = nearestIndices(rgba, palette, candidatesIn(palette, options), 4);
  const indices = withSharedIndices(nearest, palette, indexed).map((index, i) =>
    rgba[4 * i + 3] < OPAQUE_FROM ? TRANSPARENT_INDEX : index,
  );
  return { indices, isMatched: true };
}

/** Editors cut a palette short or blank the entries that are not in use, so only those in use must agree. */
function isInPalette({ rgba, indexed }: Bitmap, palette: Palette): boolean {
  if (!indexed) return false;
  if (samePalette(indexed.palette, palette)) return true;
  const agrees = (at: number, index: number): boolean =>
    index !== TRANSPARENT_INDEX &&
    [0, 1, 2].every((part) => rgba[at + part] >> 2 === palette.colours[3 * index + part] >> 2);
  return indexed.indices.every((index, i) => rgba[4 * i + 3] < OPAQUE_FROM || agrees(4 * i, index));
}
