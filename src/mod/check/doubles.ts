// Tiles and sprites that are given out twice.

import { type Finding, fault, foundAt, type Place } from '../../core/finding.js';
import { baseName } from '../../core/paths.js';
import type { RouteResult } from '../bindings/types.js';

/** The tiles and sprites that one route gives out twice. Different conditions do not clash. */
export function checkDoubles({ bindings, tiles, references }: RouteResult): Finding[] {
  const stock = new Set<number | undefined>(references.filter(({ isStock }) => isStock).map(({ line }) => line));
  const written = bindings.filter(({ route, line }) => route !== 'name' && !stock.has(line));
  const models = clashes(written, ({ tile, sprite, condition }) => `${tile ?? sprite} ${condition}`);
  const pictures = tiles.filter(({ picture }) => picture !== undefined);
  return [
    ...models.map(([earlier, later]) => {
      const slot = later.sprite === undefined ? `tile ${later.tile}` : `sprite ${later.sprite}`;
      const message = `${slot} already has "${earlier.name}" from ${placeName(earlier)}`;
      const hint = 'Only the later one is shown. Take one out, or give it another place.';
      const isSame = (earlier.path ?? earlier.name) === (later.path ?? later.name);
      return foundAt(later, fault(isSame ? 'warning' : 'error', 'duplicate-tile', message, hint));
    }),
    ...clashes(pictures, ({ tile, condition }) => `${tile} ${condition}`).map(([earlier, later]) => {
      const message = `tile ${later.tile} already has a picture from ${placeName(earlier)}`;
      return foundAt(later, fault('warning', 'duplicate-tile', message, 'Take one of the two out.'));
    }),
  ];
}

/** Pairs of items with the same key, one for each two places, so that two long ranges clash only once. */
export function clashes<T extends Place>(items: T[], keyOf: (item: T) => string): [T, T][] {
  const last = new Map<string, T>();
  const pairs = new Map<string, [T, T]>();
  for (const item of items) {
    const earlier = last.get(keyOf(item));
    const places = earlier && [earlier.file, earlier.line, item.file, item.line].join();
    if (earlier && places && !pairs.has(places)) pairs.set(places, [earlier, item]);
    last.set(keyOf(item), item);
  }
  return [...pairs.values()];
}

function placeName({ file, line }: Place): string {
  return `${baseName(file)}:${line}`;
}
