// One heavy model uses a second core: a thread that shares the kernel's memory, and takes pieces of its long loops.

import { Kernel, switchTo } from './kernel.js';
import type { KernelParts } from './kernel-instance.js';
import { newKernelParts } from './kernel-parts.js';

/** Starts a thread on the parts that it is given, if it can. It need not call `newParts`. */
export type ThreadStarter = (newParts: () => KernelParts) => void;

/** Rough times in the kernel, for a triangle and for a sample of a skin. */
const MS_EACH = { triangles: 1.5e-4, samples: 1.5e-4 };

/** With less work than this, a thread would barely have started by the end. */
const WORTH_A_THREAD_MS = 60;

let starter: ThreadStarter | undefined;
let shared: Kernel | undefined;

/** Runs `work`, during which `start` may be asked for a second thread. That ends with the work. */
export async function withSecondThread<Result>(
  start: ThreadStarter,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const before = starter;
  starter = start;
  try {
    return await work();
  } finally {
    starter = before;
    shared?.call.dismissSecondThread();
    shared = undefined;
  }
}

/** Says what the kernel is about to get, so that a second thread can be on its way. It must not be called within `inKernel`. */
export function expectWork({ triangles, samples = 0 }: { triangles: number; samples?: number }): void {
  if (shared || triangles * MS_EACH.triangles + samples * MS_EACH.samples < WORTH_A_THREAD_MS) return;
  starter?.(() => {
    const parts = newKernelParts('shared');
    shared = new Kernel(parts);
    switchTo(shared);
    return parts;
  });
}
