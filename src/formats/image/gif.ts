import type { Frame } from 'omggif';
import { type Bitmap, checkBitmapSize } from '../../core/bitmap.js';
import { ByteReader, hasSignature } from '../../core/byte-reader.js';
import { ByteWriter } from '../../core/byte-writer.js';
import { damaged } from '../../core/errors.js';
import { alphasWithHole, bitmapOfIndices } from './pixels.js';

const MAX_CODE_BITS = 12;
const MAX_CODES = 1 << MAX_CODE_BITS;

/** Whether the file starts as a GIF does. */
export const isGif = (bytes: Uint8Array): boolean => hasSignature(bytes, 'GIF87a') || hasSignature(bytes, 'GIF89a');

/** The limits that the size of a GIF's canvas can break. It follows the signature. */
export function precheckGif(opening: Uint8Array): void {
  const reader = new ByteReader(opening, 'GIF').skip(6);
  if (isGif(opening)) checkBitmapSize(reader.u16(), reader.u16());
}

/** The first frame of a GIF, on a canvas of the whole picture's size. */
export async function readGif(bytes: Uint8Array): Promise<Bitmap> {
  const { frame, canvas } = await findFirstFrame(bytes);
  const width = Math.max(canvas.width, frame.x + frame.width);
  const height = Math.max(canvas.height, frame.y + frame.height);
  checkBitmapSize(frame.width, frame.height);
  checkBitmapSize(width, height);
  const reader = new ByteReader(bytes, 'GIF');
  if (frame.palette_offset === null) throw reader.damaged('it has no palette');
  const colours = reader.seek(frame.palette_offset).bytes(3 * (frame.palette_size ?? 0));
  const pixels = expandLzw(reader.seek(frame.data_offset), frame.width * frame.height);

  const hole = frame.transparent_index;
  const background = bytes[11];
  const indices = new Uint8Array(width * height).fill(hole ?? background);
  rowOrder(frame).forEach((y, row) => {
    indices.set(pixels.subarray(row * frame.width, (row + 1) * frame.width), (frame.y + y) * width + frame.x);
  });
  return bitmapOfIndices({ width, height, indices, colours, alphas: hole === null ? undefined : alphasWithHole(hole) });
}

async function findFirstFrame(bytes: Uint8Array): Promise<{ frame: Frame; canvas: { width: number; height: number } }> {
  const { GifReader } = (await import('omggif')).default;
  try {
    const canvas = new GifReader(bytes);
    return { frame: canvas.frameInfo(0), canvas };
  } catch {
    throw damaged('GIF', 'its blocks do not make a whole picture (truncated?)');
  }
}

/** The row of the picture that each stored row shows. Interlacing stores them in four passes. */
function rowOrder({ height, interlaced }: Frame): number[] {
  const rows = Array.from({ length: height }, (_, y) => y);
  const pass = (y: number): number => (y % 8 === 0 ? 0 : y % 4 === 0 ? 1 : y % 2 === 0 ? 2 : 3);
  return interlaced ? rows.sort((a, b) => pass(a) - pass(b)) : rows;
}

function joinBlocks(reader: ByteReader): Uint8Array {
  const joined = new ByteWriter();
  for (let length = reader.u8(); length > 0; length = reader.u8()) joined.bytes(reader.bytes(length));
  return joined.finish();
}

/**
 * Decodes `count` indices. omggif's decoder gives colours only, and passes over a short stream.
 * Each new code stands for the last string and one more pixel, so it is kept as a stretch of the output.
 */
function expandLzw(reader: ByteReader, count: number): Uint8Array {
  const rootBits = reader.u8();
  if (rootBits < 1 || rootBits > 8) throw reader.damaged(`its pixels are ${rootBits} bits wide`);
  const packed = joinBlocks(reader);
  const clear = 1 << rootBits;
  const starts = new Uint32Array(MAX_CODES);
  const lengths = new Uint16Array(MAX_CODES);
  const pixels = new Uint8Array(count);
  let bits = rootBits + 1;
  let codes = clear + 2;
  for (let bit = 0, to = 0; to < count; ) {
    const at = bit >> 3;
    const code = ((packed[at] | (packed[at + 1] << 8) | (packed[at + 2] << 16)) >> (bit & 7)) & ((1 << bits) - 1);
    bit += bits;
    if (bit > 8 * packed.length || code === clear + 1)
      throw reader.damaged('it ends before its last pixel (truncated?)');
    if (code >= codes) throw reader.damaged('its pixels use a code that is not defined');
    if (code === clear) {
      [bits, codes] = [rootBits + 1, clear + 2];
      continue;
    }
    const start = to;
    if (code < clear) pixels[to++] = code;
    else for (let i = 0; i < lengths[code] && to < count; i++) pixels[to++] = pixels[starts[code] + i];
    if (codes === MAX_CODES) continue;
    starts[codes] = start;
    lengths[codes++] = to - start + 1;
    if (codes > 1 << bits) bits++;
  }
  return pixels;
}
