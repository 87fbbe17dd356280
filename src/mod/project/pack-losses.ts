// What a pack says and a project cannot, so that its owner hears of it before the players do.

import { filesBelow } from '../../core/find-files.js';
import type { Finding, Place } from '../../core/finding.js';
import { groupBy } from '../../core/lists.js';
import type { FileLookup } from '../../core/lookup.js';
import { extensionOf } from '../../core/paths.js';
import { plural, shortList } from '../../core/text.js';
import { SPIN_SPEED } from '../../ports/games.js';
import { filterFolders } from '../packs/filters.js';
import type { Binding, ModBindings } from '../packs/index.js';
import { isScriptName } from '../packs/sources.js';

/** A remark on one of a pack's files. */
export interface PackNote {
  message: string;
  file: string;
  line?: number;
}

const NAMES_SHOWN = 8;

/** The words for one loss of each kind, and for several. */
const KINDS = {
  missing: ['is missing, so it is left out', 'are missing, so they are left out'],
  hidden: ['gives way to a later model on its tile', 'give way to later models on their tiles'],
  unused: ['stays out of the mods, unless extra-files names it', 'stay out of the mods, unless extra-files names them'],
  foreign: [
    'is for another game, which needs a project of its own',
    'are for other games, which need projects of their own',
  ],
  reordered: [
    "is matched against the game's tile, as def-lines come after the models",
    "are matched against the game's tiles, as def-lines come after the models",
  ],
  garbled: ['has letters in a code page, which are lost', 'have letters in a code page, which are lost'],
};

/** Gathers what does not move over, so as to tell of each kind once. */
export class Losses {
  /** What the readers found wrong. */
  readonly findings: Finding[] = [];
  private readonly lost = new Map<keyof typeof KINDS, { place: Place; names: Set<string> }>();

  add(kind: keyof typeof KINDS, name: string, place: Place): void {
    const known = this.lost.get(kind) ?? { place, names: new Set<string>() };
    this.lost.set(kind, known);
    known.names.add(`"${name}"`);
  }

  has(kind: keyof typeof KINDS, name: string): boolean {
    return this.lost.get(kind)?.names.has(`"${name}"`) ?? false;
  }

  /** A note for each kind, at its first place. */
  notes(): PackNote[] {
    const errors = this.findings.filter(({ severity, code }) => severity === 'error' || code === 'unknown-option');
    const faults = [...groupBy(errors, ({ code }) => code).values()].map((same) => {
      const more = new Set(same.map(({ file, line }) => `${file} ${line}`)).size - 1;
      const { file, line, message } = same[0];
      return { file, line, message: more > 0 ? `${message} (and ${more} more, which "voxtool check" lists)` : message };
    });
    const losses = [...this.lost].map(([kind, { place, names }]) => ({
      ...place,
      message: `${shortList([...names], NAMES_SHOWN)} ${KINDS[kind][Number(names.size > 1)]}`,
    }));
    return [...faults, ...losses];
  }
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
