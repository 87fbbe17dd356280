import { ByteReader } from './byte-reader.js';
import { damaged } from './errors.js';
import type { Format } from './format.js';
import { checkLimit, LIMITS } from './limits.js';
import type { FileParts } from './lookup.js';
import { groupDigits } from './text.js';

/** What an archive's directory says about a file, apart from where it lies. */
export interface EntryHeader {
  /** With forward slashes, where the format has folders. */
  name: string;
  /** The number by which Blood looks the file up. Only RFF has ids, and it counts them for each extension apart. */
  id?: number;
  /** RFF's flags. */
  flags?: number;
  /** Fields that mean nothing to voxtool, which it writes back as they were. */
  kept?: { rffTime?: number; rffId?: number; rffSize?: number; zipTime?: number };
}

/** A file of an archive, in memory. */
export interface ArchiveEntry extends EntryHeader {
  bytes: Uint8Array;
}

/** A file of an archive, whose content is fetched only when asked for. */
export interface ArchiveMember extends EntryHeader {
  /** In bytes, once unpacked. */
  size: number;
  read(): Uint8Array;
  /** Reads a part that lies inside it, unchecked. Only the start of a deflated file is within reach. */
  readPart: FileParts['read'];
}

/** A file to write into an archive, which may still lie in the one that is being updated. */
export interface PendingEntry extends ArchiveEntry {
  /** Set while the content is left there, and `bytes` is empty. Whoever changes `bytes` must change this too. */
  unloaded?: Pick<ArchiveMember, 'size' | 'read'>;
}

/** An archive's bytes, a piece at a time, so that a large one need not be loaded. */
export interface ArchiveSource {
  length: number;
  /** The piece must lie inside the source: {@link readPiece} sees to that. */
  read(offset: number, length: number): Uint8Array;
  /** Unpacks a raw Deflate stream to at most `size` bytes. Node has a faster way than the browser. It may throw. */
  inflate(packed: Uint8Array, size: number): Uint8Array;
  /** Unpacks all it can of a stream that is cut short. It may throw. */
  inflateStart?(packed: Uint8Array): Uint8Array;
}

/** A kind of archive. Its `sniff` needs only the first {@link SIGNATURE_BYTES}. */
export interface ArchiveFormat extends Format {
  name: 'GRP' | 'RFF' | 'ZIP' | 'WAD';
  /** Reads the directory alone. */
  list(source: ArchiveSource): ArchiveMember[];
}

/** An archive whose directory has been read. */
export interface Archive {
  format: ArchiveFormat['name'];
  /** In the order of the directory. A name may come more than once, and then the last counts. */
  members: ArchiveMember[];
}

/** The bytes that tell one kind of archive from another. */
export const SIGNATURE_BYTES = 12;

/** A part of an archive, with the words that an error has for it. */
export interface ArchivePiece {
  format: string;
  what: string;
  offset: number;
  length: number;
}

/** Refuses a piece that does not lie inside `source`. */
export function checkPiece(source: ArchiveSource, { format, what, offset, length }: ArchivePiece): void {
  if (offset >= 0 && offset + length <= source.length) return;
  const [end, total] = [offset + length, source.length].map(groupDigits);
  throw damaged(format, `${what} ends at byte ${end}, but the file has ${total} (truncated?)`);
}

/** Reads a piece, once it is known to lie inside `source` and to be of a sane size. */
export function readPiece(source: ArchiveSource, piece: ArchivePiece): Uint8Array {
  checkPiece(source, piece);
  checkMemberSize(piece.length, piece.what);
  return source.read(piece.offset, piece.length);
}

/** A reader of a piece. */
export function openPiece(source: ArchiveSource, piece: ArchivePiece): ByteReader {
  return new ByteReader(readPiece(source, piece), piece.format);
}

/** Refuses to load a file beyond the limit. */
export function checkMemberSize(size: number, what: string): void {
  checkLimit(size, LIMITS.memberBytes, `bytes in ${what}`, 'Use a general archiver for files of this size.');
}

/** A member whose bytes are stored as they are, at `offset`. */
export function storedMember(
  source: ArchiveSource,
  format: string,
  { name, offset, size }: { name: string; offset: number; size: number },
): ArchiveMember {
  const piece = { format, what: `"${name}"`, offset: size === 0 ? 0 : offset, length: size };
  checkPiece(source, piece);
  return {
    name,
    size,
    read: () => readPiece(source, piece),
    readPart: (at, length) => source.read(offset + at, length),
  };
}

/** A member as an entry of another archive. Its content is fetched when that is written. */
export function unloadedEntry({ size, read, readPart: _, ...header }: ArchiveMember): PendingEntry {
  return { ...header, bytes: new Uint8Array(), unloaded: { size, read } };
}

/** The length of an entry's content, loaded or not. */
export const entrySize = ({ bytes, unloaded }: PendingEntry): number => unloaded?.size ?? bytes.length;

/** An entry's content, loaded or not. */
export const entryContent = ({ bytes, unloaded }: PendingEntry): Uint8Array => unloaded?.read() ?? bytes;
