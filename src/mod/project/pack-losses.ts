// What a pack says and a project cannot, so that its owner hears of it before the players do.

import { filesBelow } from '../../core/find-files.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, extensionOf } from '../../core/paths.js';
import { plural, shortList } from '../../core/text.js';
import { SPIN_SPEED } from '../../ports/games.js';
import type { Target } from '../../ports/index.js';
import { filterFolders } from '../packs/filters.js';
import type { Binding, ModBindings } from '../packs/index.js';
import { isScriptName } from '../packs/sources.js';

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

/** One note for the models of a MODELDEF, and one for the lines of SWVOXFIL.TXT that are left to the game. */
export function lostBindings({ bindings }: ModBindings): PackNote[] {
  const noteOn = (some: Binding[], reason: string): PackNote[] => {
    const lost = some.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
    const names = [...new Set(lost.map(({ name }) => `"${name}"`))];
    const message = `${reason}, so it leaves out ${shortList(names, 3)}`;
    return lost.slice(0, 1).map(({ file, line }) => ({ message, file, line }));
  };
  return [
    ...noteOn(
      bindings.filter(({ route }) => route === 'modeldef'),
      'a project has no MODELDEF',
    ),
    ...noteOn(
      bindings.filter(({ path, isStock }) => isStock && !path),
      "a project takes no models that may be the game's own",
    ),
  ];
}

/** A note for each filter with models or scripts, since a project is the same in every game. */
export function lostFilters({ root, filters }: ModBindings, lookup: FileLookup): PackNote[] {
  const hasVoxels = (folder: string): boolean =>
    filesBelow(folder, lookup).some((path) => isScriptName(path) || extensionOf(path) === 'kvx');
  return filterFolders({ root, lookup })
    .filter(hasVoxels)
    .map((file) => {
      const fate = filters.includes(file) ? 'applies in every game' : 'is left out';
      return { message: `a project has no filters, so this one ${fate}`, file };
    });
}

/** A note if another port's own DEF shows a tile otherwise than the one that moves over. */
export function lostFromOwnDef(taken: ModBindings, own: ModBindings & { target: Target }): PackNote[] {
  const lookOf = ({ tile, path, scale, spin }: Binding): string => JSON.stringify([tile, path, scale, spin]);
  const onlyIn = (one: ModBindings, other: ModBindings): Binding[] => {
    const looks = new Set(other.bindings.map(lookOf));
    return one.bindings.filter((binding) => !looks.has(lookOf(binding)));
  };
  const differing = new Set([...onlyIn(own, taken), ...onlyIn(taken, own)].map(({ tile }) => String(tile)));
  if (differing.size === 0) return [];
  const tiles = `tile ${shortList([...differing], 1)}`;
  const message = `only ${baseName(taken.entries[0])} moves over, and this differs on ${tiles}; [model.${own.target}] can say so`;
  return [{ message, file: own.entries[0] }];
}
