// ZIP: each file behind a local header, then the central directory, then an end record that says where that is.
// Only the directory is trusted for sizes, since a local header may leave them out.

import {
  type ArchiveFormat,
  type ArchiveMember,
  type ArchivePiece,
  type ArchiveSource,
  checkMemberSize,
  checkPiece,
  openPiece,
  type PendingEntry,
  readPiece,
} from '../../core/archive.js';
import { ByteReader, hasSignature } from '../../core/byte-reader.js';
import { crc32 } from '../../core/crc32.js';
import { damaged, VoxtoolError } from '../../core/errors.js';
import { BEST_DEFLATE_RATIO } from '../../core/limits.js';

/** The signature of each kind of record, and its length without names and comments. */
export const ZIP_RECORDS = {
  local: { signature: 'PK\x03\x04', bytes: 30 },
  central: { signature: 'PK\x01\x02', bytes: 46 },
  end: { signature: 'PK\x05\x06', bytes: 22 },
  end64: { signature: 'PK\x06\x06', bytes: 56 },
  locator64: { signature: 'PK\x06\x07', bytes: 20 },
} as const;

/** The ways of packing a file that every port can read. */
export const ZIP_METHODS = { stored: 0, deflated: 8 } as const;

const ENCRYPTED = 1;
const LONGEST_COMMENT = 0xffff;
/** Stands for a number that is in the entry's ZIP64 field instead. */
const SEE_ZIP64 = 0xffffffff;
/** How far into a deflated file a part may lie. Each part is inflated from the start. */
const INFLATED_START = 2 ** 18;
/** The DOS code page from byte 0x80 on, which is what a name that is not UTF-8 is in. */
const CODE_PAGE_437 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀' +
  'αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0';

/** A file's content as a ZIP holds it. */
export interface Packed {
  method: number;
  /** Of the content once it is unpacked. */
  crc: number;
  bytes: Uint8Array;
}

/** A file that may have come from a ZIP. */
export interface ZipEntry extends PendingEntry {
  /** Spares compressing it again. Whoever changes `bytes` must drop this. */
  readPacked?(): Packed;
  /** Whether to compress it in two thirds of the time, and some 1.5% larger. */
  isQuick?: boolean;
}

interface CentralRecord {
  name: string;
  flags: number;
  method: number;
  zipTime: number;
  crc: number;
  size: number;
  packedSize: number;
  /** Of the local header. */
  offset: number;
}

/** ZIP, which the ports also know as PK3 and PK4. */
export const ZIP_FORMAT: ArchiveFormat = {
  name: 'ZIP',
  extensions: ['zip', 'pk3', 'pk4'],
  sniff: (bytes) => hasSignature(bytes, ZIP_RECORDS.local.signature) || hasSignature(bytes, ZIP_RECORDS.end.signature),
  list: listZip,
};

function listZip(source: ArchiveSource): (ArchiveMember & Pick<ZipEntry, 'readPacked'>)[] {
  const { count, offset, length } = findDirectory(source);
  const directory = open(source, 'the directory', offset, length);
  directory.checkCount(count, { bytesEach: ZIP_RECORDS.central.bytes, of: 'files' });
  return Array.from({ length: count }, () => readRecord(directory))
    .filter(({ name }) => !name.endsWith('/'))
    .map((record) => {
      const { name, size, zipTime, method, crc } = record;
      checkPiece(source, { format: 'ZIP', what: `"${name}"`, offset: record.offset, length: record.packedSize });
      const readPacked = (): Packed => ({ method, crc, bytes: packedBytes(source, record) });
      const readPart = (at: number, length: number): Uint8Array => partOf(source, record, at, length);
      return { name, size, kept: { zipTime }, read: () => readContent(source, record), readPart, readPacked };
    });
}

function findDirectory(source: ArchiveSource): { count: number; offset: number; length: number } {
  const { end, end64, locator64 } = ZIP_RECORDS;
  const tailLength = Math.min(source.length, locator64.bytes + end.bytes + LONGEST_COMMENT);
  const tail = source.read(source.length - tailLength, tailLength);
  let at = tail.length - end.bytes;
  while (at >= 0 && !hasSignature(tail, end.signature, at)) at--;
  if (at < 0) throw damaged('ZIP', 'the directory at its end is missing (truncated?)');

  const reader = new ByteReader(tail, 'ZIP');
  if (!hasSignature(tail, locator64.signature, at - locator64.bytes)) {
    return { count: reader.seek(at + 10).u16(), length: reader.u32(), offset: reader.u32() };
  }
  const record = open(source, 'the ZIP64 record', u64(reader.seek(at - locator64.bytes + 8)), end64.bytes);
  return { count: u64(record.seek(32)), length: u64(record), offset: u64(record) };
}

function readRecord(directory: ByteReader): CentralRecord {
  if (directory.text(4) !== ZIP_RECORDS.central.signature) throw directory.damaged('its directory is garbled');
  const [flags, method] = [directory.skip(4).u16(), directory.u16()];
  const [zipTime, crc, packedSize, size] = [directory.u32(), directory.u32(), directory.u32(), directory.u32()];
  const [nameLength, extraLength, commentLength] = [directory.u16(), directory.u16(), directory.u16()];
  const offset = directory.skip(8).u32();
  const name = decodeName(directory.bytes(nameLength)).replaceAll('\\', '/');
  const extra = directory.section(extraLength);
  directory.skip(commentLength);

  const wide = [size, packedSize, offset].includes(SEE_ZIP64) ? zip64Field(extra) : undefined;
  const widen = (value: number): number => (wide && value === SEE_ZIP64 ? u64(wide) : value);
  return { name, flags, method, zipTime, crc, size: widen(size), packedSize: widen(packedSize), offset: widen(offset) };
}

function zip64Field(extra: ByteReader): ByteReader {
  for (;;) {
    const tag = extra.u16();
    const field = extra.section(extra.u16());
    if (tag === 1) return field;
  }
}

const utf8 = new TextDecoder();

/** Many archivers write UTF-8 without setting the flag for it, so the bytes decide. */
function decodeName(bytes: Uint8Array): string {
  const name = utf8.decode(bytes);
  if (!name.includes('\ufffd')) return name;
  return Array.from(bytes, (byte) => (byte < 0x80 ? String.fromCharCode(byte) : CODE_PAGE_437[byte - 0x80])).join('');
}

function packedPiece(source: ArchiveSource, { name, offset, packedSize }: CentralRecord): ArchivePiece {
  const what = `"${name}"`;
  const header = open(source, what, offset, ZIP_RECORDS.local.bytes).seek(26);
  const start = offset + ZIP_RECORDS.local.bytes + header.u16() + header.u16();
  return { format: 'ZIP', what, offset: start, length: packedSize };
}

const packedBytes = (source: ArchiveSource, record: CentralRecord): Uint8Array =>
  readPiece(source, packedPiece(source, record));

/** Inflating goes by doubling, as a few packed bytes may stand for a thousand times as many. */
function partOf(source: ArchiveSource, record: CentralRecord, at: number, length: number): Uint8Array {
  checkReadable(record, `"${record.name}"`);
  const piece = packedPiece(source, record);
  if (record.method === ZIP_METHODS.stored) return readPiece(source, { ...piece, offset: piece.offset + at, length });
  const wanted = at < INFLATED_START ? Math.min(at + length, INFLATED_START) : 0;
  let start: Uint8Array = new Uint8Array();
  for (let taken = 0; start.length < wanted && taken < piece.length; ) {
    taken = Math.min(Math.max(2 * taken, 1024), piece.length);
    const packed = readPiece(source, { ...piece, length: taken });
    try {
      start = source.inflateStart?.(packed) ?? start;
    } catch {
      throw damaged('ZIP', `${piece.what} fails its checksum`);
    }
  }
  return start.subarray(at, wanted);
}

function readContent(source: ArchiveSource, record: CentralRecord): Uint8Array {
  const { size, method, crc } = record;
  const what = `"${record.name}"`;
  checkReadable(record, what);
  const packed = packedBytes(source, record);
  const bytes = method === ZIP_METHODS.stored || size === 0 ? packed.subarray(0, size) : inflate(source, packed, size);
  if (bytes?.length !== size || crc32(bytes) !== crc) throw damaged('ZIP', `${what} fails its checksum`);
  return bytes;
}

function checkReadable({ flags, method, size }: CentralRecord, what: string): void {
  const hint = 'Pack the archive again with ordinary Deflate compression and no password.';
  if (flags & ENCRYPTED) throw new VoxtoolError('unsupported', `${what} needs a password`, { hint });
  if (method !== ZIP_METHODS.stored && method !== ZIP_METHODS.deflated) {
    throw new VoxtoolError('unsupported', `${what} is packed by ZIP method ${method}, not by Deflate`, { hint });
  }
  checkMemberSize(size, what);
}

function inflate(source: ArchiveSource, packed: Uint8Array, size: number): Uint8Array | undefined {
  try {
    return size > BEST_DEFLATE_RATIO * packed.length ? undefined : source.inflate(packed, size);
  } catch {
    return undefined;
  }
}

function open(source: ArchiveSource, what: string, offset: number, length: number): ByteReader {
  return openPiece(source, { format: 'ZIP', what, offset, length });
}

function u64(reader: ByteReader): number {
  return reader.u32() + 2 ** 32 * reader.u32();
}
