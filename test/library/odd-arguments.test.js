import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import {
  convert,
  createModel,
  loadPalette,
  matchPalette,
  readKvx,
  renderSprites,
  writePicture,
} from '../../src/library/index.js';
import { diskLookup, writeFiles } from '../../src/library/node.js';

const sample = (name) => fileURLToPath(new URL(`../../samples/${name}`, import.meta.url));
const palette = await loadPalette('builtin', diskLookup());
const model = createModel({ size: [1, 1, 1], palette }, ({ set }) => set(0, 0, 0, 20));

test('renderSprites can be given to map', () => {
  expect([model, model].map(renderSprites)).toEqual([renderSprites(model), renderSprites(model)]);
});

test.each([Array, Uint8ClampedArray])('writePicture takes its colours from any list', async (List) => {
  const write = (colours) => writePicture(renderSprites(model)[0], { format: 'pcx', palette: { colours } });
  expect(await write(List.from(palette.colours))).toEqual(await write(palette.colours));
});

test('a lookup may lack the functions that a file does not need', async () => {
  const { find, isFolder, read } = diskLookup();
  const { models } = await convert(sample('cannon.asc'), { find, isFolder, read }, { size: 8 });
  expect(Math.max(...models[0].model.size)).toBe(8);
});

test('a switch of 0 is off, and a frame of 0 is given', async () => {
  const converted = (options) => convert(sample('chest.md2'), diskLookup(), { size: 4, frames: '0-1', ...options });
  expect((await converted({ split: 0 })).models).toHaveLength(2);
  await expect(converted({ frame: 0 })).rejects.toThrow('frame and frames do not go together');
});

test('an error names an option as the function has it', () => {
  const other = { colours: palette.colours.toReversed() };
  expect(() => matchPalette(model, other, { avoid: '0-255' })).toThrow(/^`avoid` leaves no colour/);
  const ontoFolder = () => writeFiles([{ path: sample('level'), bytes: new Uint8Array(1) }], { dryRun: true });
  expect(ontoFolder).toThrow(expect.objectContaining({ hint: 'Write somewhere else with `path`.' }));
});

test('an error does not recite a long list', () => {
  expect(() => readKvx(Array(5000).fill(0))).toThrow(/^the bytes cannot be \[…\]$/);
});
