import { describe, expect, test } from 'vitest';
import { readModel, writeModel } from '../../src/assets/model-files.js';
import { checkFiles } from '../../src/mod/checks/index.js';
import { checkModel } from '../../src/mod/checks/model.js';
import { convert } from '../../src/operations/convert/index.js';
import { halveFile } from '../../src/operations/halve.js';
import { remapFile } from '../../src/operations/remap.js';
import { transformFile } from '../../src/operations/transform.js';
import { memoryLookup } from '../support/memory-lookup.js';
import { boxShape, objText } from '../support/mesh-files.js';
import { modelOf, TEST_PALETTE, voxelsOf } from '../support/models.js';
import { onDisk } from '../support/packs.js';

const beam = (size) => modelOf(size, (x, y, z) => (x + y + z) % 200);
const meshes = memoryLookup({
  'beam.obj': objText(boxShape([0, 0, 0], [100, 1, 1])),
  'mast.obj': objText(boxShape([0, 0, 0], [1, 100, 1])),
  'wall.obj': objText(boxShape([0, 0, 0], [1, 50, 100])),
});
const sizesOf = async (path, options) => (await convert(path, meshes, options)).models.map(({ model }) => model.size);

describe.each(['raze', 'gzdoom'])('a model for %s', (target) => {
  const output = { format: 'kvx', target };

  test.each([[[600, 2, 3]], [[2, 600, 3]]])('may be %j, which the other ports refuse', (size) => {
    const bytes = writeModel(beam(size), output);

    expect(voxelsOf(readModel(bytes).model)).toEqual(voxelsOf(beam(size)));
    expect(checkModel(bytes, 'a.kvx', { target, strict: true })).toEqual([]);
    expect(checkModel(bytes, 'a.kvx', { target: 'eduke32' })).toMatchObject([{ severity: 'error', code: 'too-large' }]);
    expect(Math.max(...halveFile(bytes, 'a.kvx', { target }).after.size)).toBe(300);
    expect(transformFile(bytes, 'a.kvx', { target, flips: ['x'] }).after.size).toEqual(size);
    expect(readModel(remapFile(bytes, 'a.kvx', TEST_PALETTE, { target }).bytes).model.size).toEqual(size);
    expect(() => halveFile(bytes, 'a.kvx')).toThrow(/eduke32 target takes at most 256×256×255/);
  });

  test('is converted whole, and split as for eduke32', async () => {
    expect(await sizesOf('beam.obj', { target, size: 400 })).toEqual([[400, 4, 4]]);
    expect(await sizesOf('beam.obj', { target, size: 400, split: true })).toEqual([
      [200, 4, 4],
      [200, 4, 4],
    ]);
  });

  test('keeps to the height, the bytes in a plane and the largest grid', async () => {
    await expect(sizesOf('mast.obj', { target, size: 256 })).rejects.toThrow(/takes at most 255 in height/);
    await expect(sizesOf('wall.obj', { target, size: 400 })).rejects.toThrow(/one x plane/);
    await expect(sizesOf('beam.obj', { target, size: 3000 })).rejects.toThrow(/voxtool takes at most 2048/);
  });
});

test("a wide model that Raze takes is still refused for eduke32, though Raze comes first in the project's targets", async () => {
  const { lookup, root } = onDisk({
    'beam.obj': objText(boxShape([0, 0, 0], [100, 1, 1])),
    'voxtool.toml':
      'game = "blood"\ntargets = ["raze", "eduke32"]\npalette = "builtin"\n[[model]]\nsource = "beam.obj"\ntile = 7000\nsize = 300',
  });
  const { findings } = await checkFiles([root], lookup);
  expect(findings[0]).toMatchObject({
    code: 'project',
    message: expect.stringContaining('eduke32 target takes at most'),
  });
});
