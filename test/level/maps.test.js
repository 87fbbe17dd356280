import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { add, scale } from '../../src/core/vec.js';
import { readMap } from '../../src/formats/game/map.js';
import { compileLevel } from '../../src/level/compile.js';
import { createCuller, cull } from '../../src/level/cull.js';
import { openDoors } from '../../src/level/doors.js';
import { levelFromMap } from '../../src/level/from-map.js';
import { shareFullVis } from '../../src/level/full-vis.js';
import { mendTJunctions } from '../../src/level/junctions.js';
import { isDrawn } from '../../src/level/level.js';
import { isOpen, leafAt, leafSees } from '../../src/level/queries.js';
import { traceRay } from '../../src/level/trace.js';
import { flowPortals } from '../../src/level/vis-flow.js';
import { cornersOf } from '../../src/level/winding.js';
import { corpus, corpusTest } from '../support/corpus.js';
import { mapOf, maze, pointInTheOpen, randomCamera, rectangle, roomsInARow, seeded } from '../support/maps.js';

const ALL_STAGES = { pvs: true, frustum: true, portals: true };
const compile = (map, vis = 'full') => compileLevel(levelFromMap(map), { vis });
const sees = (level, a, b) => leafSees(level, leafAt(level, a), leafAt(level, b));
const middleOf = (room) => [128 * room + 64, 64, 64];
const sky = (z) => ({ z, stat: 1 });

/** Asks the map itself, in its own units, and shares no code with the compiler. */
function isInASector({ sectors, walls }, point) {
  const [x, y, z] = [16 * point[0], 16 * point[2], -256 * point[1]];
  return sectors.some(({ firstWall, wallCount, floor, ceiling }) => {
    let inside = false;
    for (let wall = firstWall; wall < firstWall + wallCount; wall++) {
      const a = walls[wall];
      const b = walls[a.point2];
      if (a.x > x !== b.x > x && y < a.y + ((x - a.x) * (b.y - a.y)) / (b.x - a.x)) inside = !inside;
    }
    if (!inside) return false;
    const [a, b] = [walls[firstWall], walls[walls[firstWall].point2]];
    const away = ((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)) / (Math.hypot(b.x - a.x, b.y - a.y) || 1);
    const height = (surface) => surface.z + (surface.stat & 2 ? (surface.slope * away) / 256 : 0);
    return z < height(floor) && z > height(ceiling);
  });
}

/** Checks the leaves against the sectors, and the PVS and culling against rays. Returns the mean share of faces left. */
function checkPromises(map, vis, cameras = 150) {
  const level = compile(map, vis);
  const culler = createCuller(level);
  const random = seeded(8);
  const faults = [];
  let [hits, left] = [0, 0];
  for (let i = 0; i < cameras; i++) {
    const eye = pointInTheOpen(level, random);
    const camera = randomCamera(eye, random);
    cull(culler, eye, camera.matrix, ALL_STAGES);
    left += culler.counts.portals / culler.counts.all;
    for (let ray = 0; ray < 20; ray++) {
      const near = eye.map((part) => part + 400 * (random() - 0.5) * random());
      if (isOpen(level, near) !== isInASector(map, near)) faults.push(`wrong contents at ${near}`);
      const way = scale(camera.through(2 * random() - 1, 2 * random() - 1), 1e5);
      const hit = traceRay(level, eye, add(eye, way));
      const free = add(eye, scale(way, hit.fraction * 0.999));
      const isMutual = !traceRay(level, free, eye);
      if (!sees(level, eye, free) || (isMutual && !sees(level, free, eye)))
        faults.push(`PVS parts ${eye} from ${free}`);
      if (hit.face < 0) continue;
      hits++;
      if (!culler.faceVisible[hit.face]) faults.push(`face ${hit.face} is culled from ${eye}`);
    }
  }
  expect(faults).toEqual([]);
  expect(hits).toBeGreaterThan(0.995 * 20 * cameras);
  expect(level.leak).toBeUndefined();
  return left / cameras;
}

describe('leaves match the sectors, and nothing visible is hidden', () => {
  const room = rectangle(0, 0, 4096, 4096);
  const far = 2 ** 27;
  test.each(
    Object.entries({
      'a maze': maze(9, seeded(3)),
      'crossing slopes': roomsInARow([
        {},
        { floor: { stat: 2, slope: -5000 } },
        { floor: { z: -20000, stat: 2, slope: 3000 } },
      ]),
      'a pillar': mapOf([{ loops: [room, rectangle(1000, 1500, 2000, 2500).reverse()] }]),
      'stacked rooms': mapOf([{ loops: [room] }, { loops: [room], floor: -32768, ceiling: -60000 }]),
      'a shared volume': mapOf([{ loops: [room] }, { loops: [rectangle(2000, 2000, 6000, 6000)], floor: -4096 }]),
      'far-off coordinates': mapOf([
        {
          loops: [
            [
              [far, far],
              [far + 4001, far + 77],
              [far + 999, far + 5003],
            ],
          ],
        },
      ]),
      'uneven skies': roomsInARow([{ ceiling: sky(-60000) }, { ceiling: sky(-9000) }, { ceiling: sky(-40000) }, {}]),
      'one-way and masked walls': roomsInARow([{ cstat: 32 }, {}, { cstat: 16 }, {}]),
    }),
  )('in %s', (_, map) => void checkPromises(map, 'full', 60));

  test('in the sample level', () => {
    checkPromises(readMap(readFileSync(new URL('../../samples/level/sample.map', import.meta.url))), 'full');
  });

  const ken = ['boards', 'kensig', 'nukeland'].map((name) => `ken/${name}`);
  const blood = ['0-GLASS', 'DOOR-CEILING', 'MACHINERY-ROTATESLOPE', 'MODERN-ITEMS'].map((name) => `blood/${name}`);
  const load = (name) => readMap(readFileSync(corpus(`levels/${name}.map`)));
  corpusTest.each([...ken, ...blood])('in %s', (name) => void checkPromises(load(name), 'full'));
  corpusTest('in nsnoal, where culling leaves at most 15%', () =>
    expect(checkPromises(load('ken/nsnoal'), 'full', 400)).toBeLessThan(0.15),
  );
});

test('a closed door hides the room behind it, which is kept, until it is opened', () => {
  const map = roomsInARow([{}, { ceiling: 0 }, {}]);
  const [closed, opened] = [compile(map), compile(openDoors(map))];
  expect([0, 1, 2].map((room) => isOpen(closed, middleOf(room)))).toEqual([true, false, true]);
  expect(sees(closed, middleOf(0), middleOf(2))).toBe(false);
  expect(traceRay(opened, middleOf(0), middleOf(2))).toBeUndefined();
  expect(map.sectors[1].ceiling.z).toBe(0);
});

test('a one-way wall stops a ray from the front alone', () => {
  const level = compile(roomsInARow([{ cstat: 32 }, {}]));
  expect(level.faces[traceRay(level, middleOf(0), middleOf(1)).face].source.part).toBe('one-way');
  expect(traceRay(level, middleOf(1), middleOf(0))).toBeUndefined();
});

test('sight passes over a low sky, where there is no air', () => {
  const level = compile(roomsInARow([{ ceiling: sky(-32768) }, { ceiling: sky(0) }, { ceiling: sky(-32768) }]));
  expect(isOpen(level, middleOf(1))).toBe(false);
  expect(traceRay(level, middleOf(0), middleOf(2))).toBeUndefined();
  expect(sees(level, middleOf(0), middleOf(2))).toBe(true);
});

test('version 9 joins stacked sectors, and only a shared volume is an overlap', () => {
  const loops = [rectangle(0, 0, 2048, 2048)];
  const plans = [
    { loops, ceiling: { z: -32768, stat: 1024 } },
    { loops, floor: { z: -32768, stat: 1024 }, ceiling: -65536 },
  ];
  expect([7, 9].map((version) => sees(compile(mapOf(plans, version)), middleOf(0), [64, 200, 64]))).toEqual([
    false,
    true,
  ]);
  expect(compile(mapOf(plans)).overlaps).toEqual([]);
  expect(compile(mapOf([...plans, { loops, floor: -40000, ceiling: -50000 }])).overlaps).toEqual([[1, 2]]);
});

test('full vis is tighter than fast vis, and the same in whatever order its batches run', async () => {
  const map = maze(10, seeded(5));
  const [fast, full] = [compile(map, 'fast'), compile(map)];
  expect(full.pvs.filter((word, i) => word & ~fast.pvs[i])).toHaveLength(0);
  expect(full.pvs).not.toEqual(fast.pvs);
  const backwards = async (job, batches) =>
    batches
      .toReversed()
      .map((batch) => flowPortals(structuredClone(job), batch))
      .reverse();
  expect(await shareFullVis(structuredClone(fast), backwards)).toEqual(full.pvs);
});

test('once T-junctions are mended, every edge of a face is the edge of another', () => {
  const loneEdges = ({ faces }) => {
    const edges = faces.flatMap(({ points }) => {
      const names = cornersOf(points).map((corner) => String(corner.map((part) => Math.round(1000 * part))));
      return names.map((name, i) => [name, names[(i + 1) % names.length]]);
    });
    const known = new Set(edges.map(([from, to]) => `${from} ${to}`));
    return edges.filter(([from, to]) => !known.has(`${to} ${from}`)).length;
  };
  const level = compile(maze(6, seeded(3)), 'none');
  expect(loneEdges(level)).toBeGreaterThan(20);
  expect(loneEdges(mendTJunctions(level))).toBe(0);
});

test('each stage of culling can be switched off, and a camera outside sees everything', () => {
  const random = seeded(2);
  const level = compile(maze(10, random));
  const culler = createCuller(level);
  const all = level.faces.filter(isDrawn).length;
  const eye = pointInTheOpen(level, random);
  const { matrix } = randomCamera(eye, random);
  const leftBy = (stages, from = eye) => {
    cull(culler, from, matrix, stages);
    return culler.counts.portals;
  };
  for (const stage of Object.keys(ALL_STAGES)) expect(leftBy({ [stage]: true })).toBeLessThan(all);
  expect([leftBy({}), leftBy(ALL_STAGES, [0, 9999, 0])]).toEqual([all, all]);
});
