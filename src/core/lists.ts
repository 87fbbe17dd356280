/** `items` by their keys, each group in the order of the list. Node 20 lacks `Map.groupBy`. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** An order for `sort` that is the same in every locale. */
export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Like {@link compareText}, but in any letter case and with numbers by their values: `walk2` is before `walk10`. */
export function compareCounting(a: string, b: string): number {
  const key = (name: string): string => name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, '0'));
  return compareText(key(a), key(b)) || compareText(a, b);
}

/** `items` in runs of numbers that count up by one. Those of a run shorter than `shortest` each stand alone. */
export function runsOf<T>(items: readonly T[], shortest: number): T[][] {
  const runs: T[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (typeof item === 'number' && run?.at(-1) === item - 1) run.push(item);
    else runs.push([item]);
  }
  return runs.flatMap((run) => (run.length < shortest ? run.map((item) => [item]) : [run]));
}

/** Whether two vectors, files or other lists hold the same numbers. */
export function sameNumbers(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** The middle one of `values`, or the greater of two. */
export const median = (values: readonly number[]): number => Float64Array.from(values).sort()[values.length >> 1];
