import { createRequire } from 'node:module';
import type { KernelParts } from '../../core/kernel-instance.js';

/** Starts the kernel's second thread. Nothing waits for it, so one that fails to start costs only time. */
export function startKernelThread(newParts: () => KernelParts): void {
  const require = createRequire(import.meta.url);
  if (require('node:os').availableParallelism() < 2) return;
  const { Worker }: typeof import('node:worker_threads') = require('node:worker_threads');
  const options = { workerData: newParts(), stdout: true, stderr: true };
  new Worker(new URL('./kernel-thread.cjs', import.meta.url), options).on('error', () => {}).unref();
}
