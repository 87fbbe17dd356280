// Picture files built byte by byte, without the product's writers.
import { deflateSync } from 'node:zlib';
import { expect } from 'vitest';
import { VoxtoolError } from '../../src/core/errors.js';
import { readImage } from '../../src/formats/image/index.js';
import { toBigEndian, writePngChunks } from '../../src/formats/image/png-chunks.js';
import { decodePng } from '../../src/node/png.js';
import { seededRandom } from './models.js';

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

/** Checks that `read` gives a value or a `VoxtoolError` for seeded changes to `bytes`. */
export async function expectSurvivesDamage(bytes, read, rounds = 150) {
  const random = seededRandom(bytes.length);
  const below = (limit) => Math.floor(random() * limit);
  for (let round = 0; round < rounds; round++) {
    const changed = Uint8Array.from(bytes.subarray(0, round % 4 ? bytes.length : below(bytes.length)));
    for (let i = below(3); i >= 0; i--) changed[below(round % 2 ? bytes.length : 40)] = below(256);
    try {
      await read(changed);
    } catch (error) {
      expect(error).toBeInstanceOf(VoxtoolError);
    }
  }
}
