import { describe, expect, test } from 'vitest';
import { readModel } from '../../src/assets/model-files.js';
import { worldOpener } from '../../src/assets/world-files.js';
import { lightToByte } from '../../src/core/colour.js';
import { surfaceOf } from '../../src/core/surface.js';
import { cellPosition, voxelAt } from '../../src/core/voxel-model.js';
import { openVxl } from '../../src/formats/voxel/vxl.js';
import { QUAD_FIELDS, SPAN_AXES } from '../../src/voxel/greedy.js';
import { boxOfChunk, childrenOf, chunkOfKey, keyOfChunk, rootChunk } from '../../src/voxel/world/chunks.js';
import { meshChunk } from '../../src/voxel/world/mesh.js';
import { worldOfModels } from '../../src/voxel/world/models.js';
import { ChunkStream } from '../../src/voxel/world/stream.js';
import { block, dots, sceneOf } from '../support/magica-files.js';
import { cellsOf, modelOf, seededRandom } from '../support/models.js';
import { landscapeVxl } from '../support/vxl-files.js';

/** The faces of a chunk: their side, the voxel at which their cell starts, and their colour. */
function facesOf(world, chunk) {
  const { quads, atlas, colours } = meshChunk(world, chunk);
  const faces = [];
  for (let at = 0; at < quads.length; at += QUAD_FIELDS) {
    const [side, layer, firstU, firstV, width, height, column, row] = quads.subarray(at, at + QUAD_FIELDS);
    const [uAxis, vAxis] = SPAN_AXES[side >> 1];
    for (let i = 0; i < width * height; i++) {
      const [u, v] = [i % width, Math.floor(i / width)];
      const cell = [layer, layer, layer].with(uAxis, firstU + u).with(vAxis, firstV + v);
      const texel = 4 * ((row + v) * atlas.width + column + u);
      const start = cell.map((part, axis) => chunk.corner[axis] + (part << chunk.level));
      faces.push({ side, start, colour: [...colours.subarray(texel, texel + 3)] });
    }
  }
  return faces;
}

/** The chunks that are left when those that `refines` picks are replaced by their children. */
function leavesOf(world, refines, chunk = rootChunk(world.size)) {
  if (chunk.level === 0 || !refines(chunk)) return [chunk];
  return childrenOf(chunk, meshChunk(world, chunk).octants).flatMap((child) => leavesOf(world, refines, child));
}

const finestFaces = (world) =>
  leavesOf(world, () => true)
    .flatMap((chunk) => facesOf(world, chunk))
    .map(({ start, side, colour }) => `${start} ${side} ${colour}`)
    .sort();

function facesOfModel(model, isKept = () => true) {
  const { cells, faces } = surfaceOf(model.solid);
  const lines = [...cells].flatMap((cell, i) => {
    const position = cellPosition(model.size, cell);
    const at = 3 * voxelAt(model, ...position);
    const colour = Array.from(model.colours.subarray(at, at + 3), lightToByte);
    const sides = [0, 1, 2, 3, 4, 5].filter((side) => faces[i] & (1 << side) && isKept(position, side));
    return sides.map((side) => `${position} ${side} ${colour}`);
  });
  return lines.sort();
}

const worldOf = (model) => worldOfModels([{ model, places: [{ corner: [0, 0, 0], rank: 0 }] }]);

describe('meshing chunks', () => {
  test("the finest chunks of a VXL have the model's faces, but for its underside", () => {
    const bytes = landscapeVxl(34);
    const isAbove = ([, , z], side) => z < 255 || side !== 5;
    expect(finestFaces(openVxl(bytes))).toEqual(facesOfModel(readModel(bytes).model, isAbove));
  });

  test('those of a scene have the faces of the merged model, with turned copies and the later object on top', () => {
    const objects = [
      [0, { _t: '0 0 0' }],
      [1, { _t: '2 1 0' }],
      [1, { _t: '-40 3 2', _r: 17 }],
      [1, { _t: '600 -30 9', _r: 17 }],
    ];
    const bytes = sceneOf([block([9, 2, 2], 40), dots(1, 2, 3, 4, 5)], objects);
    expect(finestFaces(worldOpener(bytes, 'a.vox')().world)).toEqual(facesOfModel(readModel(bytes).model));
  });

  test('a scene that no grid could hold is a world, and a small one is not', () => {
    const apart = (_t) =>
      sceneOf(
        [dots(7)],
        [
          [0, {}],
          [0, { _t }],
        ],
      );
    expect(worldOpener(apart('511 0 0'), 'a.vox')).toBeUndefined();
    const { world } = worldOpener(apart('9000 9000 900'), 'a.vox')();
    expect([world.size, finestFaces(world).length]).toEqual([[9001, 9001, 901], 12]);
    expect(worldOpener(apart('70000 0 0'), 'a.vox')).toThrow('70,001 voxels along one side');
  });

  test('a coarse cell has the mean of its voxels in linear light', () => {
    const world = worldOf(modelOf([64, 1, 1], (x) => (x % 2 ? 255 : 0)));
    const faces = facesOf(world, rootChunk(world.size));
    // Half of white's light is 187.5 in sRGB.
    expect(faces.map(({ colour }) => Math.abs(colour[0] - 187.5))).toEqual(Array(130).fill(0.5));
  });

  test.each([
    [63, 64, 0],
    [64, 63, 1],
  ])('where fine air at x = %i meets a coarse solid cell, that has a face', (fineX, coarseX, side) => {
    const topAt = (x, y) => Math.floor((x === fineX ? 20 : 14) + 6 * Math.cos(y / 3));
    const world = worldOf(modelOf([70, 20, 30], (x, y, z) => (z >= topAt(x, y) ? 1 : undefined)));
    const walls = facesOf(world, { level: 1, corner: [coarseX & 64, 0, 0] })
      .filter((face) => face.side === side && face.start[0] === (coarseX & ~1))
      .map(({ start }) => String(start.slice(1)));
    const coarseTopAt = (y) => Math.min(...[0, 1, 2, 3].map((i) => topAt(coarseX ^ (i & 1), y ^ (i >> 1)))) & ~1;
    const bare = cellsOf([1, 20, 30]).filter(([, y, z]) => z < topAt(fineX, y) && z >= coarseTopAt(y));
    expect(bare.length).toBeGreaterThan(10);
    expect(bare.filter(([, y, z]) => !walls.includes(String([y & ~1, z & ~1])))).toEqual([]);
  });
});

test.each(['', '0,0,0', '0,1,0,0', '1,32,0,0', '0,128,0,0', '3,0,0,0', '0,-32,0,0'])('"%s" is no chunk', (key) => {
  expect(chunkOfKey(key, [100, 100, 100])).toBeUndefined();
  expect(chunkOfKey('1,64,0,64', [100, 100, 100])).toEqual({ level: 1, corner: [64, 0, 64] });
});

describe('streaming a plain', () => {
  const SIZE = [8192, 8192, 32];
  const [FOCAL_LENGTH, MOST_PIXELS] = [300, 4];
  const chunkOf = (key) => chunkOfKey(key, SIZE);
  const facingRight = (eye) => ({ eye, focalLength: FOCAL_LENGTH, isInView: ({ max }) => max[0] > eye[0] });
  const distance = (key, eye) => {
    const { min, max } = boxOfChunk(chunkOf(key));
    return Math.hypot(...[0, 1].map((axis) => Math.max(min[axis] - eye[axis], 0, eye[axis] - max[axis])));
  };

  /** Chunks take from 1 to 9 bytes. */
  function load(stream, keys) {
    for (const key of keys) {
      const { level, corner } = chunkOf(key);
      stream.add(key, { key, bytes: 1 + ((corner[0] * 7 + corner[1] * 13 + level) % 9), octants: level > 0 ? 15 : 0 });
    }
  }

  function settle(stream, sight) {
    for (let round = 0; round < 100; round++) {
      const plan = stream.plan(sight);
      if (plan.wanted.length === 0) return plan;
      load(stream, plan.wanted);
    }
    throw new Error('it never stops loading');
  }

  const areaOf = (shown) => shown.reduce((sum, { key }) => sum + (32 << chunkOf(key).level) ** 2, 0);

  test('what is near and in view is asked for first', () => {
    const [stream, sight] = [new ChunkStream(SIZE, Infinity, MOST_PIXELS), facingRight([5000, 100, 9])];
    expect(stream.plan(sight).wanted).toEqual([keyOfChunk(rootChunk(SIZE))]);
    for (let round = 0; round < 2; round++) load(stream, stream.plan(sight).wanted);
    const quarters = stream.plan(sight).wanted.filter((_, i) => i % 4 === 0);
    expect(quarters).toEqual(['6,4096,0,0', '6,4096,4096,0', '6,0,0,0']);
  });

  test('cells in view end up small enough and no smaller, and those behind stay coarser', () => {
    const eye = [4000, 4000, 9];
    const { shown, isAtBudget } = settle(new ChunkStream(SIZE, Infinity, MOST_PIXELS), facingRight(eye));
    const pixelsOf = ({ key }) => (2 ** chunkOf(key).level * FOCAL_LENGTH) / distance(key, eye);
    const ahead = shown.filter(({ key }) => chunkOf(key).corner[0] >= eye[0] && chunkOf(key).level > 0);
    expect([isAtBudget, areaOf(shown), chunkOf(shown[0].key).level]).toEqual([false, 8192 ** 2, 0]);
    expect(Math.max(...ahead.map(pixelsOf))).toBeLessThanOrEqual(MOST_PIXELS);
    expect(Math.min(...ahead.map(pixelsOf))).toBeGreaterThan(MOST_PIXELS / 4);
    expect(shown.filter(({ key }) => chunkOf(key).corner[0] < eye[0]).length).toBeLessThan(ahead.length / 2);
  });

  test('what is left behind is dropped, though there is room for it', () => {
    const stream = new ChunkStream(SIZE, Infinity, MOST_PIXELS);
    const [near] = settle(stream, facingRight([100, 100, 9])).shown;
    expect(stream.plan(facingRight([300, 100, 9])).dropped).not.toContain(near);
    expect(stream.plan(facingRight([7000, 7000, 9])).dropped).toContain(near);
    expect(stream.add(near.key, near)).toBe(false);
  });

  test.each([60, 700])('a long flight keeps to a budget of %i, always shows all, and comes to rest', (budget) => {
    const [stream, random] = [new ChunkStream(SIZE, budget, MOST_PIXELS), seededRandom(budget)];
    let eye = [4000, 4000, 9];
    settle(stream, facingRight(eye));
    for (let step = 0; step < 100; step++) {
      eye = [eye[0] + 400 * (random() - 0.5), eye[1] + 400 * (random() - 0.5), 9];
      const { shown, wanted, dropped } = stream.plan(facingRight(eye));
      expect(stream.items.reduce((sum, { bytes }) => sum + bytes, 0)).toBe(stream.bytes);
      expect(stream.bytes).toBeLessThanOrEqual(budget);
      expect([areaOf(shown), shown.filter((item) => dropped.includes(item))]).toEqual([8192 ** 2, []]);
      load(stream, wanted.slice(0, 24));
    }
    expect(settle(stream, facingRight(eye)).isAtBudget).toBe(true);
  });
});
