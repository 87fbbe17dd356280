import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { ArchiveSource } from '../../core/archive.js';
import { VoxtoolError } from '../../core/errors.js';
import type { FileStream } from '../../core/lookup.js';
import { once } from '../../core/once.js';
import { onDisk } from './system-errors.js';

/** A file on disk as an archive's source or a stream. It is open only during a read, as Windows cannot replace an open file. */
export function fileSource(path: string): ArchiveSource & FileStream {
  return {
    length: onDisk('read', path, () => statSync(path).size),
    read: (offset, length) => onDisk('read', path, () => readRange(path, offset, new Uint8Array(length))),
    readInto: (target, offset) => void onDisk('read', path, () => readRange(path, offset, target)),
    inflate,
    inflateStart,
  };
}

/** The content of an archive that lies inside another. */
export function nestedSource(bytes: Uint8Array): ArchiveSource {
  return {
    length: bytes.length,
    read: (offset, length) => bytes.subarray(offset, offset + length),
    inflate,
    inflateStart,
  };
}

/** A `Buffer` as a plain array, whose `slice` copies as every reader expects. */
export function plainBytes(buffer: Uint8Array): Uint8Array {
  return new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.length);
}

function readRange(path: string, offset: number, bytes: Uint8Array): Uint8Array {
  const { length } = bytes;
  const file = openSync(path, 'r');
  try {
    for (let done = 0; done < length; ) {
      const count = readSync(file, bytes, done, length - done, offset + done);
      if (count === 0) throw new VoxtoolError('io', 'it shrank while it was read', { file: path, hint: 'Try again.' });
      done += count;
    }
    return bytes;
  } finally {
    closeSync(file);
  }
}

/** Loads zlib on first use, since most runs open no ZIP. */
const zlib = once(() => createRequire(import.meta.url)('node:zlib') as typeof import('node:zlib'));

function inflate(packed: Uint8Array, size: number): Uint8Array {
  return plainBytes(zlib().inflateRawSync(packed, { maxOutputLength: size, chunkSize: Math.max(size + 1, 64) }));
}

function inflateStart(packed: Uint8Array): Uint8Array {
  return plainBytes(zlib().inflateRawSync(packed, { finishFlush: zlib().constants.Z_SYNC_FLUSH }));
}
