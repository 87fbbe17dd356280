import { type Bitmap, checkBitmapSize } from '../../core/bitmap.js';
import { ByteReader } from '../../core/byte-reader.js';
import { bitmapOfIndices, ignoreBlankAlpha } from './pixels.js';

const HEADER_BYTES = 18;
const [MAPPED, TRUE_COLOUR, GREY] = [1, 2, 3];
/** Added to the image type when the pixels are run-length coded. */
const RUNS = 8;
const DEPTHS: Record<number, number[]> = { [MAPPED]: [8], [TRUE_COLOUR]: [15, 16, 24, 32], [GREY]: [8, 16] };
/** Bits of the header's last byte. */
const [ALPHA_BITS, RIGHT_TO_LEFT, TOP_DOWN] = [15, 16, 32];

/** TGA has no signature, so this asks whether every field of the header makes sense. */
export function isTga(bytes: Uint8Array): boolean {
  const [, hasMap, type] = bytes;
  const kind = type & ~RUNS;
  if (bytes.length < HEADER_BYTES || hasMap > 1 || !DEPTHS[kind]?.includes(bytes[16])) return false;
  if (hasMap ? !DEPTHS[TRUE_COLOUR].includes(bytes[7]) : kind === MAPPED) return false;
  return (bytes[12] | bytes[13]) !== 0 && (bytes[14] | bytes[15]) !== 0 && bytes[17] < 64;
}

/**
 * TGA: u8 ID length, has a map, type; u16 first map entry, entries; u8 entry bits; u16 x, y, width, height; u8 pixel
 * bits, flags; then the ID, the colour map and the pixels. Colours are stored blue first, and rows from the bottom.
 */
export function readTga(bytes: Uint8Array): Bitmap {
  const reader = new ByteReader(bytes, 'TGA');
  const [idLength, hasMap, type] = reader.bytes(3);
  const [firstEntry, entries, entryBits] = [reader.u16(), reader.u16(), reader.u8()];
  const [width, height, bits, flags] = [reader.skip(4).u16(), reader.u16(), reader.u8(), reader.u8()];
  if (!isTga(bytes)) throw reader.damaged('its header describes no known kind of picture');
  checkBitmapSize(width, height);
  const map = reader.skip(idLength).bytes(hasMap ? entries * bytesOf(entryBits) : 0);
  const count = width * height;
  const stored = type & RUNS ? expandRuns(reader, count, bytesOf(bits)) : reader.bytes(count * bytesOf(bits));
  const kind = type & ~RUNS;

  if (kind === MAPPED) {
    const indices = new Uint8Array(count);
    forEachRow(width, height, flags, (from, to) => indices.set(stored.subarray(from, from + width), to));
    if (flags & RIGHT_TO_LEFT) mirrorRows(indices, width);
    return bitmapOfIndices({ width, height, indices, ...readColourMap(map, firstEntry, entryBits) });
  }
  const rgba = new Uint8Array(4 * count);
  const convert = kind === GREY ? convertGrey : convertColours;
  // A 16-bit pixel's top bit is alpha only when declared. 32-bit files often declare no alpha, and yet mean it.
  const usedBits = kind === TRUE_COLOUR && bits === 16 && !(flags & ALPHA_BITS) ? 15 : bits;
  forEachRow(width, height, flags, (from, to) =>
    convert(stored, from * bytesOf(bits), usedBits, rgba.subarray(4 * to, 4 * (to + width))),
  );
  if (flags & RIGHT_TO_LEFT) mirrorRows(new Uint32Array(rgba.buffer), width);
  ignoreBlankAlpha(rgba);
  return { width, height, rgba };
}

const bytesOf = (bits: number): number => (bits + 7) >> 3;

/** Calls `copy` with the first pixel of each row, as stored and as shown. */
function forEachRow(width: number, height: number, flags: number, copy: (from: number, to: number) => void): void {
  for (let row = 0; row < height; row++) copy(row * width, (flags & TOP_DOWN ? row : height - 1 - row) * width);
}

function mirrorRows(pixels: Uint8Array | Uint32Array, width: number): void {
  for (let at = 0; at < pixels.length; at += width) pixels.subarray(at, at + width).reverse();
}

/** A packet's first byte is its length less one; with the top bit set, one pixel follows and is repeated. */
function expandRuns(reader: ByteReader, count: number, size: number): Uint8Array {
  reader.checkCount(Math.ceil(count / 128), { bytesEach: 1 + size, of: 'runs of pixels' });
  const packed = reader.bytes(reader.remaining);
  const pixels = new Uint8Array(count * size);
  for (let from = 0, to = 0; to < pixels.length; ) {
    const packet = packed[from++];
    const end = Math.min(to + ((packet & 127) + 1) * size, pixels.length);
    const literalEnd = packet & 128 ? to + size : end;
    if (from + literalEnd - to > packed.length) throw reader.damaged('it ends before its last pixel (truncated?)');
    while (to < literalEnd) pixels[to++] = packed[from++];
    for (; to < end; to++) pixels[to] = pixels[to - size];
  }
  return pixels;
}

/** Fills `rgba` with the colours stored from byte `from` on. */
function convertColours(stored: Uint8Array, from: number, bits: number, rgba: Uint8Array): void {
  if (bits >= 24) {
    for (let to = 0, at = from, size = bits >> 3; to < rgba.length; to += 4, at += size) {
      rgba[to] = stored[at + 2];
      rgba[to + 1] = stored[at + 1];
      rgba[to + 2] = stored[at];
      rgba[to + 3] = size === 4 ? stored[at + 3] : 255;
    }
    return;
  }
  for (let to = 0, at = from; to < rgba.length; to += 4, at += 2) {
    const word = stored[at] | (stored[at + 1] << 8);
    for (let part = 0; part < 3; part++) rgba[to + part] = Math.round((((word >> (10 - 5 * part)) & 31) * 255) / 31);
    rgba[to + 3] = bits === 15 || word >> 15 ? 255 : 0;
  }
}

function convertGrey(stored: Uint8Array, from: number, bits: number, rgba: Uint8Array): void {
  for (let to = 0, at = from; to < rgba.length; to += 4, at += bits >> 3) {
    rgba[to] = rgba[to + 1] = rgba[to + 2] = stored[at];
    rgba[to + 3] = bits === 16 ? stored[at + 1] : 255;
  }
}

function readColourMap(map: Uint8Array, firstEntry: number, bits: number): { colours: Uint8Array; alphas: Uint8Array } {
  const rgba = new Uint8Array(4 * 256);
  const given = rgba.subarray(4 * firstEntry, 4 * (firstEntry + map.length / bytesOf(bits)));
  convertColours(map, 0, bits === 16 ? 15 : bits, given);
  ignoreBlankAlpha(rgba);
  return { colours: rgba.filter((_, at) => at % 4 !== 3), alphas: rgba.filter((_, at) => at % 4 === 3) };
}
