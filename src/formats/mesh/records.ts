// Values that several binary mesh formats store alike.
import type { ByteReader } from '../../core/byte-reader.js';
import { type Vec3, vec3 } from '../../core/vec.js';

/** Three floats. */
export const readVec3 = (reader: ByteReader): Vec3 => vec3(() => reader.f32());

/** `count` records of `width` floats each. `of` names them, in the plural. */
export function readFloats(reader: ByteReader, count: number, width: number, of: string): Float32Array {
  const values = new Float32Array(reader.checkCount(count, { bytesEach: width * 4, of }) * width);
  for (let i = 0; i < values.length; i++) values[i] = reader.f32();
  return values;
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
