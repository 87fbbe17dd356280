import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { add } from '../../src/core/vec.js';
import { loadMesh } from '../../src/formats/mesh/index.js';
import { findClusters } from '../../src/level/clusters.js';
import { compileLevel } from '../../src/level/compile.js';
import { toFileSpace, toLevelSpace } from '../../src/level/frame.js';
import { levelFromMap } from '../../src/level/from-map.js';
import { levelFromMesh } from '../../src/level/from-mesh.js';
import { isOpen, leafAt, leafSees, meanVisibleLeaves } from '../../src/level/queries.js';
import { traceRay } from '../../src/level/trace.js';
import { cornersOf } from '../../src/level/winding.js';
import { corpus, corpusTest } from '../support/corpus.js';
import { mapOf, pointInTheOpen, rectangle, seeded } from '../support/maps.js';
import { memoryLookup } from '../support/memory-lookup.js';
import { ball, box, irregularTerrain, meshOf, quad, terrain, turned } from '../support/meshes.js';

const Y_UP = { up: 'y', front: 'z' };
const compile = (parts, start) => compileLevel(levelFromMesh(meshOf(parts, Y_UP), { start }), { vis: 'full' });
const figures = (level) => [level.openLeaves, level.portals.length, meanVisibleLeaves(level), level.leak];
const moved = (parts, by) => parts.map((part) => ({ ...part, points: part.points.map((point) => add(point, by)) }));

/** Turns and moves a level and its start in many ways. `meshOf` then rounds it to 32-bit floats. */
function* placements(parts, start) {
  yield [parts, start];
  const random = seeded(4);
  for (let i = 0; i < 24; i++) {
    const by = [0, 1, 2].map(() => (2 * random() - 1) * 10 ** (3 + (i % 4)));
    const angles = [0, 1, 2].map(() => 7 * random());
    const [marker, ...rest] = moved(turned([{ points: [start] }, ...parts], angles), by);
    yield [rest, marker.points[0]];
  }
}

async function corpusRooms(name) {
  const lookup = memoryLookup({ 'a.obj': readFileSync(corpus('levels/rooms', name)) });
  const { positions, triangles } = (await loadMesh('a.obj', lookup)).pose(0);
  return [{ ...quad(cornersOf([...positions])), indices: [...triangles] }];
}

corpusTest('sealed.obj has 4 leaves, 3 portals and 3.5 visible leaves, wherever it is put', async () => {
  for (const [parts, start] of placements(await corpusRooms('sealed.obj'), [256, 64, 192])) {
    expect(figures(compile(parts, start))).toEqual([4, 3, 3.5, undefined]);
  }
});

corpusTest('leaky.obj leaks through its missing ceiling, and leaks wherever it is put', async () => {
  const rooms = await corpusRooms('leaky.obj');
  const level = compile(rooms, [256, 64, 192]);
  const trail = level.leak.map((point) => toFileSpace(level.frame, point));
  expect(trail[0]).toEqual([256, 64, 192]);
  const out = trail.findIndex(([, y]) => y >= 128);
  const [a, b] = trail.slice(out - 1);
  const [x, , z] = a.map((part, axis) => part + ((b[axis] - part) * (128 - a[1])) / (b[1] - a[1]));
  expect([x > 768, x < 960, z > 640, z < 960]).toEqual([true, true, true, true]);
  for (const [parts, start] of placements(rooms, [256, 64, 192])) expect(compile(parts, start).leak).toBeDefined();
});

test('an L-shaped room stays two leaves wherever it is put', () => {
  const outline = [
    [0, 0],
    [9000, 0],
    [9000, 2000],
    [3000, 2000],
    [3000, 7000],
    [0, 7000],
  ];
  const parts = levelFromMap(mapOf([{ loops: [outline] }])).faces.map(({ points }) => {
    const corners = cornersOf(points);
    return { ...quad(corners), indices: corners.slice(2).flatMap((_, i) => [0, i + 1, i + 2]) };
  });
  for (const [placed, start] of placements(parts, [50, 50, 50])) {
    expect(figures(compile(placed, start))).toEqual([2, 1, 2, undefined]);
  }
});

test.each([0, 1, 2, 3, 4, 5])('a box without side %i leaks through it, and can still be drawn', (side) => {
  const level = compile(box([0, 0, 0], [4, 4, 4]).toSpliced(side, 1), [1, 1, 1]);
  const end = toFileSpace(level.frame, level.leak[1]);
  expect(end.with(side >> 1, 2)).toEqual([2, 2, 2]);
  expect(side & 1 ? end[side >> 1] - 4 : -end[side >> 1]).toBeGreaterThan(0);
  expect([level.faces.length, level.pvs]).toEqual([10, undefined]);
});

test('what lies outside is dropped, a prop splits nothing, and the start may be on the floor or left out', () => {
  const parts = [
    ...box([0, 0, 0], [512, 256, 512]),
    ...moved(ball(30, 6), [99, 99, 99]),
    ...box([600, 0, 0], [700, 9, 9]).slice(1),
  ];
  for (const start of [[300, 0, 300], undefined]) {
    const level = compile(parts, start);
    expect(figures(level)).toEqual([1, 0, 1, undefined]);
    expect(isOpen(level, toLevelSpace(level.frame, [650, 5, 5]))).toBe(false);
    expect(toFileSpace(level.frame, level.bounds.max)).toEqual([512, 256, 512]);
  }
});

test('a dome is sealed, and a mesh with no area is refused', () => {
  for (const [parts, start] of [...placements(ball(500, 12), [1, 2, 3])].slice(0, 4)) {
    expect(compileLevel(levelFromMesh(meshOf(parts, Y_UP), { start }), { vis: 'none' }).leak).toBeUndefined();
  }
  expect(compileLevel(levelFromMesh(meshOf(ball(500, 16), Y_UP)), { vis: 'none' }).leak).toBeUndefined();
  expect(() => compile([quad(rectangle(0, 0, 1, 0).map(([x]) => [x, 0, 0]))])).toThrow('no room');
}, 60_000);

test.each([0, 0.5])('terrain turned by %f is cut into columns, and its PVS hides nothing in sight', (angle) => {
  const [marker, ...parts] = turned([{ points: [[1000, 400, 1000]] }, ...terrain(16)], [0, angle, 0]);
  const level = compile(parts, marker.points[0]);
  expect(level.leak).toBeUndefined();
  expect(level.openLeaves).toBeLessThan(1.5 * level.faces.length);
  expect(findClusters(level).count).toBeLessThan(level.openLeaves / 2);
  expect(hiddenInSight(level)).toEqual([]);
});

test('terrain with air below it is clustered too, and its PVS hides nothing in sight', () => {
  const level = compile([...terrain(12).slice(0, -6), ...box([-64, 0, -64], [2112, 512, 2112])], [1000, 400, 1000]);
  expect(findClusters(level).count).toBeLessThan(level.openLeaves / 2);
  expect(hiddenInSight(level)).toEqual([]);
});

test('mountains that lie on no grid are clustered, and their PVS hides nothing in sight', () => {
  const steep = ([x, y, z]) => [x, 256 + 2.8 * (y - 128), z];
  const parts = irregularTerrain(20, seeded(1));
  const ground = parts.slice(0, -6).map((part) => ({ ...part, points: part.points.map(steep) }));
  const level = compileLevel(levelFromMesh(meshOf([...ground, ...box([-64, 0, -64], [2112, 512, 2112])], Y_UP)));
  expect(level.leak).toBeUndefined();
  expect(findClusters(level).count).toBeLessThan(level.openLeaves / 4);
  expect(hiddenInSight(level, 2500)).toEqual([]);
});

test('ground that runs through the walls leaks only where a triangle is missing', () => {
  // With this seed, the edge of a cell that is thinner than rounding sticks through a wall.
  const ground = irregularTerrain(10, seeded(40)).slice(0, -6);
  const room = box([300, 0, 300], [1748, 512, 1748]);
  const leakOf = (parts) =>
    compileLevel(levelFromMesh(meshOf(parts, Y_UP), { start: [1000, 400, 1000] }), { vis: 'none' }).leak;
  expect(leakOf([...ground, ...room])).toBeUndefined();
  const inRoom = ground.findIndex(({ points }) => points.every(([x, , z]) => Math.hypot(x - 1024, z - 1024) < 700));
  expect(leakOf([...ground.toSpliced(inRoom, 1), ...room.toSpliced(2, 1)])).toBeDefined();
});

test('two halls are clustered, and the PVS keeps them apart', () => {
  const level = compile([...terrain(14), ...moved(terrain(14), [4096, 0, 0])], [1000, 400, 1000]);
  expect(findClusters(level).count).toBeLessThan(level.openLeaves / 2);
  expect(meanVisibleLeaves(level)).toBeLessThan(0.51 * level.openLeaves);
  expect(hiddenInSight(level)).toEqual([]);
});

/** Those of some random pairs of points that a ray joins and the PVS parts. */
function hiddenInSight(level, count = 1000) {
  const random = seeded(7);
  const pairs = Array.from({ length: count }, () => [pointInTheOpen(level, random), pointInTheOpen(level, random)]);
  const inSight = pairs.filter(([from, to]) => !traceRay(level, from, to));
  expect(inSight.length).toBeGreaterThan(200);
  return inSight.filter(([from, to]) => !leafSees(level, leafAt(level, from), leafAt(level, to)));
}
