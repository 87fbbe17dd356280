// Whatever the user does, one who walks is inside the level, and comes to rest on something.
import { readdirSync, readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { add, subtract } from '../../src/core/vec.js';
import { readMap } from '../../src/formats/game/map.js';
import { compileLevel } from '../../src/level/compile.js';
import { openDoors } from '../../src/level/doors.js';
import { levelFromMap } from '../../src/level/from-map.js';
import { levelFromMesh } from '../../src/level/from-mesh.js';
import { isOpen } from '../../src/level/queries.js';
import { sweepBox } from '../../src/level/sweep.js';
import { Player } from '../../src/viewer/page/level/player.js';
import { viewpointOn } from '../../src/viewer/page/level/rules/sight.js';
import { corpus, corpusTest } from '../support/corpus.js';
import { mapOf, maze, pointInTheOpen, rectangle, roomsInARow, seeded } from '../support/maps.js';
import { box, meshOf, turned } from '../support/meshes.js';

const RUNS = Number(process.env.VOXTOOL_FUZZ_ROUNDS ?? 40);
const STILL = { forward: 0, right: 0, up: 0, turn: 0, isFast: false };

const ofMap = (map) => compileLevel(levelFromMap(map), { vis: 'none' });
const ofMesh = (parts) => compileLevel(levelFromMesh(meshOf(parts, { up: 'y', front: 'z' })), { vis: 'none' });

const way = fc.constantFrom(-1, 0, 1);
const angle = fc.nat(2047);
const keys = {
  intent: fc.record({ forward: way, right: way, up: way, turn: way, isFast: fc.boolean() }),
  frames: fc.integer({ min: 1, max: 12 }),
  seconds: fc.constantFrom(1 / 144, 1 / 60, 0.1),
};
const deed = fc.oneof(
  { weight: 3, arbitrary: fc.record({ kind: fc.constant('walk'), ...keys }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant('fly'), ...keys }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant('visit'), size: fc.integer({ min: 1, max: 80 }), angle }) },
);

/** Lets go of the keys until the player is at rest, and returns the eye. */
function settle(player, level) {
  for (let frame = 0; player.advance(level, STILL, false, 0.1); frame++) expect(frame).toBeLessThan(1000);
  return player.viewpoint.eye;
}

function checkStaysInside(level) {
  const stroll = (place, facing, deeds) => {
    const random = seeded(place);
    const player = new Player(() => {});
    const expectInside = () => expect(isOpen(level, player.viewpoint.eye), `at ${player.viewpoint.eye}`).toBe(true);
    player.jumpTo({ eye: pointInTheOpen(level, random), angle: facing, pitch: 2 * random() - 1 });
    for (const { kind, intent, frames = 0, seconds, size, angle } of deeds) {
      if (kind === 'visit') {
        // The middle of the thing may lie in a wall or under the floor.
        const min = subtract(
          pointInTheOpen(level, random),
          [0, 1, 2].map(() => size * random()),
        );
        player.jumpTo(viewpointOn(level, { min, max: add(min, [size, size, size]) }, angle));
      }
      for (let frame = 0; frame < frames; frame++) {
        player.advance(level, intent, kind === 'fly', seconds);
        if (kind === 'walk') expectInside();
      }
      player.advance(level, STILL, false, 1 / 60);
      expectInside();
    }
    player.advance(level, { ...STILL, forward: 1 }, false, 1 / 60);
    const eye = settle(player, level);
    expectInside();
    expect(sweepBox(level, eye, [8.1, 0.01, 8.1], [0, -41, 0]), `the ground under ${eye}`).toBeDefined();
  };
  const deeds = fc.array(deed, { maxLength: 6 });
  fc.assert(fc.property(fc.noBias(fc.nat()), angle, deeds, stroll), { seed: 1, numRuns: RUNS });
}

describe('a walker stays inside', () => {
  const slope = (z, steepness) => ({ z, stat: 2, slope: steepness });
  const sky = (z) => ({ z, stat: 1 });
  test.each([
    [
      'the sample level',
      () => ofMap(readMap(readFileSync(new URL('../../samples/level/sample.map', import.meta.url)))),
    ],
    ['a maze with steps and slopes', () => ofMap(maze(6, seeded(2)))],
    ['rooms too low for it', () => ofMap(roomsInARow([{ ceiling: -512 }, {}, { ceiling: -5000 }, { floor: -32000 }]))],
    ['a slit', () => ofMap(mapOf([{ loops: [rectangle(0, 0, 4096, 96)] }]))],
    ['wedges', () => ofMap(roomsInARow([{ floor: slope(0, -8192) }, { ceiling: slope(-32768, 4096) }, {}]))],
    ['yards under two skies', () => ofMap(roomsInARow([{ ceiling: sky(-60000) }, { ceiling: sky(-4096) }, {}]))],
    ['a long, low mesh', () => ofMesh(box([0, 0, 0], [70, 2.9, 12]))],
    ['a mesh that stands on a corner', () => ofMesh(turned(box([0, 0, 0], [300, 40, 200]), [0.5, 0.9, 0.3]))],
    ['a mesh with a crate', () => ofMesh([...box([0, 0, 0], [300, 90, 300]), ...box([90, 0, 90], [120, 30, 120])])],
  ])('%s', (_, make) => checkStaysInside(make()));

  const inCorpus = (game) => readdirSync(corpus('levels', game)).map((name) => `${game}/${name}`);
  const files = process.env.VOXTOOL_CORPUS ? ['ken', 'blood'].flatMap(inCorpus) : [];
  corpusTest.each(files.filter((name) => name.endsWith('.map')))('%s', (name) => {
    const map = readMap(readFileSync(corpus('levels', name)));
    const opened = openDoors(map);
    for (const version of isDeepStrictEqual(opened, map) ? [map] : [map, opened]) checkStaysInside(ofMap(version));
  });
});

test('a walker stops where a wall opens into a sector that lies elsewhere', () => {
  const map = mapOf([{ loops: [rectangle(0, 0, 2048, 2048)] }, { loops: [rectangle(8192, 0, 9216, 2048)] }]);
  map.walls[1].nextSector = 1;
  const [level, player] = [ofMap(map), new Player(() => {})];
  player.jumpTo({ eye: [64, 40, 64], angle: 0, pitch: 0 });
  for (let frame = 0; frame < 60; frame++) player.advance(level, { ...STILL, forward: 1 }, false, 1 / 60);
  expect(player.viewpoint.eye.map(Math.round)).toEqual([127, 40, 64]);
});

describe('when the level changes', () => {
  const withMiddle = (room) => ofMap(roomsInARow([{}, room, {}]));
  function eyeAfter(room, { hasWalked = false, isFlying = false, eye = [150, 40, 64] } = {}) {
    const [before, after, player] = [withMiddle({}), withMiddle(room), new Player(() => {})];
    player.jumpTo({ eye, angle: 0, pitch: 0 });
    player.advance(before, { ...STILL, forward: hasWalked ? 1 : 0 }, isFlying, 1e-3);
    player.changeLevel(before, after);
    return (isFlying ? player.viewpoint.eye : settle(player, after)).map(Math.round);
  }

  test.each([10, 40, 70, -50])('a walker stands on a floor that has moved up by %d', (rise) => {
    for (const hasWalked of [false, true]) {
      expect(eyeAfter({ floor: -256 * rise }, { hasWalked })).toEqual([150, 40 + rise, 64]);
    }
  });

  test('a walker steps out of a door that closes', () => expect(eyeAfter({ ceiling: 0 })).toEqual([120, 40, 64]));

  test('a camera that flies, or that was put over a floor which stays, is left where it is', () => {
    expect(eyeAfter({ floor: -256 * 70 }, { isFlying: true })).toEqual([150, 40, 64]);
    expect(eyeAfter({ ceiling: -40000 }, { eye: [150, 100, 64] })).toEqual([150, 100, 64]);
  });
});
