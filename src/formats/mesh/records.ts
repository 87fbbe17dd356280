// Values that several binary mesh formats store alike.
import { isomorphicEncode } from '@exodus/bytes/encoding-lite.js';
import type { ByteReader } from '../../core/byte-reader.js';
import { VoxtoolError } from '../../core/errors.js';
import { decodeText } from '../../core/text.js';
import { type Vec3, vec3 } from '../../core/vec.js';

/** Three floats. */
export const readVec3 = (reader: ByteReader): Vec3 => vec3(() => reader.f32());

/** `count` records of `width` floats each. `of` names them, in the plural. */
export function readFloats(reader: ByteReader, count: number, width: number, of: string): Float32Array {
  return new Float32Array(readRecords(reader, count, { bytesEach: width * 4, of }));
}

/** A copy of `count` records, to be seen as typed numbers. Those are little-endian, like the kernel's. */
export function readRecords(
  reader: ByteReader,
  count: number,
  records: { bytesEach: number; of: string },
): ArrayBuffer {
  return new Uint8Array(reader.bytes(reader.checkCount(count, records) * records.bytesEach)).buffer;
}

/** A reader for each of `count` records of one size that start at `offset`. */
export function readTable(
  reader: ByteReader,
  offset: number,
  count: number,
  records: { bytesEach: number; of: string },
): ByteReader[] {
  if (count === 0) return [];
  const length = reader.seek(offset).checkCount(count, records);
  return Array.from({ length }, () => reader.section(records.bytesEach));
}

/** A name from a binary format, given with a letter for each byte, as it would be read from a text file. */
export const decodeName = (stored: string): string => decodeText(isomorphicEncode(stored)).trim();

/** The error for a format's version that voxtool does not know. */
export function unknownVersion(format: string, found: number | string, known: number, hint: string): VoxtoolError {
  return new VoxtoolError('unsupported', `it is ${format} version ${found}, and only version ${known} is known`, {
    hint,
  });
}
