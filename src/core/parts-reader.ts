import { ByteReader } from './byte-reader.js';
import type { FileParts } from './lookup.js';

const WINDOW_BYTES = 4096;

/** Holds the number or the signature that is being read. */
const FIELD = new Uint8Array(16);

/** A reader of a file that is not loaded, so that a precheck can share the reader's code. A section costs nothing. */
export function partsReader(file: FileParts, format: string): ByteReader {
  let windowAt = 0;
  let window: Uint8Array = new Uint8Array();
  const read: FileParts['read'] = (offset, length) => {
    if (offset < windowAt || offset + length > windowAt + window.length) {
      windowAt = offset;
      window = file.read(offset, Math.max(length, WINDOW_BYTES));
    }
    return window.subarray(offset - windowAt, offset - windowAt + length);
  };
  return new PartsReader(read, 0, file.length, format);
}

class PartsReader extends ByteReader {
  private readonly read: FileParts['read'];
  private readonly offset: number;

  constructor(read: FileParts['read'], offset: number, length: number, format: string) {
    super(FIELD, format, length);
    this.read = read;
    this.offset = offset;
  }

  override bytes(length: number): Uint8Array {
    const bytes = this.read(this.offset + super.advance(length), length);
    if (bytes.length < length) throw this.damaged('a part of it is out of reach');
    return bytes;
  }

  override section(length: number): ByteReader {
    return new PartsReader(this.read, this.offset + super.advance(length), length, this.format);
  }

  override skip(length: number): this {
    super.advance(length);
    return this;
  }

  protected override advance(length: number): number {
    FIELD.set(this.bytes(length));
    return 0;
  }
}
