// Which file holds the maphack of a level or is to hold it, and what else must change for every port to find it.

import { findFile } from '../../core/find-files.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, extensionOf, folderOf, isBelow, joinPath, normalizePath, pathFrom } from '../../core/paths.js';
import type { Def, MapInfo } from '../../formats/game/def-types.js';
import { withMapInfo } from '../../formats/game/mhk-edit.js';
import { isEntryName } from '../../mod/packs/entries.js';
import { viewsOf } from '../../mod/packs/filters.js';
import { followRoutes } from '../../mod/packs/index.js';
import { findMaphack, type HackedMod, type KnownMap, namesMap, ownHackOf } from '../../mod/packs/maphacks.js';
import { openPack } from '../../mod/packs/pack.js';
import { resolveSource } from '../../mod/packs/sources.js';
import { withListed } from '../../mod/project/edit.js';
import { maphacksOfProject } from '../../mod/project/maphacks.js';
import { PROJECT_FILE, type Project } from '../../mod/project/project.js';
import { readProject } from '../../mod/project/read.js';
import type { Game } from '../../ports/games.js';
import { programOf, TARGETS, type Target } from '../../ports/index.js';

/** A level, the port that shows it, and the folders, archives, scripts and projects that go over the game. */
export interface HackContext {
  map: KnownMap;
  target: Target;
  mods: string[];
  gameDir?: string;
  /** The game, if no mod tells. */
  game?: Game;
  lookup: FileLookup;
}

/** A change to a file, which may be new. */
export interface FileEdit {
  path: string;
  edit(bytes: Uint8Array): Uint8Array;
}

/** Where a level's maphack goes. */
export interface HackPlan {
  game?: Game;
  /** There is none if no mod could name a new maphack. */
  path?: string;
  /** What makes the ports find it. */
  edits: FileEdit[];
  isForOtherVersion: boolean;
}

/** One of the open mods, as a target reads it. */
interface OpenMod extends HackedMod {
  game?: Game;
  defs: Def[];
  project?: Project;
}

/** Where new maphacks go, unless a mod keeps all of its own somewhere else. */
const FOLDER = 'maphacks';

/** The maphack that the port finds in the last mod that has one, or else a new one in the last mod. */
export function planMaphack(context: HackContext): HackPlan {
  const { map, target, lookup, gameDir } = context;
  const mods = context.mods.map((path) => openMod(path, target, context));
  const game = mods.findLast((mod) => mod.game)?.game ?? context.game;
  const port = programOf(target, game).maphacks;
  const plan: HackPlan = { game, edits: [], isForOtherVersion: false };
  if (!port) return plan;

  const bare: OpenMod = { pack: openPack(folderOf(map.path), lookup, gameDir), mapInfos: [], defs: [] };
  for (const mod of [bare, ...mods].reverse()) {
    const { path: found, info } = findMaphack(map, mod, port) ?? {};
    const path = found ?? (info?.mhkFile && joinPath(mod.pack.root, normalizePath(info.mhkFile.name)));
    // A name that climbs out of the mod is not followed for a new file.
    if (path && (found || isBelow(path, mod.pack.root))) return { ...plan, path, edits: packing(mod, path) };
  }
  const mod = mods.findLast(({ project, defs }) => project || defs.length > 0);
  if (!mod) return plan;
  const isForOtherVersion = mod.mapInfos.some((info) => info.mhkFile && namesMap(info, map.path));
  return { ...plan, ...newMaphack(mod, context.mods[mods.indexOf(mod)], game, context), isForOtherVersion };
}

function openMod(path: string, target: Target, { lookup, gameDir }: HackContext): OpenMod {
  const isProject = lookup.isFolder(path) ? lookup.find(joinPath(path, PROJECT_FILE)) : extensionOf(path) === 'toml';
  if (isProject) {
    const { project, mistakes } = readProject(path, lookup, { usualGameDir: gameDir });
    if (!project) throw mistakes[0];
    return { ...maphacksOfProject(project, target, lookup), game: project.game, defs: [], project };
  }
  const { root, script } = resolveSource(path, lookup);
  const [pack] = viewsOf(openPack(root, lookup, gameDir), target, script);
  const { defs, game } = followRoutes(pack, target, script);
  return { pack, game, defs, mapInfos: defs.flatMap(({ mapInfos }) => mapInfos) };
}

function newMaphack(mod: OpenMod, source: string, game: Game | undefined, context: HackContext): Partial<HackPlan> {
  const { map, lookup } = context;
  const { root } = mod.pack;
  const folder = theOnly(mod.mapInfos.flatMap(({ mhkFile }) => (mhkFile ? folderOf(normalizePath(mhkFile.name)) : [])));
  const mapFile = baseName(map.path).replace(/["\p{Cc}]/gu, '_');
  const usual = joinPath(
    folder && !/^(\.\.|\/|\w:)/.test(folder) ? folder : FOLDER,
    ownHackOf(mapFile).replace(/[^\w$.-]/g, '_'),
  );
  const isTaken =
    lookup.find(joinPath(root, usual)) !== undefined ||
    mod.mapInfos.some(({ mhkFile }) => mhkFile?.name.toLowerCase() === usual.toLowerCase());
  const name = isTaken ? usual.replace(/(?=\.mhk$)/, `-${map.digest.slice(0, 8)}`) : usual;
  const path = pathFor(root, name, lookup);

  const { project } = mod;
  const list = project && (listOf(mod.mapInfos) ?? pathFor(root, `${FOLDER}/maphacks.def`, lookup));
  const defs = list ? [list] : defsToName(source, game, context);
  const edits = defs.map((def): FileEdit => {
    return { path: def, edit: (bytes) => withMapInfo(bytes, mapFile, map.digest, pathFrom(root, path)) };
  });
  if (project && list && !listOf(mod.mapInfos)) {
    edits.push({ path: project.path, edit: (bytes) => withListed(bytes, 'includes', pathFrom(root, list)) });
  }
  return { path, edits: [...edits, ...packing(mod, path)] };
}

/** The fewest DEFs of a pack through which each port that has no maphack for the map reads one. */
function defsToName(source: string, game: Game | undefined, context: HackContext): string[] {
  const chosen: string[] = [];
  for (const target of new Set([context.target, ...TARGETS])) {
    const port = programOf(target, game).maphacks;
    const mod = port && openMod(source, target, context);
    if (!mod || findMaphack(context.map, mod, port)?.path) continue;
    // Another port counts only if the pack has a DEF that it loads unasked.
    const defs = mod.defs.filter(({ files }) => target === context.target || isEntryName(files[0]));
    const [main] = defs.toSorted((a, b) => b.voxels.length - a.voxels.length);
    if (!main || defs.some(({ files }) => files.some((file) => chosen.includes(file)))) continue;
    chosen.push(listOf(main.mapInfos) ?? main.files[0]);
  }
  return chosen;
}

/** The change by which a project's build carries a file along, if it does not yet. */
function packing({ project, pack }: OpenMod, path: string): FileEdit[] {
  if (!project || pack.files?.includes(path) || !isBelow(path, pack.root)) return [];
  return [{ path: project.path, edit: (bytes) => withListed(bytes, 'extra-files', pathFrom(pack.root, path)) }];
}

/** The path of a file that may be new, in a folder that keeps the letter case that it has. */
function pathFor(root: string, name: string, lookup: FileLookup): string {
  const path = joinPath(root, name);
  return findFile(path, lookup) ?? joinPath(lookup.find(folderOf(path)) ?? folderOf(path), baseName(path));
}

/** The DEF that has every `mapinfo`, if one does. */
const listOf = (mapInfos: MapInfo[]): string | undefined => theOnly(mapInfos.map(({ file }) => file));

const theOnly = (items: string[]): string | undefined => (new Set(items).size === 1 ? items[0] : undefined);
