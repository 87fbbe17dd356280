// Going to a use, and what becomes of dropped models when the files change.
import { expect, test } from 'vitest';
import { compileLevel } from '../../src/level/compile.js';
import { toLevelSpace } from '../../src/level/frame.js';
import { levelFromMap } from '../../src/level/from-map.js';
import { levelFromMesh } from '../../src/level/from-mesh.js';
import { isOpen } from '../../src/level/queries.js';
import { droppedThings } from '../../src/viewer/page/level/rules/dropped.js';
import { viewpointOn } from '../../src/viewer/page/level/rules/sight.js';
import { spriteOf } from '../support/level-assets.js';
import { mapOf, rectangle, roomsInARow } from '../support/maps.js';
import { box, meshOf } from '../support/meshes.js';

const compile = (map) => compileLevel(levelFromMap(map), { vis: 'none' });
const hall = compile(mapOf([{ loops: [rectangle(0, 0, 8192, 8192)] }]));
const post = (x, z) => ({ min: [x - 8, 0, z - 8], max: [x + 8, 30, z + 8] });

/** Whether the line from the eye to the middle of the post at 256, 256 goes through one of `boxes`. */
function isHidden({ eye }, boxes) {
  const line = Array.from({ length: 200 }, (_, i) =>
    [256, 15, 256].map((end, axis) => end + ((eye[axis] - end) * i) / 200),
  );
  return boxes.some(({ min, max }) => line.some((point) => point.every((v, axis) => v > min[axis] && v < max[axis])));
}

test.each([
  ['a row', [post(280, 256), post(280, 272), post(280, 240), post(304, 264)]],
  ['a ring', [-22, 0, 22].flatMap((x) => [-22, 0, 22].flatMap((z) => (x || z ? [post(256 + x, 256 + z)] : [])))],
])('a use is looked at past %s of other things', (_, others) => {
  expect(isHidden(viewpointOn(hall, post(256, 256), 0), others)).toBe(true);
  expect(isHidden(viewpointOn(hall, post(256, 256), 0, others), others)).toBe(false);
});

test('a use that lies in rock is looked at from the open', () => {
  expect(isOpen(hall, viewpointOn(hall, post(900, 256), 0).eye)).toBe(true);
});

test("a dropped model has its entry's scale, and stands on the floor and in the light of the map as it is", () => {
  const dropped = ['gone', 'a'].map((id) => ({ id, sprite: spriteOf({ x: 1000, y: 700, z: 0, xRepeat: 20 }) }));
  for (const z of [-16_384, 0, 4096]) {
    const map = roomsInARow([{ floor: { z, shade: 9 } }]);
    const models = [{ id: 'a', uses: [{ scale: 0.25, spin: true }] }];
    expect(droppedThings(dropped, models, compile(map), map)).toMatchObject([
      {
        drop: 1,
        own: { scale: 0.25, spin: true },
        sprite: { x: 1000, y: 700, z: expect.closeTo(z, 3), xRepeat: 20 },
        tone: { shade: 9 },
      },
    ]);
  }
});

test('a mesh keeps its frame as it grows, until its units change', () => {
  const frameOf = (length, frame) =>
    levelFromMesh(meshOf(box([0, 0, 0], [length, 3, 4]), { up: 'y', front: 'z' }), { frame }).frame;
  const first = frameOf(15);
  expect(toLevelSpace(first, [8.5, 1.5, 2])).toEqual([64, 0, 0]);
  expect(toLevelSpace(frameOf(40, first), [8.5, 1.5, 2])).toEqual([64, 0, 0]);
  expect(toLevelSpace(frameOf(15_000, first), [7501, 1.5, 2])).toEqual([1, 0, 0]);
});
