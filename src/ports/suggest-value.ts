import { suggest } from '../core/suggest.js';
import { PORT_FACTS, TARGETS } from './index.js';

/** The value of an option or a key that `typed` was most likely meant to be. NBlood, for one, goes by its target. */
export function suggestValue(typed: string, values: readonly string[]): string | undefined {
  const family = TARGETS.find((target) =>
    Object.values(PORT_FACTS[target].games).some(({ title }) => title?.toLowerCase() === typed.toLowerCase()),
  );
  if (family && values.includes(family)) return family;
  // Every letter is one slip away from every other.
  return typed.length > 2 ? suggest(typed, values) : undefined;
}
