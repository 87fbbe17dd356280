import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { KernelParts } from '../../core/kernel-instance.js';

/** Starts the kernel's second thread. Nothing waits for it, so where the system refuses one the work only takes longer. */
export function startKernelThread(newParts: () => KernelParts): void {
  // Most runs need neither of Node's modules, and the kernel cannot wait for an import.
  const require = createRequire(import.meta.url);
  const { availableParallelism }: typeof import('node:os') = require('node:os');
  const { Worker }: typeof import('node:worker_threads') = require('node:worker_threads');
  try {
    if (availableParallelism() < 2 || isAddressSpaceShort()) return;
    // It prints nothing, and would otherwise make this thread open its own streams.
    const options = { workerData: newParts(), stdout: true, stderr: true };
    new Worker(new URL('./kernel-thread.cjs', import.meta.url), options).on('error', () => {}).unref();
  } catch {}
}

const LINUX_LIMITS = '/proc/self/limits';

/** Shared memory sets aside all that it may grow to, and V8 ends the process if that leaves no room for the thread. */
function isAddressSpaceShort(): boolean {
  if (['ia32', 'arm'].includes(process.arch)) return true;
  return existsSync(LINUX_LIMITS) && /^Max address space +\d/m.test(readFileSync(LINUX_LIMITS, 'latin1'));
}
