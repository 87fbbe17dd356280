import { extensionOf } from './paths.js';

/** The ports that go by the name of their family. */
const FAMILIES = new Map([
  ['nblood', 'eduke32'],
  ['voidsw', 'eduke32'],
]);

/** A name of which only the start was typed is less likely than one slip away, and more likely than two. */
const EDITS_FOR_A_START = 1.5;

/** The name that `typed` was most likely meant to be, if any is close. */
export function suggest(typed: string, names: readonly string[]): string | undefined {
  const word = typed.toLowerCase();
  const close = names
    .map((name) => ({ name, edits: editsBetween(word, name) }))
    .filter(({ name, edits }) => edits <= Math.ceil(word.length / 3) || (word.length > 2 && name.startsWith(word)));
  const rank = ({ name, edits }: (typeof close)[number]): number =>
    name.startsWith(word) ? Math.min(edits, EDITS_FOR_A_START) : edits;
  return close.sort((a, b) => rank(a) - rank(b) || a.edits - b.edits)[0]?.name;
}

/** The value of an option or a key that `typed` was most likely meant to be. */
export function suggestValue(typed: string, values: readonly string[]): string | undefined {
  const family = FAMILIES.get(typed.toLowerCase());
  if (family && values.includes(family)) return family;
  // Every letter is one slip away from every other.
  return typed.length > 2 ? suggest(typed, values) : undefined;
}

/** The file among `names` that `typed` was most likely meant to be. It has the same extension. */
export function suggestFile(typed: string, names: readonly string[]): string | undefined {
  const stem = (name: string): string => name.replace(/\.[^.]*$/, '').toLowerCase();
  // Numbered models all differ by a digit, so a near number means nothing.
  if (/^\d+$/.test(stem(typed)) || typed.length > 100) return undefined;
  const alike = names.filter((name) => extensionOf(name) === extensionOf(typed));
  const meant = suggest(stem(typed), alike.map(stem));
  return alike.find((name) => stem(name) === meant);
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
