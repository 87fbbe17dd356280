import { expect, test } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { readModel } from '../../src/assets/model-files.js';
import { readArchive } from '../../src/formats/archive/memory.js';
import { readArt } from '../../src/formats/game/art.js';
import { readVoxelDat } from '../../src/formats/game/voxel-dat.js';
import { renderSprites } from '../../src/voxel/sprite.js';
import { repository, workspace } from '../support/cli.js';
import { buildcheck, checkerTest } from '../support/corpus.js';
import { decode } from '../support/pictures.js';

const STEPS = [
  'halve crate.kvx',
  'palette halved/crate.kvx --palette builtin -o mod',
  'sprite mod/crate.kvx -o crate.gif',
  'art add mod/TILES015.ART crate.gif --tile 4000 --view voxel --voxel-id 40 --palette builtin',
  'pack -o mod.rff mod --id crate.kvx=40',
];

function crateMod() {
  const w = workspace();
  const convert = ['convert', repository('samples/crate.3ds'), '-o', 'crate.kvx'];
  for (const step of [convert, ...STEPS.map((line) => line.split(' '))]) {
    const { status, stderr } = w.run(...step);
    expect(status, stderr).toBe(0);
  }
  return w;
}

test("the sample crate becomes an archive in which every link of Blood's chain holds", async () => {
  const w = crateMod();
  const entries = readArchive(w.read('mod.rff'));
  const named = (wanted) => entries.find(({ name }) => name === wanted).bytes;

  const art = readArt(named('TILES015.ART'));
  const tile = art.tiles[4000 - art.first];
  expect(tile).toMatchObject({ width: 32, height: 32, offset: [0, 0], view: 'voxel' });
  const id = readVoxelDat(named('VOXEL.DAT'))[4000];
  const resource = entries.find((entry) => entry.id === id && entry.name.endsWith('.KVX'));
  expect([id, resource.name]).toEqual([40, 'CRATE.KVX']);

  const { model, mips } = readModel(resource.bytes);
  expect([mips, model.size, model.pivot]).toEqual([5, [32, 32, 32], [16, 16, 16]]);
  expect(model.indexed.palette.colours).toEqual(builtinPalette().colours);
  expect(tile.indices).toEqual(renderSprites(model)[0].indices);

  const { rgba, indexed } = await decode(w.read('crate.gif'));
  expect(indexed.indices).toEqual(tile.indices);
  expect(Math.max(...tile.indices)).toBeLessThan(240);
  const woodPixels = tile.indices.filter((_, i) => rgba[4 * i] > rgba[4 * i + 1] && rgba[4 * i + 1] > rgba[4 * i + 2]);
  expect(woodPixels.length).toBeGreaterThan(0.95 * 32 * 32);
});

checkerTest('every file on the way passes the checker', () => {
  const w = crateMod();
  const files = ['crate.kvx', 'halved/crate.kvx', 'mod/crate.kvx', 'mod/TILES015.ART', 'mod.rff'];
  expect(
    buildcheck(
      files.map((name) => w.path(name)),
      { allow: [] },
    ),
  ).toEqual([]);
});
