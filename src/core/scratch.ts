/** Memory that a function uses only while it runs. Getting it anew for each model of a batch costs more than the work. */
export class Scratch {
  private kept: WeakRef<ArrayBuffer> | undefined;

  /** `length` zeros, which are good until the next call. */
  zeros(length: number): Int32Array {
    const buffer = this.kept?.deref();
    if (buffer && buffer.byteLength >= 4 * length) return new Int32Array(buffer, 0, length).fill(0);
    const fresh = new Int32Array(length);
    this.kept = new WeakRef(fresh.buffer);
    return fresh;
  }
}
