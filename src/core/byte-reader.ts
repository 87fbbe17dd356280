import { damaged, type VoxtoolError } from './errors.js';

/** Whether the ASCII `signature` stands in `bytes` at `offset`. */
export function hasSignature(bytes: Uint8Array, signature: string, offset = 0): boolean {
  for (let i = 0; i < signature.length; i++) if (bytes[offset + i] !== signature.charCodeAt(i)) return false;
  return true;
}

/** Reads little-endian values in order. Reading past the end throws a `VoxtoolError` that names the format. */
export class ByteReader {
  /** Where the next value starts, in bytes. */
  position = 0;
  private readonly source: Uint8Array;
  private readonly view: DataView;
  private readonly length: number;
  protected readonly format: string;

  constructor(bytes: Uint8Array, format: string, length = bytes.length) {
    this.source = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.length = length;
    this.format = format;
  }

  /** The bytes from here to the end. */
  get remaining(): number {
    return this.length - this.position;
  }

  u8(): number {
    return this.view.getUint8(this.advance(1));
  }

  i8(): number {
    return this.view.getInt8(this.advance(1));
  }

  u16(): number {
    return this.view.getUint16(this.advance(2), true);
  }

  i16(): number {
    return this.view.getInt16(this.advance(2), true);
  }

  u32(): number {
    return this.view.getUint32(this.advance(4), true);
  }

  i32(): number {
    return this.view.getInt32(this.advance(4), true);
  }

  f32(): number {
    return this.view.getFloat32(this.advance(4), true);
  }

  f64(): number {
    return this.view.getFloat64(this.advance(8), true);
  }

  /** The next `length` bytes, as a view and not a copy. */
  bytes(length: number): Uint8Array {
    const start = this.advance(length);
    return this.source.subarray(start, start + length);
  }

  /** A reader of the next `length` bytes alone. */
  section(length: number): ByteReader {
    return new ByteReader(this.bytes(length), this.format);
  }

  /** A Latin-1 field of `length` bytes, up to its first NUL. */
  text(length: number): string {
    let text = '';
    for (const byte of this.bytes(length)) {
      if (byte === 0) break;
      text += String.fromCharCode(byte);
    }
    return text;
  }

  /** Latin-1 text of any length that ends in NUL. */
  terminatedText(): string {
    const start = this.position;
    while (this.remaining > 0) if (this.u8() === 0) return this.text(this.position - this.seek(start).position);
    throw this.damaged('it ends in the middle of a name');
  }

  /** Reads past `signature`, which must come next. */
  expectText(signature: string): void {
    const start = this.advance(signature.length);
    if (!hasSignature(this.source, signature, start)) throw this.damaged(`"${signature}" is missing at byte ${start}`);
  }

  /** Reads an i32 count of records, which must fit in what remains. */
  count(records: { bytesEach: number; of: string }): number {
    return this.checkCount(this.i32(), records);
  }

  /** Returns `count` if that many records fit in what remains. Call it before allocating for them. */
  checkCount(count: number, { bytesEach, of }: { bytesEach: number; of: string }): number {
    if (count >= 0 && count * bytesEach <= this.remaining) return count;
    throw this.damaged(`it lists ${count} ${of}, but only ${this.remaining} bytes remain (truncated?)`);
  }

  skip(length: number): this {
    this.advance(length);
    return this;
  }

  /** Moves to `offset` from the start. */
  seek(offset: number): this {
    if (offset < 0 || offset > this.length) {
      throw this.damaged(`it points to byte ${offset} of ${this.length} (truncated?)`);
    }
    this.position = offset;
    return this;
  }

  /** The error for a fault in this file. */
  damaged(cause: string): VoxtoolError {
    return damaged(this.format, cause);
  }

  /** Moves on, and gives the place in `source` of the bytes that were passed. */
  protected advance(length: number): number {
    const start = this.position;
    if (length < 0) throw this.damaged(`it gives a negative length, ${length}`);
    if (start + length > this.length) {
      throw this.damaged(`it needs ${length} more bytes where ${this.remaining} remain (truncated?)`);
    }
    this.position += length;
    return start;
  }
}
