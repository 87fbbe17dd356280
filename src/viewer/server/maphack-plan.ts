// Which file holds the maphack of a level or is to hold it, and what else must change for every port to find it.

import { findFile } from '../../core/find-files.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, folderOf, isBelow, joinPath, normalizePath, pathFrom } from '../../core/paths.js';
import type { Def, MapInfo } from '../../formats/game/def-types.js';
import { withMapInfo, withMhkFile } from '../../formats/game/mhk-edit.js';
import { isEntryName } from '../../mod/packs/entries.js';
import { viewsOf } from '../../mod/packs/filters.js';
import { followRoutes } from '../../mod/packs/index.js';
import {
  type FoundHack,
  findMaphack,
  type HackedMod,
  type KnownMap,
  namesMap,
  ownHackOf,
} from '../../mod/packs/maphacks.js';
import { openPack, type Pack } from '../../mod/packs/pack.js';
import { resolveSource } from '../../mod/packs/sources.js';
import { isListed, withListed } from '../../mod/project/edit.js';
import { maphacksOfProject } from '../../mod/project/maphacks.js';
import type { Project } from '../../mod/project/project.js';
import { isProjectPath, readProject } from '../../mod/project/read.js';
import type { Game } from '../../ports/games.js';
import { programOf, TARGETS, type Target } from '../../ports/index.js';
import type { MaphackFacts } from '../../ports/maphacks.js';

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

/** The same, with the map's hack in that target. Its `path` may be that of a file which is named but missing. */
type Reading = OpenMod & FoundHack;

/** Where new maphacks go, unless a mod keeps all of its own somewhere else. */
const FOLDER = 'maphacks';

/** The maphack that the port finds in the last mod that has one, or else the one that the last mod is to name. */
export function planMaphack(context: HackContext): HackPlan {
  const { map, target, lookup, gameDir } = context;
  const mods = context.mods.map((path) => openMod(path, target, context));
  const game = mods.findLast((mod) => mod.game)?.game ?? context.game;
  const port = programOf(target, game).maphacks;
  const plan: HackPlan = { game, edits: [], isForOtherVersion: false };
  if (!port) return plan;

  const bare: OpenMod = { pack: openPack(folderOf(map.path), lookup, gameDir), mapInfos: [], defs: [] };
  const found = [bare, ...mods].map((mod) => readingOf(mod, map, port)).findLast(({ path }) => path);
  if (found?.path) return { ...plan, path: found.path, edits: packing(found, found.path) };

  const last = mods.findLastIndex(({ project, defs }) => project || defs.length > 0);
  if (last < 0) return plan;
  const mod = mods[last];
  const readings = [readingOf(mod, map, port), ...otherReadings(context.mods[last], mod, game, context)];
  // A second file for the map would hide the one that other ports have.
  const shared = readings.map(({ path }) => path).find((path) => path && isBelow(path, mod.pack.root));
  const path = shared ?? newPath(mod, context);
  const lacking = readings.filter((reading) => !reading.path);
  const isForOtherVersion =
    !shared && !readings[0].info && mod.mapInfos.some((info) => info.mhkFile && namesMap(info, map.path));
  return { game, path, edits: [...naming(path, lacking, map), ...packing(mod, path)], isForOtherVersion };
}

function openMod(path: string, target: Target, { lookup, gameDir }: HackContext): OpenMod {
  if (isProjectPath(path, lookup)) {
    const { project, mistakes } = readProject(path, lookup, { usualGameDir: gameDir });
    if (!project) throw mistakes[0];
    return { ...maphacksOfProject(project, target, lookup), game: project.game, project };
  }
  const { root, script } = resolveSource(path, lookup);
  const [pack] = viewsOf(openPack(root, lookup, gameDir), target, script);
  const { defs, game } = followRoutes(pack, target, script);
  return { pack, game, defs, mapInfos: defs.flatMap(({ mapInfos }) => mapInfos) };
}

function readingOf(mod: OpenMod, map: KnownMap, port: MaphackFacts): Reading {
  const { path, info } = findMaphack(map, mod, port) ?? {};
  const named = info?.mhkFile && joinPath(mod.pack.root, normalizePath(info.mhkFile.name));
  // A name that climbs out of the mod is not followed for a new file.
  return { ...mod, info, path: path ?? (named && isBelow(named, mod.pack.root) ? named : undefined) };
}

/** A mod in the other ports that load maphacks: a project's targets, or those that load a DEF of a pack unasked. */
function otherReadings(source: string, { project }: OpenMod, game: Game | undefined, context: HackContext): Reading[] {
  return (project?.targets ?? TARGETS).flatMap((target) => {
    const port = programOf(target, game).maphacks;
    if (!port || target === context.target) return [];
    if (project) return readingOf(maphacksOfProject(project, target, context.lookup), context.map, port);
    const mod = openMod(source, target, context);
    return readingOf({ ...mod, defs: mod.defs.filter(({ files }) => isEntryName(files[0])) }, context.map, port);
  });
}

function newPath({ pack, mapInfos }: OpenMod, { map, lookup }: HackContext): string {
  const names = mapInfos.flatMap(({ mhkFile }) => (mhkFile ? normalizePath(mhkFile.name) : []));
  const folder = theOnly(names.map(folderOf));
  const usual = joinPath(
    folder && !/^(\.\.|\/|\w:)/.test(folder) ? folder : FOLDER,
    ownHackOf(baseName(map.path)).replace(/[^\w$.-]/g, '_'),
  );
  const isTaken =
    lookup.find(joinPath(pack.root, usual)) !== undefined ||
    names.some((name) => name.toLowerCase() === usual.toLowerCase());
  return pathFor(pack, isTaken ? usual.replace(/(?=\.mhk$)/, `-${map.digest.slice(0, 8)}`) : usual);
}

/** The changes by which ports come to find the maphack at `path`. The chosen port is the first of them. */
function naming(path: string, readings: Reading[], map: KnownMap): FileEdit[] {
  const [{ project, pack }] = readings;
  const [name, mapFile] = [pathFrom(pack.root, path), baseName(map.path).replace(/["\p{Cc}]/gu, '_')];
  // Of two entries for one digest, EDuke32's family may take the one that names no maphack.
  const waiting = ({ info }: Reading): string[] =>
    info && !info.mhkFile && info.file !== project?.path && info.digests.includes(map.digest) ? [info.file] : [];
  const rest = readings.filter((reading) => waiting(reading).length === 0);
  const lists = project && rest.length > 0 ? [projectList(rest)] : packLists(rest);
  const edits: FileEdit[] = [
    ...[...new Set(readings.flatMap(waiting))].map((def): FileEdit => {
      return { path: def, edit: (bytes) => withMhkFile(bytes, map.digest, name) };
    }),
    ...lists.map((def): FileEdit => ({ path: def, edit: (bytes) => withMapInfo(bytes, mapFile, map.digest, name) })),
  ];
  const [list] = lists;
  if (!project || !list || reads(rest[0], list)) return edits;
  return [...edits, { path: project.path, edit: (bytes) => withListed(bytes, 'includes', pathFrom(pack.root, list)) }];
}

/** The fewest DEFs of a pack of which each port reads one. */
function packLists(readings: Reading[]): string[] {
  const chosen: string[] = [];
  for (const reading of readings) {
    const [main] = reading.defs.toSorted((a, b) => b.voxels.length - a.voxels.length);
    if (main && !chosen.some((file) => reads(reading, file))) chosen.push(listOf(main.mapInfos) ?? main.files[0]);
  }
  return chosen;
}

/** A DEF that a project gives to each of the ports, or else a new one. */
function projectList(readings: Reading[]): string {
  const [{ pack, mapInfos }] = readings;
  const isReadByAll = (file: string): boolean => readings.every((reading) => reads(reading, file));
  const usual = listOf(mapInfos);
  if (usual && isReadByAll(usual)) return usual;
  for (let number = 1; ; number++) {
    const list = pathFor(pack, `${FOLDER}/maphacks${number > 1 ? `-${number}` : ''}.def`);
    if (pack.lookup.find(list) === undefined || isReadByAll(list)) return list;
  }
}

const reads = ({ defs }: OpenMod, file: string): boolean => defs.some(({ files }) => files.includes(file));

/** The change by which a project's build carries a file along, if it does not yet. */
function packing({ project, pack }: OpenMod, path: string): FileEdit[] {
  if (!project || pack.files?.includes(path) || !isBelow(path, pack.root)) return [];
  const name = pathFrom(pack.root, path);
  if (isListed(pack.lookup.read(project.path), 'extra-files', name)) return [];
  return [{ path: project.path, edit: (bytes) => withListed(bytes, 'extra-files', name) }];
}

/** The path of a file that may be new, in a folder that keeps the letter case that it has. */
function pathFor({ root, lookup }: Pack, name: string): string {
  const path = joinPath(root, name);
  return findFile(path, lookup) ?? joinPath(lookup.find(folderOf(path)) ?? folderOf(path), baseName(path));
}

/** The DEF that has every `mapinfo`, if one does. */
const listOf = (mapInfos: MapInfo[]): string | undefined => theOnly(mapInfos.map(({ file }) => file));

const theOnly = (items: string[]): string | undefined => (new Set(items).size === 1 ? items[0] : undefined);
