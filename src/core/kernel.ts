// The way into the kernel, which has the loops over triangles, texels and voxels as WebAssembly.

import { type BitGrid, wordsFor } from './bit-grid.js';
import { BYTE_OF_ROOT, LIGHT_OF_BYTE } from './colour.js';
import type { KernelCalls, Ref } from './kernel-calls.js';
import { instantiate, type KernelParts } from './kernel-instance.js';
import { newKernelParts } from './kernel-parts.js';
import type { Vec3 } from './vec.js';

/** WebAssembly cannot give memory back, so a kernel that has grown past this is left for the garbage collector. */
const MOST_HELD_BYTES = 128 * 2 ** 20;

let idle: { deref(): Kernel | undefined } | undefined;

/** Runs `work` with a kernel, and then frees what it put there. */
export function inKernel<Result>(work: (kernel: Kernel) => Result): Result {
  const kernel = idle?.deref() ?? new Kernel();
  idle = undefined;
  const result = work(kernel);
  kernel.clear();
  if (kernel.call.memory.buffer.byteLength > MOST_HELD_BYTES) idle = new WeakRef(kernel);
  else switchTo(kernel);
  return result;
}

/** Makes `kernel` the one that later work gets. */
export function switchTo(kernel: Kernel): void {
  idle = { deref: () => kernel };
}

/** The kernel's functions, and the copying of arrays to and from its memory. */
export class Kernel {
  readonly call: KernelCalls;
  private readonly bottom: number;
  /** What `keep` made last, and where in memory that ends. */
  private kept?: { key: WeakRef<object>; made: Ref<unknown>; top: number };

  constructor(parts: KernelParts = newKernelParts()) {
    this.call = instantiate(parts);
    this.write(this.call.lightOfByteTable(), LIGHT_OF_BYTE);
    this.write(this.call.byteOfRootTable(), BYTE_OF_ROOT);
    this.bottom = this.call.mark();
  }

  /** Frees all that is not kept. */
  clear(): void {
    this.call.release(this.kept?.top ?? this.bottom);
  }

  /** Runs `step`, and frees what it put in. */
  briefly(step: () => void): void {
    const top = this.call.mark();
    step();
    this.call.release(top);
  }

  /** What `make` puts in, which stays for later work until another `key` is asked for. It must come before any `put`. */
  keep<Kind>(key: object, make: () => Ref<Kind>): Ref<Kind> {
    if (this.kept?.key.deref() !== key) {
      this.call.release(this.bottom);
      this.kept = { key: new WeakRef(key), made: make(), top: this.call.mark() };
    }
    return this.kept.made as Ref<Kind>;
  }

  /** Copies an array in. */
  put<Numbers extends ArrayBufferView>(array: Numbers): Ref<Numbers> {
    const address: number = this.call.allocate(array.byteLength);
    this.write(address, array);
    return address as Ref<Numbers>;
  }

  /** Copies an array out, or its first `length` numbers. */
  take<Numbers>(array: Ref<Numbers>, kind: ArrayKind<Numbers>, length?: number): Numbers {
    const bytes = this.bytesOf(array);
    return new kind(bytes.slice(0, length === undefined ? undefined : length * kind.BYTES_PER_ELEMENT).buffer);
  }

  /** An array's own bytes, not a copy. They are void once anything more is made in the kernel. */
  bytesOf(array: Ref<unknown>): Uint8Array {
    const { buffer } = this.call.memory;
    const start = array >>> 0;
    return new Uint8Array(buffer, start, new Uint32Array(buffer, start - 4, 1)[0]);
  }

  putGrid({ size, bits }: BitGrid): Ref<'grid'> {
    return this.call.newGrid(...size, this.put(bits));
  }

  takeGrid(grid: Ref<'grid'>, size: Vec3): BitGrid {
    return { size, words: wordsFor(size), bits: this.take(this.call.bitsOf(grid), Int32Array) };
  }

  /** An address past 2 GB arrives as a negative number. */
  private write(address: number, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
    new Uint8Array(this.call.memory.buffer, address >>> 0).set(new Uint8Array(buffer, byteOffset, byteLength));
  }
}

interface ArrayKind<Numbers> {
  new (buffer: ArrayBuffer): Numbers;
  BYTES_PER_ELEMENT: number;
}
