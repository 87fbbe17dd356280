// Compiles the kernel, and makes its memory.

import code, { MEMORY_FLAGS_AT } from '#kernel';
import { VoxtoolError } from './errors.js';
import type { KernelParts } from './kernel-instance.js';

/** In pages, as the build declares them. */
const MEMORY_LIMITS = { initial: 1, maximum: 65_536 };

/** The flags of a memory that has a maximum, and is not shared. */
const NOT_SHARED = 1;

const modules: { own?: WebAssembly.Module; shared?: WebAssembly.Module } = {};

/** Shared memory is slower to copy, and a page may not have any, so a kernel has its own unless it is told otherwise. */
export function newKernelParts(kind: 'own' | 'shared' = 'own'): KernelParts {
  const shared = kind === 'shared';
  modules[kind] ??= new WebAssembly.Module(shared ? code : code.with(MEMORY_FLAGS_AT, NOT_SHARED));
  try {
    return { module: modules[kind], memory: new WebAssembly.Memory({ ...MEMORY_LIMITS, shared }) };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new VoxtoolError('io', 'the system refused memory for WebAssembly', {
      hint: 'Lift any "ulimit -v", or set NODE_OPTIONS=--disable-wasm-trap-handler.',
    });
  }
}
