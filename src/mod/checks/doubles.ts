// Tiles and sprites that are given out twice.

import { type Finding, fault, foundAt, type Place } from '../../core/finding.js';
import { baseName } from '../../core/paths.js';
import type { Binding, RouteResult } from '../packs/types.js';
import { framesOfSprite } from '../project/slots.js';

/** The tiles and sprites that one route gives out twice. Different conditions do not clash. */
export function checkDoubles({ bindings, tiles }: RouteResult): Finding[] {
  const models = clashes(rivals(bindings), ({ tile, sprite, condition }) => `${tile ?? sprite} ${condition}`);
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

/**
 * The bindings that should each have their slot to themselves. A whole sprite also stands for each of its frames that
 * had another model, whereas a frame after it is an exception to it.
 */
function rivals(bindings: Binding[]): Binding[] {
  const frames = new Map<string | undefined, Binding>();
  return bindings.flatMap((binding) => {
    const { route, sprite, path, isStock } = binding;
    if (route === 'name' || route === 'modeldef' || (route === 'swvoxfil' && (isStock || !path))) return [];
    const isTaken = (frame: string): boolean => frames.has(frame) && frames.get(frame)?.path !== path;
    const covered = sprite?.length === 4 ? framesOfSprite(sprite).filter(isTaken) : [];
    frames.set(sprite, binding);
    return [binding, ...covered.map((frame) => ({ ...binding, sprite: frame }))];
  });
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
