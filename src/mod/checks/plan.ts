// From the paths that the user names to the faults in their scripts, and the models that are still to be opened.

import { findGameFile, gamePlaces } from '../../assets/game-files.js';
import { loadPalette } from '../../assets/palette-source.js';
import { findFileIn } from '../../core/find-files.js';
import { type Finding, fault, foundAt } from '../../core/finding.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Palette } from '../../core/palette.js';
import { baseName, extensionOf, folderOf, isBelow } from '../../core/paths.js';
import { GAME_FACTS, GAMES } from '../../ports/games.js';
import { DEFAULT_TARGET, type Target } from '../../ports/index.js';
import { findingOfError, tryReading } from '../packs/bad-input.js';
import { gameOfEntry, isEntryName } from '../packs/entries.js';
import { isMaphackName, isMapName } from '../packs/maphacks.js';
import { isArchiveName, openPack, type Pack } from '../packs/pack.js';
import { isDefName, isScriptName, resolveSource } from '../packs/sources.js';
import { checkArt } from './art.js';
import { type FoundPack, findPacks, likelyTarget } from './find-packs.js';
import { checkLoneMaphacks, checkMaphacks } from './maphacks.js';
import { type PackModel, surveyPack } from './survey.js';

/** What things are checked against. */
export interface CheckSettings {
  /** Without it, a project is checked for its own targets, and a pack for `eduke32` unless it is plainly for another. */
  target?: Target;
  /** The game's palette. Without it, one in the pack or in `gameDir` is used, or else the models are compared. */
  palette?: Palette;
  /** The installed game, which has whatever a pack leaves to it. */
  gameDir?: string;
  /** Stands in for `gameDir` with a pack or a project that is not for some other game. */
  usualGameDir?: string;
}

/** The models of one pack, which are compared with each other. */
export interface ModelSet {
  models: PackModel[];
  target: Target;
  palette?: Palette;
}

/** What has been found so far, and what is left to do. */
export interface Plan {
  findings: Finding[];
  sets: ModelSet[];
  projects: string[];
  /** The maps that were named, against which maphacks are checked. */
  maps: string[];
}

type Source = FoundPack & { script?: string };

const PALETTE_NAMES = [...new Set(GAMES.map((game) => GAME_FACTS[game].palette))];
const MISSING = fault('error', 'missing-file', 'there is no such file or folder', 'Check the path.');

/** Sorts `paths` by kind and surveys each pack. Models that are named one by one make one set. */
export async function planCheck(paths: string[], lookup: FileLookup, settings: CheckSettings): Promise<Plan> {
  const plan: Plan = { findings: [], sets: [], projects: [], maps: [] };
  const target = settings.target ?? DEFAULT_TARGET;
  const sources: Source[] = [];
  const models: PackModel[] = [];
  const maphacks: string[] = [];
  function sort(named: string): void {
    const path = named === '' ? '' : lookup.find(named);
    if (path === undefined) plan.findings.push(foundAt({ file: named }, MISSING));
    else if (path === '' || lookup.isFolder(path) || isArchiveName(path) || lookup.list(path).length > 0) {
      const { packs, projects, findings } = findPacks(path, lookup);
      sources.push(...packs.flatMap((pack) => asParts(pack, lookup) ?? pack));
      plan.projects.push(...projects);
      plan.findings.push(...findings);
    } else if (isScriptName(path)) sources.push({ ...resolveSource(path, lookup), files: [] });
    else if (extensionOf(path) === 'toml') plan.projects.push(path);
    else if (isMapName(path)) plan.maps.push(path);
    else if (isMaphackName(path)) maphacks.push(path);
    else if (extensionOf(path) === 'art') {
      plan.findings.push(...checkArt(path, lookup, target));
      plan.sets.push({ models: [], target });
    } else models.push({ path });
  }

  for (const path of paths) tryReading(path, plan.findings, () => sort(path));
  for (const source of sources) await addPack(plan, source, lookup, settings);
  if (maphacks.length > 0) {
    const places = settings.gameDir === undefined ? [] : gamePlaces(settings.gameDir, lookup);
    plan.findings.push(...checkLoneMaphacks(maphacks, lookup, { target, maps: plan.maps }, places));
    plan.sets.push({ models: [], target });
  }
  if (models.length > 0) {
    const gameDir = settings.gameDir ?? settings.usualGameDir;
    const file = gameDir === undefined ? undefined : findGameFile(gameDir, PALETTE_NAMES, lookup);
    plan.sets.push({ models, target, palette: settings.palette ?? (await paletteAt(file, lookup, plan)) });
  }
  return plan;
}

/** A folder of DEFs whose names count from a folder above is only part of a pack, so each DEF is taken by itself. */
function asParts({ root, files }: FoundPack, lookup: FileLookup): Source[] | undefined {
  if (files.length === 0 || !files.every(isDefName) || files.some(isEntryName)) return undefined;
  const parts = files.map((path) => ({ ...resolveSource(path, lookup), files: [] }));
  return parts.some((part) => isBelow(root, part.root)) ? parts : undefined;
}

async function addPack(plan: Plan, source: Source, lookup: FileLookup, settings: CheckSettings): Promise<void> {
  const { root, files, script } = source;
  const surveyed = tryReading(script ?? root, plan.findings, () => {
    const target = settings.target ?? likelyTarget(source, lookup, script);
    const pack = { ...openPack(root, lookup, gameDirFor(source, lookup, settings)), files };
    return { pack, target, ...surveyPack(pack, target, script) };
  });
  if (!surveyed) return;
  const { pack, target, models } = surveyed;
  for (const found of surveyed.findings) plan.findings.push(found);
  for (const { pack, routes } of surveyed.views) {
    const mapInfos = routes.defs.flatMap((def) => def.mapInfos);
    plan.findings.push(...checkMaphacks({ pack, mapInfos }, { target, game: routes.game, maps: plan.maps }));
  }
  if (models.length === 0 && script === undefined && !files.some(isScriptName)) return;
  plan.sets.push({
    models,
    target,
    palette: settings.palette ?? (await paletteAt(paletteFileOf(pack), lookup, plan)),
  });
}

/** The rest of a BLOOD.RFF's chain lies beside it. The usual game folder is no use to a pack for another game. */
function gameDirFor({ root, files, script }: Source, lookup: FileLookup, settings: CheckSettings): string | undefined {
  const { gameDir, usualGameDir } = settings;
  if (gameDir !== undefined) return gameDir;
  if (/^blood\.rff$/i.test(baseName(root))) return folderOf(root);
  const game = (script === undefined ? files : [script]).map(gameOfEntry).find(Boolean);
  const fits = (folder: string): boolean =>
    !game || findGameFile(folder, GAME_FACTS[game].palette, lookup) !== undefined;
  return usualGameDir !== undefined && fits(usualGameDir) ? usualGameDir : undefined;
}

function paletteFileOf(pack: Pack): string | undefined {
  const firstIn = (places: string[]): string | undefined =>
    PALETTE_NAMES.map((name) => findFileIn(places, name, pack.lookup)).find((path) => path !== undefined);
  return firstIn(pack.own) ?? firstIn(pack.game);
}

async function paletteAt(file: string | undefined, lookup: FileLookup, plan: Plan): Promise<Palette | undefined> {
  if (file === undefined) return undefined;
  try {
    return { colours: (await loadPalette(file, lookup)).colours };
  } catch (error) {
    plan.findings.push(findingOfError(error, file));
    return undefined;
  }
}
