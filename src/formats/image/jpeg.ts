import { type Bitmap, checkBitmapSize } from '../../core/bitmap.js';
import { hasSignature } from '../../core/byte-reader.js';
import { damaged, VoxtoolError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';

/** The markers that start a baseline, an extended and a progressive frame. */
const KNOWN_FRAMES = [0xc0, 0xc1, 0xc2];
const OTHER_FRAMES = [0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf];
/** What jpeg-js needs at most for each pixel. */
const BYTES_PER_PIXEL = 32;

/** Whether the file starts as a JPEG does. */
export const isJpeg = (bytes: Uint8Array): boolean => hasSignature(bytes, '\xff\xd8\xff');

/** A baseline or progressive JPEG, in colour or grey. */
export async function readJpeg(bytes: Uint8Array): Promise<Bitmap> {
  checkFrame(bytes);
  const { decode } = (await import('jpeg-js')).default;
  try {
    const { width, height, data } = decode(bytes, {
      useTArray: true,
      maxResolutionInMP: LIMITS.imagePixels / 1e6,
      maxMemoryUsageInMB: (LIMITS.imagePixels * BYTES_PER_PIXEL) / 2 ** 20,
    });
    return { width, height, rgba: data };
  } catch {
    throw damaged('JPEG', 'its pixels cannot be decoded (truncated?)');
  }
}

/** Segments are 0xFF, a marker and a big-endian u16 length. A frame goes on with u8 bits, and u16 height and width. */
function checkFrame(bytes: Uint8Array): void {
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
}
