// Apart from the reader, so that looking into a ZIP does not load a compressor.

import { deflateSync } from 'fflate';
import { entrySize } from '../../core/archive.js';
import { type ByteStream, ByteWriter, bytesOfStream } from '../../core/byte-writer.js';
import { crc32 } from '../../core/crc32.js';
import { checkLimit } from '../../core/limits.js';
import { option } from '../../core/option-names.js';
import { extensionOf } from '../../core/paths.js';
import { checkArchiveSize, checkZipCount } from './checks.js';
import { type Packed, ZIP_METHODS, ZIP_RECORDS, type ZipEntry } from './zip.js';

const VERSION = 20;
const UTF8_NAME = 0x800;
/** Midnight on 1 January 1980 as DOS counts it. A real time would make the bytes depend on the clock. */
const FIXED_TIME = 0x21 << 16;

/** On voxels this is within 1% of the default's size, and much faster. Zlib's bytes would vary with Node's version. */
const DEFLATE = { level: 3, mem: 4 } as const;
const QUICK_DEFLATE = { level: 1, mem: 2 } as const;
/** Deflate gains next to nothing on these. */
const COMPRESSED_ALREADY = ['png', 'jpg', 'jpeg', 'ogg', 'mp3', 'flac', 'zip', 'pk3'];

/** A ZIP or PK3 of `entries`, in their order. One that came from a ZIP is copied as it was stored. */
export function writeZip(entries: readonly ZipEntry[]): Uint8Array {
  return bytesOfStream(streamZip(entries));
}

/** The same bytes, with no more than one of the unloaded entries in memory at a time. */
export function streamZip(entries: readonly ZipEntry[]): ByteStream {
  checkZipCount(entries.length);
  const { local, central, end } = ZIP_RECORDS;
  const records = entries.map(recordOf);
  const length = records.reduce<number>(
    (sum, { name, packedSize }) => sum + local.bytes + central.bytes + 2 * name.length + packedSize,
    end.bytes,
  );
  checkArchiveSize(length);
  return { length, pieces: () => piecesOf(records) };
}

function* piecesOf(records: readonly ZipRecord[]): Generator<Uint8Array> {
  const { local, central, end } = ZIP_RECORDS;
  const directory = new ByteWriter();
  let offset = 0;
  for (const { fields, name, packedSize, content } of records) {
    directory.text(central.signature).u16(VERSION).bytes(fields).zeros(10).u32(offset).bytes(name);
    yield new ByteWriter(local.bytes + name.length).text(local.signature).bytes(fields).bytes(name).finish();
    yield content();
    offset += local.bytes + name.length + packedSize;
  }
  const directoryBytes = directory.length;
  directory.text(end.signature).zeros(4).u16(records.length).u16(records.length);
  yield directory.u32(directoryBytes).u32(offset).u16(0).finish();
}

/** An entry, ready to be written. */
interface ZipRecord {
  /** What the local header and the directory have in common. */
  fields: Uint8Array;
  name: Uint8Array;
  packedSize: number;
  content(): Uint8Array;
}

function recordOf(entry: ZipEntry): ZipRecord {
  const name = new TextEncoder().encode(entry.name);
  checkLimit(name.length, 0xffff, 'bytes in one name', `Shorten it with ${option('rename', 'OLD=NEW')}.`);
  const pack = (): Packed => entry.readPacked?.() ?? compress(entry);
  const { method, crc, bytes } = pack();
  const held = entry.unloaded ? undefined : bytes;
  const fields = new ByteWriter(26)
    .u16(VERSION)
    .u16(name.length === entry.name.length ? 0 : UTF8_NAME)
    .u16(method)
    .u32(entry.kept?.zipTime ?? FIXED_TIME)
    .u32(crc)
    .u32(bytes.length)
    .u32(entrySize(entry))
    .u16(name.length)
    .u16(0);
  return { fields: fields.finish(), name, packedSize: bytes.length, content: () => held ?? pack().bytes };
}

/** A file as a ZIP would hold it. */
export function compress({ name, bytes, isQuick }: ZipEntry): Packed {
  const settings = isQuick ? QUICK_DEFLATE : DEFLATE;
  const crc = crc32(bytes);
  const deflated = COMPRESSED_ALREADY.includes(extensionOf(name)) ? bytes : deflateSync(bytes, settings);
  if (deflated.length < bytes.length) return { method: ZIP_METHODS.deflated, crc, bytes: deflated };
  return { method: ZIP_METHODS.stored, crc, bytes };
}
