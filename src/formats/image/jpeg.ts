import { type Bitmap, checkBitmapSize } from '../../core/bitmap.js';
import { hasSignature } from '../../core/byte-reader.js';
import { damaged, VoxtoolError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import type { FileParts } from '../../core/lookup.js';
import { runDecoder } from '../decoders/run.js';

/** The markers that start a baseline, an extended and a progressive frame. */
const KNOWN_FRAMES = [0xc0, 0xc1, 0xc2];
const OTHER_FRAMES = [0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf];
/** What either decoder needs at most for each pixel. */
const BYTES_PER_PIXEL = 32;
const [START_OF_SCAN, END_OF_IMAGE] = [0xda, 0xd9];
/** Room for the previews and colour profiles that stand before a frame. */
const MOST_HEADER_BYTES = 2 ** 23;

/** Whether the file starts as a JPEG does. */
export const isJpeg = (bytes: Uint8Array): boolean => hasSignature(bytes, '\xff\xd8\xff');

/** The limits that the size of a JPEG's frame can break. */
export const precheckJpeg = (_: Uint8Array, file: FileParts): void => void readFrame(file.read(0, MOST_HEADER_BYTES));

/** A baseline or progressive JPEG, in grey, RGB or CMYK. */
export async function readJpeg(bytes: Uint8Array): Promise<Bitmap> {
  const { width, height, channels, at } = readFrame(bytes);
  // MozJPEG would fill a picture that is cut short up with grey.
  const isWhole = findMarker(bytes, END_OF_IMAGE, findMarker(bytes, START_OF_SCAN, at)) < bytes.length;
  const rgba = isWhole ? await (channels === 4 ? decodeCmyk(bytes) : decode(bytes, width * height)) : undefined;
  if (rgba?.length !== 4 * width * height) throw damaged('JPEG', 'its pixels cannot be decoded (truncated?)');
  return { width, height, rgba };
}

async function decode(bytes: Uint8Array, pixels: number): Promise<Uint8Array | undefined> {
  const { default: mozjpeg } = await import('#decoders/jpeg');
  const needed = pixels * BYTES_PER_PIXEL + 2 * bytes.length;
  const data = await runDecoder(mozjpeg, needed, (calls) => calls.decode(bytes, false)?.data);
  return data && new Uint8Array(data.buffer, data.byteOffset, data.length);
}

/** MozJPEG is several times as fast as jpeg-js, but cannot turn inks into RGB. */
async function decodeCmyk(bytes: Uint8Array): Promise<Uint8Array | undefined> {
  const jpeg = (await import('jpeg-js')).default;
  try {
    return jpeg.decode(bytes, {
      useTArray: true,
      maxResolutionInMP: LIMITS.imagePixels / 1e6,
      maxMemoryUsageInMB: (LIMITS.imagePixels * BYTES_PER_PIXEL) / 2 ** 20,
    }).data;
  } catch {
    return undefined;
  }
}

/** Where the next `marker` from `start` on is, or else the end of the file. */
function findMarker(bytes: Uint8Array, marker: number, start: number): number {
  let at = bytes.indexOf(marker, start);
  while (at >= 0 && bytes[at - 1] !== 0xff) at = bytes.indexOf(marker, at + 1);
  return at < 0 ? bytes.length : at;
}

/** Segments are 0xFF, a marker and a big-endian u16 length. A frame goes on with u8 bits, u16 height and width, and u8 channels. */
function readFrame(bytes: Uint8Array): Record<'width' | 'height' | 'channels' | 'at', number> {
  if (!isJpeg(bytes)) throw damaged('JPEG', 'it does not start with a JPEG header');
  const u16 = (at: number): number => (bytes[at] << 8) | bytes[at + 1];
  let at = 2;
  while (
    at + 9 <= bytes.length &&
    !(bytes[at] === 0xff && [...KNOWN_FRAMES, ...OTHER_FRAMES].includes(bytes[at + 1]))
  ) {
    at += bytes[at] !== 0xff || bytes[at + 1] === 0xff ? 1 : 2 + u16(at + 2);
  }
  if (at + 9 > bytes.length) throw damaged('JPEG', 'it ends before its picture begins (truncated?)');
  if (!KNOWN_FRAMES.includes(bytes[at + 1]) || bytes[at + 4] !== 8) {
    throw new VoxtoolError('unsupported', 'a lossless, arithmetic-coded or 12-bit JPEG is not supported', {
      hint: 'Save the picture as an ordinary JPEG, or as a PNG.',
    });
  }
  const [height, width] = [u16(at + 5), u16(at + 7)];
  checkBitmapSize(width, height);
  // Every block of 8×8 pixels takes at least one bit.
  if (width * height > 64 * 8 * bytes.length) throw damaged('JPEG', `it is too short for ${width}×${height} pixels`);
  return { width, height, channels: bytes[at + 9], at };
}
