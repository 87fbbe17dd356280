import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EMPTY_TILE } from '../../src/core/tile.js';
import { writeArt } from '../../src/formats/game/art.js';
import { encodePng } from '../../src/formats/image/write-png.js';
import { cubeKvx } from '../support/archives.js';
import { repository, workspace } from '../support/cli.js';
import { playerFiles, tga } from '../support/mesh-files.js';

test('each kind of file is told by its content', async () => {
  const files = {
    a: cubeKvx(4),
    b: writeArt({
      first: 256,
      tiles: [EMPTY_TILE, { ...EMPTY_TILE, width: 1, height: 1, indices: Uint8Array.of(1), view: 'spin' }],
    }),
    c: await encodePng({ width: 2, height: 1, rgba: Uint8Array.of(1, 2, 3, 255, 0, 0, 0, 0) }),
    d: new Uint8Array(768).fill(9, 3),
    e: readFileSync(repository('samples/chest.md2')),
  };
  expect(workspace(files).run('info', ...Object.keys(files), '--json').json).toMatchObject([
    { file: 'a', format: 'kvx', size: [4, 4, 4], pivot: [2, 2, 2], voxels: 56, mips: 5 },
    { format: 'art', first: 256, last: 257, used: 1, voxels: 1 },
    { format: 'png', width: 2, height: 1, transparent: true },
    { format: 'pal', colours: 2, shades: 0 },
    { format: 'md2' },
  ]);
});

test('a mesh shows which skins resolve', () => {
  const folder = workspace({ 'crate.3ds': readFileSync(repository('samples/crate.3ds')) });
  expect(folder.run('info', 'crate.3ds')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/MISSING: crate.png/i),
  });
  folder.write('CRATE.PNG', readFileSync(repository('samples/crate.png')));
  expect(folder.run('info', 'crate.3ds').stdout).toMatch(/material .* CRATE.PNG\n/);
});

test.each([
  ['empty.kvx', '', 'the file is empty'],
  ['cut.kvx', cubeKvx().subarray(0, 99), 'damaged KVX'],
  ['letter.doc', 'Dear Sir', 'not a kind of file'],
])('%s gives one message and a hint', (name, content, message) => {
  const stderr = expect.stringMatching(new RegExp(`^error: ${name}: ${message}.*\\n  .*\\.\\n$`));
  expect(workspace({ [name]: content }).run('info', name)).toMatchObject({ status: 1, stdout: '', stderr });
});

test("a material that a player's parts share is listed once", () => {
  const files = playerFiles('sarge');
  const shared = tga([255, 0, 0]);
  const skins = { lower: 'l_legs', upper: 'u_torso', head: 'h_head' };
  for (const [part, surface] of Object.entries(skins)) files[`sarge/${part}_default.skin`] = `${surface},sarge/all.tga`;
  const { stdout } = workspace({ ...files, 'sarge/all.tga': shared }).run('info', 'sarge');
  expect(stdout.match(/^ +material .*/gm)).toEqual([expect.stringContaining('all.tga')]);
});
