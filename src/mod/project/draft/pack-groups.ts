// The parts of a pack as each port reads them: its main DEFs, those for add-ons, and those that nothing includes.

import { groupBy } from '../../../core/lists.js';
import { baseName, isBelow, pathFrom, stemOf } from '../../../core/paths.js';
import type { Game } from '../../../ports/games.js';
import { PORT_FACTS, TARGETS, type Target } from '../../../ports/index.js';
import { readPackDef } from '../../packs/def-route.js';
import { entryDefs, gameOfEntry, isEntryName } from '../../packs/entries.js';
import { filterFolders, viewsOf } from '../../packs/filters.js';
import { locate, type Pack } from '../../packs/pack.js';
import { isDefName, moduleDefs } from '../../packs/sources.js';
import { GROUP_KEYS } from '../keys.js';
import { plainName } from '../plain-names.js';
import type { Losses } from './pack-losses.js';
import { emptyPart, type Part, readPart, type TileModel } from './pack-part.js';
import type { Keys } from './text.js';

/** A pack's main part, whose name is empty, or one of its groups. */
export interface PackGroup {
  name: string;
  /** Those of `[group.NAME]` that say how it is loaded. */
  keys: Keys;
  /** What each port that reads it makes of it. */
  parts: Map<Target, Part>;
}

type EntryFinder = typeof entryDefs;

const DEF_TARGETS = TARGETS.filter((target) => PORT_FACTS[target].def);

/** The main part and then the groups. `script` is a DEF that stands for all ports. A pack for several games gives `game`'s. */
export function readGroups(
  pack: Pack,
  { script, game }: { script?: string; game?: Game },
  losses: Losses,
): PackGroup[] {
  const main: PackGroup = { name: '', keys: {}, parts: new Map() };
  const groups = [main];
  const groupFor = (name: string, key: string, value: string): PackGroup => {
    const plain = plainName(name.toLowerCase(), 'group');
    const same = groups.find((group) => group.name === plain);
    if (same && key !== 'def' && [undefined, value].includes(same.keys[key] as string)) {
      same.keys[key] = value;
      return same;
    }
    groups.push({ name: same ? `${plain}-${groups.length}` : plain, keys: { [key]: value }, parts: new Map() });
    return groups[groups.length - 1];
  };

  const allEntries = DEF_TARGETS.flatMap((target) => viewsOf(pack, target).flatMap((view) => entryDefs(view, target)));
  const foreign = script ? [] : ofOtherGames(allEntries, game);
  for (const path of foreign) losses.add('foreign', pathFrom(pack.root, path), { file: pack.root });
  const entriesOf: EntryFinder = (view, target) => entryDefs(view, target).filter((path) => !foreign.includes(path));
  const given = script ? [script] : allEntries.length > 0 ? undefined : moduleDefs(pack);
  for (const target of DEF_TARGETS) {
    const entries = given && !PORT_FACTS[target].def?.ignoresPlain ? given : script ? [] : entriesOf(pack, target);
    const part = readPart(entries, pack, target, losses);
    if (entries.length > 0) main.parts.set(target, part);
    for (const [grp, same] of groupBy(part.addOns, ({ grp }) => grp.toLowerCase())) {
      const paths = same.map(({ path }) => path);
      const group = groupFor(stemOf(grp), 'grp', grp);
      group.parts.set(target, readPart(paths, pack, target, losses));
      keepDefName(group, paths[0], pack);
    }
    for (const [filter, filtered] of script ? [] : filterParts(pack, target, part, { entriesOf, losses })) {
      groupFor(filter.slice(filter.lastIndexOf('.') + 1), 'filter', filter).parts.set(target, filtered);
    }
  }
  for (const path of script ? [] : optionalDefs(pack, groups)) {
    const group = groupFor(stemOf(path), 'def', '');
    const readers = main.parts.size > 0 ? main.parts.keys() : DEF_TARGETS.slice(0, 1);
    for (const target of readers) group.parts.set(target, optionalPart(path, pack, target, losses));
    group.keys.def = undefined;
    keepDefName(group, path, pack);
  }
  moveConditionalModels(main, groups.slice(1));
  return groups;
}

/** The entries that are not for the `wanted` game or, if none is for that, for the first game among them. */
function ofOtherGames(entries: readonly string[], wanted?: Game): string[] {
  const games = entries.map(gameOfEntry);
  const game = wanted && games.includes(wanted) ? wanted : games.find(Boolean);
  return entries.filter((_, at) => games[at] !== game);
}

/** Players and launchers know a group's DEF by its name, so that stays unless the DEF itself goes into the mod. */
function keepDefName({ keys, parts }: PackGroup, path: string, { root }: Pack): void {
  const isReplaced = [...parts.values()].every(({ replaced }) => replaced.includes(path));
  const name = pathFrom(root, path);
  if (isReplaced && GROUP_KEYS.def.read(name)) keys.def = name;
}

/** What each filter adds: the DEFs in it, and the models that lie there under the names of the main part's. */
function filterParts(
  pack: Pack,
  target: Target,
  main: Part,
  { entriesOf, losses }: { entriesOf: EntryFinder; losses: Losses },
): [string, Part][] {
  const folders = filterFolders(pack);
  return viewsOf(pack, target)
    .slice(1)
    .flatMap((view, at): [string, Part][] => {
      const isOwn = (path = ''): boolean => isBelow(path, folders[at]);
      const part = readPart(entriesOf(view, target).filter(isOwn), view, target, losses);
      const swapped = main.models.flatMap((model) => {
        const path = locate(view, model.name) ?? '';
        if (!isOwn(path) || part.models.some(({ tile }) => tile === model.tile)) return [];
        return { ...model, comments: [], keys: { ...model.keys, source: pathFrom(pack.root, path) } };
      });
      const models = [...swapped, ...part.models];
      return models.length + part.replaced.length > 0 ? [[baseName(folders[at]), { ...part, models }]] : [];
    });
}

/** The DEFs that no port reaches and that no other such DEF includes. */
function optionalDefs(pack: Pack, groups: readonly PackGroup[]): string[] {
  const parts = groups.flatMap((group) => [...group.parts.values()]);
  const reached = new Set(parts.flatMap(({ replaced, needed }) => [...replaced, ...needed]));
  const isFiltered = (path: string): boolean => filterFolders(pack).some((folder) => isBelow(path, folder));
  const left = (pack.files ?? []).filter((path) => isDefName(path) && !reached.has(path) && !isFiltered(path));

  const included = new Set(left.flatMap((path) => readPackDef(path, pack).files.slice(1)));
  return left.filter((path) => !included.has(path) && !isEntryName(path));
}

/** One without models is included as it is. */
function optionalPart(path: string, pack: Pack, target: Target, losses: Losses): Part {
  const part = readPart([path], pack, target, losses);
  if (part.models.length > 0) return part;
  return { ...emptyPart(), includes: [pathFrom(pack.root, path)], needed: [...part.replaced, ...part.needed] };
}

/** A port with conditions has an add-on's models in its main DEF. They are known by what the other ports do with them. */
function moveConditionalModels(main: PackGroup, groups: readonly PackGroup[]): void {
  const idOf = ({ tile, keys }: TileModel): string => `${tile} ${keys.source}`;
  const plainIn = ({ parts }: PackGroup): Set<string> =>
    new Set([...parts.values()].flatMap(({ models }) => models.filter(({ keys }) => !keys['if-match']).map(idOf)));
  const inMain = plainIn(main);
  for (const group of groups.filter(({ keys }) => keys.filter ?? keys.grp)) {
    const inGroup = plainIn(group);
    for (const [target, part] of main.parts) {
      const moves = (model: TileModel): boolean =>
        !!model.keys['if-match'] && inGroup.has(idOf(model)) && !inMain.has(idOf(model));
      const models = part.models.filter(moves);
      if (models.length > 0) group.parts.set(target, { ...emptyPart(), models });
      part.models = part.models.filter((model) => !moves(model));
    }
  }
}
