// Ctrl-C and its kin. They act at once, unless a file is being written or a batch has to say how far it got.

/** On Windows, SIGHUP is the closing of the console and SIGBREAK is Ctrl-Break. */
const SIGNALS = { SIGHUP: 1, SIGINT: 2, SIGTERM: 15, SIGBREAK: 21 } as const;

type Signal = keyof typeof SIGNALS;

let openSections = 0;
let received: Signal | undefined;
let beforeExit: (() => void) | undefined;

/** Holds a signal back until `work` is over, so that a file is whole and has been reported. Calls may be nested. */
export async function uninterrupted<T>(work: () => T | Promise<T>): Promise<T> {
  if (openSections > 0) return work();
  await exitIfSignalled();
  openSections++;
  updateListeners();
  try {
    return await work();
  } finally {
    // A waiting signal is delivered between two turns of the event loop.
    await new Promise(setImmediate);
    await new Promise(setImmediate);
    openSections--;
    await exitIfSignalled();
    updateListeners();
  }
}

/** Sets what is printed before a signal ends the run. While it is set, a signal waits for the main thread's task. */
export function onInterruption(print: (() => void) | undefined): void {
  beforeExit = print;
  updateListeners();
}

function receive(signal: Signal): void {
  received ??= signal;
  if (openSections === 0) void exitIfSignalled();
}

function updateListeners(): void {
  const isWanted = openSections > 0 || beforeExit !== undefined;
  for (const signal of Object.keys(SIGNALS)) {
    if (!isWanted) process.off(signal, receive);
    else if (!process.listeners(signal as Signal).includes(receive as NodeJS.SignalsListener))
      process.on(signal, receive);
  }
}

async function exitIfSignalled(): Promise<void> {
  if (received === undefined) return;
  beforeExit?.();
  onInterruption(undefined);
  // A pipe that is read slowly still has results to take.
  for (const stream of [process.stdout, process.stderr]) await new Promise((done) => stream.write('', done));
  process.exit(128 + SIGNALS[received]);
}
