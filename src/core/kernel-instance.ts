// Starts the kernel on a thread, and gives it the functions that it imports.

import { VoxtoolError } from './errors.js';
import type { KernelCalls } from './kernel-calls.js';

/** All that a kernel is made from. Both can be sent to another thread, if the memory is shared. */
export interface KernelParts {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
}

export function instantiate({ module, memory }: KernelParts): KernelCalls {
  const wait = (address: number, value: number): void =>
    void Atomics.wait(new Int32Array(memory.buffer, address, 1), 0, value);
  const imports = { env: { abort, memory }, stack: { outOfMemory }, 'second-thread': { wait } };
  return new WebAssembly.Instance(module, imports).exports as unknown as KernelCalls;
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
