import { builtinPalette } from '../../assets/builtin-palette.js';
import { findGameFile, listGameFiles } from '../../assets/game-files.js';
import { inFile, VoxtoolError } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, extensionOf } from '../../core/paths.js';
import { shortList } from '../../core/text.js';
import { compileLevel } from '../../level/compile.js';
import { levelFromMap } from '../../level/from-map.js';
import { levelFromMesh } from '../../level/from-mesh.js';
import { isArchiveName } from '../../mod/packs/pack.js';
import { isScriptName } from '../../mod/packs/sources.js';
import { absolutePath, isWithin } from '../../node/disk/user-paths.js';
import type { Scenery } from '../shared/level-assets.js';
import { loadScenery } from './level-assets/index.js';
import type { Library } from './open-models.js';
import { packageFile } from './package-files.js';
import type { Routes } from './server.js';

const MOST_MAPS_NAMED = 12;

/** What the level view asks of the server. A `--map` that cannot be shown is refused here, before anything is served. */
export async function levelRoutes(library: Library): Promise<Routes> {
  const { map } = library.options;
  if (map === undefined) return { get: { level: () => sampleLevel(library) } };
  const scenery = await namedLevel(map, library);
  inFile(map, () => tryOut(scenery));
  return { get: { level: () => namedLevel(map, library) } };
}

function sampleLevel(library: Library): Promise<Scenery> {
  const options = { palette: builtinPalette(), isSample: true, idOf: (path: string) => library.idOf(path) };
  return loadScenery(packageFile('samples/level/sample.map'), library.lookupFor('level'), options);
}

function namedLevel(typed: string, library: Library): Promise<Scenery> {
  const { operands, palette, port } = library.options;
  const listed = library.catalogue().models.map(({ id, uses }) => ({ ...library.sourceOf(id), id, uses }));
  const gameDir = library.options.gameDir ?? listed.map(({ project }) => project?.gameDir).find(Boolean);
  const lookup = library.lookupFor('level');
  const found = operands.flatMap((operand) => lookup.find(absolutePath(operand)) ?? []);
  const packs = found.filter((path) => lookup.isFolder(path) || isArchiveName(path));
  const places = [...packs, ...(gameDir === undefined ? [] : [gameDir])];
  const samples = listed.filter(({ path }) => isWithin(path, packageFile('samples')));
  const drafts = listed.filter((model) => model.project && !samples.includes(model));
  return loadScenery(findLevel(typed, places, lookup), lookup, {
    gameDir,
    palette,
    mods: found.filter((path) => packs.includes(path) || isScriptName(path)),
    target: port === 'gzdoom' ? undefined : port,
    samples: samples.map(({ id }) => id),
    draftedTiles: drafts.flatMap(({ uses }) => uses.flatMap(({ tile }) => tile ?? [])),
    idOf: (path) => library.idOf(path),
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
      : 'Name a map or a mesh on disk, or a map in the game of --game-dir.',
  });
}

function mapsIn(places: string[], lookup: FileLookup): string {
  const maps = places.flatMap((place) => listGameFiles(place, /\.map$/i, lookup)).map(baseName);
  return shortList(maps, MOST_MAPS_NAMED);
}

/** Some faults show only once the faces are made. Building the tree is left to the page, unless there is no face. */
function tryOut(scenery: Scenery): void {
  const level = scenery.kind === 'map' ? levelFromMap(scenery.map) : levelFromMesh(scenery.mesh);
  if (level.faces.length === 0) compileLevel(level);
}
