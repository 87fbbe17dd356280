import { type Bitmap, checkBitmapSize } from '../../core/bitmap.js';
import { ByteReader } from '../../core/byte-reader.js';
import { inKernel } from '../../core/kernel.js';
import { bitmapOfIndices, channelOrder, ignoreBlankAlpha } from './pixels.js';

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
  const kind = type & ~RUNS;
  const stored = readRows(reader, { width, height, size: bytesOf(bits), type, flags });

  if (kind === MAPPED) {
    if (flags & RIGHT_TO_LEFT) mirrorRows(stored, width);
    return bitmapOfIndices({ width, height, indices: stored, ...readColourMap(map, firstEntry, entryBits) });
  }
  // A 16-bit pixel's top bit is alpha only when declared. 32-bit files often declare no alpha, and yet mean it.
  const rgba = isWords(kind, bytesOf(bits)) ? convertColours(stored, flags & ALPHA_BITS ? bits : 15) : stored;
  if (flags & RIGHT_TO_LEFT) mirrorRows(new Uint32Array(rgba.buffer), width);
  ignoreBlankAlpha(rgba);
  return { width, height, rgba };
}

const bytesOf = (bits: number): number => (bits + 7) >> 3;

/** Whether a pixel of `size` bytes has five bits a channel. */
const isWords = (kind: number, size: number): boolean => kind === TRUE_COLOUR && size === 2;

/** The rows from the top: as RGBA where a byte is a channel, and otherwise as they are stored. */
function readRows(
  reader: ByteReader,
  { width, height, size, type, flags }: Record<'width' | 'height' | 'size' | 'type' | 'flags', number>,
): Uint8Array {
  const length = width * size;
  if (type & RUNS) reader.checkCount(Math.ceil((width * height) / 128), { bytesEach: 1 + size, of: 'runs of pixels' });
  const body = reader.bytes(type & RUNS ? reader.remaining : length * height);
  const isConverted = (type & ~RUNS) !== MAPPED && !isWords(type & ~RUNS, size);
  return inKernel((kernel) => {
    const { call } = kernel;
    const packed = kernel.put(body);
    const stored = type & RUNS ? call.allocate(length * height) : packed;
    if (type & RUNS && !call.expandTgaRuns(packed, size, stored)) {
      throw reader.damaged('it ends before its last pixel (truncated?)');
    }
    const rgba = call.allocate(4 * width);
    const [converted, unconverted] = [kernel.bytesOf(rgba), kernel.bytesOf(stored)];
    const pixels = new Uint8Array((isConverted ? 4 * width : length) * height);
    for (let y = 0; y < height; y++) {
      const from = (flags & TOP_DOWN ? y : height - 1 - y) * length;
      if (isConverted) call.toRgba(stored, from, size, channelOrder(size, 'blue'), rgba);
      const row = isConverted ? converted : unconverted.subarray(from, from + length);
      pixels.set(row, y * row.length);
    }
    return pixels;
  });
}

function mirrorRows(pixels: Uint8Array | Uint32Array, width: number): void {
  for (let at = 0; at < pixels.length; at += width) pixels.subarray(at, at + width).reverse();
}

/** Stored colours as RGBA. */
function convertColours(stored: Uint8Array, bits: number): Uint8Array {
  const size = bytesOf(bits);
  const rgba = new Uint8Array((4 * stored.length) / size);
  for (let to = 0, at = 0; to < rgba.length; to += 4, at += size) {
    const word = stored[at] | (stored[at + 1] << 8);
    for (let part = 0; part < 3; part++) {
      rgba[to + part] = size > 2 ? stored[at + 2 - part] : Math.round((((word >> (10 - 5 * part)) & 31) * 255) / 31);
    }
    rgba[to + 3] = bits === 32 ? stored[at + 3] : bits !== 16 || word >> 15 ? 255 : 0;
  }
  return rgba;
}

function readColourMap(map: Uint8Array, firstEntry: number, bits: number): { colours: Uint8Array; alphas: Uint8Array } {
  const rgba = new Uint8Array(4 * 256);
  const given = rgba.subarray(4 * firstEntry);
  if (map.length > 0) given.set(convertColours(map, bits === 16 ? 15 : bits).subarray(0, given.length));
  ignoreBlankAlpha(rgba);
  return { colours: rgba.filter((_, at) => at % 4 !== 3), alphas: rgba.filter((_, at) => at % 4 === 3) };
}
