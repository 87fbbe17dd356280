import { type Bitmap, checkBitmapSize } from '../../core/bitmap.js';
import { hasSignature } from '../../core/byte-reader.js';
import { VoxtoolError } from '../../core/errors.js';
import { type Format, findFormat } from '../../core/format.js';
import type { FileLookup } from '../../core/lookup.js';
import { extensionOf } from '../../core/paths.js';
import { isBmp, readBmp } from './bmp.js';
import { isGif, precheckGif, readGif } from './gif.js';
import { isJpeg, precheckJpeg, readJpeg } from './jpeg.js';
import { isKtx2, readKtx2, readKtx2Header } from './ktx2.js';
import { isPcx, readPcx } from './pcx.js';
import { fromBigEndian } from './png-chunks.js';
import { isTga, readTga } from './tga.js';
import { isWebp, precheckWebp, readWebp } from './webp.js';

/** A kind of picture file. */
export interface ImageFormat extends Format {
  read(bytes: Uint8Array, lookup: Pick<FileLookup, 'decodePng'>): Bitmap | Promise<Bitmap>;
}

/** Every kind of picture that voxtool reads. A reader that checks the size first, and then runs out of bytes, is its own precheck. */
export const IMAGE_FORMATS: readonly ImageFormat[] = [
  {
    name: 'PNG',
    extensions: ['png'],
    sniff: (bytes) => hasSignature(bytes, '\x89PNG'),
    precheck: (opening) => checkBitmapSize(fromBigEndian(opening.subarray(16)), fromBigEndian(opening.subarray(20))),
    read: (bytes, lookup) => lookup.decodePng(bytes),
  },
  { name: 'TGA', extensions: ['tga'], sniff: isTga, precheck: readTga, read: readTga },
  { name: 'JPEG', extensions: ['jpg', 'jpeg'], sniff: isJpeg, precheck: precheckJpeg, read: readJpeg },
  { name: 'PCX', extensions: ['pcx'], sniff: isPcx, precheck: readPcx, read: readPcx },
  { name: 'BMP', extensions: ['bmp'], sniff: isBmp, precheck: readBmp, read: readBmp },
  { name: 'GIF', extensions: ['gif'], sniff: isGif, precheck: precheckGif, read: readGif },
  { name: 'WebP', extensions: ['webp'], sniff: isWebp, precheck: precheckWebp, read: readWebp },
  { name: 'KTX2', extensions: ['ktx2'], sniff: isKtx2, precheck: readKtx2Header, read: readKtx2 },
];

/** Whether a name has the extension of a picture that voxtool reads. */
export function isImageName(name: string): boolean {
  const extension = extensionOf(name);
  return IMAGE_FORMATS.some(({ extensions }) => extensions.includes(extension));
}

/** Kinds that models often name and voxtool does not read, with the signature of each and where it lies. */
const OTHER_KINDS: readonly [name: string, signature: string, at?: number][] = [
  ['DDS', 'DDS '],
  ['AVIF', 'ftypavif', 4],
  ['KTX 1', '\xabKTX 11'],
  ['TIFF', 'II*\0'],
  ['TIFF', 'MM\0*'],
  ['Photoshop', '8BPS'],
  ['OpenEXR', 'v/1\x01'],
];

/** Decodes a picture of any known kind. A file with a palette keeps its indices. */
export async function readImage(
  bytes: Uint8Array,
  path: string,
  lookup: Pick<FileLookup, 'decodePng'>,
): Promise<Bitmap> {
  if (bytes.length === 0) throw new VoxtoolError('damaged', 'the file is empty', { hint: 'Save the picture again.' });
  const [other] = OTHER_KINDS.find(([, signature, at]) => hasSignature(bytes, signature, at)) ?? [];
  const format = other ? undefined : findFormat(IMAGE_FORMATS, bytes, path);
  if (format) return format.read(bytes, lookup);
  const cause = other ? `voxtool does not read ${other} pictures` : 'not a picture that voxtool reads';
  throw new VoxtoolError('unsupported', cause, {
    hint: `Save it as one of ${IMAGE_FORMATS.map(({ name }) => name).join(', ')}.`,
  });
}
