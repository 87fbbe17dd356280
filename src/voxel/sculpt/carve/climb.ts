/**
 * Searches for the point of least `cost`. It takes the best of `starts`, the earliest of equals, and moves it along one
 * axis at a time for as long as that helps, by each of `steps` in turn.
 */
export function climb(
  starts: readonly number[][],
  steps: readonly number[],
  cost: (point: number[]) => number,
): number[] {
  const tried = new Set<string>();
  let best = starts[0];
  let least = Number.POSITIVE_INFINITY;
  const attempt = (point: number[]): void => {
    if (tried.has(String(point))) return;
    tried.add(String(point));
    const price = cost(point);
    if (price < least) [best, least] = [point, price];
  };
  starts.forEach(attempt);
  for (const step of steps) {
    for (let from: number[] | undefined; from !== best; ) {
      from = best;
      for (const [axis, value] of from.entries()) {
        attempt(from.with(axis, value - step));
        attempt(from.with(axis, value + step));
      }
    }
  }
  return best;
}
