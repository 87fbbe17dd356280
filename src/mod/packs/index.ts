import { loadArt } from '../../assets/game-tiles.js';
import { filesNamed, findFileIn } from '../../core/find-files.js';
import type { Finding } from '../../core/finding.js';
import { compareText } from '../../core/lists.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName } from '../../core/paths.js';
import { NUMBERED_ART } from '../../formats/game/art.js';
import type { Def } from '../../formats/game/def-types.js';
import { EXTRA_VOXELS } from '../../formats/game/extra-voxels.js';
import { readSwVoxFil, type SwVoxFil } from '../../formats/game/swvoxfil.js';
import { readVoxelDef, type VoxelDef } from '../../formats/game/voxeldef.js';
import type { Game } from '../../ports/games.js';
import { DEFAULT_TARGET, defReaderOf, PORT_FACTS, type Target } from '../../ports/index.js';
import { tryReading } from './bad-input.js';
import { type BloodChain, bindingsOfChain, readBloodChain } from './blood-route.js';
import { followDef, readPackDef, tilesOfArt } from './def-route.js';
import { scriptsAt } from './doom-lumps.js';
import { followVoxelDefs } from './doom-route.js';
import { entryDefs, gameOfEntry, MODELDEF, SWVOXFIL, VOXEL_DAT, VOXELDEF } from './entries.js';
import { viewsOf } from './filters.js';
import { followExtraVoxels } from './list-route.js';
import { followModelDef } from './modeldef-route.js';
import { layersOf, openPack, type Pack } from './pack.js';
import { isDefName, moduleDefs, resolveSource } from './sources.js';
import { followSwVoxFil } from './sw-route.js';
import { type Binding, emptyResult, type RouteResult, type TileReplacement } from './types.js';

export type { Binding, TileReplacement } from './types.js';

/** For which port, and over which game, a mod is read. */
export interface BindingOptions {
  target?: Target;
  /** The installed game, in which files that the mod lacks are looked for. */
  gameDir?: string;
}

/** What a port makes of a mod. */
export interface ModBindings {
  /** The top of the pack, from which its names count. */
  root: string;
  /** The folders of its filter/ that were read with it. There are none unless it shows no model without them. */
  filters: string[];
  /** The game that the mod is for, if the names of its files tell. */
  game?: Game;
  /** The files at which the port starts reading. */
  entries: string[];
  /** What each tile or sprite shows in the end, by tile and then by sprite. Those under a condition come as well. */
  bindings: Binding[];
  /** The tiles that the mod replaces, by number. */
  tiles: TileReplacement[];
  /** What could not be read. `checkFiles` finds much more. */
  findings: Finding[];
}

/** Every route through a pack, with the files that were read on the way. */
export interface Routes {
  entries: string[];
  game?: Game;
  /** In rising order of precedence. */
  results: RouteResult[];
  defs: Def[];
  swVoxFil?: SwVoxFil;
  voxelDefs: VoxelDef[];
  chain?: BloodChain;
}

/**
 * Which tile or sprite shows which model, and which tiles are replaced. `source` is a folder, an archive or a game's
 * folder, which is read as `target` reads it, or one script, which is read whatever the target.
 */
export function readBindings(source: string, lookup: FileLookup, options: BindingOptions = {}): ModBindings {
  const { target = DEFAULT_TARGET, gameDir } = options;
  const { root, script } = resolveSource(source, lookup);
  const views = viewsOf(openPack(root, lookup, gameDir), target, script).map((view) => {
    return { filters: view.filters, ...followRoutes(view, target, script) };
  });
  const { filters, entries, game, results } = likeliest(views);
  const findings = results.flatMap((result) => result.findings);
  const readsArt = script === undefined && PORT_FACTS[target].tileLimit > 0;
  const artFiles = readsArt ? filesNamed([root], NUMBERED_ART, lookup) : [];
  const art = artFiles.flatMap(
    (file) => tryReading(file, findings, () => tilesOfArt(loadArt(file, lookup), { file })) ?? [],
  );
  const bindings = lastOfEach(withoutCoveredFrames(bindingsOf({ results })));
  const tiles = lastOfEach([...art, ...results.flatMap((result) => result.tiles)]);
  return { root, filters, game, entries, bindings, tiles, findings };
}

/** Follows every route that `target` has through a pack, or the one that starts at `script`. */
export function followRoutes(pack: Pack, target: Target, script?: string): Routes {
  const { lookup } = pack;
  const entries = script === undefined ? entriesOf(pack, target) : [script];
  const named = (pattern: RegExp): string[] => entries.filter((path) => pattern.test(baseName(path)));
  const own = emptyResult();
  const readEach = <T>(paths: string[], read: (path: string) => T): T[] =>
    paths.flatMap((path) => tryReading(path, own.findings, () => [read(path)]) ?? []);

  const defs = readEach(entries.filter(isDefName), (path) => readPackDef(path, pack, defReaderOf(target)));
  const [swVoxFil] = readEach(named(SWVOXFIL), (path) => readSwVoxFil(lookup.read(path), path));
  const voxelDefs = readEach(named(VOXELDEF), (path) =>
    scriptsAt(path, lookup).map((bytes) => readVoxelDef(bytes, path)),
  ).flat();
  const byModelDefs = readEach(named(MODELDEF), (path) => followModelDef(path, pack));
  const isDoom = script === undefined ? PORT_FACTS[target].packaging === 'voxeldef' : voxelDefs.length > 0;
  const byLists = readEach(named(/^extravoxels\.txt$/i), (path) => followExtraVoxels(path, pack));
  const hasChain = script === undefined ? !isDoom : named(VOXEL_DAT).length > 0;
  const chain = hasChain ? readBloodChain(pack, defs, own.findings) : undefined;

  const results = [{ ...own, bindings: chain ? bindingsOfChain(chain) : [] }];
  const byDefs = defs.map((def) => followDef(def, pack));
  const defTiles = new Set(
    byDefs.flatMap(({ bindings }) => bindings.filter(({ path }) => path).map(({ tile }) => tile)),
  );
  if (swVoxFil) results.push(followSwVoxFil(swVoxFil, pack, defTiles));
  if (isDoom) results.push(...followVoxelDefs(voxelDefs, pack));
  results.push(...byModelDefs, ...byDefs, ...byLists);
  const game = entries.map(gameOfEntry).find(Boolean) ?? (isDoom ? 'doom' : chain && 'blood');
  return { entries, game, results, defs, swVoxFil, voxelDefs, chain };
}

/** The bindings of some routes, or those of one kind of route, in rising order of precedence. */
export function bindingsOf({ results }: Pick<Routes, 'results'>, ...kinds: Binding['route'][]): Binding[] {
  return results.flatMap(({ bindings }) => bindings).filter(({ route }) => kinds.length === 0 || kinds.includes(route));
}

/** The first view in which a script shows a model. Failing that, one with a model or a script will do. */
function likeliest<T extends Routes>(views: T[]): T {
  const showing = views.filter((view) => bindingsOf(view).some(({ path }) => path));
  const hasScript = ({ entries }: T): boolean => entries.length > 0;
  return showing.find(hasScript) ?? showing[0] ?? views.find(hasScript) ?? views[0];
}

function entriesOf(pack: Pack, target: Target): string[] {
  const inEachLayer = (pattern: RegExp): string[] =>
    layersOf(pack).flatMap((layer) => filesNamed([layer], pattern, pack.lookup));
  const { packaging } = PORT_FACTS[target];
  if (packaging === 'voxeldef') return [VOXELDEF, MODELDEF].flatMap(inEachLayer);
  if (packaging === 'kpf') return [findFileIn([pack.root], EXTRA_VOXELS, pack.lookup) ?? []].flat();
  const lists = [SWVOXFIL, VOXEL_DAT].flatMap((pattern) => filesNamed(pack.own, pattern, pack.lookup));
  if (packaging === 'patch') return lists;
  const defs = entryDefs(pack, target);
  return [...(defs.length > 0 ? defs : moduleDefs(pack)), ...lists];
}

/** A VOXELDEF's entry for a whole sprite takes each frame that had a voxel before it. */
function withoutCoveredFrames(bindings: Binding[]): Binding[] {
  const lastEntry = new Map(bindings.flatMap(({ route, sprite }, at) => (route === 'voxeldef' ? [[sprite, at]] : [])));
  return bindings.filter(({ sprite }, at) => at >= (lastEntry.get(sprite?.slice(0, 4)) ?? 0));
}

/** An actor may show several models at once. */
function lastOfEach<T extends Partial<Binding>>(items: T[]): T[] {
  const keyOf = ({ tile, sprite, condition, route, name }: T): string =>
    `${tile ?? sprite} ${condition} ${route === 'modeldef' && name}`;
  const last = new Map(items.map((item) => [keyOf(item), item]));
  return [...last.values()].sort(
    (a, b) => (a.tile ?? 0) - (b.tile ?? 0) || compareText(a.sprite ?? '', b.sprite ?? ''),
  );
}
