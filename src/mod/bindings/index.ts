import { filesNamed } from '../../core/find-files.js';
import type { Finding } from '../../core/finding.js';
import { compareText } from '../../core/lists.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName } from '../../core/paths.js';
import { DEFAULT_TARGET, type Target } from '../../core/target.js';
import { NUMBERED_ART } from '../../formats/game/art.js';
import { readDef } from '../../formats/game/def.js';
import type { Def } from '../../formats/game/def-types.js';
import { readSwVoxFil, type SwVoxFil } from '../../formats/game/swvoxfil.js';
import { readVoxelDef, type VoxelDef } from '../../formats/game/voxeldef.js';
import { loadArt } from '../game-tiles.js';
import type { Game } from '../project/games.js';
import { tryReading } from './bad-input.js';
import { type BloodChain, bindingsOfChain, readBloodChain } from './blood-route.js';
import { followDef, tilesOfArt } from './def-route.js';
import { followVoxelDefs } from './doom-route.js';
import { entryDefs, gameOfEntry, SWVOXFIL, VOXEL_DAT, VOXELDEF } from './entries.js';
import { locate, openPack, type Pack } from './pack.js';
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
 * folder, which is read as `target` reads it, or one DEF, SWVOXFIL.TXT or VOXELDEF, which is read whatever the target.
 */
export function readBindings(source: string, lookup: FileLookup, options: BindingOptions = {}): ModBindings {
  const { target = DEFAULT_TARGET, gameDir } = options;
  const { root, script } = resolveSource(source, lookup);
  const pack = openPack(root, lookup, gameDir);
  const { entries, game, results } = followRoutes(pack, target, script);
  const findings = results.flatMap((result) => result.findings);
  const artFiles = script === undefined && target !== 'gzdoom' ? filesNamed([root], NUMBERED_ART, lookup) : [];
  const art = artFiles.flatMap(
    (file) => tryReading(file, findings, () => tilesOfArt(loadArt(file, lookup), { file })) ?? [],
  );
  const bindings = lastOfEach(results.flatMap((result) => result.bindings));
  const tiles = lastOfEach([...art, ...results.flatMap((result) => result.tiles)]);
  return { root, game, entries, bindings, tiles, findings };
}

/** Follows every route that `target` has through a pack, or the one that starts at `script`. */
export function followRoutes(pack: Pack, target: Target, script?: string): Routes {
  const { lookup } = pack;
  const entries = script === undefined ? entriesOf(pack, target) : [script];
  const named = (pattern: RegExp): string[] => entries.filter((path) => pattern.test(baseName(path)));
  const own = emptyResult();
  const readEach = <T>(paths: string[], read: (path: string) => T): T[] =>
    paths.flatMap((path) => tryReading(path, own.findings, () => [read(path)]) ?? []);

  const dialect = target === 'raze' ? 'raze' : 'eduke32';
  const defs = readEach(entries.filter(isDefName), (path) =>
    readDef(path, lookup, { dialect, locate: (name) => locate(pack, name) }),
  );
  const [swVoxFil] = readEach(named(SWVOXFIL), (path) => readSwVoxFil(lookup.read(path), path));
  const voxelDefs = readEach(named(VOXELDEF), (path) => readVoxelDef(lookup.read(path), path));
  const isDoom = script === undefined ? target === 'gzdoom' : voxelDefs.length > 0;
  const hasChain = script === undefined ? !isDoom : named(VOXEL_DAT).length > 0;
  const chain = hasChain ? readBloodChain(pack, defs, own.findings) : undefined;

  const results = [{ ...own, bindings: chain ? bindingsOfChain(chain) : [] }];
  if (swVoxFil) results.push(followSwVoxFil(swVoxFil, pack));
  if (isDoom) results.push(followVoxelDefs(voxelDefs, pack));
  results.push(...defs.map((def) => followDef(def, pack)));
  const game = entries.map(gameOfEntry).find(Boolean) ?? (isDoom ? 'doom' : chain && 'blood');
  return { entries, game, results, defs, swVoxFil, voxelDefs, chain };
}

function entriesOf(pack: Pack, target: Target): string[] {
  if (target === 'gzdoom') return filesNamed([pack.root], VOXELDEF, pack.lookup);
  const lists = [SWVOXFIL, VOXEL_DAT].flatMap((pattern) => filesNamed(pack.own, pattern, pack.lookup));
  if (target === 'dos') return lists;
  const defs = entryDefs(pack, target);
  return [...(defs.length > 0 ? defs : moduleDefs(pack)), ...lists];
}

function lastOfEach<T extends { tile?: number; sprite?: string; condition?: string }>(items: T[]): T[] {
  const last = new Map(items.map((item) => [`${item.tile ?? item.sprite} ${item.condition}`, item]));
  return [...last.values()].sort(
    (a, b) => (a.tile ?? 0) - (b.tile ?? 0) || compareText(a.sprite ?? '', b.sprite ?? ''),
  );
}
