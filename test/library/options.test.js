import { expect, test } from 'vitest';
import { dashed } from '../../src/core/options.js';
import * as voxtool from '../../src/library/index.js';
import { diskLookup } from '../../src/library/node.js';
import { MODEL_KEYS } from '../../src/mod/project/keys.js';
import { CONVERT_OPTIONS, changesVoxels, MODEL_OPTIONS } from '../../src/operations/convert/options.js';
import { repository } from '../support/cli.js';

const CRATE = repository('samples/crate.3ds');
const lookup = diskLookup();
const convert = (options) => voxtool.convert(CRATE, lookup, options);
const JUNK = [undefined, null, 3, 'x', {}, [], [null], true, Object.create(null), Symbol('x')];

/** What `call` throws that is not bad input. */
async function bugOf(call) {
  try {
    await call();
    return [];
  } catch (error) {
    return error instanceof voxtool.VoxtoolError ? [] : [error];
  }
}

test('convert notes an unknown option, and takes those that it always took', async () => {
  const { notes } = await convert({
    size: 2,
    sise: 16,
    allowmissingskins: 1,
    zzz: 1,
    dither: true,
    split: 0,
    frame: null,
  });
  expect(notes).toEqual([
    'there is no option "sise"; did you mean size?',
    'there is no option "allowmissingskins"; did you mean allowMissingSkins?',
    'there is no option "zzz"',
  ]);
});

test("errors name the library's options", async () => {
  await expect(convert({ size: 600, target: 'dos' })).rejects.toMatchObject({
    hint: expect.stringMatching(/use `size: \d+`\.$/),
  });
  await expect(convert({ size: 2, scale: 2 })).rejects.toThrow('size and scale do not go together');
  expect(() =>
    voxtool.packArchive([{ name: 'a-very-long-name.kvx', bytes: new Uint8Array() }], { format: 'grp' }),
  ).toThrow(expect.objectContaining({ hint: expect.stringContaining("the entry's `name`") }));
});

test.each([...Object.keys(CONVERT_OPTIONS), 'palette'])('no value of %s is taken for a bug', async (key) => {
  const small = ['size', 'height', 'scale'].includes(key) ? {} : { size: 2 };
  const values = JUNK.filter((value) => key !== 'scale' || value !== 3).slice(1);
  for (const value of values) expect(await bugOf(() => convert({ ...small, [key]: value }))).toEqual([]);
});

test('no function takes a wrong first argument for a bug', async () => {
  const functions = Object.entries(voxtool).filter(([name]) => /^[a-z]/.test(name) && name !== 'cellPosition');
  const bugs = [];
  for (const [name, call] of functions) {
    for (const value of JUNK) bugs.push(...(await bugOf(() => call(value))).map((bug) => `${name}: ${bug}`));
  }
  expect(bugs).toEqual([]);
});

test("each example in the table is a value that the project's key takes", () => {
  const rules = Object.keys(MODEL_OPTIONS).map((key) => MODEL_KEYS[dashed(key)]);
  expect(rules.filter(({ read, example }) => example !== undefined && read(example) === undefined)).toEqual([]);
});

test('a voxel file is converted only for options that change its voxels', () => {
  const kept = [{}, { aspect: 'cube', split: false }, { pivot: 'feet', up: 'z', skin: 'a', fullbrights: true }];
  expect(kept.filter(changesVoxels)).toEqual([]);
  expect([{ size: 8 }, { scale: 1 }, { aspect: 'build' }, { split: true }].every(changesVoxels)).toBe(true);
});
