// Picture files built byte by byte, without the product's writers.
import { deflateSync } from 'node:zlib';
import { readImage } from '../../src/formats/image/index.js';
import { toBigEndian, writePngChunks } from '../../src/formats/image/png-chunks.js';
import { decodePng } from '../../src/node/disk/png.js';

/** Numbers, lists of them and Latin-1 texts, as one run of bytes. */
export const bytesOf = (...parts) =>
  Uint8Array.from(parts.flatMap((part) => (typeof part === 'number' ? part : [...Buffer.from(part, 'latin1')])));
export const u16 = (...values) => new Uint8Array(Uint16Array.from(values).buffer);
export const u32 = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
export const zeros = (count) => new Uint8Array(count);

/** Decodes a picture as the command does. */
export const decode = (bytes, path = '') => readImage(bytes, path, { decodePng });

/** A PNG of `rows`, each with its filter byte. `chunks` go before the pixels. */
export function png({ size, depth = 8, type, interlace = 0, chunks = {} }, rows) {
  const header = bytesOf(toBigEndian(size[0]), toBigEndian(size[1]), depth, type, 0, 0, interlace);
  const all = { IHDR: header, ...chunks, IDAT: deflateSync(bytesOf(...rows)) };
  return writePngChunks(Object.entries(all).map(([name, data]) => ({ type: name, data: bytesOf(data) })));
}
