// Where the lists that a pack keeps for several ports have drifted apart. Each kind is told once for each list.

import { unlessBadInput } from '../../core/errors.js';
import { type Finding, fault, foundAt, type Severity } from '../../core/finding.js';
import { groupBy, sameNumbers } from '../../core/lists.js';
import { baseName } from '../../core/paths.js';
import { plural } from '../../core/text.js';
import { readVoxelFile } from '../../formats/voxel/index.js';
import { PORT_FACTS, TARGETS, type Target } from '../../ports/index.js';
import { entryDefs } from '../packs/entries.js';
import { bindingsOf, followRoutes } from '../packs/index.js';
import { followModelsIni } from '../packs/list-route.js';
import type { Pack } from '../packs/pack.js';
import type { Binding } from '../packs/types.js';
import { inRanges } from '../project/slots.js';
import { checkDoubles } from './doubles.js';
import { followViews, type View } from './views.js';

/** What one program shows. */
interface Listing {
  /** The script at which it starts. */
  file: string;
  /** By tile: the models of the plain game, and those of any add-on as well. */
  shown: Map<number, Binding[]>;
  ever: Map<number, Binding[]>;
}

const TILES_SHOWN = 8;
const DRIFT_HINT = 'Make the two agree, or let "voxtool init" start a project that writes both.';

/** How the other ports' scripts and MODELS.INI differ from `target`'s `views` of a pack. */
export function checkDrift(pack: Pack, target: Target, views: View[]): Finding[] {
  const own = listingOf(views, target);
  const read = new Set(entryDefs(pack, target));
  const others = TARGETS.flatMap((other) => {
    const entries = entryDefs(pack, other);
    const isApart =
      other !== target && (entries.some((path) => !read.has(path)) || PORT_FACTS[other].packaging === 'kpf');
    for (const path of entries) read.add(path);
    return (own && isApart && listingOf(followViews(pack, other), other)) || [];
  });
  return [...others.flatMap((other) => (own ? driftBetween(own, other, pack) : [])), ...checkModelsIni(pack, own)];
}

function listingOf(views: View[], target: Target): Listing | undefined {
  const [{ pack, routes }] = views;
  const [file] = routes.entries;
  const statements = routes.defs.flatMap((def) => [...def.statements.values()].flat());
  const addOns = statements.flatMap(({ include }) =>
    include?.grp && include.path ? followRoutes(pack, target, include.path) : [],
  );
  const [shown, ...filtered] = [...views.map((view) => view.routes), ...addOns].map((each) =>
    bindingsOf(each, 'def', 'list'),
  );
  if (file === undefined || shown.length === 0) return undefined;
  return { file, shown: byTile(lastOf(shown)), ever: byTile([shown, ...filtered].flatMap(lastOf)) };
}

/** A model that is missing leaves the tile to the one before it. */
function lastOf(bindings: Binding[]): Binding[] {
  const sorted = bindings.toSorted((a, b) => Number(a.path !== undefined) - Number(b.path !== undefined));
  return [...new Map(sorted.map((each) => [`${each.tile} ${each.condition}`, each])).values()];
}

const byTile = (bindings: Binding[]): Map<number, Binding[]> => groupBy(bindings, ({ tile }) => Number(tile));

/** No game reads the file, so nothing in it is an error. It has no scale. */
function checkModelsIni(pack: Pack, own?: Listing): Finding[] {
  const ini = followModelsIni(pack);
  if (!ini) return [];
  const dead = ini.bindings.filter(({ path }) => path === undefined);
  const lines =
    dead.length > 1
      ? `, as ${dead.length > 2 ? 'are those' : 'is that'} of ${tilesInWords(dead.slice(1).map(({ tile }) => Number(tile)))}`
      : '';
  const hint = "XMAPEDIT shows the flat tile. Correct the path, which starts at the game's folder.";
  const missing = dead.slice(0, 1).map((first) => {
    return foundAt(first, fault('warning', 'missing-file', `the model "${first.name}" is missing${lines}`, hint));
  });
  const shown = byTile(lastOf(ini.bindings));
  const drift = own && shown.size > 0 ? driftBetween(own, { file: ini.file, shown, ever: shown }, pack) : [];
  const faults = [...ini.findings, ...checkDoubles(ini)].map((found): Finding => ({ ...found, severity: 'warning' }));
  return [...faults, ...missing, ...drift];
}

function driftBetween(own: Listing, other: Listing, { lookup }: Pack): Finding[] {
  // A file that cannot be read is reported when it is checked as a model.
  const read = (path: string): Uint8Array => unlessBadInput(() => readVoxelFile(path, lookup)) ?? new Uint8Array();
  const isSameModel = ({ path: a }: Binding, { path: b }: Binding): boolean =>
    a === b || a === undefined || b === undefined || sameNumbers(read(a), read(b));
  const onlyIn = (one: Listing, another: Listing): number[] =>
    [...one.shown]
      .filter(([tile, models]) => !another.ever.has(tile) && models.some(({ path }) => path))
      .map(([tile]) => tile);
  const differing = (agree: (a: Binding, b: Binding) => boolean): number[] =>
    [...other.shown.keys()].filter((tile) => {
      const [ours, theirs = []] = [own.shown.get(tile), other.shown.get(tile)];
      return ours && !ours.some((a) => theirs.some((b) => agree(a, b)));
    });
  const name = baseName(own.file);
  const hasScales = (a: Binding, b: Binding): boolean => a.route === 'def' && b.route === 'def';
  // The ports spin models by different means, so packs differ in that on purpose.
  const kinds: [Severity, number[], (tiles: string) => string][] = [
    ['warning', onlyIn(own, other), (tiles) => `it lacks what ${name} has on ${tiles}`],
    ['warning', onlyIn(other, own), (tiles) => `${name} lacks what this has on ${tiles}`],
    ['warning', differing(isSameModel), (tiles) => `it has another model than ${name} on ${tiles}`],
    [
      'warning',
      differing((a, b) => a.scale === b.scale || !hasScales(a, b)),
      (tiles) => `it has another scale than ${name} on ${tiles}`,
    ],
    ['oddity', differing((a, b) => a.spin === b.spin), (tiles) => `it differs from ${name} in the spin of ${tiles}`],
  ];
  return kinds
    .filter(([, tiles]) => tiles.length > 0)
    .map(([severity, tiles, say]) => {
      const place = other.shown.get(Math.min(...tiles))?.[0];
      const at = place?.file === other.file ? place : { file: other.file };
      return foundAt(at, fault(severity, 'port-drift', say(tilesInWords(tiles)), DRIFT_HINT));
    });
}

function tilesInWords(tiles: number[]): string {
  const sorted = [...new Set(tiles)].sort((a, b) => a - b);
  const runs = inRanges(sorted);
  const shown = runs.length > TILES_SHOWN ? `${runs.slice(0, TILES_SHOWN).join(', ')} and others` : runs.join(', ');
  return sorted.length === 1 ? `tile ${shown}` : `${plural(sorted.length, 'tile')}: ${shown}`;
}
