import { once } from 'node:events';
import { expect, test } from 'vitest';
import { readKvx } from '../../src/formats/voxel/kvx.js';
import { cubeKvx } from '../support/archives.js';
import { repository, workspace } from '../support/cli.js';

const NAMES = ['a', 'b', 'c', 'd', 'e', 'f'];
const MODELS = Object.fromEntries(NAMES.map((name, i) => [`${name}.kvx`, cubeKvx(4, i)]));

/** Runs `line`, and runs `rival` from start to end after the first has read its files and before it has replaced any. */
function race(folder, line, rival) {
  const NODE_OPTIONS = `--require ${JSON.stringify(repository('test/support/mishaps.cjs'))}`;
  return folder.runWith({ env: { MISHAP: 'rival', RIVAL: rival, NODE_OPTIONS } }, ...line.split(' '));
}

function membersOf(folder, archive) {
  folder.run('unpack', archive, '-o', 'out');
  return folder.files('out').map((name) => name.toLowerCase());
}

test.each(['m.grp', 'm.zip'])('an update of %s that is overtaken keeps both changes', (archive) => {
  const folder = workspace(MODELS);
  folder.run('pack', '-o', archive, 'a.kvx');
  const { status } = race(folder, `pack -o ${archive} --update b.kvx`, `pack -o ${archive} --update c.kvx`);
  expect([status, membersOf(folder, archive)]).toEqual([0, ['a.kvx', 'b.kvx', 'c.kvx']]);
});

test.each([
  ['one new ART file', 'TILES015.ART', 4001],
  ['two ART files that share a VOXEL.DAT', 'TILES016.ART', 4100],
])('two additions to %s are both kept', (_, other, tile) => {
  const folder = workspace(MODELS);
  const add = (art, number, id) => `art add ${art} a.kvx --tile ${number} --voxel-id ${id} --palette builtin`;
  expect(race(folder, add('TILES015.ART', 4000, 40), add(other, tile, 41)).status).toBe(0);
  expect(folder.run('art', 'list', '.', '--json').json.map(({ tile, voxelId }) => [tile, voxelId])).toEqual([
    [4000, 40],
    [tile, 41],
  ]);
});

test('an edit in place refuses a file that has changed under it, and does the others', () => {
  const folder = workspace(MODELS);
  const move = '--move 1,0,0 --in-place';
  const pivots = () => ['a', 'b', 'c'].map((name) => readKvx(folder.read(`${name}.kvx`)).mips[0].pivot[0]);
  const [before] = pivots();
  const { status, stderr } = race(folder, `pivot a.kvx b.kvx c.kvx ${move}`, `pivot a.kvx b.kvx ${move}`);
  expect([status, stderr.match(/\w\.kvx(?=: another program changed it)/g)]).toEqual([1, ['a.kvx', 'b.kvx']]);
  const [once, ...others] = pivots();
  expect([once > before, others, folder.files()]).toEqual([true, [once, once], Object.keys(MODELS)]);
});

test('of many updates at once, none is lost, though a killed run has left its lock', async () => {
  const folder = workspace(MODELS);
  folder.run('pack', '-o', 'm.grp', 'a.kvx');
  folder.write('.voxtool.lock', '');
  const runs = NAMES.slice(1).map((name) => folder.start({}, 'pack', '-o', 'm.grp', '--update', `${name}.kvx`));
  const statuses = await Promise.all(runs.map(async (run) => (await once(run, 'exit'))[0]));
  expect([statuses, membersOf(folder, 'm.grp')]).toEqual([[0, 0, 0, 0, 0], Object.keys(MODELS)]);
});
