import { type Bitmap, checkBitmapSize } from '../../core/bitmap.js';
import { ByteReader, hasSignature } from '../../core/byte-reader.js';
import { damaged, VoxtoolError } from '../../core/errors.js';
import { runDecoder } from '../decoders/run.js';

const SIGNATURE = '\xabKTX 20\xbb\r\n\x1a\n';

/** The colour models of Basis Universal: ETC1S and UASTC. */
const BASIS_MODELS = [163, 166];

/** The transcoder's number for plain RGBA. */
const RGBA32 = 13;

/** What the transcoder needs at most for each pixel. */
const BYTES_PER_PIXEL = 12;

/** Whether the file starts as a KTX2 does. */
export const isKtx2 = (bytes: Uint8Array): boolean => hasSignature(bytes, SIGNATURE);

/** The largest mip of a KTX2 in Basis Universal's ETC1S or UASTC, which are the kinds that glTF allows. */
export async function readKtx2(bytes: Uint8Array): Promise<Bitmap> {
  const { width, height } = readKtx2Header(bytes);
  const { default: basis } = await import('#decoders/basis');
  const rgba = await runDecoder(basis, width * height * BYTES_PER_PIXEL + 2 * bytes.length, (calls) => {
    calls.initializeBasis();
    const file = new calls.KTX2File(bytes);
    const pixels = file.isValid() && file.startTranscoding() ? new Uint8Array(4 * width * height) : undefined;
    const isDone = pixels && file.transcodeImage(pixels, 0, 0, 0, RGBA32, 0, -1, -1);
    file.close();
    file.delete();
    return isDone ? pixels : undefined;
  });
  if (!rgba) throw damaged('KTX2', 'its pixels cannot be decoded');
  return { width, height, rgba };
}

/**
 * The signature, then u32 Vulkan format, type size, width, height, depth, layers, faces, mips, compression, and the
 * offset of a descriptor whose byte 12 is the colour model. At byte 80 are the u64 offset and length of the largest mip.
 */
export function readKtx2Header(bytes: Uint8Array): { width: number; height: number } {
  if (!isKtx2(bytes)) throw damaged('KTX2', 'it does not start with a KTX2 header');
  const reader = new ByteReader(bytes, 'KTX2').skip(SIGNATURE.length);
  const [format, , width, height, depth, layers, faces, , , descriptor] = Array.from({ length: 10 }, () =>
    reader.u32(),
  );
  if (format !== 0 || !BASIS_MODELS.includes(reader.seek(descriptor).skip(12).u8())) {
    throw unsupported('KTX2 pictures that are neither ETC1S nor UASTC');
  }
  if (depth > 1 || layers > 1 || faces > 1) throw unsupported('KTX2 cube maps, arrays or volumes');
  checkBitmapSize(width, height);
  const [offset, length] = [reader.seek(80).u32(), reader.seek(88).u32()];
  reader.seek(offset).skip(length);
  return { width, height };
}

const unsupported = (what: string): VoxtoolError =>
  new VoxtoolError('unsupported', `voxtool does not read ${what}`, { hint: 'Save the picture as a PNG.' });
