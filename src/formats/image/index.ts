import type { Bitmap } from '../../core/bitmap.js';
import { hasSignature } from '../../core/byte-reader.js';
import { VoxtoolError } from '../../core/errors.js';
import { type Format, findFormat } from '../../core/format.js';
import type { FileLookup } from '../../core/lookup.js';
import { isBmp, readBmp } from './bmp.js';
import { isGif, readGif } from './gif.js';
import { isJpeg, readJpeg } from './jpeg.js';
import { isPcx, readPcx } from './pcx.js';
import { isTga, readTga } from './tga.js';

/** A kind of picture file. */
export interface ImageFormat extends Format {
  read(bytes: Uint8Array, lookup: Pick<FileLookup, 'decodePng'>): Bitmap | Promise<Bitmap>;
}

/** Every kind of picture that voxtool reads. */
export const IMAGE_FORMATS: readonly ImageFormat[] = [
  {
    name: 'PNG',
    extensions: ['png'],
    sniff: (bytes) => hasSignature(bytes, '\x89PNG'),
    read: (bytes, lookup) => lookup.decodePng(bytes),
  },
  { name: 'TGA', extensions: ['tga'], sniff: isTga, read: readTga },
  { name: 'JPEG', extensions: ['jpg', 'jpeg'], sniff: isJpeg, read: readJpeg },
  { name: 'PCX', extensions: ['pcx'], sniff: isPcx, read: readPcx },
  { name: 'BMP', extensions: ['bmp'], sniff: isBmp, read: readBmp },
  { name: 'GIF', extensions: ['gif'], sniff: isGif, read: readGif },
];

/** Decodes a picture of any known kind. A file with a palette keeps its indices. */
export async function readImage(
  bytes: Uint8Array,
  path: string,
  lookup: Pick<FileLookup, 'decodePng'>,
): Promise<Bitmap> {
  if (bytes.length === 0) throw new VoxtoolError('damaged', 'the file is empty', { hint: 'Save the picture again.' });
  const format = findFormat(IMAGE_FORMATS, bytes, path);
  if (format) return format.read(bytes, lookup);
  throw new VoxtoolError('unsupported', 'not a picture that voxtool reads', {
    hint: `Save it as one of ${IMAGE_FORMATS.map(({ name }) => name).join(', ')}.`,
  });
}
