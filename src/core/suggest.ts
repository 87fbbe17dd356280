import editDistance from 'damerau-levenshtein';
import { extensionOf } from './paths.js';

/** A name of which only the start was typed is less likely than one slip away, and more likely than two. */
const EDITS_FOR_A_START = 1.5;

/** The name that `typed` was most likely meant to be, if any is close. */
export function suggest(typed: string, names: readonly string[]): string | undefined {
  const word = typed.toLowerCase();
  const close = names
    .map((name) => ({ name, edits: editDistance(word, name).steps }))
    .filter(({ name, edits }) => edits <= Math.ceil(word.length / 3) || (word.length > 2 && name.startsWith(word)));
  const rank = ({ name, edits }: (typeof close)[number]): number =>
    name.startsWith(word) ? Math.min(edits, EDITS_FOR_A_START) : edits;
  return close.sort((a, b) => rank(a) - rank(b) || a.edits - b.edits)[0]?.name;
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

/** The hint for a name that is not among `names`, which may have any letter case: those that are close or have a close word. */
export function didYouMean(typed: string, names: readonly string[], otherwise: string): string {
  const folded = names.map((name) => name.toLowerCase());
  // The start of several names, as `death` is, speaks for them all.
  const close = folded.some((name) => name.startsWith(typed.toLowerCase())) ? undefined : suggest(typed, folded);
  const words = folded.flatMap((name) => name.split(/[\s_.|/-]+/));
  const word = folded.some((name) => name.includes(typed.toLowerCase())) ? typed.toLowerCase() : suggest(typed, words);
  const meant = names.filter((_, place) => (close ? folded[place] === close : word && folded[place].includes(word)));
  return meant.length > 0 ? `Did you mean "${[...new Set(meant)].slice(0, 5).join('" or "')}"?` : otherwise;
}
