import { describe, expect, test } from 'vitest';
import { BY_ANGLE } from '../../src/core/mesh.js';
import { dot, magnitude, normalize, subtract } from '../../src/core/vec.js';
import { cellPosition, pickVoxels } from '../../src/core/voxel-model.js';
import { fitGrid } from '../../src/voxel/fit.js';
import { voxelize } from '../../src/voxel/voxelize.js';
import { ball, box, detailAt, meshOf, quad, skinOf, turned } from '../support/meshes.js';

const withNormals = (mesh, normals = new Float32Array(0)) => ({ ...mesh, normals });
const voxelsOf = (mesh, options = { size: 16 }) => voxelize(mesh, fitGrid([mesh], options));
const near = (...values) => values.map((value) => expect.closeTo(value, 1.7));

/** The greatest angle in degrees between a ball's normals and the ways from its centre, in cells so wide. */
function worstAngle({ size, pivot, cells, surface }, width = 1) {
  const cosines = Array.from(cells, (cell, voxel) => {
    const [x, y, z] = subtract(cellPosition(size, cell), subtract(pivot, [0.5, 0.5, 0.5]));
    return dot(normalize([x * width, y * width, z]), normalize(surface.normals.subarray(3 * voxel, 3 * voxel + 3)));
  });
  return (Math.acos(Math.min(...cosines)) * 180) / Math.PI;
}

describe('normals', () => {
  // Its facets are 22.5° wide, so their own normals would be up to 15° off.
  const round = meshOf(ball(1, 8));
  const rewound = round.triangles.map((_, at, all) => all[at % 9 < 3 ? at + 2 - 2 * (at % 3) : at]);
  const allUp = round.positions.map((_, at) => Number(at % 3 === 2));

  test.each([
    ['made', withNormals(round)],
    ['made of faces that are wound both ways', withNormals({ ...round, triangles: rewound })],
    ['its own', withNormals(round, round.positions)],
    [
      'its own, inside out',
      withNormals(
        round,
        round.positions.map((part) => -part),
      ),
    ],
    ['made in place of ones that all point up', withNormals(round, allUp)],
    [
      'made in place of ones that are no numbers',
      withNormals(
        round,
        allUp.map(() => Number.NaN),
      ),
    ],
  ])('of a ball point away from its centre: %s', (_, mesh) => {
    expect(worstAngle(voxelsOf(mesh, { size: 48 }))).toBeLessThan(6);
  });

  test.each([[undefined], [meshOf(ball(1, 24)).positions]])('follow the axes, and not the aspect: %#', (normals) => {
    const mesh = withNormals(meshOf(ball(1, 24)), normals);
    expect(worstAngle(voxelsOf(mesh, { size: 64, up: 'x', front: '-z', aspect: 'build' }), 4 / 5)).toBeLessThan(3);
  });

  test('of a ball with faces smaller than its voxels are as good', () => {
    expect(worstAngle(voxelsOf(withNormals(meshOf(ball(1, 120))), { size: 48 }))).toBeLessThan(3);
  });

  test('of a box are flat up to its edges, where they are the mean of both sides', () => {
    const model = voxelsOf(withNormals(meshOf(box([0, 0, 0], [1, 1, 1]))));
    expect(detailAt(model, 'normals', 1, 1, 0)).toEqual(near(0, 0, -1));
    expect(detailAt(model, 'normals', 15, 14, 1)).toEqual(near(1, 0, 0));
    expect(detailAt(model, 'normals', 0, 15, 8)).toEqual(near(-0.5, 0.5, 0));
  });

  test.each([
    ['one group is round', () => 1, true],
    ['groups that share a bit are round', (side) => 1 | (2 << side), true],
    ['a group for each side is flat', (side) => 1 << side, false],
    ['faces that go by their angle are flat', () => BY_ANGLE, false],
  ])('a box of %s', (_, groupsOf, isRound) => {
    const mesh = withNormals(meshOf(box([0, 0, 0], [1, 1, 1])));
    const smoothing = Uint32Array.from({ length: 24 }, (_, vertex) => groupsOf(vertex >> 2));
    const [x, y, z] = detailAt(voxelsOf({ ...mesh, smoothing }), 'normals', 1, 1, 0);
    expect([x, y, z]).toEqual(isRound ? near(-0.53, -0.53, -0.66) : near(0, 0, -1));
  });

  test('of a sheet cancel, and those of a doubled ball do not', () => {
    const [sheet] = box([0, 0, 0], [1, 1, 1]);
    const { surface } = voxelsOf(withNormals(meshOf([sheet])));
    expect(Math.max(...surface.normals.map(Math.abs))).toBeLessThan(0.01);
    const backs = ball(1, 8).map(({ points }) => quad(points.toReversed()));
    expect(worstAngle(voxelsOf(withNormals(meshOf([...ball(1, 8), ...backs])), { size: 48 }))).toBeLessThan(6);
  });

  test('of a slope have no terraces', () => {
    const { cells, surface } = voxelsOf(withNormals(meshOf(turned(box([0, 0, 0], [1, 1, 1]), [0.3, 0, 0]))), {
      size: 32,
    });
    const top = [0, Math.sin(0.3), -Math.cos(0.3)];
    const normals = Array.from(cells, (_, voxel) => [...surface.normals.subarray(3 * voxel, 3 * voxel + 3)]);
    const inner = normals.filter((normal) => dot(normal, top) > 0.9 && magnitude(normal) > 0.999);
    expect(inner.length).toBeGreaterThan(500);
    for (const normal of inner) expect(normal).toEqual(near(...top));
  });
});

describe('maps', () => {
  // On the box's two z sides, u runs along x and v along y.
  const boxWith = (maps) => withNormals(meshOf(box([0, 0, 0], [1, 1, 1], { maps })));
  const tilted = skinOf(1, 1, () => [189, 173, 230]);

  test('a normal map tilts to its right and its top, on whichever side is outside', () => {
    const model = voxelsOf(boxWith({ normal: { factor: [1, 1, 1], image: tilted } }));
    expect(detailAt(model, 'normals', 8, 8, 0)).toEqual(near(0.48, -0.36, -0.8));
    expect(detailAt(model, 'normals', 8, 8, 15)).toEqual(near(0.48, -0.36, 0.8));
  });

  test('its scale and the tangents of the mesh count', () => {
    const mesh = boxWith({ normal: { factor: [0.5, 0.5, 1], image: tilted } });
    const tangents = new Float32Array(24 * 6).map((_, at) => [0, 1, 0, 1, 0, 0][at % 6]);
    expect(detailAt(voxelsOf({ ...mesh, tangents }), 'normals', 8, 8, 0)).toEqual(
      near(...normalize([0.18, 0.24, -0.8])),
    );
  });

  test.each([256, 250])('%i texels that are finer than the voxels average as numbers, not as light', (side) => {
    const ridges = skinOf(side, side, (x) => [x % 2 ? 204 : 51, 128, 230]);
    const specks = skinOf(side, side, (x, y) => [(x + y) % 2 ? 255 : 0, 0, 0]);
    const model = voxelsOf(
      boxWith({ normal: { factor: [1, 1, 1], image: ridges }, occlusion: { factor: [0.8, 0.8, 0.8], image: specks } }),
    );
    expect(detailAt(model, 'normals', 8, 8, 0)).toEqual(near(0, 0, -1));
    expect(detailAt(model, 'occlusion', 8, 8, 0)).toEqual(near(0.6));
  });

  test('half a texture emits, without normals, and other materials do not', () => {
    const image = skinOf(2, 1, (x) => (x ? [255, 188, 0] : [0, 0, 0]));
    const sides = box([0, 0, 0], [1, 1, 1], { maps: { emission: { factor: [3, 1, 1], image } } });
    const model = voxelsOf(meshOf(sides.with(5, quad(sides[5].points))));
    expect(model.surface).toEqual({ emission: expect.any(Float32Array) });
    expect(detailAt(model, 'emission', 7, 2, 0)).toEqual([0, 0, 0]);
    expect(detailAt(model, 'emission', 8, 2, 0)).toEqual(near(3, 0.5, 0));
    expect(detailAt(model, 'emission', 8, 8, 15)).toEqual([0, 0, 0]);
  });
});

test('detail changes nothing else, and follows the voxels that are picked', () => {
  const mesh = meshOf(ball(1, 6, { skin: skinOf(4, 4, (x, y) => [60 * x, 60 * y, 9]) }));
  const { surface, ...rest } = voxelsOf(withNormals(mesh));
  expect(rest).toStrictEqual(voxelsOf(mesh));
  expect(pickVoxels({ ...rest, surface }, Uint32Array.of(5)).surface.normals).toEqual(surface.normals.slice(15, 18));
});
