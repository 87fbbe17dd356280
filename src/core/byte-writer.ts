/** The content of a file that may be too large to hold. `pieces` starts anew on each call. */
export interface ByteStream {
  length: number;
  pieces(): Iterable<Uint8Array>;
}

/** All of a stream at once. */
export function bytesOfStream({ length, pieces }: ByteStream): Uint8Array {
  const writer = new ByteWriter(length);
  for (const piece of pieces()) writer.bytes(piece);
  return writer.finish();
}

/** Collects little-endian values into bytes, growing as needed. */
export class ByteWriter {
  /** The bytes written so far. */
  length = 0;
  private buffer: Uint8Array;
  private view: DataView;

  constructor(capacity = 1024) {
    this.buffer = new Uint8Array(capacity);
    this.view = new DataView(this.buffer.buffer);
  }

  /** Writes 8 bits, signed or not. */
  u8(value: number): this {
    this.reserve(1).setUint8(this.length - 1, value);
    return this;
  }

  /** Writes 16 bits, signed or not. */
  u16(value: number): this {
    this.reserve(2).setUint16(this.length - 2, value, true);
    return this;
  }

  /** Writes 32 bits, signed or not. */
  u32(value: number): this {
    this.reserve(4).setUint32(this.length - 4, value, true);
    return this;
  }

  f32(value: number): this {
    this.reserve(4).setFloat32(this.length - 4, value, true);
    return this;
  }

  bytes(bytes: ArrayLike<number>): this {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length - bytes.length);
    return this;
  }

  zeros(count: number): this {
    this.reserve(count);
    return this;
  }

  /** Writes Latin-1 text into a field of `length` bytes, padded with NUL. */
  text(text: string, length = text.length): this {
    if (text.length > length) throw new RangeError(`"${text}" does not fit in ${length} bytes`);
    for (let i = 0; i < text.length; i++) this.u8(text.charCodeAt(i));
    return this.zeros(length - text.length);
  }

  /** Everything written. */
  finish(): Uint8Array {
    return this.length === this.buffer.length ? this.buffer : this.buffer.slice(0, this.length);
  }

  private reserve(count: number): DataView {
    this.length += count;
    if (this.length > this.buffer.length) {
      const grown = new Uint8Array(Math.max(this.length, 2 * this.buffer.length));
      grown.set(this.buffer);
      this.buffer = grown;
      this.view = new DataView(grown.buffer);
    }
    return this.view;
  }
}
