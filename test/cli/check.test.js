import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { writeZip } from '../../src/formats/archive/zip-writer.js';
import { repository, workspace } from '../support/cli.js';
import { BOX, brief, changedKvx } from '../support/packs.js';
import { boxKvx, STOCK, standInGame } from '../support/stand-in-game.js';

const PACK = {
  'pack/blood.def': 'voxel "a.kvx" { tile 1 }\nvoxel "gone.kvx" { tile 2 }',
  'pack/a.kvx': BOX,
  'pack/spare.kvx': BOX,
};
const faults = ({ json }) => json.map((found) => brief(found).replaceAll('\\', '/'));

test('each finding is a line of JSON, and an error makes the status 1', () => {
  const run = workspace(PACK).run('check', 'pack', '--json');
  expect(faults(run)).toEqual(['error missing-file pack/blood.def:2', 'warning unused-model pack/spare.kvx']);
  expect(Object.keys(run.json[0])).toEqual(['severity', 'code', 'file', 'line', 'message', 'hint']);
  expect([run.status, run.stderr]).toEqual([1, '']);
});

test('people get the place, the way out and a count, and --quiet keeps only the errors', () => {
  const folder = workspace(PACK);
  const { stdout } = folder.runWith({ cwd: 'pack' }, 'check');
  expect(stdout).toMatch(/^blood\.def:2: error: the model "gone\.kvx" is missing \[missing-file]\n {2}Add the file/);
  expect(stdout).toMatch(/Checked 2 models for eduke32: 1 error, 1 warning\n$/);
  const quiet = folder.run('check', 'pack', '--quiet');
  expect([quiet.status, quiet.stdout]).toEqual([1, '']);
  expect(quiet.stderr).toMatch(/gone\.kvx/);
  expect(quiet.stderr).not.toMatch(/spare/);
});

test.each([
  ['blood', 'BLOOD.RFF'],
  ['sw', 'SWVOXFIL.TXT'],
])('what is built for %s in DOS is checked for dos, unless --target names another', (game, entry) => {
  const head = `game = "${game}"\ntargets = ["dos", "raze"]\ngame-dir = "game"\n`;
  const project = `${head}[[model]]\nsource = "a.kvx"\ntile = 50`;
  const folder = workspace({ ...standInGame(game), 'a.kvx': boxKvx(), 'voxtool.toml': project });
  expect(folder.run('build').status).toBe(0);
  const checkedFor = (...args) => /for (.*): no faults/.exec(folder.run('check', ...args).stdout)?.[1];
  expect([checkedFor('dist/dos'), checkedFor(`dist/dos/${entry}`)]).toEqual(['dos', 'dos']);
  expect(checkedFor('dist').split(', ').sort()).toEqual(['dos', 'raze']);
  expect(checkedFor('dist/dos', '--target', 'eduke32')).toBe('eduke32');
});

test("a folder named dos is held to DOS's limits, unless it has a game's DEF", () => {
  const pack = (name) => ({ [`${name}/SWVOXFIL.TXT`]: '1 0 A.KVX', [`${name}/A.KVX`]: boxKvx([200, 2, 2]) });
  const folder = workspace({ ...pack('DOS'), ...pack('mod'), ...pack('port/dos'), 'port/dos/sw.def': '// none' });
  const found = ['DOS', 'mod', 'port/dos'].map((name) => faults(folder.run('check', name, '--json')));
  expect(found).toEqual([['error too-large DOS/A.KVX'], [], []]);
});

test('warnings alone leave the status 0, and --ignore drops a kind', () => {
  const run = workspace(PACK).run('check', 'pack', '--ignore', 'missing-file', '--json');
  expect([run.status, faults(run)]).toEqual([0, ['warning unused-model pack/spare.kvx']]);
});

test('one cause in many files takes a few lines, unless --all', () => {
  const oneMip = changedKvx(({ mips }) => mips.splice(1));
  const folder = workspace(Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`${i}.kvx`, oneMip])));
  const { stdout } = folder.run('check', '*.kvx', '--target', 'dos');
  expect(stdout.split('\n').length).toBeLessThan(12);
  expect(stdout).toContain('55 more');
  expect(folder.run('check', '.', '--target', 'dos', '--all').stdout.match(/few-mips/g)).toHaveLength(60);
});

test('--palette gives the palette, and --strict adds oddities', () => {
  const folder = workspace({ 'a.kvx': changedKvx(({ mips }) => Object.assign(mips[1], { pivot: [0, 0, 0] })) });
  const run = folder.run('check', 'a.kvx', '--palette', 'builtin', '--strict', '--json');
  expect(faults(run)).toEqual(['error palette-differs a.kvx', 'warning mip-pivot a.kvx']);
});

test('a folder with nothing to check is no success', () => {
  const { status, stderr } = workspace({ 'docs/readme.txt': 'Hello' }).run('check', 'docs');
  expect([status, stderr]).toEqual([1, expect.stringContaining('nothing to check')]);
});

test('the hint to write a model afresh works', () => {
  const folder = workspace({
    'bad/mips.kvx': changedKvx(({ mips }) => mips.splice(1)),
    'bad/offsets.kvx': changedKvx(({ mips }) => mips[1].planeStarts[2]++),
    'bad/cull.kvx': changedKvx(({ mips }) => mips[0].slabs.fill(0, 2, 3)),
    'bad/hole.kvx': changedKvx(({ mips }) => mips[0].slabs.fill(255, 3, 4)),
    'bad/stray.kvx': changedKvx((kvx) => Object.assign(kvx, { padding: new Uint8Array(4) })),
    'bad/bright.kvx': changedKvx((kvx) => Object.assign(kvx, { palette: kvx.palette.map((value) => value << 2) })),
  });
  const { json } = folder.run('check', 'bad', '--json');
  expect(json.map(({ hint }) => hint)).toEqual(Array(6).fill(expect.stringContaining('convert FILE -o FOLDER')));
  folder.run('convert', 'bad', '-o', 'good');
  expect(folder.run('check', 'good', '--strict').stdout).toBe('Checked 6 models for eduke32: no faults\n');
});

describe('a project', () => {
  const model = (source, rest) => `[[model]]\nsource = "${source}"\n${rest}\n`;
  const TOP = 'game = "blood"\ngame-dir = "game"\n';
  const projectWith = (text, files) =>
    workspace({ ...standInGame('blood'), 'a.kvx': BOX, 'voxtool.toml': text, ...files });

  test.each([
    ['blood', ['eduke32', 'raze', 'dos']],
    ['sw', ['eduke32', 'raze', 'dos']],
    ['duke3d', ['eduke32', 'raze']],
    ['doom', ['gzdoom']],
  ])('for %s passes, and so does what it builds', (game, targets) => {
    const slots = game === 'doom' ? ['sprite = "MEDIA"', 'sprite = "STIMA"'] : ['tile = 600', `tile = ${STOCK.plain}`];
    const top = `game = "${game}"\ngame-dir = "game"\ntargets = ${JSON.stringify(targets)}\n`;
    const folder = workspace({
      ...standInGame(game),
      'a.kvx': BOX,
      'crate.3ds': readFileSync(repository('samples/crate.3ds')),
      'crate.png': readFileSync(repository('samples/crate.png')),
      'voxtool.toml': top + model('a.kvx', slots[0]) + model('crate.3ds', `${slots[1]}\nsize = 16`),
    });
    const project = folder.run('check', '--json');
    expect([project.status, project.json.filter(({ code }) => code !== 'project')]).toEqual([0, []]);
    expect(folder.run('build').status).toBe(0);
    expect(folder.run('check', 'dist', '--strict').stdout).toMatch(/^Checked [1-9].*: no faults/);
    for (const target of targets) {
      const run = folder.run('check', `dist/${target}`, '--target', target, '--game-dir', 'game', '--strict');
      expect(run.stdout).toMatch(/^Checked [1-9].*: no faults/);
    }
  });

  test('its mistakes come with their lines, all in one run', () => {
    const run = projectWith(TOP + model('gone.kvx', 'tile = 1') + model('a.kvx', 'tile = 2\nsizee = 3')).run(
      'check',
      '--json',
    );
    expect([run.status, faults(run)]).toEqual([1, ['error project voxtool.toml:4', 'error project voxtool.toml:9']]);
  });

  test('the models that it would build are checked, and nothing is written', () => {
    const sources = ['a.kvx', 'a.kvx', 'a.kvx', 'big.kvx', 'cut.kvx'];
    const text = TOP + sources.map((source, tile) => model(source, `tile = ${600 + tile}`)).join('');
    const folder = projectWith(text, { 'big.kvx': boxKvx([40, 40, 40]), 'cut.kvx': BOX.subarray(0, 300) });
    const before = folder.files();
    const run = folder.run('check', 'voxtool.toml', '--json');
    expect(faults(run)).toEqual(['error project voxtool.toml:16', 'warning heavy-model voxtool.toml:13']);
    expect(folder.files()).toEqual(before);
  });

  test('a DEF that it includes is checked against it', () => {
    const files = { 'more.def': 'voxel "a.kvx" { tile 600 }\nvoxel "gone.kvx" { tile 2 }' };
    const run = projectWith(`${TOP}includes = ["more.def"]\n${model('a.kvx', 'tile = 600')}`, files).run(
      'check',
      '--json',
    );
    expect(faults(run)).toEqual([
      'error missing-file more.def:1',
      'error duplicate-tile more.def:1',
      'error missing-file more.def:2',
    ]);
  });
});

test('the manual lists every code', () => {
  const sources = ['src/mod/checks', 'src/mod/packs', 'src/formats/game'].flatMap((folder) =>
    readdirSync(repository(folder)).map((name) => readFileSync(repository(folder, name), 'utf8')),
  );
  const codes = new Set(
    Array.from(sources.join('').matchAll(/(?:fault|add)\([^;]*?, '([a-z\d-]+)',\s+[^']/g), ([, code]) => code),
  );
  const manual = readFileSync(repository('docs/checking.md'), 'utf8');
  expect(codes.size).toBeGreaterThan(30);
  expect([...codes].filter((code) => !/^(warning|oddity)$/.test(code) && !manual.includes(`| \`${code}\``))).toEqual(
    [],
  );
});

test.each(['kpf', 'pk4', 'ipk3'])('a wildcard takes a .%s as it does a ZIP', (extension) => {
  const bytes = writeZip([{ name: 'cut.kvx', bytes: BOX.subarray(0, 40) }]);
  const run = workspace({ 'dist/a.kvx': BOX, [`dist/mod.${extension}`]: bytes }).run('check', 'dist/*', '--json');
  expect(faults(run)).toEqual([`error damaged dist/mod.${extension}/cut.kvx`]);
});
