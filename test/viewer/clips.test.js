import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { convertCommand } from '../../src/cli/commands/view/convert-command.js';
import { queryOfTuning } from '../../src/viewer/shared/tuning.js';
import { repository, workspace } from '../support/cli.js';
import { routesOf } from '../support/viewer-routes.js';

const OGRE = { 'ogre.glb': readFileSync(repository('figures/ogre.glb')) };
const shownOf = ({ parts }) => parts.filter(({ isShown }) => isShown).map(({ name }) => name);

test('a rigged file offers its clips and parts, and a clip has its own rate', async () => {
  const { get } = routesOf(workspace(OGRE), 'ogre.glb');
  const [{ id }] = (await get('catalogue')).models;
  const still = await get('model', { id });
  expect([still.animations, still.clip, shownOf(still)]).toEqual([
    ['Walk', 'Attack', 'Death'],
    undefined,
    ['Body', 'Club', 'Shield'],
  ]);

  const query = { id, animation: 'Death', ...queryOfTuning({ size: 12, samples: 3, hide: ['Club', 'Shield'] }) };
  const death = await get('model', query);
  expect([death.frames.length, death.rate, death.clip.loops, shownOf(death)]).toEqual([3, 2, false, ['Body']]);
  expect((await get('source', query)).poses).toHaveLength(3);
  expect((await get('recipe', query)).keys).toMatch(/samples = 3\nhide = \["Club", "Shield"\]\nframes = "Death"/);
});

test("a project's clip plays on each view of its first tile, and the page's parts replace its own", async () => {
  const keys =
    'source = "ogre.glb"\nframes = "walk"\nsamples = 4\nheight = 12\nonly = "Body"\ntile = 1680\ntile-step = 5';
  const folder = workspace({ ...OGRE, 'voxtool.toml': `game = "duke3d"\npalette = "builtin"\n[[model]]\n${keys}` });
  const { get } = routesOf(folder, 'voxtool.toml');
  const [{ id, uses }] = (await get('catalogue')).models;
  expect(uses.map(({ tile }) => tile)).toEqual([1680, 1681, 1682, 1683, 1684]);
  const walk = await get('model', { id });
  expect([walk.frames.length, walk.rate, shownOf(walk)]).toEqual([4, 4, ['Body']]);
  expect(walk.tuning.size).toBe(12);
  expect(shownOf(await get('model', { id, ...queryOfTuning({ hide: ['Body'], only: [] }) }))).toEqual([
    'Club',
    'Shield',
  ]);
});

test('the tiles up to animate-to are an animation of the first, at its speed', async () => {
  const models = [
    'size = 8, tile = 39, animate = "backward", animate-to = 36, animation-speed = 3',
    'size = 12, tile = 36',
    'size = 10, tile = 38',
    'size = 14, tile = 40',
  ].map((keys) => `{ source = "ogre.glb", ${keys} }`);
  const text = `game = "duke3d"\npalette = "builtin"\n[[list]]\nmodels = [${models.join(', ')}]`;
  const { get, post } = routesOf(workspace({ ...OGRE, 'voxtool.toml': text }), 'voxtool.toml');
  const [{ id }, later] = (await get('catalogue')).models;
  const still = await get('model', { id });
  expect([still.animations, still.frames.length]).toEqual([['Tiles 39 to 36'], 1]);
  expect((await get('model', { id: later.id })).animations).toEqual([]);

  const query = { id, animation: still.animations[0] };
  const { frames, rate } = await get('model', query);
  expect([frames.map(({ mips }) => Math.max(...mips[0].size)), rate]).toEqual([[8, 10, 12], 15]);
  expect((await post('copy', { ...query, pivot: [1, 2, 3] })).name).toBe('ogre.zip');
});

test('a part is off if all its materials are, and a material that it lacks is listed', async () => {
  const face = (material) => `usemtl ${material}\nf 1 2 3\n`;
  const mesh = `v 0 0 0\nv 1 0 0\nv 0 1 0\no Body\n${face('skin')}${face('steel')}o Sword\n${face('steel')}`;
  const { get } = routesOf(workspace({ 'a.obj': mesh, 'a.mtl': 'newmtl skin\nnewmtl steel' }), 'a.obj');
  const [{ id }] = (await get('catalogue')).models;
  const { parts } = await get('model', { id, ...queryOfTuning({ size: 4, hide: ['steel'] }) });
  expect(parts.map(({ name, isShown }) => `${name} ${isShown}`)).toEqual(['Body true', 'Sword false', 'steel false']);
  expect(shownOf(await get('model', { id, ...queryOfTuning({ size: 4, only: ['skin'] }) }))).toEqual(['Body']);
});

test('the command names each hidden part by itself', () => {
  const [{ line }] = convertCommand('a.glb', { hide: ['A', 'B'], only: [], pivot: [1, 2, 3] }, 'linux');
  expect(line).toBe("voxtool convert a.glb --hide A --hide B --pivot '1,2,3'");
});
