import { describe, expect, test } from 'vitest';
import { lossesInWriting, readModel, writeModel } from '../../src/assets/model-files.js';
import { asGround, scaleForWorld } from '../../src/cli/commands/poly2vox/world.js';
import { countCells, getBit } from '../../src/core/bit-grid.js';
import { lightToByte } from '../../src/core/colour.js';
import { voxelAt } from '../../src/core/voxel-model.js';
import { openVxl } from '../../src/formats/voxel/vxl.js';
import { cellsOf, modelOf, seededRandom } from '../support/models.js';
import { bytesOf } from '../support/pictures.js';
import { rgbOf } from '../support/viewer.js';
import { SMALL_VXL, vxlHeader } from '../support/vxl-files.js';

function colourAt(model, ...position) {
  const at = 3 * voxelAt(model, ...position);
  return Array.from(model.colours.subarray(at, at + 3), lightToByte);
}

describe('reading', () => {
  test('slabs give the solid cells and their colours, with x running fastest', () => {
    const { format, model, notes } = readModel(SMALL_VXL);
    expect([format, model.size, model.indexed, notes]).toEqual(['vxl', [2, 2, 256], undefined, []]);
    expect(countCells(model.solid)).toBe(1 + (5 + 6) + 56 + 256);
    expect([9, 10, 14, 15, 249, 250].map((z) => Number(getBit(model.solid, 1, 0, z)))).toEqual([0, 1, 1, 0, 0, 1]);
    expect(colourAt(model, 0, 0, 255)).toEqual([3, 2, 1]);
    expect([10, 11, 12, 13, 14, 255].map((z) => colourAt(model, 1, 0, z)[0])).toEqual([10, 11, 11, 11, 14, 250]);
    expect([200, 219, 220, 221].map((z) => colourAt(model, 0, 1, z)[0])).toEqual([200, 200, 220, 220]);
    expect(openVxl(SMALL_VXL).camera).toEqual({ eye: [1, 2, -3], forward: [0, -1, 0] });
  });

  test('stored light is left out, with a note', () => {
    const { model, notes } = readModel(SMALL_VXL.with(115, 64));
    expect([colourAt(model, 0, 0, 255), notes]).toEqual([[3, 2, 1], [expect.stringContaining('light')]]);
  });

  test('an Ace of Spades map is known by its columns', () => {
    const map = new Uint8Array(8 * 512 * 512);
    for (let at = 0; at < map.length; at += 8) map.set([0, 63, 63, 0, 9, 8, 7, 127], at);
    map.set([0, 60, 60, 0, 1, 1, 1, 127], 8 * (2 * 512 + 5));
    const { model, notes } = readModel(map);
    expect([model.size, notes]).toEqual([[512, 512, 64], [expect.stringContaining('Ace of Spades')]]);
    expect([countCells(model.solid), colourAt(model, 5, 2, 60)]).toEqual([512 * 512 + 3, [1, 1, 1]]);
    expect(() => readModel(map.subarray(0, -8), 'a.vxl')).toThrow(/neither Voxlap's header nor .* Ace of Spades/);
  });

  test.each([
    [/ends in column 1, 1/, SMALL_VXL.subarray(0, -1)],
    [/slabs of column 1, 0 overlap/, SMALL_VXL.with(108 + 8 + 16 + 3, 11)],
    [/1048576 columns/, bytesOf(...vxlHeader(1024, 1024))],
    [/4,096 voxels along one side/, bytesOf(...vxlHeader(4096, 4096))],
    [/Command & Conquer/, bytesOf('Voxel Animation', 0)],
  ])('a bad file is refused with %s', (message, bytes) => {
    expect(() => readModel(bytes, 'a.vxl')).toThrow(message);
  });
});

describe('writing', () => {
  test('a model stands in the middle of the floor, in slabs as Voxlap cuts them', () => {
    // A block of 3×3×7 with a notch in one side, which bares the middle column at one height.
    const model = modelOf([3, 3, 7], (x, y, z) => (x === 0 && y === 1 && z === 3 ? undefined : z + 1));
    const bytes = Buffer.from(writeModel(model, { format: 'vxl' }));
    const colours = (...rows) => rows.flatMap((z) => [...rgbOf(z + 1).reverse(), 128]);
    const floor = [0, 255, 255, 0, 96, 96, 96, 128];
    const side = [0, 248, 254, 0, ...colours(0, 1, 2, 3, 4, 5, 6)];
    const notched = [4, 248, 250, 0, ...colours(0, 1, 2), 0, 252, 254, 251, ...colours(4, 5, 6)];
    const middle = [3, 248, 248, 0, ...colours(0, 3), 0, 252, 251, 252];

    expect([...bytes.subarray(0, 116)]).toEqual([...vxlHeader(1024, 1024, [512, 512, 243]), ...floor]);
    const at = 108 + 8 * (511 * 1024 + 510) + 3 * (side.length - 8);
    const row = [...notched, ...middle, ...side, ...floor];
    expect([...bytes.subarray(at, at + row.length)]).toEqual(row);
    expect(bytes.length).toBe(108 + 8 * (1024 * 1024 - 9) + 7 * side.length + notched.length + middle.length);
    expect(lossesInWriting(model, { format: 'vxl' })).toEqual([expect.stringContaining('grey floor')]);
  });

  test.each([70, 256])('a random model %i tall comes back, with its sealed caves', (height) => {
    const random = seededRandom(height);
    const size = [9, 8, height];
    const isSolid = (x, z) => x === 0 || z === 255 || random() < (z % 64 < 32 ? 0.93 : 0.4);
    const model = modelOf(size, (x, _, z) => (isSolid(x, z) ? Math.floor(256 * random()) : undefined));
    const corner = [507, 508, height === 256 ? 0 : 255 - height];
    const [solid, colours] = [new Set(), new Map()];
    const key = (...position) => String(position.map((part, axis) => part - corner[axis]));
    openVxl(writeModel(model, { format: 'vxl' })).read(
      { min: corner, max: [516, 516, 256] },
      {
        run(x, y, top, bottom) {
          for (let z = top; z < Math.min(bottom, corner[2] + height); z++) solid.add(key(x, y, z));
        },
        voxel: (x, y, z, colour) =>
          z < 255 && colours.set(key(x, y, z), [colour >> 16, (colour >> 8) & 255, colour & 255]),
      },
    );

    const filled = cellsOf(size).filter((cell) => getBit(model.solid, ...cell));
    const isAir = (cell) => cell[2] + corner[2] < 255 && !getBit(model.solid, ...cell);
    const isBare = (cell) => cell.some((part, axis) => [-1, 1].some((step) => isAir(cell.with(axis, part + step))));
    expect([...solid].sort()).toEqual(filled.map(String).sort());
    const bare = filled.filter((cell) => cell[2] < 255 && isBare(cell));
    expect(Object.fromEntries(colours)).toEqual(Object.fromEntries(bare.map((at) => [at, colourAt(model, ...at)])));
  });

  test('a model that is larger than the world is refused', () => {
    const pole = modelOf([1, 1, 257], () => 1);
    expect(() => writeModel(pole, { format: 'vxl' })).toThrow('a VXL takes at most 1024×1024×256');
  });
});

describe("POLY2VOX's worlds", () => {
  test.each([
    [[8, 4, 1], 128],
    [[8, 4, 4], 64],
  ])('a mesh of %j gets the scale %i', (extent, scale) => {
    const mesh = { positions: Float32Array.of(0, 0, 0, ...extent, 1, 0, 0), triangles: Uint32Array.of(0, 1, 2) };
    expect(scaleForWorld(mesh, { up: 'z', front: '-y' })).toBeCloseTo(scale, 4);
  });

  test('a sheet is halfway up with ground below it, and the air under a bridge stays', () => {
    const ground = asGround(modelOf([4, 4, 6], (x, _, z) => (z === 5 || (z === 0 && x === 1) ? 7 : undefined)));
    expect(countCells(ground.solid)).toBe(4 + 16 * (256 - 130));
    expect([125, 126, 130].map((z) => getBit(ground.solid, 1, 0, z))).toEqual([true, false, true]);
  });
});
