import { ByteReader, hasSignature } from '../../core/byte-reader.js';
import { ByteWriter } from '../../core/byte-writer.js';
import { usageError, VoxtoolError } from '../../core/errors.js';
import type { Format } from '../../core/format.js';
import { ANIMATION_TYPES, type Tile, type TileAttributes, transpose, VIEW_TYPES } from '../../core/tile.js';

/** A run of a game's tiles, with all that is needed to write the same bytes again. */
export interface ArtFile {
  /** The number of `tiles[0]`. */
  first: number;
  /** At least one. */
  tiles: Tile[];
  /** The header's count of the whole game's tiles, which no loader reads. */
  statedCount?: number;
  /** Whether it starts with "BUILDART", which the DOS games do not read. */
  hasPrefix?: boolean;
  /** Stray bytes after the last tile. */
  trailer?: Uint8Array;
}

const PREFIX = 'BUILDART';
const MAX_SIDE = 32_767;
/** Maps hold a tile's number in 15 bits. */
const MAX_SLOTS = 32_768;

/** The ART files that a game loads by their names alone. */
export const NUMBERED_ART = /^tiles\d{3}\.art$/i;

/** Build's file of tiles. */
export const ART_FORMAT: Format & { read: typeof readArt } = {
  name: 'ART',
  extensions: ['art'],
  sniff: isArt,
  read: readArt,
};

/** Without the prefix there is no signature, so the sizes must account for the length of the file. */
function isArt(bytes: Uint8Array): boolean {
  if (hasSignature(bytes, PREFIX)) return true;
  if (bytes.length < 24 || !hasSignature(bytes, '\x01\0\0\0')) return false;
  const reader = new ByteReader(bytes, 'ART').seek(8);
  const first = reader.i32();
  const count = reader.i32() - first + 1;
  if (first < 0 || count < 1 || 8 * count > reader.remaining) return false;
  const [widths, heights] = [reader.section(2 * count), reader.section(2 * count)];
  let pixels = 0;
  while (widths.remaining > 0) pixels += widths.i16() * heights.i16();
  return 4 * count + pixels === reader.remaining;
}

/**
 * ART: perhaps "BUILDART"; i32 version 1, a count, first and last tile; all i16 widths, all i16 heights and all u32
 * attribute words; then each tile's pixels, column by column.
 */
export function readArt(bytes: Uint8Array): ArtFile {
  const hasPrefix = hasSignature(bytes, PREFIX);
  const reader = new ByteReader(bytes, 'ART').skip(hasPrefix ? PREFIX.length : 0);
  const [version, statedCount, first, last] = [reader.i32(), reader.i32(), reader.i32(), reader.i32()];
  if (version !== 1) {
    throw new VoxtoolError('unsupported', `not an ART file: its version is ${version}, not 1`, {
      hint: 'Name a file such as TILES000.ART.',
    });
  }
  if (first < 0 || last < first || last - first >= MAX_SLOTS)
    throw reader.damaged(`it holds tiles ${first} to ${last}`);
  const count = reader.checkCount(last - first + 1, { bytesEach: 8, of: 'tiles' });
  const [widths, heights, words] = [2, 2, 4].map((size) => reader.section(size * count));
  const tiles = Array.from({ length: count }, (_, slot): Tile => {
    const [width, height] = [widths.i16(), heights.i16()];
    if (width < 0 || height < 0) throw reader.damaged(`tile ${first + slot} is ${width}×${height} pixels`);
    if (width * height > reader.remaining) throw reader.damaged(`it ends within tile ${first + slot} (truncated?)`);
    const indices = transpose(reader.bytes(width * height), height);
    return { width, height, indices, ...attributesOfWord(words.u32()) };
  });
  return { first, tiles, statedCount, hasPrefix, trailer: reader.bytes(reader.remaining) };
}

/** The bytes of an ART file. */
export function writeArt({
  first,
  tiles,
  statedCount = first + tiles.length,
  hasPrefix,
  trailer,
}: ArtFile): Uint8Array {
  checkTiles(first, tiles);
  const writer = new ByteWriter().text(hasPrefix ? PREFIX : '');
  for (const field of [1, statedCount, first, first + tiles.length - 1]) writer.u32(field);
  for (const { width } of tiles) writer.u16(checkField(width, 0, MAX_SIDE, 'width'));
  for (const { height } of tiles) writer.u16(checkField(height, 0, MAX_SIDE, 'height'));
  for (const tile of tiles) writer.u32(attributeWord(tile));
  for (const { indices, width } of tiles) writer.bytes(transpose(indices, width));
  return writer.bytes(trailer ?? []).finish();
}

function checkTiles(first: number, tiles: readonly Tile[]): void {
  checkField(first, 0, 2 ** 31 - MAX_SLOTS, 'number');
  if (tiles.length < 1 || tiles.length > MAX_SLOTS) {
    throw new VoxtoolError('limit', `an ART file cannot hold ${tiles.length} tiles`, {
      hint: `Give it 1 to ${MAX_SLOTS}.`,
    });
  }
  const slot = tiles.findIndex((tile) => !tile || tile.indices.length !== tile.width * tile.height);
  if (slot < 0) return;
  throw usageError(
    `tile ${first + slot} does not have one index for each pixel`,
    'Give it width × height indices. An unused slot is EMPTY_TILE.',
  );
}

/** Unpacks Build's `picanm`: bits 0-5 frames, 6-7 type, 8-15 and 16-23 offsets, 24-27 speed, 28-30 view type. */
export function attributesOfWord(word: number): TileAttributes {
  return {
    offset: [(word << 16) >> 24, (word << 8) >> 24],
    animation: { frames: word & 63, type: ANIMATION_TYPES[(word >> 6) & 3], speed: (word >> 24) & 15 },
    view: VIEW_TYPES[(word >> 28) & 7],
    spareBit: word >>> 31 === 1,
  };
}

/** Packs Build's `picanm`, and refuses a value that does not fit. */
export function attributeWord({ offset, animation, view, spareBit }: TileAttributes): number {
  const word =
    checkField(animation.frames, 0, 63, 'count of frames') |
    (codeOf(animation.type, ANIMATION_TYPES, 'animation') << 6) |
    ((checkField(offset[0], -128, 127, 'x offset') & 255) << 8) |
    ((checkField(offset[1], -128, 127, 'y offset') & 255) << 16) |
    (checkField(animation.speed, 0, 15, 'speed') << 24) |
    (codeOf(view, VIEW_TYPES, 'view') << 28) |
    (Number(spareBit) << 31);
  return word >>> 0;
}

function checkField(value: number, least: number, most: number, what: string): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new VoxtoolError('limit', `a tile's ${what} cannot be ${value}`, {
    hint: `An ART file holds whole numbers from ${least} to ${most} there.`,
  });
}

function codeOf(name: string, names: readonly string[], what: string): number {
  if (names.includes(name)) return names.indexOf(name);
  throw usageError(`a tile's ${what} cannot be "${name}"`, `Use ${names.join(', ')}.`);
}
