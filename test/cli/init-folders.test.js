import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { writeVoxelDat } from '../../src/formats/game/voxel-dat.js';
import { losesLetters, nameForFolder, plainName } from '../../src/mod/project/plain-names.js';
import { workspace } from '../support/cli.js';
import { boxKvx } from '../support/stand-in-game.js';

test('folders whose letters no file name keeps get names of their own, and others keep theirs', () => {
  const folders = ['Бочки', 'Лампы', 'Бочки v2', 'Лампы v2', '箱', '!!!', `${'a'.repeat(60)}Ж`, `${'a'.repeat(60)}Я`];
  const names = folders.map(nameForFolder);
  expect(new Set(names.map((name) => plainName(name, 'mod'))).size).toBe(folders.length);
  expect(names.filter(losesLetters)).toEqual([]);
  expect(['Bäume', 'my mod (2)', ''].map(nameForFolder)).toEqual(['Bäume', 'my mod (2)', 'mod']);
});

test('a stored name keeps its file, with a warning, and init writes one that needs none', () => {
  const project = 'name = "Бочки"\ngame = "blood"\npalette = "a.kvx"\n[[model]]\nsource = "a.kvx"\ntile = 1';
  const w = workspace({ 'Бочки/a.kvx': boxKvx(), 'Бочки/voxtool.toml': project });
  expect(w.run('build', 'Бочки').stderr).toMatch(/^warning: .*called "mod".*set name[^\n]*\n$/);
  expect(w.files('Бочки/dist')).toEqual(['eduke32/mod.zip', 'raze/mod.zip']);
  w.run('init', 'Бочки');
  expect(w.run('build', 'Бочки').stderr).toBe('');
  expect(w.files('Бочки/dist/raze')).toEqual([expect.stringMatching(/^mod-[\da-f]{8}\.zip$/)]);
});

test.each([
  ['VOXEL.DAT', writeVoxelDat(Int16Array.of(-1, 40)), 'blood', 6000],
  ['sw.def', 'voxel gone.kvx { tile 1 }', 'sw', 6144],
])('a %s that binds no model tells the game, and the folder gives the models', (name, content, game, tile) => {
  const w = workspace({ [name]: content, 'a.kvx': boxKvx() });
  expect(w.run('init')).toMatchObject({ status: 0, stderr: expect.stringContaining('takes the files in the folder') });
  const { defaults, ...project } = parse(w.text('voxtool.toml'));
  expect([defaults.fallback, project]).toMatchObject([undefined, { game, model: [{ source: 'a.kvx', tile }] }]);
  expect(w.run('init', name).stderr).toContain('binds no models');
});

test('in a folder of sprites, the error names that folder and leads to sculpt', () => {
  const { stderr } = workspace({ 'jug.png': '' }).run('init', '--game', 'blood');
  expect(stderr).toMatch(/^error: .*[\\/].+: it holds no models\n.*"voxtool sculpt"/);
});
