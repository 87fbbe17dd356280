// The way into the kernel, which has the loops over triangles, texels and voxels as WebAssembly.

import code from '#kernel';
import type { BitGrid } from './bit-grid.js';
import { BYTE_OF_ROOT, LIGHT_OF_BYTE } from './colour.js';
import { VoxtoolError } from './errors.js';
import type { KernelCalls, Ref } from './kernel-calls.js';
import type { Vec3 } from './vec.js';

/** WebAssembly cannot give memory back, so a kernel that has grown past this is not used again. */
const MOST_KEPT_BYTES = 256 * 2 ** 20;

let compiled: WebAssembly.Module | undefined;
let idle: Kernel | undefined;

/** Runs `work` with a kernel, and then frees what it put there. */
export function inKernel<Result>(work: (kernel: Kernel) => Result): Result {
  const kernel = idle ?? new Kernel();
  idle = undefined;
  const result = work(kernel);
  kernel.call.freeDownTo(kernel.floor);
  if (kernel.call.memory.buffer.byteLength <= MOST_KEPT_BYTES) idle = kernel;
  return result;
}

/** The kernel's functions, and the copying of arrays to and from its memory. */
export class Kernel {
  readonly call: KernelCalls;
  /** What lies below this outlasts a piece of work. */
  floor: number;
  private readonly bottom: number;

  constructor() {
    compiled ??= new WebAssembly.Module(code);
    const { exports } = new WebAssembly.Instance(compiled, { env: { abort }, stack: { outOfMemory } });
    this.call = exports as unknown as KernelCalls;
    this.write(this.call.lightOfByteTable(), LIGHT_OF_BYTE);
    this.write(this.call.byteOfRootTable(), BYTE_OF_ROOT);
    this.floor = this.bottom = this.call.top();
  }

  /** Frees everything, and lets what `make` puts in its place outlast this piece of work. */
  keep<Made>(make: () => Made): Made {
    this.call.freeDownTo(this.bottom);
    const made = make();
    this.floor = this.call.top();
    return made;
  }

  /** Copies an array in. */
  put<Numbers extends ArrayBufferView>(array: Numbers): Ref<Numbers> {
    const address: number = this.call.allocate(array.byteLength);
    this.write(address, array);
    return address as Ref<Numbers>;
  }

  /** Copies an array out, or its first `length` numbers. */
  take<Numbers>(array: Ref<Numbers>, kind: ArrayKind<Numbers>, length?: number): Numbers {
    const { buffer } = this.call.memory;
    const start = array >>> 0;
    const bytes = length === undefined ? new Uint32Array(buffer, start - 4, 1)[0] : length * kind.BYTES_PER_ELEMENT;
    return new kind(new Uint8Array(buffer, start, bytes).slice().buffer);
  }

  putGrid({ size, bits }: BitGrid): Ref<'grid'> {
    return this.call.newGrid(...size, this.put(bits));
  }

  takeGrid(grid: Ref<'grid'>, size: Vec3): BitGrid {
    return { size, words: (size[2] + 31) >> 5, bits: this.take(this.call.bitsOf(grid), Int32Array) };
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

function outOfMemory(): never {
  throw new VoxtoolError('limit', 'there is not enough memory for a model this large', {
    hint: 'Make the model or its skins smaller.',
  });
}

/** The kernel of the tests checks every index, and calls this for one that is out of range. */
function abort(): never {
  throw new RangeError('an index in the kernel is out of range');
}
