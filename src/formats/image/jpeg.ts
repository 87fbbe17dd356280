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
/** Room for the previews and colour profiles that stand before a frame. */
const MOST_HEADER_BYTES = 2 ** 23;

/** Whether the file starts as a JPEG does. */
export const isJpeg = (bytes: Uint8Array): boolean => hasSignature(bytes, '\xff\xd8\xff');

/** The limits that the size of a JPEG's frame can break. */
export const precheckJpeg = (_: Uint8Array, file: FileParts): void => void readFrame(file.read(0, MOST_HEADER_BYTES));

/** A baseline or progressive JPEG, in grey, RGB or CMYK. */
export async function readJpeg(bytes: Uint8Array): Promise<Bitmap> {
  const { width, height, channels } = readFrame(bytes);
  const rgba = await (channels === 4 ? decodeStrictly(bytes) : decodeQuickly(bytes, width * height));
  if (rgba?.length !== 4 * width * height) throw damaged('JPEG', 'its pixels cannot be decoded (truncated?)');
  return { width, height, rgba };
}

/** MozJPEG makes up the pixels that a damaged file lacks, and only warns, as it does of harmless quirks. So jpeg-js decides then. */
async function decodeQuickly(bytes: Uint8Array, pixels: number): Promise<Uint8Array | undefined> {
  const { default: mozjpeg } = await import('#decoders/jpeg');
  const decoded = await runDecoder(mozjpeg, pixels * BYTES_PER_PIXEL + 2 * bytes.length, (calls, complaints) => ({
    data: calls.decode(bytes, false)?.data,
    isSuspect: complaints.length > 0,
  }));
  if (!decoded?.data) return undefined;
  const { data, isSuspect } = decoded;
  return isSuspect ? decodeStrictly(bytes) : new Uint8Array(data.buffer, data.byteOffset, data.length);
}

/** jpeg-js takes several times as long, but it refuses damage, and can turn inks into RGB. */
async function decodeStrictly(bytes: Uint8Array): Promise<Uint8Array | undefined> {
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

/** Segments are 0xFF, a marker and a big-endian u16 length. A frame goes on with u8 bits, u16 height and width, and u8 channels. */
function readFrame(bytes: Uint8Array): Record<'width' | 'height' | 'channels', number> {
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
  return { width, height, channels: bytes[at + 9] };
}
