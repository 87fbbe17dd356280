import { describe, expect, test } from 'vitest';
import { forEachSlab } from '../../src/formats/voxel/kvx.js';
import { kvxFromModels } from '../../src/formats/voxel/kvx-model.js';
import {
  crop,
  diffFiles,
  diffModels,
  editModel,
  readKvx,
  setPivot,
  writeDiff,
  writeKvx,
  writeModel,
} from '../../src/library/index.js';
import { decodePng } from '../../src/node/disk/png.js';
import { MARKS } from '../../src/operations/diff/wording.js';
import { memoryLookup } from '../support/memory-lookup.js';
import { modelOf, seededRandom, TEST_PALETTE } from '../support/models.js';
import { randomModel } from '../support/random-models.js';
import { patchOf } from '../support/viewer.js';

const kvx = (model) => writeModel(model, { format: 'kvx' });
const paintAt = (x, y, z) => 1 + x + 5 * y + 25 * z;
const cube = modelOf([5, 5, 5], paintAt);
const NOTHING = { added: 0, removed: 0, recoloured: 0, holes: 0, pivotMoved: false };

/** The cube in a larger box, with its pivot on the same point. */
function padded([left, back, top], size, extra = () => undefined) {
  const inCube = (...at) => (at.every((part) => part >= 0 && part < 5) ? paintAt(...at) : extra(...at));
  return modelOf(size, (x, y, z) => inCube(x - left, y - back, z - top), {
    pivot: [2.5 + left, 2.5 + back, 2.5 + top],
  });
}

describe('counts as the same', () => {
  test('random models in another format, or with one mip', () => {
    const random = seededRandom(3);
    for (let round = 0; round < 20; round++) {
      const model = randomModel(random, { longest: 8 });
      for (const other of [model, writeModel(model, { format: 'kv6' }), writeKvx(kvxFromModels([model]))]) {
        expect(diffModels(kvx(model), other)).toMatchObject({ same: true, ...NOTHING });
      }
    }
  });

  test('other hidden voxels, spare cull bits, an 8-bit palette and empty layers at the sides', () => {
    const file = readKvx(kvx(cube));
    forEachSlab(file.mips[0], (_, at) => file.mips[0].slabs.fill(63, at + 2, at + 3));
    const others = [
      editModel(cube, ({ paint }) => paint(2, 2, 2, 200)),
      writeKvx({ ...file, palette: TEST_PALETTE.colours }),
      padded([3, 1, 0], [9, 6, 5]),
    ];
    for (const other of others) expect(diffModels(kvx(cube), other)).toMatchObject({ same: true, ...NOTHING });
  });
});

describe('counts as different', () => {
  test('a voxel each that is added, removed and painted, but none that is covered or laid bare', () => {
    const grown = padded([1, 0, 0], [6, 5, 5], (x, y, z) => (String([x, y, z]) === '-1,2,2' ? 9 : undefined));
    const edited = editModel(grown, ({ paint, remove }) => {
      remove(3, 4, 2);
      paint(5, 0, 0, 222);
    });
    expect(diffModels(cube, edited)).toMatchObject({ ...NOTHING, same: false, added: 1, removed: 1, recoloured: 1 });
  });

  test('a moved pivot, which does not make every voxel a change', () => {
    const painted = kvx(editModel(cube, ({ paint }) => paint(0, 0, 0, 222)));
    expect(diffModels(cube, setPivot(painted, [0.5, 2.5, 3.5]))).toMatchObject({
      ...NOTHING,
      recoloured: 1,
      pivotMoved: true,
      pivotShift: [-2, 0, 1],
      raised: { eduke32: 1, dos: 2, gzdoom: 1 },
    });
    expect(diffModels(cube, { ...cube, pivot: [2.5 + 1 / 256, 2.5, 2.5] }).same).toBe(false);
  });

  test('empty rows, which lift a model in Build and not in GZDoom', () => {
    const tall = padded([0, 0, 0], [5, 5, 9]);
    expect(diffModels(crop(tall), tall)).toMatchObject({ ...NOTHING, same: false, raised: { eduke32: 2 } });
    expect(diffModels(crop(tall), tall, { target: 'gzdoom' }).same).toBe(true);
  });

  test('another palette where a port uses it, and a twin index where a port uses that', () => {
    const colours = TEST_PALETTE.colours.slice().copyWithin(3, 3 * 200, 3 * 201);
    const dot = (index, palette) => modelOf([1, 1, 1], () => index, { palette });
    const sameIn = (a, b) => [undefined, 'eduke32', 'raze'].map((target) => diffModels(a, b, { target }).same);
    expect(sameIn(dot(1), dot(1, { colours }))).toEqual([false, true, false]);
    expect(sameIn(dot(1, { colours }), dot(200, { colours }))).toEqual([false, false, true]);
    expect(diffModels(dot(1), dot(1, { colours })).paletteOnly).toBe(true);
  });

  test('cull bits that leave a hole', () => {
    const file = readKvx(kvx(cube));
    file.mips[0].slabs[2] &= ~1;
    expect(diffModels(kvx(cube), writeKvx(file))).toMatchObject({ ...NOTHING, same: false, holes: 5 });
  });

  test('other mips if asked, and missing ones where the model would vanish', () => {
    const file = readKvx(kvx(cube));
    file.mips[2].slabs[3] ^= 128;
    expect([{}, { mips: true }].map((options) => diffModels(kvx(cube), writeKvx(file), options).mips)).toEqual([
      [],
      [2],
    ]);
    expect(diffModels(kvx(cube), writeKvx(kvxFromModels([cube])), { target: 'dos' }).mips).toEqual([1, 2, 3, 4]);
  });
});

test('the picture turns to a change that is underneath, and marks only that kind', async () => {
  const picture = await decodePng(
    await writeDiff(
      cube,
      editModel(cube, ({ paint }) => paint(2, 2, 4, 222)),
    ),
  );
  // The heading has the marks' colours too.
  const panels = { ...picture, height: picture.height - 50, rgba: picture.rgba.subarray(4 * 50 * picture.width) };
  const middle = patchOf(panels, MARKS.recoloured);
  expect(middle.pixels).toBeGreaterThan(500);
  expect([patchOf(panels, MARKS.added), patchOf(panels, MARKS.removed)]).toEqual([undefined, undefined]);
});

describe('packs', () => {
  const [one, two, three] = [1, 2, 3].map((index) => kvx(modelOf([2, 2, 2], () => index)));
  const def = (path) => `voxel "${path}" { tile 10 }\n`;
  const compare = (files) => diffFiles('a', 'b', memoryLookup(files));
  const statuses = ({ models }) => Object.fromEntries(models.map(({ files, status }) => [files.name, status]));

  test('are paired by path, by name and then by content', async () => {
    const found = await compare({
      ...{ 'a/x/A.KVX': one, 'a/y/a.kvx': two, 'a/b.kvx': one, 'a/old.kvx': three, 'a/gone.kvx': two },
      ...{ 'b/x/a.kvx': one, 'b/y/a.kvx': one, 'b/z/b.kvx': one, 'b/new.kvx': three, 'b/BARE': kvx(cube) },
    });
    expect(statuses(found)).toEqual({
      ...{ 'x/a.kvx': 'same', 'y/a.kvx': 'changed', 'z/b.kvx': 'same' },
      ...{ 'new.kvx': 'renamed', 'gone.kvx': 'removed', BARE: 'added' },
    });
  });

  test('look the same after a tidy-up that the DEF follows', async () => {
    const found = await compare({
      ...{ 'a/blood.def': def('old.kvx'), 'a/old.kvx': one, 'a/e1m1.mhk': 'sprite 4 angoff 512' },
      ...{ 'b/blood.def': `// Tidy\n${def('props/new.kvx')}`, 'b/props/new.kvx': one },
      'b/e1m1.mhk': 'sprite 4 angleoff 512 // the chair',
    });
    expect(found).toMatchObject({ same: true, otherFiles: ['blood.def', 'e1m1.mhk'] });
  });

  test.each([
    [{ 'b/blood.def': 'voxel "m.kvx" { scale 2 tile 10 }' }, 'tile 10', 'scale 1 to 2'],
    [{ 'b/blood.def': '' }, 'tile 10', 'no longer shows m.kvx'],
    [{ 'b/blood.def': def('n.kvx') }, 'tile 10', 'model m.kvx to n.kvx (missing)'],
    [{ 'b/blood.def': `${def('m.kvx')}AnimTileRange 10 13 3  2 // new` }, 'animtilerange 10 13 3 2', 'added'],
    [{ 'b/e1m1.mhk': 'sprite 4 angoff 512' }, 'e1m1.mhk', '1 sprite placed differently: 4'],
  ])('differ by %j', async (files, subject, change) => {
    const both = { 'a/blood.def': def('m.kvx'), 'a/m.kvx': one, 'b/blood.def': def('m.kvx'), 'b/m.kvx': one };
    expect(await compare({ ...both, ...files })).toMatchObject({ same: false, scripts: [{ subject, change }] });
  });

  test("differ by a VOXELDEF's angle", async () => {
    const script = (angle) => `media = "media" { AngleOffset = ${angle} }`;
    const models = { 'a/voxels/media.kvx': one, 'b/voxels/media.kvx': one };
    const { scripts } = await compare({ ...models, 'a/VOXELDEF.txt': script(90), 'b/VOXELDEF.txt': script(180) });
    expect(scripts.map(({ subject }) => subject)).toEqual(['media angleoffset 90', 'media angleoffset 180']);
  });

  test('with a damaged model throw its name', async () => {
    await expect(compare({ 'a/m.kvx': one, 'b/m.kvx': one.slice(0, 60) })).rejects.toMatchObject({ file: 'b/m.kvx' });
  });
});
