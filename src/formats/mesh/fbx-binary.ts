import type { ByteReader } from '../../core/byte-reader.js';
import { damaged, VoxtoolError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { checkVersion, EXPORT_HINT, type FbxArray, type FbxRecord, type FbxValue } from './fbx-records.js';
import { checkMeshLimit } from './parts.js';

/** From this version on, a record's three lengths have 64 bits. */
const WIDE_VERSION = 7500;

const ARRAY_TYPES = {
  b: Uint8Array,
  c: Uint8Array,
  i: Int32Array,
  l: BigInt64Array,
  f: Float32Array,
  d: Float64Array,
} as const;

const UTF8 = new TextDecoder();

type Inflate = (packed: Uint8Array, size: number) => Uint8Array | undefined;

interface BinaryFile {
  reader: ByteReader;
  isWide: boolean;
  /** One who reads no lists needs none. */
  inflate?: Inflate;
}

/** Binary FBX: a 22-byte signature, a byte that is 1 for big-endian, a u32 version, and records up to a blank one. */
export function parseBinaryFbx(reader: ByteReader, inflate?: Inflate): FbxRecord {
  if (reader.skip(22).u8() === 1)
    throw new VoxtoolError('unsupported', 'it is a big-endian FBX', { hint: EXPORT_HINT });
  const version = reader.u32();
  checkVersion(version);
  const records = readRecords({ reader, isWide: version >= WIDE_VERSION, inflate }, reader.position, Infinity);
  return { name: '', values: [], children: () => records };
}

/**
 * Each record has the offset of its end, the count of its values, their length, a name, the values, and its children.
 * Those are read when first asked for, as most of a file is the curves of clips that nobody wants.
 */
function readRecords(file: BinaryFile, start: number, limit: number): FbxRecord[] {
  const { reader, isWide } = file;
  const readLength = (): number => reader.u32() + (isWide ? 2 ** 32 * reader.u32() : 0);
  const records: FbxRecord[] = [];
  for (reader.seek(start); reader.position < limit; ) {
    const end = readLength();
    const count = readLength();
    readLength();
    if (end === 0) break;
    const name = reader.text(reader.u8());
    const values: FbxValue[] = [];
    while (values.length < count) values.push(readValue(file));
    const first = reader.position;
    if (end < first || end > limit) throw reader.damaged(`the record before byte ${first} has a wrong length`);
    reader.seek(end);
    let children: FbxRecord[] | undefined;
    records.push({ name, values, children: () => (children ??= readRecords(file, first, end)) });
  }
  return records;
}

function readValue(file: BinaryFile): FbxValue {
  const { reader } = file;
  const type = String.fromCharCode(reader.u8());
  switch (type) {
    case 'B':
    case 'C':
    case 'Z':
      return reader.u8();
    case 'Y':
      return reader.i16();
    case 'I':
      return reader.i32();
    case 'F':
      return reader.f32();
    case 'D':
      return reader.f64();
    case 'L': {
      const [low, high] = [reader.u32(), reader.i32()];
      const number = low + 2 ** 32 * high;
      return Number.isSafeInteger(number) ? number : String((BigInt(high) << 32n) + BigInt(low));
    }
    case 'S':
      return UTF8.decode(reader.bytes(reader.u32()));
    case 'R':
      return reader.bytes(reader.u32());
    default:
      if (type in ARRAY_TYPES) return readArray(file, type as keyof typeof ARRAY_TYPES);
      throw reader.damaged(`the value at byte ${reader.position - 1} is of no known type`);
  }
}

/** A u32 each for the count, for whether the numbers are deflated, and for their stored length. */
function readArray({ reader, inflate }: BinaryFile, type: keyof typeof ARRAY_TYPES): FbxArray {
  const count = reader.u32();
  const size = count * ARRAY_TYPES[type].BYTES_PER_ELEMENT;
  const isPacked = reader.u32() !== 0;
  const section = reader.section(reader.u32());
  const read = (): ArrayLike<number> => {
    const stored = section.seek(0).bytes(section.remaining);
    const bytes = isPacked && size > 0 ? inflate?.(stored, size) : stored.subarray(0, size);
    if (bytes?.length !== size) throw damaged('FBX', 'a list of numbers does not have its stated length');
    const numbers = new ARRAY_TYPES[type](new Uint8Array(bytes).buffer);
    return numbers instanceof BigInt64Array ? Float64Array.from(numbers, Number) : numbers;
  };
  return Object.assign(read, { count, size });
}

/** Refuses a list that unpacks to this many bytes, if that is too many. */
export function checkListSize(size: number): void {
  checkMeshLimit(size, LIMITS.unpackedMeshBytes, 'bytes in one list');
}
