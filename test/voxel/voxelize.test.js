import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { countCells, getBit } from '../../src/core/bit-grid.js';
import { cellPosition, voxelAt } from '../../src/core/voxel-model.js';
import { fitGrid } from '../../src/voxel/fit.js';
import { voxelize } from '../../src/voxel/voxelize.js';
import { ball, box, colouredVoxels, meshOf, quad, skinOf, turned } from '../support/meshes.js';
import { cellsOf, seededRandom } from '../support/models.js';
import { pieceCount } from '../support/shapes.js';

function convert(parts, { filter, ...options } = {}) {
  const mesh = Array.isArray(parts) ? meshOf(parts) : parts;
  return voxelize(mesh, fitGrid([mesh], options), filter);
}

const angles = fc.nat().map((seed) => Array.from({ length: 3 }, seededRandom(seed)).map((turn) => 1000 * turn));
const coloursOf = (model) => [...new Set(colouredVoxels(model).map(({ rgb }) => String(rgb)))].sort();
const square = (material) =>
  quad(
    [
      [0, 0, 0],
      [1, 0, 0],
      [1, 0, 1],
      [0, 0, 1],
    ],
    material,
  );
const ORANGE = { colour: [1, 0.2158605, 0] };
const BLUE = { colour: [0, 0, 1] };

describe('shape', () => {
  test.each([1, 2, 3, 31, 32, 33, 64, 179])('a cube at size %i fills exactly that grid', (size) => {
    const cube = convert(box([-3.7, 1.1, 100], [6.3, 11.1, 110]), { size });

    expect(cube.size).toEqual([size, size, size]);
    expect(countCells(cube.solid)).toBe(size ** 3);
    expect(cube.cells.length).toBe(size ** 3 - Math.max(size - 2, 0) ** 3);
  });

  test.each([16, 64])('a ball at size %i is within 3 percent of its volume', (size) => {
    const volume = countCells(convert(ball(1, 40), { size }).solid);
    expect(Math.abs(volume / ((Math.PI / 6) * size ** 3) - 1)).toBeLessThan(0.03);
  });

  test('a box at any angle is closed, and neither swells nor shrinks', () => {
    const property = fc.property(angles, (turn) => {
      const model = convert(turned(box([0, 0, 0], [30, 20, 15]), turn), { scale: 1 });
      expect(Math.abs(countCells(model.solid) / 9000 - 1)).toBeLessThan(0.02);
    });
    fc.assert(property, { seed: 7, numRuns: 25 });
  });

  test('a flat sheet is one voxel thick', () => {
    const sheet = convert([square()]);
    expect(sheet.size).toEqual([64, 1, 64]);
    expect(sheet.cells.length).toBe(64 * 64);
  });

  test('a slanted sheet of many triangles has one voxel in each column', () => {
    const at = (x, z) => [x, 0.41 * x + 0.23 * z, z];
    const tiles = cellsOf([20, 1, 20]).map(([x, , z]) =>
      quad([at(x, z), at(x + 1, z), at(x + 1, z + 1), at(x, z + 1)]),
    );
    const columns = colouredVoxels(convert(tiles, { size: 32 })).map(({ at: [x, , z] }) => `${x},${z}`);

    expect(new Set(columns).size).toBe(32 * 32);
    expect(columns.length).toBe(32 * 32);
  });

  test('rods 0.4 voxel thick are whole and one voxel thick, wherever they lie between centres', () => {
    const rods = Array.from({ length: 10 }, (_, i) => box([6.1 * i, 0.13 * i, 0], [6.1 * i + 0.4, 0.13 * i + 0.4, 64]));
    const model = convert(rods.flat());

    expect(pieceCount(model)).toBe(10);
    expect(model.cells.length).toBe(10 * 64);
  });

  test('a thin rod at any angle is unbroken and reaches both ends', () => {
    const property = fc.property(angles, fc.integer({ min: 1, max: 12 }), (turn, tenths) => {
      const model = convert(turned(box([0, 0, 0], [30, tenths / 10, tenths / 10]), turn), { size: 24 });
      const axis = model.size.indexOf(24);

      expect(pieceCount(model)).toBe(1);
      expect(new Set(colouredVoxels(model).map(({ at }) => at[axis])).size).toBe(24);
    });
    fc.assert(property, { seed: 8, numRuns: 40 });
  });

  test('a speck smaller than a voxel survives', () => {
    const model = convert([...box([0, 0, 0], [4, 4, 4]), ...box([7.9, 2, 2], [8, 2.1, 2.1])], { scale: 1 });
    expect(countCells(model.solid)).toBe(65);
  });

  test('a mesh made of whole voxels comes back exactly, gaps of one included', () => {
    const isSet = ([x, y, z]) => y === 0 || (x % 2 === 0 && z % 2 === 0);
    const cubes = cellsOf([7, 5, 7])
      .filter(isSet)
      .flatMap((at) =>
        box(
          at,
          at.map((v) => v + 1),
        ),
      );
    const { solid } = convert(cubes, { scale: 1 });
    expect(cellsOf([7, 5, 7]).map((at) => getBit(solid, ...at))).toEqual(cellsOf([7, 5, 7]).map(isSet));
  });

  test('a box without a bottom is a hollow shell', () => {
    const model = convert(box([0, 0, 0], [1, 1, 1]).slice(0, 5), { size: 16 });
    expect(countCells(model.solid)).toBe(16 ** 3 - 14 * 14 * 15);
  });

  test('a crack narrower than half a voxel does not hollow a model', () => {
    const top = (from, to) =>
      quad([
        [from, 0, 0],
        [to, 0, 0],
        [to, 16, 0],
        [from, 16, 0],
      ]);
    const cracked = [...box([0, 0, 0], [16, 16, 16]).toSpliced(4, 1), top(0, 8.4), top(8.6, 16)];
    expect(countCells(convert(cracked, { scale: 1 }).solid)).toBe(16 ** 3);
  });

  test('winding, stray vertices and triangles without area change nothing', () => {
    const clean = turned(box([0, 0, 0], [3, 2, 1]), [0.3, 0.5, 0.7]);
    const flipped = clean.map((part, i) => (i % 2 ? { ...part, indices: part.indices.toReversed() } : part));
    const line = quad([
      [0, 0, 0],
      [50, 0, 0],
      [90, 0, 0],
      [0, 0, 0],
    ]);
    expect(convert([line, ...flipped]).cells).toEqual(convert(clean).cells);
  });
});

describe('colour', () => {
  test('a checkerboard finer than the voxels averages in linear light', () => {
    const skin = skinOf(512, 512, (x, y) => Array(3).fill(((x + y) % 2) * 255));
    for (const size of [64, 51]) {
      const greys = colouredVoxels(convert(box([0, 0, 0], [1, 1, 1], { skin }), { size })).map(({ rgb }) => rgb[0]);
      expect(greys.every((grey) => Math.abs(grey - 188) <= 1)).toBe(true);
    }
  });

  test('each voxel shows its own part of the skin, the right way up', () => {
    const skin = skinOf(16, 16, (x, y) => [16 * x, 16 * y, 0]);
    for (const { at, rgb } of colouredVoxels(convert([square({ skin })], { size: 16 }))) {
      expect(Math.abs(rgb[0] - 16 * at[0]) + Math.abs(rgb[1] - 16 * at[2])).toBeLessThanOrEqual(1);
    }
  });

  test("what lies beside a face's part of the skin does not bleed into it", () => {
    const isInside = (texel) => texel >= 75 && texel < 333;
    const skin = skinOf(500, 500, (x, y) => (isInside(x) && isInside(y) ? [0, 255, 0] : [255, 0, 255]));
    const uvs = square().uvs.map((end) => (end ? 333 : 75) / 500);
    const reds = colouredVoxels(convert([{ ...square({ skin }), uvs }], { size: 12 })).map(({ rgb }) => rgb[0]);
    expect(Math.max(...reds)).toBeLessThan(8);
  });

  test('the nearest filter mixes nothing', () => {
    const skin = skinOf(7, 7, (x, y) => ((x + y) % 2 ? [255, 0, 0] : [0, 0, 255]));
    const cube = turned(box([0, 0, 0], [1, 1, 1], { skin }), [0.2, 0.4, 0]);

    expect(coloursOf(convert(cube, { size: 20, filter: 'nearest' }))).toEqual(['0,0,255', '255,0,0']);
    expect(coloursOf(convert(cube, { size: 20 })).length).toBeGreaterThan(2);
  });

  test('a layer just under the surface does not show, in either order', () => {
    const layers = [box([0, 0, 0], [32, 32, 32], ORANGE), box([0.1, 0.1, 0.1], [31.9, 31.9, 31.9], BLUE)];
    expect(coloursOf(convert(layers.flat(), { size: 32 }))).toEqual(['255,128,0']);
    expect(coloursOf(convert(layers.toReversed().flat(), { size: 32 }))).toEqual(['255,128,0']);
    expect(coloursOf(convert([...ball(15.8, 24, BLUE), ...ball(16, 24, ORANGE)], { size: 32 }))).toEqual(['255,128,0']);
  });

  test('a rod too thin to be seen has its own colour', () => {
    const model = convert([...box([0, 0, 0], [8, 8, 2], BLUE), ...box([3.95, 3.95, 2], [4.05, 4.05, 12], ORANGE)], {
      scale: 1,
    });
    const rod = colouredVoxels(model).filter(({ at }) => at[2] >= 2);
    expect(rod.map(({ rgb }) => String(rgb))).toEqual(Array(10).fill('255,128,0'));
  });

  test('transparent texels are air, and their colour does not bleed', () => {
    const skin = skinOf(50, 50, (x) => (x < 25 ? [0, 255, 0, 255] : [255, 0, 255, 0]));
    const cut = convert([square({ skin, alphaCutoff: 0.5 })], { size: 32 });

    expect(cut.cells.length).toBe(16 * 32);
    expect(coloursOf(cut)).toEqual(['0,255,0']);
    expect(convert([square({ skin })], { size: 32 }).cells.length).toBe(32 * 32);
  });

  test.each([
    ['repeat', [0, 255, 0, 255]],
    ['mirror', [0, 255, 255, 0]],
    ['clamp', [0, 255, 255, 255]],
  ])('a skin can %s', (wrap, reds) => {
    const skin = skinOf(2, 1, (x) => [255 * x, 0, 0]);
    const twice = { ...square({ skin, wrap: [wrap, wrap] }), uvs: [0, 0, 2, 0, 2, 1, 0, 1] };
    const topRow = colouredVoxels(convert([twice], { size: 4, filter: 'nearest' })).filter(({ at }) => at[2] === 0);
    expect(topRow.map(({ rgb }) => rgb[0])).toEqual(reds);
  });

  test('vertex colours blend across a face and multiply the material', () => {
    const mesh = {
      ...meshOf([square({ colour: [1, 1, 0] })]),
      colours: Float32Array.of(0, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1),
    };
    // A quarter and three quarters of full light.
    expect(coloursOf(convert(mesh, { size: 2 }))).toEqual(['137,255,0', '225,255,0']);
  });
});

describe('fit', () => {
  const brick = (axes) => [meshOf(box([0, 0, 0], [4, 2, 1]), axes)];
  const Z_UP = { up: 'z', front: '-y' };

  test.each([
    [{}, [64, 32, 16]],
    [{ height: 10 }, [40, 20, 10]],
    [{ scale: 3 }, [12, 6, 3]],
    [{ height: 8, aspect: 'build' }, [40, 20, 8]],
    [{ up: 'y' }, [64, 16, 32]],
    [{ front: 'x' }, [32, 64, 16]],
  ])('%j gives %j', (options, size) => {
    expect(fitGrid(brick(Z_UP), options).size).toEqual(size);
  });

  test("the mesh's origin lands where its axes say, with nothing mirrored", () => {
    // The brick lies to the right of the origin, behind it and above it.
    expect(fitGrid(brick(Z_UP)).origin).toEqual([0, 32, 16]);
  });

  test('options that contradict each other, and meshes without a size, are refused', () => {
    expect(() => fitGrid(brick(Z_UP), { front: '-z' })).toThrow(/lies along the up axis/);
    expect(() => fitGrid([meshOf([square()], { up: 'y', front: 'z' })], { height: 8 })).toThrow(/lies flat/);
    expect(() => fitGrid([meshOf([quad(Array(4).fill([1, 2, 3]))])])).toThrow(/no faces with any area/);
  });
});

test('a large surface gets the same colours whichever way its bands cut it', () => {
  const property = fc.property(angles, (turn) => {
    const random = seededRandom(1);
    const skin = skinOf(128, 128, () => [0, 1, 2].map(() => 256 * random()));
    const parts = turned(box([0, 0, 0], [1, 1, 1], { skin }), turn);
    const swapped = parts.map((part) => ({ ...part, points: part.points.map(([x, y, z]) => [y, x, z]) }));
    const [one, other] = [parts, swapped].map((some) => convert(some, { size: 130 }));
    const differing = one.cells.filter((cell, voxel) => {
      const [x, y, z] = cellPosition(one.size, cell);
      return Math.abs(one.colours[3 * voxel] - other.colours[3 * voxelAt(other, y, x, z)]) > 0.02;
    });

    expect(one.cells.length).toBeGreaterThan(3 * 8192);
    expect(differing.length).toBeLessThan(20);
  });
  fc.assert(property, { seed: 3, numRuns: 4 });
});
