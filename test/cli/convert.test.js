import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { readModel } from '../../src/assets/model-files.js';
import { fullbrightsOf, narrowColours } from '../../src/core/palette.js';
import { readKvx, writeKvx } from '../../src/formats/voxel/kvx.js';
import { kvxFromModels } from '../../src/formats/voxel/kvx-model.js';
import { repository, workspace } from '../support/cli.js';
import { buildcheck, checkerTest } from '../support/corpus.js';
import { box, objOf } from '../support/meshes.js';
import { modelOf, voxelsOf } from '../support/models.js';

const CRATE = repository('samples/crate.3ds');
const CHEST = repository('samples/chest.md2');
const cube = objOf(box([0, 0, 0], [1, 1, 1]));
/** 4 wide, 2 tall and 1 deep, beside the origin. */
const brick = objOf(box([1, 0, 0], [5, 2, 1]));
const modelIn = (folder, name) => readModel(folder.read(name), name).model;

describe('a mesh', () => {
  test('becomes a KVX beside it with five mips, the same each time, and one line about the palette', () => {
    const folder = workspace({
      'crate.3ds': readFileSync(CRATE),
      'crate.png': readFileSync(repository('samples/crate.png')),
    });
    const run = folder.run('convert', 'crate.3ds');
    folder.run('convert', 'crate.3ds', '-o', 'again.kvx');

    expect(run.status).toBe(0);
    expect(run.stderr).toMatch(/^note: .*Build games.*--palette.*\n$/);
    expect(readKvx(folder.read('crate.kvx')).mips.map(({ size }) => size[0])).toEqual([64, 32, 16, 8, 4]);
    expect(folder.read('again.kvx')).toEqual(folder.read('crate.kvx'));
  });

  test("takes the game folder's palette, and picks no fullbright in any mip", async () => {
    const palette = await builtinPalette();
    const [red, green, blue] = [...palette.colours.subarray(3 * 245, 3 * 246)].map((value) => value / 255);
    const folder = workspace({
      'game/PALETTE.DAT': readFileSync(repository('palettes/builtin/PALETTE.DAT')),
      'lamp.obj': cube.replace(/^v .*/gm, `$& ${red} ${green} ${blue}`),
    });
    const run = folder.run('convert', 'lamp.obj', '--game-dir', 'game', '--size', 8, '--light', 'none');
    folder.run('convert', 'lamp.obj', '--palette', 'builtin', '--fullbrights', '--size', 8, '-o', 'lit.kvx');

    expect(run.stderr).toBe('');
    expect(readKvx(folder.read('lamp.kvx')).palette).toEqual(narrowColours(palette.colours));
    expect(fullbrightsOf(palette)).not.toContain(modelIn(folder, 'lamp.kvx').indexed.indices[0]);
    expect(new Set(modelIn(folder, 'lit.kvx').indexed.indices)).toEqual(new Set([245]));
  });

  test.each([
    ['', [64, 16, 32], [32, 8, 16]],
    ['--height 10 --pivot feet', [20, 5, 10], [10, 2.5, 10]],
    ['--scale 2 --pivot origin', [8, 2, 4], [-2, 0, 4]],
    ['--size 8 --target gzdoom', [8, 2, 4], [4, 1, 4]],
    ['--height 16 --aspect build --pivot -1,2.5,3', [40, 10, 16], [-1, 2.5, 3]],
    ['--size 8 --up +z --front -x', [4, 8, 2], [2, 4, 1]],
  ])('with "%s" is %j with its pivot at %j', (flags, size, pivot) => {
    const folder = workspace({ 'brick.obj': brick });
    expect(folder.run('convert', 'brick.obj', '--json', ...flags.split(' ').filter(Boolean)).json).toMatchObject([
      { size, pivot },
    ]);
    expect(modelIn(folder, 'brick.kvx')).toMatchObject({ size, pivot });
  });

  test.each([
    [['-o', 'a.kv6'], 'a.kv6', 'kv6'],
    [['-o', 'A.VOX'], 'A.VOX', 'vox'],
    [['--format', 'slab6-vox'], 'brick.vox', 'slab6-vox'],
  ])('with %j is written as %s', (flags, name, format) => {
    const folder = workspace({ 'brick.obj': brick });
    folder.run('convert', 'brick.obj', ...flags);
    expect(readModel(folder.read(name), name)).toMatchObject({ format, model: { size: [64, 16, 32] } });
  });

  test.each([
    '-o a.qb',
    '-o a.kvx --format kv6',
    '--size 8 --height 8',
    '--size 0',
    '--up y --front -y',
    '--frames all --split',
  ])('"%s" is wrong usage', (flags) => {
    const folder = workspace({ 'brick.obj': brick });
    expect(folder.run('convert', 'brick.obj', ...flags.split(' ')).status).toBe(2);
    expect(folder.files()).toEqual(['brick.obj']);
  });
});

describe('a model beyond the limits', () => {
  test.each([
    // An end wall of N columns takes N × (N + 3) bytes, which passes 32,767 at 180.
    ['--size 250', /63,250 bytes/, 179],
    ['--size 5000', /at most 256×256×255/, 179],
    ['--height 129 --target dos', /dos target takes at most 128×128×200/, 128],
  ])('"%s" is refused with the largest size that fits', (flags, cause, largest) => {
    const folder = workspace({ 'cube.obj': cube });
    const run = folder.run('convert', 'cube.obj', ...flags.split(' '));

    expect(run.status).toBe(1);
    expect(run.stderr).toMatch(cause);
    expect(run.stderr).toContain(`--size ${largest}`);
    expect(folder.files()).toEqual(['cube.obj']);
  });

  test('a 300-voxel box split for dos reassembles into the unsplit surface', () => {
    const folder = workspace({ 'cube.obj': cube });
    const [{ outputs, parts }] = folder.run(
      'convert',
      'cube.obj',
      '--size',
      300,
      '--split',
      '--target',
      'dos',
      '--json',
    ).json;

    const seen = new Uint8Array(300 ** 3);
    for (const [i, name] of outputs.entries()) {
      const { size, pivot, cells } = modelIn(folder, name);
      // DOS Build puts the pivot's x and y on the sprite, and the top 2 × pivot z above it. A voxel is 256 z units.
      const corner = [150 - pivot[0], 150 - pivot[1], 300 + parts[i].offset[2] / 256 - 2 * pivot[2]];
      expect(size.every((side, axis) => side <= [128, 128, 200][axis])).toBe(true);
      expect(150 + parts[i].centredOffset[2] / 256 - pivot[2]).toBe(corner[2]);
      for (const cell of cells) {
        const [x, y, z] = [Math.floor(cell / size[2] / size[1]), Math.floor(cell / size[2]) % size[1], cell % size[2]];
        seen[((corner[0] + x) * 300 + corner[1] + y) * 300 + corner[2] + z]++;
      }
    }
    const isRim = (value) => value === 0 || value === 299;
    const isWrong = (count, cell) =>
      count !== Number(isRim(cell % 300) || isRim(Math.floor(cell / 300) % 300) || isRim(Math.floor(cell / 90_000)));

    expect(outputs).toHaveLength(3 * 3 * 2);
    expect(seen.findIndex(isWrong)).toBe(-1);
    expect(new Set(outputs.map((name) => String(readKvx(folder.read(name)).palette))).size).toBe(1);
  });

  test.each([
    ['a box whose walls are too large for one plane', cube, 250, 'eduke32', 2],
    [
      'an L, which leaves out the empty quarter',
      objOf([...box([0, 0, 0], [2, 0.1, 1]), ...box([0, 0, 1], [1, 0.1, 2])]),
      200,
      'dos',
      3,
    ],
    ['a model that fits', cube, 32, 'dos', 1],
  ])('%s is cut into the fewest parts', (_, mesh, size, target, count) => {
    const run = workspace({ 'a.obj': mesh }).run(
      'convert',
      'a.obj',
      '--size',
      size,
      '--split',
      '--target',
      target,
      '--json',
    );
    expect(run.json[0].outputs).toHaveLength(count);
  });
});

describe('frames', () => {
  test('share one size, pivot and palette, and what does not move stays put', () => {
    const folder = workspace();
    const [{ outputs, frames }] = folder.run('convert', CHEST, '--frames', 'all', '-o', '.', '--json').json;
    const models = folder.files().map((name) => modelIn(folder, name));
    const floorOf = (model) => [...voxelsOf(model)].filter(([at]) => at.endsWith(`,${model.size[2] - 1}`));

    expect(outputs.length).toBeGreaterThan(2);
    expect(folder.files()).toEqual(frames.map((frame) => `chest00${frame}.kvx`));
    expect(models.at(-1).cells).not.toEqual(models[0].cells);
    for (const model of models) {
      expect([model.size, model.pivot, model.indexed.palette]).toEqual([
        models[0].size,
        models[0].pivot,
        models[0].indexed.palette,
      ]);
      expect(floorOf(model)).toEqual(floorOf(models[0]));
    }
  });

  test('do not depend on the number of cores', () => {
    const folder = workspace();
    for (const jobs of [1, 3])
      folder.run('convert', CHEST, '--frames', 'all', '--size', 160, '--jobs', jobs, '-o', `on${jobs}`);

    expect(folder.files('on3')).toEqual(folder.files('on1'));
    for (const name of folder.files('on1'))
      expect(Buffer.compare(folder.read(`on3/${name}`), folder.read(`on1/${name}`))).toBe(0);
  });

  test('one that does not exist lists those that do', () => {
    const folder = workspace();
    const run = folder.run('convert', CHEST, '--frames', 'dance', '-o', '.');

    expect(run.status).toBe(1);
    expect(run.stderr).toMatch(/chest\.md2: there is no animation "dance"\n.*open/);
    expect(folder.files()).toEqual([]);
  });
});

describe('a voxel file', () => {
  const original = modelOf([6, 4, 2], (x, y) => 10 * x + y, { pivot: [0.25, -3, 7.5] });
  const oneMip = writeKvx(kvxFromModels([original]));

  test('keeps its size, pivot and colours, and gets five mips', () => {
    const folder = workspace({ 'a.kvx': oneMip });
    const run = folder.run('convert', 'a.kvx', '--in-place', '--target', 'gzdoom');
    const { model, mips } = readModel(folder.read('a.kvx'));

    expect([run.status, run.stderr, mips]).toEqual([0, '', 5]);
    expect(model).toMatchObject({ size: original.size, pivot: original.pivot });
    expect(voxelsOf(model)).toEqual(voxelsOf(original));
  });

  test('is resized when told to, with its pivot following', () => {
    const folder = workspace({ 'a.kvx': oneMip });
    folder.run('convert', 'a.kvx', '--height', 4, '-o', 'b.kvx');
    expect(modelIn(folder, 'b.kvx')).toMatchObject({ size: [12, 8, 4], pivot: [0.5, -6, 15] });
  });

  test('is not replaced without --in-place', () => {
    const folder = workspace({ 'a.kvx': oneMip });
    expect(folder.run('convert', 'a.kvx').stderr).toContain('--in-place');
    expect(folder.read('a.kvx')).toEqual(oneMip);
  });
});

checkerTest('samples, frames and parts pass the independent checker', () => {
  const folder = workspace({ 'cube.obj': cube });
  folder.run('convert', repository('samples'), '--target', 'dos', '--palette', 'builtin', '-o', 'out');
  folder.run('convert', CHEST, '--frames', 'all', '--size', 32, '-o', 'out/frames');
  folder.run(
    'convert',
    repository('samples/robot.md3'),
    '--size',
    260,
    '--split',
    '--target',
    'dos',
    '-o',
    'out/parts',
  );
  const files = folder.files('out').map((name) => folder.path('out', name));

  expect(files.length).toBeGreaterThan(10);
  expect(buildcheck(files, { allow: [] })).toEqual([]);
});
