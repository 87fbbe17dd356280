/** The most items of one run, and a multiple of four. */
export const RUN = 512;

/**
 * Goes through `count` items with a call for each run, so that V8 can optimize the loop in `step` while a first model is
 * under way. The compiler would put the body of a plain call into its caller. There are no closures, so `a` and `b` are
 * handed on.
 */
export function inRuns<A, B>(count: i32, a: A, b: B, step: (a: A, b: B, from: i32, to: i32) => void): void {
  for (let from = 0; from < count; from += RUN) step(a, b, from, min(from + RUN, count));
}
