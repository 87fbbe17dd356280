// What the scripts of two versions of a pack do differently. Comments, order and layout do not count.

import { crc32 } from '../../core/crc32.js';
import { groupBy } from '../../core/lists.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, extensionOf, pathFrom } from '../../core/paths.js';
import { plural, shortList } from '../../core/text.js';
import { readMhk, spriteHacks } from '../../formats/game/mhk.js';
import { isUnchanged, type Pair, type Pairing } from '../../operations/diff/pairs.js';
import { PORT_FACTS, TARGETS, type Target } from '../../ports/index.js';
import { type Binding, type ModBindings, readBindings, type TileReplacement } from './index.js';
import { otherStatements } from './statements.js';

/** A difference between two packs that lies in no model. */
export interface ScriptChange {
  kind: 'binding' | 'tile' | 'statement' | 'maphack';
  /** The tile, the sprite, the statement or the maphack file, as in `tile 572`. */
  subject: string;
  /** What differs, in words. */
  change: string;
  /** The targets in which it does, if not all that read the pack. */
  targets?: Target[];
}

/** What differs between two packs beside their models. */
export interface PackChanges {
  changes: ScriptChange[];
  /** Whether both packs have scripts, which then decide if a model's name matters. */
  areScripted: boolean;
  /** The names of the other files whose bytes differ, scripts included. */
  otherFiles: string[];
}

/** Compares what `target`, or else each target, makes of two packs. */
export function packChanges({ roots, models, others }: Pairing, lookup: FileLookup, target?: Target): PackChanges {
  const changed = others.filter((pair) => !isUnchanged(pair, lookup));
  const keepsPlace = ({ before, after, name }: Pair): boolean =>
    after !== undefined && before !== undefined && pathFrom(roots?.[0] ?? '', before) === name;
  if (!roots || (changed.length === 0 && models.every(keepsPlace))) {
    return { changes: [], areScripted: false, otherFiles: [] };
  }

  // A model that was moved or renamed is still the same one.
  const names = new Map(models.flatMap(({ name, before, after }) => [before, after].map((path) => [path, name])));
  const readings = (target ? [target] : TARGETS)
    .map((one) => ({ target: one, sides: roots.map((root) => readBindings(root, lookup, { target: one })) }))
    .filter(({ sides }) => sides.some(({ entries }) => entries.length > 0));
  const found = readings.flatMap(({ target, sides }) =>
    [...slotChanges(sides, names, lookup), ...(changed.length > 0 ? statementChanges(roots, lookup, target) : [])].map(
      (change) => ({ change, target }),
    ),
  );
  const changes = [...groupBy(found, ({ change }) => JSON.stringify(change)).values()].map((alike) => ({
    ...alike[0].change,
    ...(alike.length < readings.length && { targets: alike.map((one) => one.target) }),
  }));
  const maphacks = changed.filter(({ name }) => extensionOf(name) === 'mhk');
  return {
    changes: [...changes, ...maphacks.flatMap((pair) => maphackChange(pair, lookup, target))],
    areScripted: readings.some(({ sides }) => sides.every(({ entries }) => entries.length > 0)),
    otherFiles: changed.map(({ name }) => name),
  };
}

/** What a tile or a sprite is given, each part in words. */
type Facts = Record<string, string | undefined>;

function slotChanges(sides: ModBindings[], names: Map<string | undefined, string>, lookup: FileLookup): ScriptChange[] {
  const factsOfBinding = ({ path, name, scale, spin, spinSpeed, options }: Binding): Facts => ({
    model: path === undefined ? `${baseName(name)} (missing)` : (names.get(path) ?? baseName(path)),
    scale: String(scale),
    spin: spin ? String(spinSpeed ?? 'on') : undefined,
    options: options?.toSorted().join(' '),
  });
  const factsOfTile = ({ picture, art, blank, offset }: TileReplacement): Facts => ({
    picture: picture && `CRC ${crc32(lookup.read(picture)).toString(16)}`,
    art: art && `${art.width}×${art.height} at ${art.offset}, CRC ${crc32(art.indices).toString(16)}`,
    blank: blank?.join('×'),
    offset: offset?.join(),
  });
  return [
    ...compareSlots(
      'binding',
      sides.map(({ bindings }) => bySlot(bindings, factsOfBinding)),
    ),
    ...compareSlots(
      'tile',
      sides.map(({ tiles }) => bySlot(tiles, factsOfTile)),
    ),
  ];
}

function bySlot<T extends Partial<Binding>>(items: T[], factsOf: (item: T) => Facts): Map<string, Facts> {
  const slotOf = ({ tile, sprite, condition }: T): string =>
    `${tile === undefined ? `sprite ${sprite}` : `tile ${tile}`}${condition ? ` (${condition})` : ''}`;
  const slots = [...groupBy(items, slotOf)].flatMap(([slot, all]) =>
    all.map((item, at): [string, Facts] => [at === 0 ? slot : `${slot}, model ${at + 1}`, factsOf(item)]),
  );
  return new Map(slots);
}

function compareSlots(kind: ScriptChange['kind'], [before, after]: Map<string, Facts>[]): ScriptChange[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((subject) => {
    const [old, now] = [before.get(subject), after.get(subject)];
    if (!old || !now) {
      const what = (old ?? now)?.model ?? 'a picture of its own';
      return { kind, subject, change: `${now ? 'now' : 'no longer'} shows ${what}` };
    }
    const parts = Object.keys(now)
      .filter((key) => old[key] !== now[key])
      .map((key) => `${key} ${old[key] ?? 'none'} to ${now[key] ?? 'none'}`);
    return parts.length > 0 ? { kind, subject, change: parts.join(', ') } : [];
  });
}

function statementChanges(roots: readonly string[], lookup: FileLookup, target: Target): ScriptChange[] {
  const [old, now] = roots.map((root) => otherStatements(root, lookup, target));
  const onlyIn = (one: Set<string>, other: Set<string>, change: string): ScriptChange[] =>
    [...one].filter((subject) => !other.has(subject)).map((subject) => ({ kind: 'statement', subject, change }));
  return [...onlyIn(old, now, 'removed'), ...onlyIn(now, old, 'added')];
}

function maphackChange({ name, before, after }: Pair, lookup: FileLookup, target?: Target): ScriptChange[] {
  const port = target && PORT_FACTS[target].maphacks;
  if (target && !port) return [];
  const [old, now] = [before, after].map((path) =>
    spriteHacks(readMhk(path === undefined ? new Uint8Array() : lookup.read(path)), port),
  );
  const said = (hack: object = {}): string =>
    String(
      Object.entries(hack)
        .filter(([, value]) => value)
        .sort(),
    );
  const sprites = [...new Set([...old.keys(), ...now.keys()])]
    .filter((sprite) => said(old.get(sprite)) !== said(now.get(sprite)))
    .sort((a, b) => a - b);
  const change = `${plural(sprites.length, 'sprite')} placed differently: ${shortList(sprites, 8)}`;
  return sprites.length > 0 ? [{ kind: 'maphack', subject: name, change }] : [];
}
