import { builtinPalette } from '../../assets/builtin-palette.js';
import { inFile } from '../../core/errors.js';
import { compileLevel } from '../../level/compile.js';
import { levelFromMap } from '../../level/from-map.js';
import { levelFromMesh } from '../../level/from-mesh.js';
import { PORT_FACTS } from '../../ports/index.js';
import type { LevelAssets } from '../shared/level-assets.js';
import { loadLevelAssets } from './level-assets/index.js';
import { isSample, namedPlaces } from './named-level.js';
import type { OpenModels } from './open-models.js';
import { packageFile } from './package-files.js';
import type { Routes } from './server.js';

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
  const { palette, port } = openModels.options;
  const lookup = openModels.lookupFor('level');
  const { path, gameDir, mods, listed } = namedPlaces(typed, openModels, lookup);
  const samples = listed.filter((model) => isSample(model.path));
  const drafts = listed.filter((model) => model.project && !samples.includes(model));
  return loadLevelAssets(path, lookup, {
    gameDir,
    palette,
    mods,
    target: PORT_FACTS[port].tileLimit > 0 ? port : undefined,
    samples: samples.map(({ id }) => id),
    draftedTiles: drafts.flatMap(({ uses }) => uses.flatMap(({ tile }) => tile ?? [])),
    idOf: (path) => openModels.idOf(path),
  });
}

/** Some faults show only once the faces are made. Building the tree is left to the page, unless there is no face. */
function tryOut(assets: LevelAssets): void {
  const level = assets.kind === 'map' ? levelFromMap(assets.map) : levelFromMesh(assets.mesh);
  if (level.faces.length === 0) compileLevel(level);
}
