// What a pack says and a project cannot, so that its owner hears of it before the players do.

import type { Finding, Place } from '../../../core/finding.js';
import { groupBy } from '../../../core/lists.js';
import { shortList } from '../../../core/text.js';
import type { Binding } from '../../packs/index.js';

/** A remark on one of a pack's files. */
export interface PackNote {
  message: string;
  file: string;
  line?: number;
}

const NAMES_SHOWN = 8;

const SCRIPTED =
  'makes files for Refreshed Supply, and is not read; to keep its pivots and exceptions, put its KPF here and run init again';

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
    'needs a change to its tile that now comes after it; move that from def-lines to early-def-lines',
    'need changes to their tiles that now come after them; move those from def-lines to early-def-lines',
  ],
  converted: ['is not named .kvx, so it is converted', 'are not named .kvx, so they are converted'],
  editor: [
    'is on a tile that no DEF gives it, so the new MODELS.INI does not',
    'are on tiles that no DEF gives them, so the new MODELS.INI does not',
  ],
  manifest: ['has no key in a project, so addon.json loses it', 'have no keys in a project, so addon.json loses them'],
  placeholder: ['is no version yet; set mod-version', 'are no versions yet; set mod-version'],
  scripted: [SCRIPTED, SCRIPTED],
  garbled: [
    'has comments in a code page, whose accents are lost',
    'have comments in a code page, whose accents are lost',
  ],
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

/** One note for the lines of SWVOXFIL.TXT that are left to the game. */
export function lostStockLines(bindings: readonly Binding[]): PackNote[] {
  const lost = bindings.filter(({ path, isStock }) => isStock && !path).sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  const names = [...new Set(lost.map(({ name }) => `"${name}"`))];
  const message = `a project takes no models that may be the game's own, so it leaves out ${shortList(names, 3)}`;
  return lost.slice(0, 1).map(({ file, line }) => ({ message, file, line }));
}
