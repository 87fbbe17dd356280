import { expect } from 'vitest';
import { writeModel } from '../../../src/assets/model-files.js';
import { baseName, extensionOf, normalizePath } from '../../../src/core/paths.js';
import { describeMesh, loadMesh, MESH_FORMATS, pickFrames } from '../../../src/formats/mesh/index.js';
import { diskLookup } from '../../../src/node/disk/disk-lookup.js';
import { convert } from '../../../src/operations/convert/index.js';
import { corpus, corpusTest } from '../../support/corpus.js';

const lookup = diskLookup();
const MESHES = normalizePath(corpus('meshes'));
const KVX = { format: 'kvx' };
const MODELS = `${MESHES}/openarena.pk3/models`;

function meshesBelow(folder) {
  return lookup.list(folder).flatMap((name) => {
    const path = `${folder}/${name}`;
    if (lookup.isFolder(path) || name.endsWith('.pk3')) return meshesBelow(path);
    return MESH_FORMATS.some(({ extensions }) => extensions.includes(extensionOf(name))) ? path : [];
  });
}

corpusTest('every real mesh loads, but for those without faces or their images', { timeout: 60_000 }, async () => {
  const paths = meshesBelow(MESHES);
  const refused = [];
  for (const path of paths) await loadMesh(path, lookup).catch(({ code }) => refused.push(`${baseName(path)} ${code}`));
  expect(paths.filter((path) => path.endsWith('.md3'))).toHaveLength(123);
  const faceless = ['bfg', 'machinegun', 'rocketl', 'shotgun'].map((name) => `${name}_hand.md3 unsupported`);
  const skinless = ['medkit', 'medkit_1', 'teleporter', 'plasma_flash', 'plasma_flash_1'].map(
    (name) => `${name}.md3 missing`,
  );
  expect(refused.sort()).toEqual([...faceless, ...skinless, 'cubes_with_alpha.3DS missing'].sort());
});

corpusTest.each([
  ['weapons2/shotgun/shotgun.md3', 'shotgun.tga'],
  ['weapons2/machinegun/machinegun.md3', 'mgun.tga sight.tga'],
  ['flags/r_flag.md3', 'pole.tga r_flag.tga'],
  ['powerups/ammo/rocketam.md3', 'ammobox.tga ammolights.tga rockammo2.tga'],
  ['powerups/armor/armor_red.md3', 'redarmor.tga'],
  ['players/sarge/upper_2.md3', 'enkiskin.tga'],
])('%s wears %s', async (model, images) => {
  const { materials } = await describeMesh(`${MODELS}/${model}`, lookup);
  expect(materials.flatMap(({ skins }) => skins.map(({ path }) => baseName(path))).join(' ')).toBe(images);
});

corpusTest.each(['gravestone', 'skull_candle'])('%s.fbx gives the very KVX of its glTF', async (name) => {
  const kvxOf = async (path) => writeModel((await convert(`${MESHES}/${path}`, lookup, {})).models[0].model, KVX);
  expect(await kvxOf(`fbx/${name}.fbx`)).toEqual(await kvxOf(`props/${name}.gltf`));
});

// Draco and meshopt round the coordinates, and this WebP is lossy.
corpusTest.each([
  ['draco', 0.98],
  ['meshopt', 0.98],
  ['webp', 1],
])('a prop packed with %s gives the model of its plain glTF', async (kind, overlap) => {
  const modelOf = async (path) => (await convert(`${MESHES}/${path}`, lookup, { format: 'kv6' })).models[0].model;
  const models = [await modelOf('props/pumpkin_orange_jackolantern.gltf'), await modelOf(`packed/pumpkin-${kind}.glb`)];
  const [plain, packed] = models.map(
    ({ cells, colours }) => new Map(Array.from(cells, (cell, i) => [cell, colours.subarray(3 * i, 3 * i + 3)])),
  );
  const shared = [...plain.keys()].filter((cell) => packed.has(cell));
  const errors = shared.flatMap((cell) =>
    Array.from(plain.get(cell), (value, k) => Math.abs(value - packed.get(cell)[k])),
  );
  expect([models[1].size, models[1].pivot]).toEqual([models[0].size, models[0].pivot]);
  expect(shared.length / (plain.size + packed.size - shared.length)).toBeGreaterThanOrEqual(overlap);
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.005);
});

corpusTest('a real player stands upright, and lies when dead', async () => {
  const player = await loadMesh(`${MODELS}/players/sarge`, lookup);
  const heightIn = (frame) => {
    const heights = player.pose(frame).positions.filter((_, i) => i % 3 === 2);
    return Math.max(...heights) - Math.min(...heights);
  };
  // A Quake 3 player's box is 56 units tall.
  expect(Math.abs(heightIn(player.defaultFrame) - 56)).toBeLessThan(10);
  expect(heightIn(pickFrames(player, 'dead1')[0])).toBeLessThan(28);
});

corpusTest('a real MD2 has its animations', async () => {
  expect(pickFrames(await describeMesh(`${MESHES}/md2/sydney.md2`, lookup), 'run')).toEqual([40, 41, 42, 43, 44, 45]);
});
