import { type Bitmap, checkBitmapSize } from '../../core/bitmap.js';
import { ByteReader } from '../../core/byte-reader.js';
import { ByteWriter } from '../../core/byte-writer.js';
import { VoxtoolError } from '../../core/errors.js';
import { PALETTE_BYTES, TRANSPARENT_INDEX } from '../../core/palette.js';
import { alphasWithHole, bitmapOfIndices, type IndexedPixels, ignoreBlankAlpha, packedValue } from './pixels.js';

const HEADER_BYTES = 128;
/** A byte with both top bits set is a count, and the next byte is repeated that often. */
const RUN = 0xc0;
const LONGEST_RUN = 63;
const DOTS_PER_INCH = 72;

/** Each row holds one line of `lineBytes` for each plane. */
interface Layout {
  width: number;
  height: number;
  bits: number;
  planes: number;
  lineBytes: number;
}

/** Whether the file starts as a PCX does. */
export function isPcx(bytes: Uint8Array): boolean {
  const [maker, version, coding, bits] = bytes;
  return bytes.length >= HEADER_BYTES && maker === 10 && version <= 5 && coding <= 1 && [1, 2, 4, 8].includes(bits);
}

/**
 * PCX: u8 10, version, coding, bits; u16 left, top, right, bottom; 16 colours at byte 16; u8 planes at 65; u16 bytes
 * per line; pixels from byte 128. An 8-bit file ends with its palette, which the byte 12 should precede.
 */
export function readPcx(bytes: Uint8Array): Bitmap {
  const reader = new ByteReader(bytes, 'PCX');
  const layout = readLayout(reader);
  if (!isPcx(bytes)) throw reader.damaged('it does not start with a PCX header');
  checkLayout(layout, reader);
  const { width, height, bits, planes, lineBytes } = layout;
  const paletteBytes = bits === 8 && planes === 1 ? PALETTE_BYTES : 0;
  const body = reader.seek(HEADER_BYTES).section(Math.max(0, reader.remaining - paletteBytes));
  const length = height * planes * lineBytes;
  const lines = bytes[2] === 1 ? expandRuns(body, length) : body.bytes(length);
  if (bits === 8 && planes > 1) return { width, height, rgba: mergeColourPlanes(lines, layout) };

  const indices = mergeIndexPlanes(lines, layout);
  if (bits < 8) {
    const colours = bits * planes === 1 ? Uint8Array.of(0, 0, 0, 255, 255, 255) : bytes.subarray(16, 64);
    return bitmapOfIndices({ width, height, indices, colours });
  }
  const colours = reader.bytes(PALETTE_BYTES);
  const alphas = isKeyColour(colours.subarray(3 * TRANSPARENT_INDEX)) ? alphasWithHole(TRANSPARENT_INDEX) : undefined;
  return bitmapOfIndices({ width, height, indices, colours, alphas });
}

function readLayout(reader: ByteReader): Layout {
  const bits = reader.seek(3).u8();
  const [left, top, right, bottom] = [reader.u16(), reader.u16(), reader.u16(), reader.u16()];
  const planes = reader.seek(65).u8();
  return { width: right - left + 1, height: bottom - top + 1, bits, planes, lineBytes: reader.u16() };
}

function checkLayout({ width, height, bits, planes, lineBytes }: Layout, reader: ByteReader): void {
  checkBitmapSize(width, height);
  if (8 * lineBytes < width * bits)
    throw reader.damaged(`${width} pixels do not fit in its lines of ${lineBytes} bytes`);
  if (bits === 8 ? [1, 3, 4].includes(planes) : planes >= 1 && bits * planes <= 4) return;
  throw new VoxtoolError('unsupported', `a PCX with ${planes} planes of ${bits} bits is not supported`, {
    hint: 'Save the picture with 256 colours, or as a PNG.',
  });
}

/**
 * PCX cannot mark an index as transparent. Games reserve index 255 for that and give it a telltale colour: magenta in
 * Build, and a dull pink in Quake. In any other palette it is an ordinary colour, often white.
 */
function isKeyColour([red, green, blue]: Uint8Array): boolean {
  return (red >= 240 && green < 16 && blue >= 240) || (red === 159 && green === 91 && blue === 83);
}

function expandRuns(body: ByteReader, length: number): Uint8Array {
  body.checkCount(Math.floor(length / LONGEST_RUN), { bytesEach: 2, of: 'runs of pixels' });
  const packed = body.bytes(body.remaining);
  const lines = new Uint8Array(length);
  for (let from = 0, to = 0; to < length; ) {
    const end = Math.min(length, to + (packed[from] >= RUN ? packed[from++] - RUN : 1));
    if (from >= packed.length) throw body.damaged('it ends before its last pixel (truncated?)');
    for (const value = packed[from++]; to < end; to++) lines[to] = value;
  }
  return lines;
}

/** The planes are red, green, blue and perhaps alpha. */
function mergeColourPlanes(lines: Uint8Array, { width, height, planes, lineBytes }: Layout): Uint8Array {
  const rgba = new Uint8Array(4 * width * height);
  for (let y = 0; y < height; y++) {
    for (let plane = 0; plane < planes; plane++) {
      const line = (y * planes + plane) * lineBytes;
      for (let x = 0; x < width; x++) rgba[4 * (y * width + x) + plane] = lines[line + x];
    }
  }
  ignoreBlankAlpha(rgba);
  return rgba;
}

/** Each plane holds some bits of the index, the lowest first. */
function mergeIndexPlanes(lines: Uint8Array, { width, height, bits, planes, lineBytes }: Layout): Uint8Array {
  const indices = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let plane = 0; plane < planes; plane++) {
      const line = (y * planes + plane) * lineBytes;
      for (let x = 0; x < width; x++) indices[y * width + x] |= packedValue(lines, line, x, bits) << (plane * bits);
    }
  }
  return indices;
}

/** An 8-bit PCX. `comment` goes into the 54 spare bytes of the header. */
export function writePcx({ width, height, indices, colours }: IndexedPixels, comment = ''): Uint8Array {
  const lineBytes = width + (width & 1);
  const writer = new ByteWriter().bytes([10, 5, 1, 8]);
  for (const field of [0, 0, width - 1, height - 1, DOTS_PER_INCH, DOTS_PER_INCH]) writer.u16(field);
  writer.zeros(49).u8(1).u16(lineBytes).u16(1).zeros(4).text(comment, 54);
  const line = new Uint8Array(lineBytes);
  for (let y = 0; y < height; y++) {
    line.set(indices.subarray(y * width, (y + 1) * width));
    for (let x = 0, count = 1; x < lineBytes; x += count, count = 1) {
      while (count < LONGEST_RUN && line[x + count] === line[x]) count++;
      if (count > 1 || line[x] >= RUN) writer.u8(RUN + count);
      writer.u8(line[x]);
    }
  }
  return writer.u8(12).bytes(colours).finish();
}
