import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { buildMod, checkFiles, describeLevel, readProject } from '../../src/library/index.js';
import { describeFile, diskLookup, initProject, writeFiles, writeMod } from '../../src/library/node.js';
import { cubeKvx } from '../support/archives.js';
import { repository, workspace } from '../support/cli.js';

vi.stubGlobal('BUILD_ID', 'test');

const PROJECT = 'name = "a"\ngame = "blood"\npalette = "builtin"\n[[model]]\nsource = "a.kvx"\ntile = 5000\n';
const project = (text = PROJECT) => workspace({ 'voxtool.toml': text, 'a.kvx': cubeKvx() });
const textAt = (path) => readFileSync(path, 'latin1');
const bytesOf = (text) => new TextEncoder().encode(text);
const jsonOf = (w, ...args) => JSON.parse(w.run(...args, '--json').stdout);

test('buildMod and writeMod give the bytes of the command, whose outputs stay known', async () => {
  const w = project();
  w.run('build');
  const { mods } = await buildMod(w.root, diskLookup());
  expect(mods.map(({ target }) => target)).toEqual(['eduke32', 'raze']);
  for (const { target, files } of mods)
    expect(readFileSync(w.path(`dist/${target}/a.zip`)).equals(files[0].bytes)).toBe(true);
  expect((await writeMod(w.root)).mods).toMatchObject([{ changed: false }, { changed: false }]);

  w.write('voxtool.toml', PROJECT.replace('5000', '5001'));
  w.write('dist/raze/a.zip', 'edited by hand');
  expect((await writeMod(w.root, { targets: ['eduke32'] })).written).toMatchObject([
    { changed: true, backup: undefined },
  ]);
  const { written } = await writeMod(w.root, { targets: ['raze'] });
  expect(textAt(written[0].backup)).toBe('edited by hand');
});

test('the first mistake of a project is thrown with its line, and a check lists them all', async () => {
  const w = project(`${PROJECT}sise = 4\nspin = 3\n`);
  const first = { name: 'VoxtoolError', line: 7, file: expect.stringMatching(/voxtool\.toml$/) };
  expect(() => readProject(w.root, diskLookup())).toThrow(expect.objectContaining(first));
  await expect(buildMod(w.root, diskLookup())).rejects.toMatchObject(first);
  await expect(writeMod(w.root)).rejects.toMatchObject(first);
  expect((await checkFiles(w.path('voxtool.toml'), diskLookup())).findings).toMatchObject([{ line: 7 }, { line: 8 }]);
});

test('a model that cannot be made fails the build', async () => {
  const w = project();
  w.write('a.kvx', cubeKvx().subarray(0, 40));
  await expect(buildMod(w.root, diskLookup())).rejects.toThrow(/^a\.kvx: /);
  await expect(writeMod(w.root)).rejects.toThrow(/^a\.kvx: /);
  expect(w.files().filter((name) => name.startsWith('dist'))).toEqual([]);
});

test('a check of nothing does not pass', async () => {
  const w = workspace({ 'notes.txt': '' });
  await expect(checkFiles(w.root, diskLookup())).rejects.toThrow('there is nothing to check');
  expect((await checkFiles(w.path('absent.kvx'), diskLookup())).findings).toMatchObject([{ severity: 'error' }]);
});

test('initProject writes what init does, and keeps the earlier file', async () => {
  const w = project();
  const { path, backup, models } = await initProject(w.root, { game: 'duke3d', tile: 5200, palette: 'builtin' });
  const text = textAt(path);
  expect([models, textAt(backup)]).toEqual([1, PROJECT]);
  w.run('init', '--game', 'duke3d', '--tile', '5200', '--palette', 'builtin', '-o', 'other.toml');
  expect(textAt(w.path('other.toml'))).toBe(text);
  await expect(initProject(w.root, { output: w.path('a.kvx') })).rejects.toThrow('it is an input');
});

test('describeFile and describeLevel say what the commands do', async () => {
  const w = project();
  const map = repository('samples/level/sample.map');
  expect(jsonOf(w, 'info', 'a.kvx')).toEqual({
    ...(await describeFile(w.path('a.kvx'))),
    file: 'a.kvx',
    notes: undefined,
  });
  const { file, meanVisibleLeaves, ...counts } = jsonOf(w, 'bsp', map);
  expect(await describeLevel(map, diskLookup())).toEqual({
    ...counts,
    meanVisibleLeaves: expect.closeTo(meanVisibleLeaves),
  });
});

test('writeFiles keeps what it replaces, and writes nothing if one file is refused', () => {
  const w = workspace({ 'a.txt': 'old', 'game/b.txt': 'game' });
  const file = (name) => ({ path: w.path(name), bytes: bytesOf('new') });
  expect(() => writeFiles([file('c.txt'), file('game/b.txt')], { gameDir: w.path('game') })).toThrow('game folder');
  expect(() => writeFiles([file('c.txt'), file('C.TXT')])).toThrow('both files[0] and files[1]');
  writeFiles([file('a.txt')]);
  expect(w.files().map((name) => [name, textAt(w.path(name))])).toEqual([
    ['a.txt', 'new'],
    ['a.txt.bak', 'old'],
    ['game/b.txt', 'game'],
  ]);
});

test.each([
  [() => readProject('.', diskLookup(), { target: 'raze' }), 'there is no option "target"'],
  [() => buildMod('.', diskLookup(), { targets: 'raze' }), 'targets cannot be "raze"'],
  [() => buildMod('.', diskLookup(), { targets: [] }), 'targets cannot be []'],
  [() => buildMod({ path: '.' }, diskLookup()), 'the path cannot be {…}'],
  [() => buildMod('.'), 'the lookup cannot be undefined'],
  [() => checkFiles([], diskLookup()), 'the paths cannot be []'],
  [() => checkFiles('.', diskLookup(), { palette: 'builtin' }), 'palette cannot be "builtin"'],
  [() => describeLevel('a.map', diskLookup(), { vis: 'ful' }), 'vis cannot be "ful"'],
  [() => writeMod('.', { dryrun: true }), 'there is no option "dryrun"'],
  [() => initProject('.', { game: 'quake' }), 'game cannot be "quake"'],
  [() => writeFiles([{ name: 'a', bytes: bytesOf('') }]), 'the files cannot be {…}'],
  [() => describeFile(), 'the path cannot be undefined'],
])('wrong use %# is refused', async (call, message) => {
  await expect(async () => call()).rejects.toMatchObject({ code: 'usage', message });
});
