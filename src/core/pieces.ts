const PIECE = 512;

/**
 * Does the work on `count` items a piece at a time. V8 compiles a function that is called often once, and early. One
 * that spends its only call in a long loop is compiled late, and then again.
 */
export function inPieces(count: number, work: (from: number, to: number) => void): void {
  for (let from = 0; from < count; from += PIECE) work(from, Math.min(from + PIECE, count));
}
