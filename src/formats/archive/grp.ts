// GRP: a 12-byte signature, a u32 count, count × (12-byte name, u32 size), then the contents in the same order.

import {
  type ArchiveEntry,
  type ArchiveFormat,
  type ArchiveMember,
  type ArchiveSource,
  entryContent,
  entrySize,
  openPiece,
  type PendingEntry,
  storedMember,
} from '../../core/archive.js';
import { hasSignature } from '../../core/byte-reader.js';
import { type ByteStream, ByteWriter, bytesOfStream } from '../../core/byte-writer.js';
import { VoxtoolError } from '../../core/errors.js';
import { option } from '../../core/option-names.js';
import { checkArchiveSize, checkNameBytes } from './checks.js';

const SIGNATURE = 'KenSilverman';
const NAME_LENGTH = 12;
/** The header is as long as a directory entry. */
const RECORD_BYTES = 16;

/** The archive of Duke Nukem 3D, Shadow Warrior and most other Build games. */
export const GRP_FORMAT: ArchiveFormat = {
  name: 'GRP',
  extensions: ['grp'],
  sniff: (bytes) => hasSignature(bytes, SIGNATURE),
  list: listGrp,
};

function listGrp(source: ArchiveSource): ArchiveMember[] {
  const header = openPiece(source, { format: 'GRP', what: 'the header', offset: 0, length: RECORD_BYTES });
  header.expectText(SIGNATURE);
  const count = header.u32();
  const length = count * RECORD_BYTES;
  const directory = openPiece(source, { format: 'GRP', what: 'the directory', offset: RECORD_BYTES, length });
  let offset = RECORD_BYTES + length;
  return Array.from({ length: count }, () => {
    const member = storedMember(source, 'GRP', { name: directory.text(NAME_LENGTH), size: directory.u32(), offset });
    offset += member.size;
    return member;
  });
}

/** Refuses a name that a GRP cannot hold. */
export function checkGrpName(name: string): void {
  checkNameBytes(name, 'GRP');
  if (name.length <= NAME_LENGTH) return;
  throw new VoxtoolError('limit', `"${name}" is longer than GRP's ${NAME_LENGTH} characters`, {
    hint: `Shorten it with ${option('rename', 'OLD=NEW')}, or pack a .zip instead.`,
  });
}

/** A GRP of `entries`, in their order and with their names as they are. */
export function writeGrp(entries: readonly ArchiveEntry[]): Uint8Array {
  return bytesOfStream(streamGrp(entries));
}

/** The same bytes, with no more than one of the unloaded entries in memory at a time. */
export function streamGrp(entries: readonly PendingEntry[]): ByteStream {
  const length = entries.reduce((sum, entry) => sum + RECORD_BYTES + entrySize(entry), RECORD_BYTES);
  checkArchiveSize(length);
  const directory = new ByteWriter().text(SIGNATURE).u32(entries.length);
  for (const entry of entries) {
    checkGrpName(entry.name);
    directory.text(entry.name, NAME_LENGTH).u32(entrySize(entry));
  }
  function* pieces(): Generator<Uint8Array> {
    yield directory.finish();
    for (const entry of entries) yield entryContent(entry);
  }
  return { length, pieces };
}
