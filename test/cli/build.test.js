import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import build from '../../src/cli/commands/build.js';
import { readArchive } from '../../src/formats/archive/memory.js';
import { writeMod } from '../../src/library/node.js';
import { repository, workspace } from '../support/cli.js';
import { tga } from '../support/mesh-files.js';
import { TEST_PALETTE } from '../support/models.js';
import { boxKvx, STOCK, standInGame } from '../support/stand-in-game.js';
import { wadOf } from '../support/wad.js';

const sample = (name) => readFileSync(repository('samples', name));
const PROJECT = `name = "mod"
game = "blood"
targets = ["eduke32", "raze", "dos"]
game-dir = "../game"
[[model]]
source = "crate.3ds"
tile = 4000
size = 12
[[model]]
source = "box.kvx"
tile = 50
`;

function project(text = PROJECT) {
  const w = workspace({
    ...standInGame('blood'),
    'mod/voxtool.toml': text,
    'mod/crate.3ds': sample('crate.3ds'),
    'mod/crate.png': sample('crate.png'),
    'mod/box.kvx': boxKvx(),
  });
  const contents = (folder) =>
    Object.fromEntries(w.files(folder).map((name) => [name, Buffer.from(w.read(`${folder}/${name}`)).toString('hex')]));
  /** Builds, and gives how many models the first target had to convert. */
  const converted = () => {
    const { status, stderr, json } = w.run('build', 'mod', '--json');
    expect(status, stderr).toBe(0);
    return json[0].converted;
  };
  return { ...w, contents, converted };
}

test('it builds each target beside the project, says how to run it, and leaves the game alone', () => {
  const w = project();
  const game = w.contents('game');
  const { status, stdout, stderr } = w.runWith({ cwd: 'mod' }, 'build');
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/nblood .*-g=.*mod\.zip[\s\S]*raze -file .*mod\.zip[\s\S]*copy the files of/);
  const dos = ['BLOOD.RFF', 'TILES000.ART', 'TILES002.ART', 'VOXEL.DAT'].map((name) => `dos/${name}`);
  expect(w.files('mod/dist')).toEqual([...dos, 'eduke32/mod.zip', 'raze/mod.zip']);

  const refused = w.run('build', 'mod', '-o', 'game/out');
  expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining('game folder')]);
  expect(w.contents('game')).toEqual(game);
});

test('the bytes depend on neither the folder, the cache, the clock nor the cores', () => {
  const [a, b] = [project(), project()];
  a.converted();
  a.run('build', 'mod', '-o', 'out');
  b.runWith({ env: { TZ: 'Asia/Tokyo' } }, 'build', 'mod/voxtool.toml', '--jobs', '1');
  expect(a.contents('out')).toEqual(b.contents('mod/dist'));
});

test('only the models whose inputs changed are converted again', () => {
  const w = project();
  expect([w.converted(), w.converted()]).toEqual([2, 0]);
  const change = (name, content) => {
    const before = w.contents('mod/dist');
    w.write(name, content);
    return [w.converted(), JSON.stringify(w.contents('mod/dist')) !== JSON.stringify(before)];
  };
  expect(change('mod/other.png', sample('chest.png'))).toEqual([0, false]);
  expect(change('mod/crate.png', sample('chest.png'))).toEqual([1, true]);
  expect(change('mod/box.kvx', boxKvx([8, 8, 8], { index: 71 }))).toEqual([1, true]);
  expect(change('mod/voxtool.toml', PROJECT.replace('tile = 50', 'tile = 51'))).toEqual([0, true]);
  expect(change('mod/voxtool.toml', PROJECT.replace('12', '10'))).toEqual([1, true]);
  expect(change('game/VOXEL.DAT', new Uint8Array(8192).fill(255))).toEqual([0, true]);
  expect(change('game/BLOOD.PAL', TEST_PALETTE.colours)).toEqual([2, true]);
  expect(w.files('mod/dist').filter((name) => name.endsWith('.bak'))).toEqual([]);
}, 30_000);

test('a shader that appears is noticed', () => {
  const w = project('game = "doom"\n[[model]]\nsource = "robot.md3"\nsprite = "MEDIA"\nsize = 12');
  for (const name of ['robot.md3', 'robot-face.png', 'robot-limbs.png', 'robot-shell.png'])
    w.write(`mod/${name}`, sample(name));
  expect([w.converted(), w.converted()]).toEqual([1, 0]);
  w.write('mod/scripts/robot.shader', 'unused { }');
  expect([w.converted(), w.converted()]).toEqual([1, 0]);
  w.write('mod/scripts/robot.shader', 'other { }');
  expect(w.converted()).toBe(1);
}, 30_000);

test("a PK3 that appears and overrides a model's skin is noticed", () => {
  const w = project('game = "doom"\n[[model]]\nsource = "models/a.obj"\nsprite = "MEDIA"\nsize = 4');
  const pak = (colour) => zipSync({ 'art/a.tga': tga(colour) });
  w.write('mod/models/a.obj', 'mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 1\nvt 0 0\nf 1/1 2/1 3/1\n');
  w.write('mod/models/a.mtl', 'newmtl a\nmap_Kd art/a.tga\n');
  w.write('mod/pak0.pk3', pak([255, 0, 0]));
  expect([w.converted(), w.converted()]).toEqual([1, 0]);
  w.write('mod/pak1.pk3', pak([0, 0, 255]));
  expect(w.converted()).toBe(1);
});

test('what another release of voxtool cached is made again', async () => {
  const w = project();
  onTestFinished(() => vi.unstubAllGlobals());
  const convertedBy = async (id) => {
    vi.stubGlobal('BUILD_ID', id);
    const terminal = { result: vi.fn(), progressOf() {} };
    await build.run({ operands: [w.path('mod')], options: { target: ['raze'] }, terminal });
    return terminal.result.mock.calls[0][0].converted;
  };
  expect([await convertedBy('one'), await convertedBy('one'), await convertedBy('two')]).toEqual([2, 0, 2]);
});

test('a project that was moved still tells its own outputs from those of the user', () => {
  const w = project();
  w.converted();
  renameSync(w.path('mod'), w.path('moved'));
  w.write('moved/voxtool.toml', PROJECT.replace('4000', '60'));
  expect(w.run('build', 'moved').status).toBe(0);
  expect(w.files('moved/dist/dos')).toEqual(['BLOOD.RFF', 'TILES000.ART', 'VOXEL.DAT']);
});

test('a cache or an output that is damaged or gone is made again', () => {
  const w = project();
  w.converted();
  const built = w.contents('mod/dist');
  for (const [at, name] of w.files('mod/.voxtool').entries()) {
    const bytes = w.read(`mod/.voxtool/${name}`);
    w.write(`mod/.voxtool/${name}`, at % 2 ? bytes.subarray(0, 50) : bytes.with(-1, bytes.at(-1) ^ 1));
  }
  expect(w.converted()).toBe(2);
  rmSync(w.path('mod/dist/dos/VOXEL.DAT'));
  expect(w.converted()).toBe(0);
  rmSync(w.path('mod/.voxtool'), { recursive: true });
  w.write('mod/.voxtool', 'a file in its way');
  expect(w.converted()).toBe(2);
  expect(w.contents('mod/dist')).toEqual(built);
}, 30_000);

test('a failed build names its lines and leaves every target as it was', () => {
  const w = project();
  w.converted();
  const built = w.contents('mod/dist');
  w.write('mod/voxtool.toml', PROJECT.replace('12', '10'));
  w.write('mod/box.kvx', boxKvx([200, 2, 2]));
  const { status, stderr } = w.run('build', 'mod');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/voxtool\.toml:10: box\.kvx: .*dos/)]);
  expect(w.contents('mod/dist')).toEqual(built);
});

test('it deletes only what it wrote, and keeps a copy of an output that was edited', () => {
  const w = project();
  w.converted();
  w.write('mod/dist/dos/NOTES.TXT', 'mine');
  w.write('mod/dist/raze/mod.zip', 'edited');
  w.write('mod/voxtool.toml', PROJECT.replace('"mod"', '"new"').replace('4000', '60'));
  expect(w.run('build', 'mod').stderr).toMatch(/raze.mod\.zip: an earlier build left this file/);
  const dos = ['BLOOD.RFF', 'NOTES.TXT', 'TILES000.ART', 'VOXEL.DAT'].map((name) => `dos/${name}`);
  expect(w.files('mod/dist')).toEqual([...dos, 'eduke32/new.zip', 'raze/mod.zip', 'raze/new.zip']);

  w.write('mod/dist/raze/new.zip', 'edited too');
  w.converted();
  expect(w.text('mod/dist/raze/new.zip.bak')).toBe('edited too');
});

test('--dry-run writes nothing, and --target and --game-dir override the file', () => {
  const w = project(PROJECT.replace('../game', 'C:/Nowhere'));
  const before = w.files();
  const { status, json } = w.run('build', 'mod', '--dry-run', '--target', 'raze', '--game-dir', 'game', '--json');
  expect([status, json.map(({ target }) => target)]).toEqual([0, ['raze']]);
  expect(w.files()).toEqual(before);
});

test('--watch follows edits, and outlives mistakes and missing files', async () => {
  const w = project(PROJECT.replace(', "raze", "dos"', ''));
  const child = w.start({}, 'build', 'mod', '--watch');
  let said = '';
  child.stderr.on('data', (text) => (said += text));
  const builds = (count) =>
    vi.waitFor(() => expect(said.match(/Watching/g) ?? []).toHaveLength(count), { timeout: 20_000 });
  const crate = () =>
    readArchive(w.read('mod/dist/eduke32/mod.zip')).find(({ name }) => name === 'mod/crate.kvx').bytes;
  await builds(1);
  const first = crate();
  renameSync(w.path('mod/crate.png'), w.path('mod/old.bak'));
  await builds(2);
  expect(said).toContain('crate.png');
  w.write('mod/crate.png', sample('chest.png'));
  await builds(3);
  expect(crate()).not.toEqual(first);
  w.write('mod/voxtool.toml', 'game = ');
  await builds(4);
  w.write('mod/voxtool.toml', PROJECT);
  await builds(5);
  expect(existsSync(w.path('mod/dist/raze/mod.zip'))).toBe(true);
}, 60_000);

test('the sample project builds with no game installed', () => {
  const names = ['voxtool.toml', 'crate.3ds', 'crate.png', 'cannon.asc', 'chest.md2', 'chest.png', 'robot.md3'];
  const skins = ['face', 'limbs', 'shell'].map((part) => `robot-${part}.png`);
  const w = workspace(Object.fromEntries([...names, ...skins].map((name) => [name, sample(name)])));
  expect(w.run('build').status).toBe(0);
  expect(w.files('dist')).toEqual(['eduke32/samples.zip', 'raze/samples.zip']);
}, 30_000);

test.each([
  ['blood', 'tile = 4000', ['eduke32', 'raze', 'dos']],
  ['duke3d', 'tile = 4000', ['eduke32', 'raze']],
  ['sw', 'tile = 300', ['eduke32', 'raze', 'dos']],
  ['doom', 'sprite = "MEDIA"', ['gzdoom']],
])(
  'check finds nothing at all in what is built for %s',
  (game, slot, targets) => {
    const head = `game = "${game}"\ntargets = ${JSON.stringify(targets)}\ngame-dir = "game"\n`;
    const model = `[[model]]\nsource = "chest.md2"\nsize = 16\nframes = "0-1"\nanimate = "forward"\nspin = true\n${slot}`;
    const sources = { 'chest.md2': sample('chest.md2'), 'chest.png': sample('chest.png') };
    const w = workspace({ ...standInGame(game), ...sources, 'voxtool.toml': head + model });
    const built = w.run('build', '--json').json;
    expect(built.map(({ target }) => target)).toEqual(targets);
    for (const { target, output } of built) {
      const checked = w.run('check', output, '--target', target, '--game-dir', 'game', '--strict', '--json');
      expect(checked, target).toMatchObject({ status: 0, json: [] });
    }
  },
  30_000,
);

test('without a project it points to init', () => {
  expect(workspace().run('build')).toMatchObject({ status: 1, stderr: expect.stringContaining('voxtool init') });
});

test("-o may name one target's ZIP, and is otherwise a folder", () => {
  const w = project();
  w.run('build', 'mod', '--target', 'raze');
  expect(w.run('build', 'mod', '--target', 'raze', '-o', 'out/play.zip').stdout).toMatch(/^raze → out.play\.zip:/);
  expect(w.files('out')).toEqual(['play.zip']);
  expect(w.read('out/play.zip')).toEqual(w.read('mod/dist/raze/mod.zip'));
  w.run('build', 'mod', '--target', 'dos', '-o', 'v1.0');
  expect(w.files('v1.0')).toContain('dos/BLOOD.RFF');
});

test('-o does not replace the archive that holds the sources', () => {
  const w = project(PROJECT.replace('box.kvx', 'pack.zip/box.kvx'));
  const pack = zipSync({ 'box.kvx': boxKvx() });
  w.write('mod/pack.zip', pack);
  expect(w.run('build', 'mod', '--target', 'raze', '-o', 'mod/pack.zip').stderr).toMatch(/^error: .*input/);
  expect(Uint8Array.from(w.read('mod/pack.zip'))).toEqual(pack);
});

test('a stock model whose tile was taken over is no finding against the patched game', () => {
  const w = project(PROJECT.replace('tile = 50', `tile = ${STOCK.voxel}`));
  w.run('build', 'mod', '--target', 'dos');
  expect(w.run('check', 'mod/dist/dos', '--target', 'dos', '--game-dir', 'game').stdout).toMatch(/no faults/);
  expect(w.run('check', 'mod/dist/dos', '--target', 'dos').stdout).toMatch(/STOCK\.KVX.*unused-model/);
});

test('a build with nothing changed still warns, and notices a new folder of extra files', () => {
  const top = 'name = "mod"\ngame = "duke3d"\ntargets = ["eduke32"]\npalette = "a.kvx"\nextra-files = ["docs"]';
  const project = `${top}\n[[model]]\nsource = "a.kvx"\ntile = 1\nas-is = true\nspin = true`;
  const w = workspace({ 'voxtool.toml': project, 'a.kvx': boxKvx(), 'docs/a.txt': '' });
  const [first, second] = [w.run('build'), w.run('build')];
  expect(first.stderr).toContain('cannot spin');
  expect(second).toMatchObject({ stderr: first.stderr, stdout: expect.stringContaining('up to date') });
  w.write('docs/more/LICENSE', '');
  w.run('build');
  expect(w.run('info', 'dist/eduke32/mod.zip').stdout).toContain('docs/more/LICENSE');
});

test('an unchanged build is skipped only while its files, its flags and its outputs are the same', async () => {
  const w = workspace({
    ...standInGame('blood'),
    'mod/voxtool.toml': 'game = "blood"\ngame-dir = "../game"\nmodel-files = ["more.toml"]\nextra-files = ["docs"]',
    'mod/more.toml': '[[model]]\nsource = "box.kvx"\ntile = 50',
    'mod/box.kvx': boxKvx(),
    'mod/docs/a.txt': 'one',
  });
  vi.stubGlobal('BUILD_ID', 'one');
  onTestFinished(() => vi.unstubAllGlobals());
  const changes = async (options) => (await writeMod(w.path('mod'), options)).mods.map(({ changed }) => changed);
  const edits = {
    'the first': () => {},
    'a source': () => w.write('mod/box.kvx', boxKvx([2, 3, 4])),
    'a file of models': () => w.write('mod/more.toml', '[[model]]\nsource = "box.kvx"\ntile = 51'),
    'an extra file': () => w.write('mod/docs/a.txt', 'two'),
    'a new one with no extension': () => w.write('mod/docs/LICENSE', ''),
    'a new folder': () => w.write('mod/docs/more/a.toml', ''),
    'one that is gone': () => rmSync(w.path('mod/docs/LICENSE')),
    'the outputs': () => rmSync(w.path('mod/dist'), { recursive: true }),
  };
  for (const [what, edit] of Object.entries(edits)) {
    edit();
    expect([...(await changes()), ...(await changes())], what).toEqual([true, true, false, false]);
  }
  w.write('mod/dist/raze/mod.zip', 'mine');
  expect(await changes()).toEqual([false, true]);
  expect(await changes({ targets: ['raze'] })).toEqual([false]);
  expect(await changes({ output: w.path('out') })).toEqual([true, true]);
  await expect(changes({ output: w.path('out'), gameDir: w.path('mod/docs') })).rejects.toThrow();
});

test("a frame that the game's WAD gains gets its fallback", async () => {
  const w = workspace({
    'game/doom2.wad': wadOf('S_START', 'MEDIA0', 'S_END'),
    'mod/voxtool.toml':
      'game = "doom"\ngame-dir = "../game"\npalette = "builtin"\n[[model]]\nsource = "a.kvx"\nsprite = "MEDI"',
    'mod/a.kvx': boxKvx(),
  });
  vi.stubGlobal('BUILD_ID', 'one');
  onTestFinished(() => vi.unstubAllGlobals());
  await writeMod(w.path('mod'));
  w.write('game/doom2.wad', wadOf('S_START', 'MEDIA0', 'MEDIB0', 'S_END'));
  await writeMod(w.path('mod'));
  expect(Object.keys(unzipSync(w.read('mod/dist/gzdoom/mod.pk3')))).toContain('sprites/MEDIB0.png');
});
