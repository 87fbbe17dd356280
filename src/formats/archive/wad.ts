// WAD: "IWAD" or "PWAD", a u32 count and the u32 offset of count × (u32 offset, u32 size, 8-byte name).

import {
  type ArchiveFormat,
  type ArchiveMember,
  type ArchiveSource,
  readPiece,
  storedMember,
} from '../../core/archive.js';
import { ByteReader, hasSignature } from '../../core/byte-reader.js';
import { damaged } from '../../core/errors.js';

const HEADER_BYTES = 12;
const ENTRY_BYTES = 16;

/** Doom's archive, which voxtool only reads. Its lumps have no extensions. */
export const wadFormat: ArchiveFormat = { name: 'WAD', extensions: ['wad'], sniff: isWad, list: listWad };

function isWad(bytes: Uint8Array): boolean {
  return hasSignature(bytes, 'IWAD') || hasSignature(bytes, 'PWAD');
}

function listWad(source: ArchiveSource): ArchiveMember[] {
  const read = (what: string, offset: number, length: number): Uint8Array =>
    readPiece(source, { format: 'WAD', what, offset, length });
  const start = read('the header', 0, HEADER_BYTES);
  if (!isWad(start)) throw damaged('WAD', 'it starts with neither "IWAD" nor "PWAD"');
  const header = new ByteReader(start, 'WAD').skip(4);
  const count = header.u32();
  const directory = new ByteReader(read('the directory', header.u32(), count * ENTRY_BYTES), 'WAD');
  return Array.from({ length: count }, () =>
    storedMember(source, 'WAD', { offset: directory.u32(), size: directory.u32(), name: directory.text(8) }),
  );
}
