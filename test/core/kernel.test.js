import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeModel } from '../../src/assets/model-files.js';
import { inKernel } from '../../src/core/kernel.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import { convert } from '../../src/operations/convert/index.js';
import { fitGrid } from '../../src/voxel/fit.js';
import { voxelize } from '../../src/voxel/voxelize.js';
import { repository } from '../support/cli.js';
import { box, colouredVoxels, meshOf, skinOf, soup } from '../support/meshes.js';
import { seededRandom } from '../support/models.js';

/** Leaves `byte` in all the memory that the next work will use. */
const litter = (byte) => inKernel((kernel) => kernel.keep({}, () => kernel.put(new Uint8Array(16 << 20).fill(byte))));

test('no mesh leads outside an array, and what was in memory before changes nothing', () => {
  const property = fc.property(fc.nat(), fc.constantFrom(1, 2, 7, 31, 32, 33, 64), (seed, height) => {
    const mesh = soup(seededRandom(seed));
    const [clean, dirty] = [0, 0xff].map((byte) => {
      litter(byte);
      const model = voxelize(mesh, fitGrid([mesh], { height }));
      return { colours: Buffer.from(model.colours.buffer), kvx: Buffer.from(writeModel(model, { format: 'kvx' })) };
    });

    expect(dirty.colours.equals(clean.colours) && dirty.kvx.equals(clean.kvx)).toBe(true);
    expect(new Float32Array(clean.colours.buffer).every((light) => light >= 0 && light <= 1.0001)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.VOXTOOL_FUZZ_ROUNDS ?? 120) });
});

test("the tests' kernel notices an index that is out of range", () => {
  const mesh = meshOf(box([0, 0, 0], [1, 1, 1]));
  mesh.triangles[5] = 1000;

  expect(() => fitGrid([mesh])).toThrow(RangeError);
});

test('the kernel that ships gives the same bytes as that of the tests', async () => {
  const shipped = await import('../../dist/lib/index.js');
  for (const name of ['crate.3ds', 'robot.md3']) {
    const [own, other] = await Promise.all(
      [{ convert, writeModel }, shipped].map(async (library) => {
        const { models } = await library.convert(repository(`samples/${name}`), diskLookup(), { size: 70 });
        return Buffer.from(library.writeModel(models[0].model, { format: 'kvx' }));
      }),
    );
    expect(other.equals(own), name).toBe(true);
  }
});

test('skins that stay in the kernel are never taken for those of another mesh', () => {
  const [red, blue] = [
    [200, 0, 0],
    [0, 0, 200],
  ].map((rgb) => meshOf(box([0, 0, 0], [1, 1, 1], { skin: skinOf(64, 64, () => rgb) })));
  const colourOf = (mesh) => colouredVoxels(voxelize(mesh, fitGrid([mesh], { size: 4 })))[0].rgb.join();

  expect([red, red, blue, red].map(colourOf)).toEqual(['200,0,0', '200,0,0', '0,0,200', '200,0,0']);
});

test('running out of memory is an error of our own, and the next work is unharmed', () => {
  const exhaust = ({ call }) => [0, 1, 2, 3, 4].map(() => call.allocate(2 ** 30));

  expect(() => inKernel(exhaust)).toThrow(expect.objectContaining({ name: 'VoxtoolError', code: 'limit' }));
  expect([...inKernel((kernel) => kernel.take(kernel.put(Int32Array.of(1, -2)), Int32Array))]).toEqual([1, -2]);
});

test('arrays past 2 GB go in and come out', () => {
  const lab = inKernel((kernel) => {
    for (let i = 0; i < 3; i++) kernel.call.allocate(2 ** 30);
    return kernel.take(kernel.call.oklabOf(kernel.put(Float32Array.of(1, 0, 0))), Float32Array);
  });

  // Björn Ottosson's figures for sRGB red.
  expect([...lab].map((part) => part.toFixed(4))).toEqual(['0.6280', '0.2249', '0.1258']);
});
