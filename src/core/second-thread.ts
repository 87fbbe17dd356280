// One heavy model uses a second core: a thread that shares the kernel's memory, and takes pieces of its long loops.

import { Kernel, switchTo } from './kernel.js';
import type { KernelParts } from './kernel-instance.js';
import { newKernelParts } from './kernel-parts.js';

/** Starts a thread on the parts that it is given, if it can. It need not call `newParts`. */
export type ThreadStarter = (newParts: () => KernelParts) => void;

/** The kernel does this many triangles or voxels in about 60 ms. With fewer, a thread would barely have started by the end. */
const WORTH_A_THREAD = 400_000;

let starter: ThreadStarter | undefined;
let shared: Kernel | undefined;

/** Runs `work`, during which `start` may be asked for a second thread. That ends with the outermost such work. */
export async function withSecondThread<Result>(
  start: ThreadStarter,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  if (starter) return work();
  starter = start;
  try {
    return await work();
  } finally {
    starter = undefined;
    endSecondThread();
  }
}

/** Lets any second thread go. */
export function endSecondThread(): void {
  shared?.call.dismissSecondThread();
  shared = undefined;
}

/** Says how many triangles or voxels are to come, so that a thread can be on its way. It is called before `inKernel`. */
export function expectWork(items: number): void {
  if (shared || items < WORTH_A_THREAD) return;
  starter?.(() => {
    const parts = newKernelParts('shared');
    shared = new Kernel(parts);
    switchTo(shared);
    return parts;
  });
}
