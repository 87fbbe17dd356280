/** The name that `typed` was most likely meant to be, if any is close. */
export function suggest(typed: string, names: readonly string[]): string | undefined {
  const word = typed.toLowerCase();
  const close = names
    .map((name) => ({ name, edits: editsBetween(word, name) }))
    .filter(({ name, edits }) => edits <= Math.ceil(word.length / 3) || (word.length > 2 && name.startsWith(word)));
  return close.sort((a, b) => a.edits - b.edits)[0]?.name;
}

/** The fewest letters to add, drop, change or swap with a neighbour to turn `a` into `b`. */
function editsBetween(a: string, b: string): number {
  const edits = Array.from({ length: a.length + 1 }, (_, i) => Array.from({ length: b.length + 1 }, (_, j) => i + j));
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const change = edits[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      edits[i][j] = Math.min(change, edits[i - 1][j] + 1, edits[i][j - 1] + 1);
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (isSwap) edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
    }
  }
  return edits[a.length][b.length];
}
