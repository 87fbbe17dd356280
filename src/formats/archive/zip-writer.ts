// Apart from the reader, so that looking into a ZIP does not load a compressor.

import { deflateSync } from 'fflate';
import type { ArchiveEntry } from '../../core/archive.js';
import { ByteWriter } from '../../core/byte-writer.js';
import { crc32 } from '../../core/crc32.js';
import { checkLimit } from '../../core/limits.js';
import { checkArchiveSize } from './checks.js';
import { ZIP_METHODS, ZIP_RECORDS } from './zip.js';

const VERSION = 20;
const UTF8_NAME = 0x800;
/** Midnight on 1 January 1980 as DOS counts it. A real time would make the bytes depend on the clock. */
const FIXED_TIME = 0x21 << 16;

/** A ZIP or PK3 of `entries`, in their order. */
export function writeZip(entries: readonly ArchiveEntry[]): Uint8Array {
  checkLimit(entries.length, 0xfffe, 'files in one ZIP', 'Share the files out over several archives.');
  const writer = new ByteWriter();
  const directory = new ByteWriter();
  for (const entry of entries) {
    const { fields, name, packed } = packEntry(entry);
    directory.text(ZIP_RECORDS.central.signature).u16(VERSION).bytes(fields).zeros(10).u32(writer.length).bytes(name);
    checkArchiveSize(writer.length + ZIP_RECORDS.local.bytes + name.length + packed.length + directory.length);
    writer.text(ZIP_RECORDS.local.signature).bytes(fields).bytes(name).bytes(packed);
  }
  const directoryAt = writer.length;
  writer.bytes(directory.finish()).text(ZIP_RECORDS.end.signature).zeros(4).u16(entries.length).u16(entries.length);
  return writer.u32(directory.length).u32(directoryAt).u16(0).finish();
}

/** `fields` is what the local header and the directory have in common. */
function packEntry(entry: ArchiveEntry): { fields: Uint8Array; name: Uint8Array; packed: Uint8Array } {
  const { bytes } = entry;
  const name = new TextEncoder().encode(entry.name);
  checkLimit(name.length, 0xffff, 'bytes in one name', 'Shorten it with --rename OLD=NEW.');
  const deflated = deflateSync(bytes);
  const packed = deflated.length < bytes.length ? deflated : bytes;
  const fields = new ByteWriter(26)
    .u16(VERSION)
    .u16(name.length === entry.name.length ? 0 : UTF8_NAME)
    .u16(packed === bytes ? ZIP_METHODS.stored : ZIP_METHODS.deflated)
    .u32(entry.kept?.zipTime ?? FIXED_TIME)
    .u32(crc32(bytes))
    .u32(packed.length)
    .u32(bytes.length)
    .u16(name.length)
    .u16(0);
  return { fields: fields.finish(), name, packed };
}
