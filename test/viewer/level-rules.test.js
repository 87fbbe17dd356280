import { describe, expect, test } from 'vitest';
import { SPRITE_BITS, SURFACE_BITS, WALL_BITS } from '../../src/core/build-map.js';
import { compileLevel } from '../../src/level/compile.js';
import { MAP_FRAME } from '../../src/level/frame.js';
import { levelFromMap } from '../../src/level/from-map.js';
import { isOpen } from '../../src/level/queries.js';
import { traceRay } from '../../src/level/trace.js';
import { PORTS } from '../../src/ports/index.js';
import { standingHeight } from '../../src/ports/placement.js';
import { Player } from '../../src/viewer/page/level/player.js';
import { formatCamera, parseCamera } from '../../src/viewer/page/level/rules/camera.js';
import { frameAt, nextFrameAt } from '../../src/viewer/page/level/rules/clock.js';
import { lookOf } from '../../src/viewer/page/level/rules/faces.js';
import { layOut, skyPicture } from '../../src/viewer/page/level/rules/pictures.js';
import { spriteInView } from '../../src/viewer/page/level/rules/places.js';
import { fadeIn, opacityOf } from '../../src/viewer/page/level/rules/shade.js';
import { viewpointOn } from '../../src/viewer/page/level/rules/sight.js';
import { quadOf, showsTo, turnedTo } from '../../src/viewer/page/level/rules/sprites.js';
import { levelSpritesOf, setDown } from '../../src/viewer/page/level/rules/things.js';
import { mipAt, move, poseOf, showsModel } from '../../src/viewer/page/level/rules/voxels.js';
import { spriteOf } from '../support/level-assets.js';
import { roomsInARow } from '../support/maps.js';

const near = (numbers) => numbers.map((number) => expect.closeTo(number, 6));
const tileOf = () => ({ width: 64, height: 48 });

describe('floors', () => {
  const texel = (floor, point, rooms = roomsInARow([{}, { floor }])) =>
    lookOf(rooms, { kind: 'floor', sector: 1 }, tileOf).texelAt(point);
  const { swapAxes, flipU, flipV, doubleDensity, alignToFirstWall, sloped } = SURFACE_BITS;

  test.each([
    ['plain', {}, [138, -20]],
    ['double density', { stat: doubleDensity }, [276, -40]],
    ['swapped before it is flipped', { stat: swapAxes | flipU }, [20, 138]],
    ['flipped before it is panned, by a share of 64×32', { stat: flipV, xPanning: 64, yPanning: 128 }, [154, 36]],
    ['from the first wall', { stat: alignToFirstWall }, [10, 20]],
    ['measured along a slope of 45°', { stat: alignToFirstWall | sloped, slope: 4096 }, [10, 20 * Math.SQRT2]],
  ])('%s', (_, floor, expected) => expect(texel(floor, [2208, 320, 0])).toEqual(near(expected)));
});

describe('walls', () => {
  // Wall 1 runs south along x = 2048, and wall 7 is its other side.
  const look = (part, own = {}, other = {}) => {
    const map = roomsInARow([{}, { floor: -4096, ceiling: -24576 }]);
    Object.assign(map.walls[1], { picnum: 1, overPicnum: 2, ...own });
    Object.assign(map.walls[7], { picnum: 3, ...other });
    return lookOf(map, { kind: 'wall', sector: 0, wall: 1, part }, tileOf);
  };
  const point = [2048, 512, -8192];

  test.each([
    ['solid', 1, 96, -32],
    ['upper', 1, 64, 96],
    ['lower', 1, -16, 96],
    ['masked', 2, 64, -16],
    ['one-way', 2, 64, 96],
  ])('the tile and both anchors of a %s part', (part, tile, row, otherRow) => {
    expect(look(part)).toMatchObject({ tile, hasHoles: part === 'masked' });
    expect(look(part).texelAt(point)).toEqual([16, row]);
    expect(look(part, { cstat: WALL_BITS.otherAnchor }).texelAt(point)).toEqual([16, otherRow]);
  });

  test('x panning follows the flip, and y panning, by a share of 64 rows, is flipped too', () => {
    const own = { cstat: WALL_BITS.flipX | WALL_BITS.flipY, xPanning: 5, yPanning: 64 };
    expect(look('solid', own).texelAt(point)).toEqual([53, -112]);
  });

  test("a swapped lower step has the other wall's paint and its own repeats", () => {
    const other = { shade: 9, pal: 4, xPanning: 3, xRepeat: 99, yRepeat: 99, cstat: WALL_BITS.otherAnchor };
    const step = look('lower', { cstat: WALL_BITS.swapBottom }, other);
    expect(step).toMatchObject({ tile: 3, shade: 9, pal: 4 });
    expect(step.texelAt(point)).toEqual([19, 96]);
    expect(look('upper', { cstat: WALL_BITS.swapBottom }, other).tile).toBe(1);
    expect(look('lower', { cstat: WALL_BITS.swapBottom, nextWall: -1 }).tile).toBe(1);
  });
});

test('a tile that is no power of two is read past the ends of its columns', () => {
  const tile = { width: 2, height: 3, indices: Uint8Array.of(1, 4, 2, 5, 3, 6) };
  expect([...layOut(tile, 'wall').indices]).toEqual([1, 4, 2, 5, 3, 6, 4, 1]);
  expect([...layOut(tile, 'flat').indices]).toEqual([1, 3, 2, 4]);
});

test("a sky's panels lie side by side, and each is panned within itself", () => {
  const panel = (...indices) => ({ width: 2, height: 1, indices: Uint8Array.from(indices) });
  expect([...skyPicture([panel(1, 2), panel(3, 4)], 1).indices]).toEqual([2, 1, 4, 3]);
});

test('shade grows by just under a row in 1,024 units, and by visibility', () => {
  const map = roomsInARow([{}, {}, {}]);
  [map.sectors[1].visibility, map.sectors[2].visibility] = [16, 240];
  expect([0, 1, 2, -1].map((sector) => Math.floor(10_240 * fadeIn(map, sector)))).toEqual([9, 19, 0, 9]);
  expect(fadeIn({ ...map, blood: { visibility: 1024 } }, 0)).toBe(fadeIn(map, 1));
});

test("Blood's levels of translucency are the other way round", () => {
  expect([opacityOf(false, true), opacityOf(true, false), opacityOf(true, true)]).toEqual([1, 2 / 3, 1 / 3]);
  expect(opacityOf(true, false, { blood: {} })).toBe(1 / 3);
});

test.each([
  ['forward', [0, 1, 2, 0, 1, 2]],
  ['backward', [0, -1, -2, 0, -1, -2]],
  ['oscillate', [0, 1, 2, 1, 0, 1]],
  ['none', [0, 0, 0, 0, 0, 0]],
])('a tile that runs %s', (type, frames) => {
  const animation = { type, frames: 2, speed: 3 };
  expect(frames.map((_, step) => frameAt(animation, 8 * step + 7))).toEqual(frames);
  expect(nextFrameAt(animation, 17)).toBe(type === 'none' ? Infinity : 24);
});

describe('sprites', () => {
  const tile = { width: 10, height: 20, offset: [1, 2] };
  const { wall, floor, flipX, flipY, centred, oneSided } = SPRITE_BITS;

  // The sprite faces west, at one who looks east. A pixel is 8 or 10 units wide, and 128 z units tall.
  test.each([
    ['face', 0, [0, -48, -2816], [0, 80, 0], [0, 0, 2560]],
    ['centred', centred, [0, -48, -1536], [0, 80, 0], [0, 0, 2560]],
    ['flipped', flipX | flipY, [0, 48, -256], [0, -80, 0], [0, 0, -2560]],
    ['wall', wall, [0, -60, -2816], [0, 100, 0], [0, 0, 2560]],
    ['flipped wall', wall | flipY, [0, -60, 256], [0, 100, 0], [0, 0, -2560]],
    ['floor', floor, [-96, 60, 0], [0, -100, 0], [160, 0, 0]],
  ])('a %s sprite', (_, cstat, corner, across, down) => {
    const quad = quadOf(spriteOf({ cstat, angle: 1024, xRepeat: 40, yRepeat: 32 }), tile, 0);
    expect(quad).toEqual({ corner: near(corner), across: near(across), down: near(down) });
  });

  test('a sloped sprite keeps its length', () => {
    const { down } = quadOf(spriteOf({ cstat: wall | floor, yOffset: 16, yRepeat: 32 }), tile, 0);
    expect(down).toEqual(near([-160 / Math.SQRT2, 0, (16 * 160) / Math.SQRT2]));
  });

  test('a one-sided sprite has no back', () => {
    const seen = (cstat) =>
      [
        [9, 0, -9],
        [-9, 0, 9],
      ].map((position) => showsTo(spriteOf({ cstat }), position));
    expect(seen(wall)).toEqual([true, true]);
    expect(seen(wall | oneSided)).toEqual([true, false]);
    expect(seen(floor | oneSided)).toEqual([true, false]);
    expect(seen(floor | oneSided | flipY)).toEqual([false, true]);
  });

  test("Blood's views lie an animation apart, and five are mirrored to eight", () => {
    const from = (view, position) => turnedTo(spriteOf({ picnum: 100 }), { view, animation: { frames: 2 } }, position);
    expect(from('five', [9, 1, 0])).toMatchObject({ picnum: 100, cstat: 0 });
    expect(from('five', [0, 9, 0])).toMatchObject({ picnum: 106, cstat: 0 });
    expect(from('five', [0, -9, 0])).toMatchObject({ picnum: 106, cstat: flipX });
    expect(from('eight', [0, -9, 0])).toMatchObject({ picnum: 118, cstat: 0 });
  });
});

describe('voxels', () => {
  const mips = [
    { size: [8, 4, 16], pivot: [2, 2, 16] },
    { size: [4, 2, 8], pivot: [1, 1, 8] },
  ];
  const modelOnSprite = (port, sprite, use) => ({
    port,
    sprite: spriteOf({ xRepeat: 40, yRepeat: 32, ...sprite }),
    use: { scale: 1, spin: false, origin: 'def', ...use },
  });
  const pose = (...args) => poseOf(modelOnSprite(...args), mips, 0, 64);

  test('+y points along the angle, and +x to the right of one who looks at the front', () => {
    const { corner, steps } = pose('eduke32', { angle: 512 });
    expect(steps).toEqual([near([8, 0, 0]), near([0, 8, 0]), near([0, 0, 128])]);
    expect(corner).toEqual(near([-16, -16, -24 * 128]));
  });

  test.each(PORTS)('in %s every mip stands where placement says', (port) => {
    for (const [mip, { size }] of mips.entries()) {
      const { corner, steps } = poseOf(modelOnSprite(port), mips, mip, 0);
      expect(move(corner, steps, size)[2]).toBeCloseTo(-128 * standingHeight(mips[0], port));
    }
  });

  test('each port heeds its own share of the sprite', () => {
    const width = (port, sprite, use) => pose(port, { angle: 512, ...sprite }, use).steps[0][0];
    expect(PORTS.map((port) => width(port, { cstat: SPRITE_BITS.wall | SPRITE_BITS.flipX }))).toEqual([
      -10, -10, 10, 8, 8, 8, -10, -10,
    ]);
    expect(PORTS.map((port) => width(port, {}, { scale: 2 }))).toEqual([16, 16, 16, 16, 8, 16, 8, 16]);
    expect(width('eduke32', { cstat: SPRITE_BITS.flipX }, { origin: 'game' })).toBe(8);
    expect(pose('eduke32', { angle: 512, xOffset: 1, yOffset: 1 }).corner).toEqual(near([-24, -16, -25 * 128]));
    expect(pose('dos', { angle: 512, xOffset: 1, yOffset: 1 }).corner).toEqual(near([-16, -16, -33 * 128]));
    expect(['eduke32', 'dos'].map((port) => showsModel(modelOnSprite(port, { cstat: SPRITE_BITS.floor })))).toEqual([
      false,
      true,
    ]);
  });

  test("a quarter of a spin takes 64 ticks, from the sprite's angle unless the model is Blood's own", () => {
    expect(pose('eduke32', { angle: 512 }, { spin: true }).steps[1]).toEqual(near([-8, 0, 0]));
    expect(pose('eduke32', { angle: 512 }, { spin: true, origin: 'game' }).steps[1]).toEqual(near([0, 8, 0]));
  });

  test('mips switch at each doubling of the depth, and DOS draws nothing for a missing one', () => {
    const at = (port, count) =>
      [5119, 5120, 10_239, 10_240, 20_480, 1e6].map((depth) => mipAt(modelOnSprite(port), depth, count));
    expect(at('eduke32', 5)).toEqual([0, 0, 0, 1, 2, 4]);
    expect(at('eduke32', 2)).toEqual([0, 0, 0, 1, 1, 1]);
    expect(at('dos', 2)).toEqual([0, 1, 1, undefined, undefined, undefined]);
    expect(at('raze', 5)).toEqual([0, 0, 0, 0, 0, 0]);
  });
});

test('pedestals take the models in turn from the selected one, and shrink those that are too large', () => {
  const map = { ...roomsInARow([{}]), sprites: [1, 1, 5, 1].map((picnum) => spriteOf({ picnum })) };
  const models = ['a', 'b'].map((id) => ({ id, uses: [] }));
  const { things } = levelSpritesOf({ kind: 'map', isSample: true, map }, models, 'b');
  expect(things.map(({ own }) => own?.id)).toEqual(['b', 'a', undefined, 'b']);
  expect(setDown(things[0], { size: [160, 8, 8] }, 1, false)).toMatchObject({ xRepeat: 20, yRepeat: 20, z: 0 });
  expect(setDown(things[0], { size: [8, 8, 8] }, 1, true)).toMatchObject({
    z: -4 * 4 * 40,
    cstat: SPRITE_BITS.centred,
  });
});

test("a project's models take their tiles, the last of two mods wins, and the samples take none", () => {
  const def = { id: 'second', origin: 'def' };
  const assets = { kind: 'map', map: roomsInARow([{}]), voxels: new Map([[1, def]]), samples: ['sample'] };
  const models = Object.entries({ first: 1, second: 1, project: 2, sample: 3 }).map(([id, tile]) => ({
    id,
    uses: [{ tile }],
  }));
  expect([...levelSpritesOf(assets, models).voxels]).toEqual([
    [1, def],
    [2, { id: 'project', origin: 'draft' }],
  ]);
});

test('a camera is four numbers, and reads back as it was written', () => {
  expect(formatCamera(parseCamera(' -100, 2048,-8193 -1 ', MAP_FRAME), MAP_FRAME)).toBe('-100,2048,-8193,2047');
  for (const text of ['', '1,2,3', '1,2,,4', '1,2,3,x', '1,2,3,Infinity'])
    expect(parseCamera(text, MAP_FRAME)).toBeUndefined();
});

describe('in a level', () => {
  const map = roomsInARow([{ floor: { z: 0, shade: 7 } }, { ceiling: 0 }, {}]);
  const level = compileLevel(levelFromMap(map));

  test('a model is dropped on the floor that is looked at, or at the foot of a wall, in its light', () => {
    const dropped = (pitch) => spriteInView(level, { eye: [32, 40, 64], angle: 0, pitch }, map);
    expect(dropped(-Math.PI / 4)).toMatchObject({
      x: expect.closeTo(1152, 0),
      z: expect.closeTo(0, 0),
      angle: 1024,
      shade: 7,
    });
    expect(dropped(0)).toMatchObject({ x: expect.closeTo(1664, 0), z: expect.closeTo(0, 0), sector: 0 });
  });

  test('a thing in a corner is looked at from the open, whichever way it faces', () => {
    for (let angle = 0; angle < 2048; angle += 256) {
      const { eye } = viewpointOn(level, { min: [2, 0, 2], max: [18, 32, 18] }, angle);
      expect(isOpen(level, eye)).toBe(true);
      expect(traceRay(level, eye, [10, 16, 10])).toBeUndefined();
      expect(Math.hypot(eye[0] - 10, eye[2] - 10)).toBeGreaterThan(40);
    }
  });

  test('a closed door stops one who walks, and not one who flies', () => {
    const endOf = (isFlying) => {
      const player = new Player(() => {});
      player.jumpTo({ eye: [32, 60, 64], angle: 0, pitch: 0 });
      for (let step = 0; step < 26; step++)
        player.advance(level, { forward: 1, right: 0, up: 0, turn: 0 }, isFlying, 0.05);
      return player.viewpoint.eye.map(Math.round);
    };
    expect(endOf(false)).toEqual([120, 40, 64]);
    expect(endOf(true)).toEqual([318, 60, 64]);
  });
});
