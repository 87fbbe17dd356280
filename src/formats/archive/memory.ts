import { inflateSync } from 'fflate';
import type { ArchiveEntry, ArchiveSource } from '../../core/archive.js';
import { notAnArchive, openArchive } from './index.js';

/** An archive that is in memory already. */
export function memorySource(bytes: Uint8Array): ArchiveSource {
  return {
    length: bytes.length,
    read: (offset, length) => bytes.subarray(offset, offset + length),
    inflate: (packed, size) => inflateSync(packed, { out: new Uint8Array(size) }),
  };
}

/** Every file of a GRP, RFF, ZIP or WAD. `path` lends its extension, should the content not tell the format. */
export function readArchive(bytes: Uint8Array, path = ''): ArchiveEntry[] {
  const archive = openArchive(memorySource(bytes), path);
  if (!archive) throw notAnArchive();
  // Field by field, so that an entry is plain data, and a ZIP's is compressed afresh if its bytes are replaced.
  return archive.members.map(({ name, id, flags, kept, read }) => ({ name, id, flags, kept, bytes: read() }));
}
