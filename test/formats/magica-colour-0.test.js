import { expect, test } from 'vitest';
import { readModel } from '../../src/assets/model-files.js';
import { modelChunks, writeChunks } from '../../src/formats/voxel/magica-chunks.js';
import { convert } from '../../src/operations/convert/index.js';
import { halveFile } from '../../src/operations/halve.js';
import { remapFile } from '../../src/operations/remap.js';
import { drawableModel } from '../../src/operations/sprite-files.js';
import { memoryLookup } from '../support/memory-lookup.js';
import { TEST_PALETTE } from '../support/models.js';

const row = (...colours) =>
  writeChunks(
    modelChunks({ size: [colours.length, 1, 1], voxels: Uint8Array.from(colours.flatMap((c, x) => [x, 0, 0, c])) }),
  );

test('voxels of colour 0 are left out and counted', () => {
  const { model, notes } = readModel(row(0, 5, 0));

  expect([...model.cells]).toEqual([1]);
  expect(notes).toEqual(['left out 2 voxels of colour 0, which is empty in MagicaVoxel']);
});

test('the error for a model of nothing else counts them too', async () => {
  const bytes = row(0, 0, 0);
  const cause = /no voxels; left out 3 voxels of colour 0/;

  await expect(convert('a.vox', memoryLookup({ 'a.vox': bytes }))).rejects.toThrow(cause);
  expect(() => halveFile(bytes, 'a.vox')).toThrow(cause);
  expect(() => remapFile(bytes, 'a.vox', TEST_PALETTE)).toThrow(cause);
  expect(() => drawableModel(readModel(bytes))).toThrow(cause);
});
