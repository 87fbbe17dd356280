import { type Bitmap, checkBitmapSize } from '../../core/bitmap.js';
import { ByteReader, hasSignature } from '../../core/byte-reader.js';
import { damaged, VoxtoolError } from '../../core/errors.js';
import type { FileParts } from '../../core/lookup.js';
import { partsReader } from '../../core/parts-reader.js';
import { runDecoder } from '../decoders/run.js';

/** What libwebp needs at most for each pixel. */
const BYTES_PER_PIXEL = 16;

/** Whether the file starts as a WebP does. */
export const isWebp = (bytes: Uint8Array): boolean => hasSignature(bytes, 'RIFF') && hasSignature(bytes, 'WEBP', 8);

/** The limits that the size of a WebP can break. */
export const precheckWebp = (_: Uint8Array, file: FileParts): void =>
  checkBitmapSize(...readSize(partsReader(file, 'WebP')));

/** A still WebP, lossy or lossless, with or without alpha. */
export async function readWebp(bytes: Uint8Array): Promise<Bitmap> {
  const [width, height] = readSize(new ByteReader(bytes, 'WebP'));
  checkBitmapSize(width, height);
  const { default: webp } = await import('#decoders/webp');
  const needed = width * height * BYTES_PER_PIXEL + 2 * bytes.length;
  const data = await runDecoder(webp, needed, (calls) => calls.decode(bytes)?.data);
  if (data?.length !== 4 * width * height) throw damaged('WebP', 'its pixels cannot be decoded');
  return { width, height, rgba: new Uint8Array(data.buffer, data.byteOffset, data.length) };
}

/** `RIFF`, a u32 length, `WEBP`, and chunks. The first is lossy, lossless or extended, and each has its own header. */
function readSize(file: ByteReader): [width: number, height: number] {
  file.expectText('RIFF');
  const reader = file.section(file.u32());
  reader.expectText('WEBP');
  const kind = reader.text(4);
  reader.skip(4);
  if (kind === 'VP8 ') return [reader.skip(6).u16() & 0x3fff, reader.u16() & 0x3fff];
  if (kind === 'VP8L') {
    const bits = reader.skip(1).u32();
    return [(bits & 0x3fff) + 1, ((bits >> 14) & 0x3fff) + 1];
  }
  if (kind !== 'VP8X') throw reader.damaged('it does not start with a picture');
  if (reader.u32() & 2) {
    throw new VoxtoolError('unsupported', 'voxtool does not read animated WebP pictures', {
      hint: 'Save one frame of it as a PNG.',
    });
  }
  const side = (): number => reader.u16() + (reader.u8() << 16) + 1;
  return [side(), side()];
}
