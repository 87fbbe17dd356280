// Which models answer a search, and in which order.

import { stemOf } from '../../../core/paths.js';
import type { ModelEntry, ModelUse, PackFindings } from '../../shared/protocol.js';

/** A model's place in a mod, such as "tile 4000". */
export const useName = ({ tile, sprite }: ModelUse): string => sprite ?? `tile ${tile}`;

/**
 * The models that have every word of `query`. First come those that are called just that or stand on just that tile,
 * then those with the whole words, with parts of words, and last those found by their folder or their findings.
 */
export function searchModels(models: readonly ModelEntry[], query: string, findings?: PackFindings): ModelEntry[] {
  const words = query.toLowerCase().replaceAll('\\', '/').split(/\s+/).filter(Boolean);
  const shared = sharedDepth(models);

  function rankOf({ id, name, folder, uses }: ModelEntry): number {
    const tiles = uses.flatMap(({ tile }) => tile ?? []).map(String);
    const names = [name, stemOf(name), ...uses.map(useName), ...tiles].map((text) => text.toLowerCase());
    const wholeWords = names.flatMap((text) => text.split(/[^\p{L}\p{N}]+/u));
    const found = findings?.byModel.get(id)?.map(({ severity, code }) => `${severity} ${code}`) ?? [];
    const hasAll = (texts: string[]): boolean => words.every((word) => texts.join(' ').toLowerCase().includes(word));
    return [
      names.includes(words.join(' ')),
      words.every((word) => wholeWords.includes(word)),
      hasAll(names),
      hasAll([...names, foldersOf(folder).slice(shared).join('/'), ...found]),
    ].indexOf(true);
  }

  return models
    .map((entry) => ({ entry, rank: rankOf(entry) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
}

const foldersOf = (path: string): string[] => path.split(/[\\/]/);

/** How many folders all the models' paths begin with. Their names tell no model from another. */
function sharedDepth(models: readonly ModelEntry[]): number {
  const [first = [], ...others] = models.map(({ folder }) => foldersOf(folder));
  const depth = first.findIndex((name, at) => others.some((other) => other[at] !== name));
  return depth < 0 ? first.length : depth;
}
