// A mod's maphacks: whether each is found, is read as it is meant, and fits its map.

import { unlessBadInput } from '../../core/errors.js';
import { filesNamed, findFileIn } from '../../core/find-files.js';
import { type Finding, fault, foundAt } from '../../core/finding.js';
import { groupBy } from '../../core/lists.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, folderOf, normalizePath } from '../../core/paths.js';
import { plural } from '../../core/text.js';
import type { MapInfo } from '../../formats/game/def-types.js';
import { readMap } from '../../formats/game/map.js';
import { type Maphack, readMhk } from '../../formats/game/mhk.js';
import { encodingFault } from '../../formats/game/saved-text.js';
import { quote } from '../../formats/game/script.js';
import type { Game } from '../../ports/games.js';
import { noMaphacksInWords, programOf, type Target } from '../../ports/index.js';
import { tryReading } from '../packs/bad-input.js';
import {
  findMaphack,
  type HackedMod,
  isMaphackName,
  isMapName,
  knownMap,
  nameKey,
  ownHackOf,
} from '../packs/maphacks.js';
import { locate } from '../packs/pack.js';
import { maphacksOfProject } from '../project/maphacks.js';
import type { Project } from '../project/project.js';
import { checkHackWords, summedUp } from './maphack-words.js';
import { checkReferences } from './references.js';

/** For which port maphacks are checked, and against which maps besides those of the mod and the game. */
export interface HackSettings {
  target: Target;
  game?: Game;
  maps?: string[];
}

const DIGEST = /^[\da-f]{32}$/;

/** The faults in the maphacks that a mod names, or that go by the name of a map. */
export function checkMaphacks(mod: HackedMod, { target, game, maps: named = [] }: HackSettings): Finding[] {
  const { pack, mapInfos } = mod;
  const { lookup, files = [] } = pack;
  const names = mapInfos.flatMap(({ mhkFile }) => mhkFile ?? []);
  const loose = files.filter((path) => isMaphackName(path) && pack.own.includes(folderOf(path)));
  if (names.length === 0 && !files.some(isMaphackName)) return [];
  const { maphacks: port, title } = programOf(target, game);
  if (!port) return [...names, ...loose.map((file) => ({ file }))].slice(0, 1).map((at) => unloaded(at, target, game));

  const references = names.map((name) => ({ ...name, kind: 'maphack' as const, path: locate(pack, name.name) }));
  const findings = [...checkReferences(references, pack, files, target), ...checkDigests(mapInfos)];
  if (port.findsBy === 'digest') findings.push(...checkRivals(mapInfos));
  const pairs: [hack: string, map: string][] = [];
  const byName = groupBy(mapInfos, ({ mapFile = '' }) => nameKey(mapFile));
  const byDigest = groupBy(
    mapInfos.flatMap((info) => info.digests.map((digest) => ({ digest, info }))),
    ({ digest }) => digest,
  );
  for (const path of new Set([...named, ...files.filter(isMapName), ...filesNamed(pack.game, /\.map$/i, lookup)])) {
    const map = unlessBadInput(() => knownMap(path, lookup));
    if (!map) continue;
    const ofName = byName.get(nameKey(path)) ?? [];
    const ofDigest = byDigest.get(map.digest)?.map(({ info }) => info) ?? [];
    const found = findMaphack(map, { pack, mapInfos: port.findsBy === 'digest' ? ofDigest : ofName }, port);
    const meant = ofName.find(({ mhkFile }) => mhkFile);
    const needsNone = ofDigest.some(({ mhkFile }) => !mhkFile);
    if (found?.path) pairs.push([found.path, path]);
    else if (meant && !found && !needsNone) findings.push(wrongDigest(meant, map.digest, title));
  }
  const paths = [...references.flatMap(({ path }) => path ?? []), ...loose, ...pairs.map(([hack]) => hack)];
  return [...findings, ...checkHackFiles(paths, pairs, lookup, { target, game })];
}

/** The same for a project, with the maphacks that its build would leave behind. The build tells if a port loads none. */
export function checkProjectMaphacks(project: Project, target: Target, maps: string[], lookup: FileLookup): Finding[] {
  const { game } = project;
  if (!programOf(target, game).maphacks) return [];
  const mod = maphacksOfProject(project, target, lookup);
  const packed = new Set(mod.pack.files);
  const leftBehind = mod.mapInfos.flatMap(({ mhkFile }) => {
    const path = mhkFile && findFileIn([mod.pack.root], mhkFile.name, lookup);
    if (!mhkFile || path === undefined || packed.has(path)) return [];
    const message = `the maphack "${mhkFile.name}" would not be packed`;
    return foundAt(mhkFile, fault('warning', 'missing-file', message, "Add it to the project's extra-files."));
  });
  // In the ZIP that a build makes, letter case does not count.
  return [...leftBehind, ...checkMaphacks(mod, { target, game, maps }).filter(({ code }) => code !== 'letter-case')];
}

/** The faults in maphacks that are named one by one. Each is for the map of its name, or else for the only map. */
export function checkLoneMaphacks(
  paths: string[],
  lookup: FileLookup,
  settings: HackSettings,
  places: string[],
): Finding[] {
  const { target, game, maps = [] } = settings;
  if (!programOf(target, game).maphacks) return paths.map((file) => unloaded({ file }, target, game));
  const only = paths.length === 1 && maps.length === 1 ? maps[0] : undefined;
  const pairs = [...groupBy(paths, folderOf)].flatMap(([folder, hacks]) => {
    const nearby = only ? [] : filesNamed([folder, ...places], /\.map$/i, lookup);
    const byHack = groupBy([...maps, ...nearby], (map) => nameKey(ownHackOf(map)));
    return hacks.flatMap((hack) => {
      const map = byHack.get(nameKey(hack))?.[0] ?? only;
      return map === undefined ? [] : [[hack, map]];
    });
  });
  return checkHackFiles(paths, pairs, lookup, settings);
}

function checkHackFiles(
  paths: string[],
  pairs: string[][],
  lookup: FileLookup,
  { target, game }: HackSettings,
): Finding[] {
  const { maphacks: port, title } = programOf(target, game);
  const findings: Finding[] = [];
  const maphacks = new Map<string, Maphack>();
  for (const file of new Set(paths)) {
    tryReading(file, findings, () => {
      const bytes = lookup.read(file);
      const maphack = readMhk(bytes);
      // A byte order mark spoils only a word that it touches.
      const [first] = maphack.entries;
      const saved = encodingFault(bytes, { skipsMark: first?.word !== 'sprite' || first.span[0] > 0 });
      if (saved) findings.push(foundAt({ file, line: 1 }, saved));
      maphacks.set(file, maphack);
    });
  }
  for (const [file, map] of pairs) {
    const count = tryReading(map, findings, () => readMap(lookup.read(map)).sprites.length) ?? Infinity;
    const entries = maphacks.get(file)?.entries ?? [];
    const strays = entries.filter(({ word, value }) => word === 'sprite' && (value < 0 || value >= count));
    if (strays.length === 0) continue;
    const message = `there is no sprite ${strays[0].value} in ${baseName(map)}, which has ${plural(count, 'sprite')}`;
    const hint =
      'Sprites count from 0. If the maphack is for another version of the map, its other numbers are off too.';
    const places = strays.map(({ line }) => ({ file, line }));
    findings.push(summedUp(places, fault('warning', 'sprite-number', message, hint)));
  }
  return [...findings, ...(port ? checkHackWords(maphacks, port, title) : [])];
}

function unloaded(place: { file: string }, target: Target, game?: Game): Finding {
  const hint = 'Its voxels stand as the maps have them.';
  return foundAt(place, fault('warning', 'ignored-by-port', noMaphacksInWords(target, game), hint));
}

function checkDigests(mapInfos: MapInfo[]): Finding[] {
  const hint = '"voxtool info" on the map gives its MD4.';
  return mapInfos.flatMap((info) => {
    const text = info.digests.find((digest) => !DIGEST.test(digest));
    const isBare = info.mhkFile && info.digests.length === 0;
    if (text === undefined && !isBare) return [];
    const message =
      text === undefined
        ? 'the mapinfo has no mapmd4, by which most ports know the map'
        : `${quote({ text })} is no MD4, which has 32 hexadecimal digits`;
    return foundAt(info, fault('warning', 'map-digest', message, hint));
  });
}

/** EDuke32's family finds a digest by bisection, so of two entries it may take either. */
function checkRivals(mapInfos: MapInfo[]): Finding[] {
  const hackOf = ({ mhkFile }: MapInfo): string => normalizePath(mhkFile?.name ?? '').toLowerCase();
  const firsts = new Map(mapInfos.toReversed().flatMap((info) => info.digests.map((digest) => [digest, info])));
  return mapInfos.flatMap((info) => {
    const rival = info.digests.map((digest) => firsts.get(digest)).find((at) => at && hackOf(at) !== hackOf(info));
    if (!rival) return [];
    const message = `the mapinfo at ${baseName(rival.file)}:${rival.line} has the same MD4 and another mhkfile`;
    return foundAt(info, fault('warning', 'map-digest', message, 'Keep one of them: a port takes only one.'));
  });
}

function wrongDigest(info: MapInfo, digest: string, title: string): Finding {
  const message = `${info.mapFile} has the MD4 ${digest}, so ${title} does not give it this maphack`;
  const hint = 'If the maphack suits this version of the map, add that as the last mapmd4.';
  return foundAt(info, fault('warning', 'map-digest', message, hint));
}
