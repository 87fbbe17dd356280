import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emptyGrid, getBit, setBit } from '../../src/core/bit-grid.js';
import { fillEnclosed } from '../../src/core/flood.js';
import { inKernel } from '../../src/core/kernel.js';
import { surfaceOf } from '../../src/core/surface.js';
import { cellNumber } from '../../src/core/voxel-model.js';
import { cellsOf, seededRandom } from '../support/models.js';

const STEPS = [0, 1, 2].flatMap((axis) => [-1, 1].map((way) => ({ axis, way })));
const moved = (cell, { axis, way }) => cell.with(axis, cell[axis] + way);
const sizes = fc.tuple(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 70 }));

function randomGrid(size, density, random) {
  const grid = emptyGrid(size);
  for (const cell of cellsOf(size)) if (random() < density) setBit(grid, ...cell);
  return grid;
}

/** The same flood, one cell at a time. */
function slowFlood(solid, walls) {
  const inPaddedBox = (cell) => cell.every((value, axis) => value >= -1 && value <= solid.size[axis]);
  const reached = new Map([['-1,-1,-1', [-1, -1, -1]]]);
  for (const cell of reached.values()) {
    for (const step of STEPS) {
      const next = moved(cell, step);
      const walled = walls && getBit(walls[step.axis], ...(step.way > 0 ? next : cell));
      if (inPaddedBox(next) && !walled && !getBit(solid, ...next)) reached.set(String(next), next);
    }
  }
  return cellsOf(solid.size).map((cell) => !reached.has(String(cell)));
}

const bitsOf = (grid) => cellsOf(grid.size).map((cell) => getBit(grid, ...cell));

test('the flood on bit columns agrees with a flood cell by cell', () => {
  const property = fc.property(sizes, fc.nat(), (size, seed) => {
    const solid = randomGrid(size, 0.65, seededRandom(seed));
    expect(bitsOf(fillEnclosed(solid))).toEqual(slowFlood(solid));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('air does not pass walls between cells', () => {
  const property = fc.property(sizes, fc.nat(), (size, seed) => {
    const random = seededRandom(seed);
    const walls = [0.9, 0.9, 0.2].map((density) => randomGrid(size, density, random));
    const dry = inKernel((kernel) => {
      const grid = kernel.putGrid(emptyGrid(size));
      const none = kernel.put(new Int32Array(walls[0].bits.length));
      kernel.call.findWalledIn(grid, kernel.call.newWalls(...walls.map(({ bits }) => kernel.put(bits))), none);
      return kernel.takeGrid(grid, size);
    });
    expect(bitsOf(dry)).toEqual(slowFlood(emptyGrid(size), walls));
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});

test('the surface has each solid cell that touches air, with a bit for each such face', () => {
  const property = fc.property(sizes, fc.nat(), (size, seed) => {
    const solid = randomGrid(size, 0.85, seededRandom(seed));
    const facesOf = (cell) =>
      STEPS.reduce((sum, step, i) => sum + (getBit(solid, ...moved(cell, step)) ? 0 : 1 << i), 0);
    const exposed = cellsOf(size).filter((cell) => getBit(solid, ...cell) && facesOf(cell) !== 0);

    const { cells, faces } = surfaceOf(solid);

    expect([...cells]).toEqual(exposed.map((cell) => cellNumber(size, ...cell)));
    expect([...faces]).toEqual(exposed.map(facesOf));
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
});
