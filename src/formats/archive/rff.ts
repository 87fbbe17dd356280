// RFF: a 32-byte header ("RFF" 0x1A, u16 version, 2 unused, u32 dictionary offset, u32 count, 16 unused), the
// contents, and a dictionary of 48-byte entries (16 unused, u32 offset, u32 size, 4 unused, u32 Unix time, u8 flags,
// 3-byte extension, 8-byte name, u32 id).

import {
  type ArchiveEntry,
  type ArchiveFormat,
  type ArchiveMember,
  type ArchiveSource,
  entryContent,
  entrySize,
  openPiece,
  type PendingEntry,
  readPiece,
  storedMember,
} from '../../core/archive.js';
import { ByteReader, hasSignature } from '../../core/byte-reader.js';
import { type ByteStream, ByteWriter, bytesOfStream } from '../../core/byte-writer.js';
import { damaged, VoxtoolError } from '../../core/errors.js';
import { option } from '../../core/option-names.js';
import { checkArchiveSize, checkNameBytes } from './checks.js';

/** The bits of an entry's flags. */
export const RFF_FLAGS = {
  /** The id is valid. */
  id: 1,
  /** The content is a loose file beside the archive. */
  external: 2,
  /** Loaded when the game starts. */
  preload: 4,
  /** Kept in memory. */
  prelock: 8,
  /** The first 256 bytes are ciphered. */
  ciphered: 16,
} as const;

const SIGNATURE = 'RFF\x1a';
const HEADER_BYTES = 32;
const ENTRY_BYTES = 48;
const FLAGS_AT = 32;
const KNOWN_FLAGS = 31;
const CIPHERED_BYTES = 256;
/** Raze deciphers every dictionary as this version, whatever the header says. */
const WRITTEN_VERSION = 0x301;

/** Blood's archive. */
export const RFF_FORMAT: ArchiveFormat = {
  name: 'RFF',
  extensions: ['rff'],
  sniff: (bytes) => hasSignature(bytes, SIGNATURE),
  list: listRff,
};

function listRff(source: ArchiveSource): ArchiveMember[] {
  const header = openPiece(source, { format: 'RFF', what: 'the header', offset: 0, length: HEADER_BYTES });
  if (header.text(4) !== SIGNATURE) throw header.damaged('it does not start with "RFF"');
  const version = header.u16();
  const offset = header.skip(2).u32();
  const count = header.u32();
  const stored = readPiece(source, { format: 'RFF', what: 'the dictionary', offset, length: count * ENTRY_BYTES });
  const dictionary = new ByteReader(decipherDictionary(stored, version, offset), 'RFF');
  return Array.from({ length: count }, () => readMember(dictionary, source));
}

function decipherDictionary(stored: Uint8Array, version: number, offset: number): Uint8Array {
  if (version >> 8 !== 2 && version >> 8 !== 3) {
    throw new VoxtoolError('unsupported', `RFF version ${version >> 8}.${version & 255} is unknown`, {
      hint: 'Voxtool reads versions 2.0, 3.0 and 3.1.',
    });
  }
  const plain = version >> 8 === 2 ? stored : cipher(stored, offset * (1 + (version & 255)), stored.length);
  for (let at = FLAGS_AT; at < plain.length; at += ENTRY_BYTES) {
    if (plain[at] > KNOWN_FLAGS) throw damaged('RFF', 'its dictionary makes no sense once deciphered');
  }
  return plain;
}

function readMember(dictionary: ByteReader, source: ArchiveSource): ArchiveMember {
  const offset = dictionary.skip(16).u32();
  const size = dictionary.u32();
  const rffTime = dictionary.skip(4).u32();
  const flags = dictionary.u8();
  const extension = dictionary.text(3);
  const name = dictionary.text(8) + (extension && `.${extension}`);
  const id = dictionary.u32();
  const external = (flags & RFF_FLAGS.external) !== 0;
  const stored = storedMember(source, 'RFF', { name, offset, size: external ? 0 : size });
  return {
    ...stored,
    ...(flags & RFF_FLAGS.id ? { id } : {}),
    flags,
    kept: { rffTime, rffId: id, rffSize: size },
    read: () => cipherContent(stored.read(), flags),
    readPart: (at, length) => cipherContent(stored.readPart(at, length), flags, at),
  };
}

/** Refuses a name that an RFF cannot hold. */
export function checkRffName(name: string): void {
  checkNameBytes(name, 'RFF');
  const [stem, extension] = splitName(name);
  if (stem.length <= 8 && extension.length <= 3) return;
  throw new VoxtoolError('limit', `"${name}" is longer than RFF's 8 characters and an extension of 3`, {
    hint: `Shorten it with ${option('rename', 'OLD=NEW')}.`,
  });
}

/** An RFF 3.1 of `entries`, in their order and with their names as they are. Blood finds only upper-case names. */
export function writeRff(entries: readonly ArchiveEntry[]): Uint8Array {
  return bytesOfStream(streamRff(entries));
}

/** The same bytes, with no more than one of the unloaded entries in memory at a time. */
export function streamRff(entries: readonly PendingEntry[]): ByteStream {
  const dictionary = new ByteWriter();
  let offset = HEADER_BYTES;
  for (const entry of entries) {
    writeDictionaryEntry(dictionary, entry, offset);
    offset += entrySize(entry);
  }
  const length = offset + dictionary.length;
  checkArchiveSize(length);
  const header = new ByteWriter().text(SIGNATURE).u16(WRITTEN_VERSION).zeros(2).u32(offset).u32(entries.length);
  header.zeros(16);
  function* pieces(): Generator<Uint8Array> {
    yield header.finish();
    for (const entry of entries) yield cipherContent(entryContent(entry), entry.flags ?? 0);
    yield cipher(dictionary.finish(), 2 * offset, dictionary.length);
  }
  return { length, pieces };
}

function writeDictionaryEntry(writer: ByteWriter, entry: PendingEntry, offset: number): void {
  const { name, id, flags = 0, kept = {} } = entry;
  checkRffName(name);
  const [stem, extension] = splitName(name);
  const size = flags & RFF_FLAGS.external ? (kept.rffSize ?? 0) : entrySize(entry);
  writer.zeros(16).u32(offset).u32(size).zeros(4);
  writer.u32(kept.rffTime ?? 0).u8(id === undefined ? flags & ~RFF_FLAGS.id : flags | RFF_FLAGS.id);
  writer.text(extension, 3).text(stem, 8);
  writer.u32(id ?? kept.rffId ?? 0);
}

function splitName(name: string): [stem: string, extension: string] {
  const dot = name.lastIndexOf('.');
  return dot < 0 ? [name, ''] : [name.slice(0, dot), name.slice(dot + 1)];
}

/** `at` is the place of `bytes` in their file. */
function cipherContent(bytes: Uint8Array, flags: number, at = 0): Uint8Array {
  return flags & RFF_FLAGS.ciphered ? cipher(bytes, at, Math.min(bytes.length, CIPHERED_BYTES - at)) : bytes;
}

/** A copy of `bytes` with the first `length` ciphered, or deciphered: the two are the same. */
function cipher(bytes: Uint8Array, key: number, length: number): Uint8Array {
  const result = new Uint8Array(bytes);
  for (let i = 0; i < length; i++) result[i] ^= (key + i) >> 1;
  return result;
}
