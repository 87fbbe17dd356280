import { expect, test } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { boxBetween, EVERYWHERE, forEachIn, holds } from '../../src/core/box.js';
import { visibleSurface } from '../../src/core/surface.js';
import { modelFromVoxels } from '../../src/core/voxel-model.js';
import { applyDab, brushBox, withImages } from '../../src/voxel/edit/brush.js';
import { AIR, ChunkBuffer, chunkCorner } from '../../src/voxel/edit/chunk-buffer.js';
import { ChunkMesher } from '../../src/voxel/edit/chunk-mesh.js';
import { fillPatch } from '../../src/voxel/edit/fill.js';
import { History } from '../../src/voxel/edit/history.js';
import { bufferOf, cellsOf } from '../../src/voxel/edit/model.js';
import { paletteRamps, rampToRamp } from '../../src/voxel/edit/palette-ramps.js';
import { flip, move, remove, turn } from '../../src/voxel/edit/selection.js';
import { aimOf, regionOf, Stroke } from '../../src/voxel/edit/stroke.js';
import { SPAN_AXES } from '../../src/voxel/greedy.js';
import { modelOf, seededRandom, TEST_PALETTE, voxelsOf } from '../support/models.js';
import { randomModel } from '../support/random-models.js';

const open = (model, limit = [256, 256, 255]) => Object.assign(bufferOf({ ...model, ...model.indexed }), { limit });
const block = (size, indexAt = () => 1) => open(visibleSurface(modelOf(size, indexAt)).model);
const paint = (index) => ({ kind: 'recolour', table: new Uint8Array(256).fill(index) });
const dabAt = (cell, size, more) => ({ box: brushBox(cell, size), gaze: [0, -1, 0], region: EVERYWHERE, ...more });
const alongX = (buffer, y = 0, z = 0) =>
  Array.from({ length: buffer.box.max[0] - buffer.box.min[0] }, (_, x) => buffer.get(buffer.box.min[0] + x, y, z));

function modelIn(buffer) {
  const { size, cells, indices } = cellsOf(buffer);
  return visibleSurface(modelFromVoxels({ size, cells, colours: { palette: TEST_PALETTE, indices } })).model;
}

/** One number for a face: its cell, its side and its index. */
const faceNumber = ([x, y, z], side, index) => (((x * 512 + y) * 512 + z) * 6 + side) * 256 + index;

function facesOfMeshes(meshes) {
  const faces = [];
  for (const [key, { quads, atlas }] of meshes) {
    for (let at = 0; at < quads.length; at += 8) {
      const [side, layer, u, v, width, height, column, row] = quads.subarray(at, at + 8);
      forEachIn({ min: [0, 0, 0], max: [width, height, 1] }, (across, down) => {
        const cell = [...chunkCorner(key)];
        cell[side >> 1] += layer;
        cell[SPAN_AXES[side >> 1][0]] += u + across;
        cell[SPAN_AXES[side >> 1][1]] += v + down;
        faces.push(faceNumber(cell, side, atlas.indices[(row + down) * atlas.width + column + across]));
      });
    }
  }
  return Float64Array.from(faces).sort();
}

function facesOneByOne(buffer, region) {
  const faces = [];
  const indexAt = (...cell) => (holds(region, ...cell) ? buffer.get(...cell) : AIR);
  forEachIn(buffer.box, (...place) => {
    const [cell, index] = [place.slice(0, 3), indexAt(...place.slice(0, 3))];
    for (let side = 0; side < 6 && index !== AIR; side++) {
      const beside = cell.with(side >> 1, cell[side >> 1] + (side & 1 ? 1 : -1));
      if (indexAt(...beside) === AIR) faces.push(faceNumber(cell, side, index));
    }
  });
  return Float64Array.from(faces).sort();
}

const bytesOf = (...arrays) => Buffer.concat(arrays.map((array) => Buffer.from(array.buffer))).toString('base64');
const textOf = (meshes) =>
  [...meshes]
    .flatMap(([key, { quads, atlas, faces }]) => (faces ? `${key} ${bytesOf(quads, atlas.indices)}` : []))
    .sort();

test('after any random edit the chunks equal a whole remesh, and undoing them all gives the first model back', () => {
  for (let seed = 1; seed <= 8; seed++) {
    const random = seededRandom(seed);
    const below = (limit) => Math.floor(random() * limit);
    const first = visibleSurface(randomModel(random)).model;
    const buffer = open(first, [20, 20, 48]);
    const [history, mesher] = [new History(buffer), new ChunkMesher(buffer)];
    const shown = mesher.update();
    let region = EVERYWHERE;
    const cell = () => first.size.map((side) => below(side + 4) - 3);
    const selected = () => history.selection ?? { box: boxBetween(cell(), cell()) };
    const dab = (effect) => {
      const mirrors = first.size.map((side) => (below(3) ? undefined : side / 2));
      const one = dabAt(cell(), 1 + below(7), { isRound: below(2) > 0, region });
      for (const image of withImages(one, mirrors)) applyDab(buffer, image, effect);
      history.selection = undefined;
    };
    const edits = [
      () => dab({ kind: 'add', index: below(255) }),
      () => dab({ kind: 'erase', table: paint(below(255)).table }),
      () => dab(paint(below(255))),
      () => fillPatch(buffer, cell(), new Map(Array.from({ length: 200 }, (_, index) => [index, seed])), region),
      () => move(buffer, selected(), [below(7) - 3, below(7) - 3, below(7) - 3], { isCopy: below(2) > 0 }),
      () => flip(buffer, selected(), below(3)),
      () => turn(buffer, selected()),
      () => remove(buffer, selected()),
      () => void history.go('undo'),
      () => void history.go('redo'),
      () => void [dab({ kind: 'add', index: 0 }), buffer.rollBack()],
      () => {
        region = regionOf(
          below(3) ? { axis: below(3), layer: [-1, 0, 3, 31, 32][below(5)], keeps: below(2) ? 1 : -1 } : undefined,
        );
      },
    ];
    for (let step = 0; step < 30; step++) {
      history.commit(edits[below(edits.length)]());
      for (const [key, mesh] of mesher.update(region)) shown.set(key, mesh);
      const whole = new ChunkMesher(new ChunkBuffer(buffer.box, buffer.chunks)).update(region);
      expect(textOf(shown), `seed ${seed}, step ${step}`).toEqual(textOf(whole));
      if (step % 10 === 9) expect(bytesOf(facesOfMeshes(shown))).toBe(bytesOf(facesOneByOne(buffer, region)));
    }

    const textOfModel = ({ size, cells, indexed }) => `${size} ${bytesOf(cells, indexed.indices)}`;
    const last = textOfModel(modelIn(buffer));
    const steps = history.steps.undo.length;
    expect(steps).toBeGreaterThan(3);
    for (let step = 0; step < steps; step++) history.go('undo');
    expect(textOfModel(modelIn(buffer))).toBe(textOfModel(first));
    for (let step = 0; step < steps; step++) history.go('redo');
    expect(textOfModel(modelIn(buffer))).toBe(last);
  }
});

test('a dab has only the chunks that it touches meshed again', () => {
  const buffer = block([96, 2, 2]);
  const mesher = new ChunkMesher(buffer);
  const remeshed = () => [...mesher.update().keys()].map((key) => chunkCorner(key)[0]).sort();
  expect(remeshed()).toEqual([0, 32, 64]);
  applyDab(buffer, dabAt([32, 1, 0], 1), paint(5));
  expect(remeshed()).toEqual([32]);
  applyDab(buffer, dabAt([32, 1, 0], 1), { kind: 'erase' });
  expect(remeshed()).toEqual([0, 32]);
  expect(remeshed()).toEqual([]);
});

test('interior has the index of the nearest voxel, unless the eraser gives it another', () => {
  const buffer = block([6, 9, 9], (x) => (x === 0 ? 10 : x === 5 ? 20 : 30));
  expect(alongX(buffer, 4, 4)).toEqual([10, 10, 10, 20, 20, 20]);
  applyDab(buffer, dabAt([0, 4, 4], 1), { kind: 'erase', table: paint(7).table });
  expect([alongX(buffer, 4, 4), buffer.get(0, 4, 5)]).toEqual([[AIR, 7, 10, 20, 20, 20], 10]);
});

test('a stroke never builds on itself, lightens once, and leaves the far side of a thin wall alone', () => {
  const buffer = block([5, 2, 5]);
  const sweep = (effect, size) => {
    const brush = { effect, size, shape: 'ball', mirrors: [] };
    const rays = [1, 2, 3, 2, 1, 2].map((x) => ({ origin: [x + 0.5, 50, 2.5], direction: [0, -1, 0] }));
    const stroke = new Stroke(buffer, brush, aimOf(buffer, rays[0], brush));
    for (const ray of rays) stroke.moveTo(ray);
    buffer.commit();
  };
  sweep({ kind: 'recolour', table: new Uint8Array(256).map((_, index) => index + 1) }, 3);
  expect([alongX(buffer, 1, 2), alongX(buffer, 0, 2)]).toEqual([Array(5).fill(2), Array(5).fill(1)]);
  sweep({ kind: 'add', index: 9 }, 1);
  expect([buffer.box.max, alongX(buffer, 2, 2)]).toEqual([
    [5, 3, 5],
    [AIR, 9, 9, 9, AIR],
  ]);
});

test('a brush that adds beside the floor does not go through it', () => {
  const buffer = block([5, 2, 5]);
  const brush = { effect: { kind: 'add', index: 9 }, size: 5, shape: 'ball', mirrors: [], floor: 5 };
  const ray = { origin: [2.5, 50, 4.5], direction: [0, -1, 0] };
  new Stroke(buffer, brush, aimOf(buffer, ray, brush)).moveTo(ray);
  expect(buffer.box).toEqual({ min: [0, 0, 0], max: [5, 5, 5] });
});

test('the grid grows to the limit, and a move past it does nothing', () => {
  const buffer = open(
    modelOf([3, 1, 1], (x) => x),
    [5, 1, 1],
  );
  const moved = move(buffer, { box: boxBetween([0, 0, 0], [0, 0, 0]) }, [-2, 0, 0]);
  buffer.commit();
  expect([alongX(buffer), buffer.isAtLimit]).toEqual([[0, AIR, AIR, 1, 2], false]);
  expect(move(buffer, moved, [-1, 0, 0])).toBe(moved);
  buffer.set(3, 0, 0, 9);
  expect([alongX(buffer), buffer.get(3, 0, 0), buffer.isAtLimit]).toEqual([[0, AIR, AIR, 1, 2], AIR, true]);
});

test('what a selection is moved across comes back, and four turns leave it as it was', () => {
  const buffer = open(modelOf([6, 1, 1], (x) => x));
  let selection = { box: boxBetween([0, 0, 0], [1, 0, 0]) };
  for (let step = 0; step < 4; step++) selection = move(buffer, selection, [1, 0, 0]);
  expect(alongX(buffer)).toEqual([AIR, AIR, 2, 3, 0, 1]);
  selection = turn(buffer, selection);
  expect([buffer.get(4, 0, 0), buffer.get(4, 1, 0), buffer.get(5, 0, 0)]).toEqual([0, 1, 5]);
  for (let step = 0; step < 3; step++) selection = turn(buffer, selection);
  expect(alongX(buffer)).toEqual([AIR, AIR, 2, 3, 0, 1]);
});

test('a fill climbs a staircase, and stops at a diagonal line', () => {
  const stairs = open(modelOf([4, 1, 4], (x, _, z) => (x === z ? 1 : undefined)));
  fillPatch(stairs, [0, 0, 0], new Map([[1, 5]]), EVERYWHERE);
  expect([...voxelsOf(modelIn(stairs)).values()]).toEqual([5, 5, 5, 5]);
  const wall = open(modelOf([4, 1, 4], (x, _, z) => (x === z ? 2 : 1)));
  fillPatch(wall, [3, 0, 0], new Map([[1, 5]]), EVERYWHERE);
  expect(alongX(wall, 0, 2)).toEqual([1, 1, 2, 5]);
});

test('a palette is shown by its ramps, and no step leaves one or starts to glow', () => {
  const ramps = paletteRamps(builtinPalette());
  const range = (first, count) => Array.from({ length: count }, (_, step) => first + step);
  expect(ramps.rows).toEqual(expect.arrayContaining([range(32, 16), range(108, 12), range(240, 8)]));
  expect(ramps.fullbrights).toEqual(range(240, 15));
  expect([108, 114, 119].map((index) => [ramps.darker[index], ramps.lighter[index]])).toEqual([
    [108, 109],
    [113, 115],
    [118, 119],
  ]);
  expect([113, 114, 115].map((index) => rampToRamp(ramps, 114, 160).get(index))).toEqual([159, 160, 161]);

  for (const { rows, lighter, darker, fullbrights } of [ramps, paletteRamps(TEST_PALETTE)]) {
    expect(rows.flat().sort((a, b) => a - b)).toEqual(range(0, 255));
    const glows = (index) => fullbrights.includes(index);
    expect(range(0, 255).filter((index) => [lighter, darker].some((to) => glows(to[index]) !== glows(index)))).toEqual(
      [],
    );
  }
});
