// Fresh memory is slow at its first use, as the system must then map each page.

/**
 * A new array, for a loop that will read it before writing. The system maps a fresh page once to be read and again to
 * be written, unless it is written first.
 */
export function claimed<Numbers extends Int32Array | Float32Array | Uint8Array>(fresh: Numbers): Numbers {
  fresh.fill(0);
  return fresh;
}

/** Memory that a function uses only while it runs, and so need not get anew for each model of a batch. */
export class Scratch {
  private kept: WeakRef<ArrayBuffer> | undefined;

  /** `length` zeros, which are good until the next call. */
  zeros(length: number): Int32Array {
    const buffer = this.kept?.deref();
    if (buffer && buffer.byteLength >= 4 * length) return new Int32Array(buffer, 0, length).fill(0);
    const fresh = claimed(new Int32Array(length));
    this.kept = new WeakRef(fresh.buffer);
    return fresh;
  }
}
