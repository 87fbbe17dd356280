// Apart from the reader, so that looking into a ZIP does not load a compressor.

import { deflateSync } from 'fflate';
import { ByteWriter } from '../../core/byte-writer.js';
import { crc32 } from '../../core/crc32.js';
import { checkLimit } from '../../core/limits.js';
import { option } from '../../core/option-names.js';
import { extensionOf } from '../../core/paths.js';
import { checkArchiveSize } from './checks.js';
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
  checkLimit(entries.length, 0xfffe, 'files in one ZIP', 'Share the files out over several archives.');
  const { local, central, end } = ZIP_RECORDS;
  const records = entries.map(recordOf);
  const length = records.reduce<number>(
    (sum, { name, content }) => sum + local.bytes + central.bytes + 2 * name.length + content.length,
    end.bytes,
  );
  checkArchiveSize(length);

  const writer = new ByteWriter(length);
  const directory = new ByteWriter();
  for (const { fields, name, content } of records) {
    directory.text(central.signature).u16(VERSION).bytes(fields).zeros(10).u32(writer.length).bytes(name);
    writer.text(local.signature).bytes(fields).bytes(name).bytes(content);
  }
  const directoryAt = writer.length;
  writer.bytes(directory.finish()).text(end.signature).zeros(4).u16(entries.length).u16(entries.length);
  return writer.u32(directory.length).u32(directoryAt).u16(0).finish();
}

/** `fields` is what the local header and the directory have in common. */
function recordOf(entry: ZipEntry): { fields: Uint8Array; name: Uint8Array; content: Uint8Array } {
  const name = new TextEncoder().encode(entry.name);
  checkLimit(name.length, 0xffff, 'bytes in one name', `Shorten it with ${option('rename', 'OLD=NEW')}.`);
  const { method, crc, bytes: content } = entry.readPacked?.() ?? compress(entry);
  const fields = new ByteWriter(26)
    .u16(VERSION)
    .u16(name.length === entry.name.length ? 0 : UTF8_NAME)
    .u16(method)
    .u32(entry.kept?.zipTime ?? FIXED_TIME)
    .u32(crc)
    .u32(content.length)
    .u32(entry.bytes.length)
    .u16(name.length)
    .u16(0);
  return { fields: fields.finish(), name, content };
}

/** A file as a ZIP would hold it. */
export function compress({ name, bytes, isQuick }: ZipEntry): Packed {
  const settings = isQuick ? QUICK_DEFLATE : DEFLATE;
  const crc = crc32(bytes);
  const deflated = COMPRESSED_ALREADY.includes(extensionOf(name)) ? bytes : deflateSync(bytes, settings);
  if (deflated.length < bytes.length) return { method: ZIP_METHODS.deflated, crc, bytes: deflated };
  return { method: ZIP_METHODS.stored, crc, bytes };
}
