// A second thread may run a copy of the kernel on the same memory. It only ever does pieces of loops, and makes nothing.

/** Work whose result does not depend on which thread does which piece, nor on their order. */
export interface SharedLoop {
  doPiece(piece: i32): void;
  /** The same loop for the second thread. It shares what the loop reads and writes, but nothing that it works in. */
  twin(): SharedLoop;
}

enum State {
  Idle,
  Offered,
  Busy,
  Failed,
  Dismissed,
}

// The words that the threads share.
const STATE = memory.data(20, 64);
const HAS_STARTED = STATE + 4;
const LOOP = STATE + 8;
const PIECES = STATE + 12;
const PIECES_LEFT = STATE + 16;

/** 0 on the first thread, and 1 on the second. */
export let thread: i32 = 0;

/** Whether a second thread is at hand. Node takes a while to start one, and nothing waits for that. */
export function hasSecondThread(): bool {
  return atomic.load<i32>(HAS_STARTED) !== 0;
}

/** Does all `pieces` of a loop. Returns the twin that had a share in it, or else the loop itself. */
export function share<Kind extends SharedLoop>(loop: Kind, pieces: i32): Kind {
  let piece = 0;
  for (; piece < pieces && !hasSecondThread(); piece++) loop.doPiece(piece);
  if (piece === pieces) return loop;
  const twin = loop.twin();
  offer(twin, pieces, pieces - piece);
  while (claimPiece()) loop.doPiece(piece++);
  withdraw();
  return changetype<Kind>(twin);
}

/** Lets the second thread do the last `left` of a loop's `pieces`. It starts from the end, so that the two work far apart. */
export function offer(loop: SharedLoop, pieces: i32, left: i32): void {
  store<SharedLoop>(LOOP, loop);
  store<i32>(PIECES, pieces);
  store<i32>(PIECES_LEFT, left);
  change(State.Idle, State.Offered);
}

/** Whether a piece of what is on offer was left, which is then this thread's to do. */
export function claimPiece(): bool {
  return atomic.sub<i32>(PIECES_LEFT, 1) > 0;
}

/** Ends an offer whose pieces have all been claimed, and waits for the second thread if that is at one. */
export function withdraw(): void {
  change(State.Offered, State.Idle);
  waitWhile(State.Busy);
  checkOtherThread();
}

/** The thread ends when it next looks for an offer. */
export function dismissSecondThread(): void {
  atomic.store<i32>(STATE, State.Dismissed);
  atomic.notify(STATE, 1);
}

/** On the second thread: waits for an offer, and tells whether one came. */
export function awaitOffer(): bool {
  thread = 1;
  atomic.store<i32>(HAS_STARTED, 1);
  do waitWhile(State.Idle);
  while (!change(State.Offered, State.Busy) && atomic.load<i32>(STATE) !== State.Dismissed);
  const isBusy = atomic.load<i32>(STATE) === State.Busy;
  atomic.store<i32>(HAS_STARTED, i32(isBusy));
  return isBusy;
}

export function workOnOffer(): void {
  const loop = load<SharedLoop>(LOOP);
  for (let piece = load<i32>(PIECES) - 1; claimPiece(); piece--) loop.doPiece(piece);
  change(State.Busy, State.Idle);
}

/** After an error in `workOnOffer`, this makes the first thread fail too, where it would wait for ever. */
export function giveUp(): void {
  change(State.Busy, State.Failed);
}

/** Lets one thread at a time through. The other spins, which is quicker than sleeping for all but the halving of a large skin. */
export class Lock {
  /** It lies at the object's own address. */
  isHeld: i32 = 0;

  take(): void {
    const isHeld = changetype<usize>(this);
    while (atomic.xchg<i32>(isHeld, 1) !== 0) while (atomic.load<i32>(isHeld) !== 0) checkOtherThread();
  }

  free(): void {
    atomic.store<i32>(changetype<usize>(this), 0);
  }
}

/** A thread that has failed frees no lock. If that is the first, it dismisses the second in the middle of a piece. */
function checkOtherThread(): void {
  if (atomic.load<i32>(STATE) === (thread === 0 ? State.Failed : State.Dismissed)) unreachable();
}

function change(from: State, to: State): bool {
  const isChanged = atomic.cmpxchg<i32>(STATE, from, to) === from;
  if (isChanged) atomic.notify(STATE, 1);
  return isChanged;
}

function waitWhile(state: State): void {
  while (atomic.load<i32>(STATE) === state) wait(STATE, state);
}

/** The host's `Atomics.wait`. WebAssembly's own overwrites a local variable, in the code that Node 20 first compiles. */
declare function wait(address: usize, value: i32): void;
