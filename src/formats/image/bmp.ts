import { type Bitmap, checkBitmapSize } from '../../core/bitmap.js';
import { ByteReader, hasSignature } from '../../core/byte-reader.js';
import { VoxtoolError } from '../../core/errors.js';
import { bitmapOfIndices, ignoreBlankAlpha, packedValue } from './pixels.js';

const FILE_HEADER_BYTES = 14;
/** OS/2's header has 16-bit sizes and 3-byte palette entries. Every later header begins with the same 40 bytes. */
const OS2_HEADER_BYTES = 12;
const HEADER_SIZES = [OS2_HEADER_BYTES, 40, 52, 56, 64, 108, 124];
const [PLAIN, RUNS_8, RUNS_4, MASKS, ALPHA_MASKS] = [0, 1, 2, 3, 6];
const DEPTHS: Record<number, number[]> = {
  [PLAIN]: [1, 2, 4, 8, 16, 24, 32],
  [RUNS_8]: [8],
  [RUNS_4]: [4],
  [MASKS]: [16, 32],
  [ALPHA_MASKS]: [16, 32],
};

interface Header {
  headerBytes: number;
  width: number;
  height: number;
  topDown: boolean;
  bits: number;
  coding: number;
}

/** Whether the file starts as a BMP does. */
export function isBmp(bytes: Uint8Array): boolean {
  return hasSignature(bytes, 'BM') && HEADER_SIZES.includes(bytes[14]) && hasSignature(bytes, '\0\0\0', 15);
}

/**
 * BMP: "BM"; u32 offset of the pixels at byte 10; u32 header size; i32 width, height; u16 planes, bits; u32 coding.
 * Masks or a palette follow the header. Rows are padded to 4 bytes, and run from the bottom unless the height is negative.
 */
export function readBmp(bytes: Uint8Array): Bitmap {
  const reader = new ByteReader(bytes, 'BMP');
  const pixelsAt = reader.seek(10).u32();
  const header = readHeader(reader);
  if (!isBmp(bytes)) throw reader.damaged('it does not start with a BMP header');
  const { width, height, bits, coding } = header;
  checkBitmapSize(width, height);
  if (!DEPTHS[coding]?.includes(bits)) {
    throw new VoxtoolError('unsupported', `a ${bits}-bit BMP with compression ${coding} is not supported`, {
      hint: 'Save the picture uncompressed, or as a PNG.',
    });
  }
  if (bits > 8) {
    const masks = readMasks(reader, header);
    return { width, height, rgba: readColours(readRows(reader.seek(pixelsAt), header), header, masks) };
  }
  const colours = readPalette(reader, header, pixelsAt);
  reader.seek(pixelsAt);
  const indices = coding === PLAIN ? readIndices(readRows(reader, header), header) : expandRuns(reader, header);
  return bitmapOfIndices({ width, height, indices, colours });
}

function readHeader(reader: ByteReader): Header {
  const headerBytes = reader.u32();
  const isOs2 = headerBytes === OS2_HEADER_BYTES;
  const [width, rows] = isOs2 ? [reader.u16(), reader.u16()] : [reader.i32(), reader.i32()];
  const bits = reader.skip(2).u16();
  return { headerBytes, width, height: Math.abs(rows), topDown: rows < 0, bits, coding: isOs2 ? PLAIN : reader.u32() };
}

/** The bits of red, green, blue and alpha in a pixel. */
function readMasks(reader: ByteReader, { headerBytes, bits, coding }: Header): number[] {
  if (coding === PLAIN) return bits === 16 ? [0x7c00, 0x3e0, 0x1f, 0] : [0xff0000, 0xff00, 0xff, 0xff000000];
  reader.seek(FILE_HEADER_BYTES + 40);
  return [reader.u32(), reader.u32(), reader.u32(), headerBytes >= 56 || coding === ALPHA_MASKS ? reader.u32() : 0];
}

function readPalette(reader: ByteReader, { headerBytes, bits }: Header, pixelsAt: number): Uint8Array {
  const entryBytes = headerBytes === OS2_HEADER_BYTES ? 3 : 4;
  reader.seek(FILE_HEADER_BYTES + headerBytes);
  const entries = Math.min(1 << bits, Math.floor((pixelsAt - reader.position) / entryBytes));
  if (entries < 1) throw reader.damaged('it has no palette');
  const stored = reader.bytes(entries * entryBytes);
  return new Uint8Array(3 * entries).map((_, at) => stored[Math.floor(at / 3) * entryBytes + 2 - (at % 3)]);
}

/** The stored rows, from the top. */
function readRows(reader: ByteReader, { width, height, bits, topDown }: Header): Uint8Array[] {
  const rowBytes = (width * bits + 7) >> 3;
  const padding = -rowBytes & 3;
  const rows = Array.from({ length: height }, (_, row) => reader.skip(row > 0 ? padding : 0).bytes(rowBytes));
  return topDown ? rows : rows.reverse();
}

function readIndices(rows: Uint8Array[], { width, height, bits }: Header): Uint8Array {
  const indices = new Uint8Array(width * height);
  rows.forEach((row, y) => {
    for (let x = 0; x < width; x++) indices[y * width + x] = packedValue(row, 0, x, bits);
  });
  return indices;
}

function readColours(rows: Uint8Array[], { width, height, bits }: Header, masks: number[]): Uint8Array {
  const rgba = new Uint8Array(4 * width * height);
  const size = bits >> 3;
  const shifts = masks.map((mask) => 31 - Math.clz32(mask & -mask));
  const scales = masks.map((mask, part) => (mask === 0 ? 0 : 255 / (mask >>> shifts[part])));
  let to = 0;
  for (const row of rows) {
    for (let at = 0; at < row.length; at += size) {
      let pixel = 0;
      for (let byte = 0; byte < size; byte++) pixel |= row[at + byte] << (8 * byte);
      for (let part = 0; part < 4; part++) rgba[to++] = ((pixel & masks[part]) >>> shifts[part]) * scales[part] + 0.5;
    }
  }
  ignoreBlankAlpha(rgba);
  return rgba;
}

/**
 * Pairs of a count and a value. After a count of 0 the value is an order: 0 ends the row, 1 ends the picture, 2 moves
 * on by the next two bytes, and any other is a number of plain pixels, padded to 2 bytes.
 */
function expandRuns(reader: ByteReader, { width, height, bits, topDown }: Header): Uint8Array {
  const indices = new Uint8Array(width * height);
  let [x, row] = [0, 0];
  const paint = (count: number, source: Uint8Array, period: number): void => {
    const start = (topDown ? row : height - 1 - row) * width;
    for (let i = 0; i < count && x < width; i++) indices[start + x++] = packedValue(source, 0, i % period, bits);
  };
  while (row < height - 1 || (row < height && x < width)) {
    const [count, value] = [reader.u8(), reader.bytes(1)];
    const order = value[0];
    if (count > 0) paint(count, value, 8 / bits);
    else if (order === 0) [x, row] = [0, row + 1];
    else if (order === 1) break;
    else if (order === 2) [x, row] = [x + reader.u8(), row + reader.u8()];
    else paint(order, reader.bytes(2 * Math.ceil((order * bits) / 16)), order);
  }
  return indices;
}
