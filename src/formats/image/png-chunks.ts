// PNG's container: a signature, then chunks of a big-endian u32 length, a four-letter type, the data and a checksum.
import { ByteReader } from '../../core/byte-reader.js';
import { ByteWriter } from '../../core/byte-writer.js';
import { crc32 } from '../../core/crc32.js';

const SIGNATURE = '\x89PNG\r\n\x1a\n';

/** One part of a PNG file. */
export interface PngChunk {
  type: string;
  data: Uint8Array;
}

/** The number in four bytes, highest first. */
export const fromBigEndian = ([a, b, c, d]: Uint8Array): number => ((a << 24) | (b << 16) | (c << 8) | d) >>> 0;

/** A number as four bytes, highest first. */
export const toBigEndian = (value: number): Uint8Array => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);

/** The chunks before `IEND`. The pixels carry a checksum of their own, so only header and palette are checked here. */
export function readPngChunks(bytes: Uint8Array): PngChunk[] {
  const reader = new ByteReader(bytes, 'PNG');
  if (reader.text(SIGNATURE.length) !== SIGNATURE) throw reader.damaged('it does not start with a PNG header');
  const chunks: PngChunk[] = [];
  for (;;) {
    const body = reader.bytes(4 + fromBigEndian(reader.bytes(4)));
    const checksum = fromBigEndian(reader.bytes(4));
    const type = String.fromCharCode(...body.subarray(0, 4));
    if (type === 'IEND') return chunks;
    if (['IHDR', 'PLTE', 'tRNS'].includes(type) && crc32(body) !== checksum) {
      throw reader.damaged(`its ${type} chunk has a wrong checksum`);
    }
    chunks.push({ type, data: body.subarray(4) });
  }
}

/** The file made of `chunks` and an `IEND`. */
export function writePngChunks(chunks: readonly PngChunk[]): Uint8Array {
  const file = new ByteWriter().text(SIGNATURE);
  for (const { type, data } of [...chunks, { type: 'IEND', data: new Uint8Array() }]) {
    const body = new ByteWriter(4 + data.length).text(type).bytes(data).finish();
    file
      .bytes(toBigEndian(data.length))
      .bytes(body)
      .bytes(toBigEndian(crc32(body)));
  }
  return file.finish();
}
