import { builtinPalette } from '../../assets/builtin-palette.js';
import { findGameFile, listGameFiles } from '../../assets/game-files.js';
import { inFile, VoxtoolError } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import { option } from '../../core/option-names.js';
import { baseName, extensionOf } from '../../core/paths.js';
import { shortList } from '../../core/text.js';
import { compileLevel } from '../../level/compile.js';
import { levelFromMap } from '../../level/from-map.js';
import { levelFromMesh } from '../../level/from-mesh.js';
import { isArchiveName } from '../../mod/packs/pack.js';
import { isScriptName } from '../../mod/packs/sources.js';
import { absolutePath, isWithin } from '../../node/disk/user-paths.js';
import { PORT_FACTS } from '../../ports/index.js';
import type { LevelAssets } from '../shared/level-assets.js';
import { loadLevelAssets } from './level-assets/index.js';
import type { OpenModels } from './open-models.js';
import { packageFile } from './package-files.js';
import type { Routes } from './server.js';

const MOST_MAPS_NAMED = 12;

/** What the level view asks of the server. A `--map` that cannot be shown is refused here, before anything is served. */
export async function levelRoutes(openModels: OpenModels): Promise<Routes> {
  const { map } = openModels.options;
  if (map === undefined) return { get: { level: () => sampleLevel(openModels) } };
  const assets = await namedLevel(map, openModels);
  inFile(map, () => tryOut(assets));
  return { get: { level: () => namedLevel(map, openModels) } };
}

function sampleLevel(openModels: OpenModels): Promise<LevelAssets> {
  const options = { palette: builtinPalette(), isSample: true, idOf: (path: string) => openModels.idOf(path) };
  return loadLevelAssets(packageFile('samples/level/sample.map'), openModels.lookupFor('level'), options);
}

function namedLevel(typed: string, openModels: OpenModels): Promise<LevelAssets> {
  const { operands, palette, port } = openModels.options;
  const listed = openModels.catalogue().models.map(({ id, uses }) => ({ ...openModels.sourceOf(id), id, uses }));
  const gameDir = openModels.options.gameDir ?? listed.map(({ project }) => project?.gameDir).find(Boolean);
  const lookup = openModels.lookupFor('level');
  const found = operands.flatMap((operand) => lookup.find(absolutePath(operand)) ?? []);
  const packs = found.filter((path) => lookup.isFolder(path) || isArchiveName(path));
  const places = [...packs, ...(gameDir === undefined ? [] : [gameDir])];
  const samples = listed.filter(({ path }) => isWithin(path, packageFile('samples')));
  const drafts = listed.filter((model) => model.project && !samples.includes(model));
  return loadLevelAssets(findLevel(typed, places, lookup), lookup, {
    gameDir,
    palette,
    mods: found.filter((path) => packs.includes(path) || isScriptName(path)),
    target: PORT_FACTS[port].tileLimit > 0 ? port : undefined,
    samples: samples.map(({ id }) => id),
    draftedTiles: drafts.flatMap(({ uses }) => uses.flatMap(({ tile }) => tile ?? [])),
    idOf: (path) => openModels.idOf(path),
  });
}

/** The file as typed, or else the map of that name in the mod or the game. */
function findLevel(typed: string, places: string[], lookup: FileLookup): string {
  const name = extensionOf(typed) ? typed : `${typed}.map`;
  const onDisk = lookup.find(absolutePath(name));
  const path = onDisk ?? places.map((place) => findGameFile(place, name, lookup)).find(Boolean);
  if (path !== undefined && !isArchiveName(path)) return path;
  if (path !== undefined) {
    const inside = mapsIn([path], lookup);
    throw new VoxtoolError('unsupported', 'this is an archive, and not a map', {
      file: typed,
      hint: inside ? `Put / and the name of a map after it. It has ${inside}.` : 'It has no map in it either.',
    });
  }
  const some = mapsIn(places, lookup);
  throw new VoxtoolError('missing', 'there is no such map', {
    file: typed,
    hint: some
      ? `The mod and the game have ${some}.`
      : `Name a map or a mesh on disk, or a map in the game of ${option('gameDir')}.`,
  });
}

function mapsIn(places: string[], lookup: FileLookup): string {
  const maps = places.flatMap((place) => listGameFiles(place, /\.map$/i, lookup)).map(baseName);
  return shortList(maps, MOST_MAPS_NAMED);
}

/** Some faults show only once the faces are made. Building the tree is left to the page, unless there is no face. */
function tryOut(assets: LevelAssets): void {
  const level = assets.kind === 'map' ? levelFromMap(assets.map) : levelFromMesh(assets.mesh);
  if (level.faces.length === 0) compileLevel(level);
}
