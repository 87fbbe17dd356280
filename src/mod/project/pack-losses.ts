// What a pack says and a project cannot, so that its owner hears of it before the players do.

import { baseName } from '../../core/paths.js';
import { plural, shortList } from '../../core/text.js';
import type { Binding, ModBindings } from '../bindings/index.js';
import { SPIN_SPEED } from './games.js';

/** A remark on one of a pack's files. */
export interface PackNote {
  message: string;
  file: string;
  line?: number;
}

/** One note for each option that no key stands for, at the first model that has it. */
export function lostOptions(bindings: readonly Binding[]): PackNote[] {
  const users = new Map<string, Binding[]>();
  for (const binding of bindings) {
    const { options = [], spinSpeed } = binding;
    const hasOwnSpeed = spinSpeed && spinSpeed !== SPIN_SPEED;
    for (const option of hasOwnSpeed ? [...options, 'speed of spin'] : options) {
      if (!users.get(option)?.push(binding)) users.set(option, [binding]);
    }
  }
  return [...users].map(([option, all]) => {
    const models = plural(new Set(all.map(({ name }) => name)).size, 'model');
    return {
      message: `a project has no ${option}, so it is dropped from ${models}`,
      file: all[0].file,
      line: all[0].line,
    };
  });
}

/** A note if Raze's own DEF shows a tile otherwise than the one that moves over. */
export function lostFromRaze(taken: ModBindings, raze: ModBindings): PackNote[] {
  const lookOf = ({ tile, path, scale, spin }: Binding): string => JSON.stringify([tile, path, scale, spin]);
  const onlyIn = (one: ModBindings, other: ModBindings): Binding[] => {
    const looks = new Set(other.bindings.map(lookOf));
    return one.bindings.filter((binding) => !looks.has(lookOf(binding)));
  };
  const differing = new Set([...onlyIn(raze, taken), ...onlyIn(taken, raze)].map(({ tile }) => String(tile)));
  if (differing.size === 0) return [];
  const tiles = `tile ${shortList([...differing], 1)}`;
  const message = `only ${baseName(taken.entries[0])} moves over, and this differs on ${tiles}; [model.raze] can say so`;
  return [{ message, file: raze.entries[0] }];
}
