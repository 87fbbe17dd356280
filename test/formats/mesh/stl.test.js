import { expect, test } from 'vitest';
import { loadMesh } from '../../../src/formats/mesh/index.js';
import { diskLookup } from '../../../src/node/disk/disk-lookup.js';
import { workspace } from '../../support/cli.js';
import { cornersOf, faceColours, join, load, stlFile, TRIANGLE } from '../../support/mesh-files.js';

const TEXT = `solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 4.0e+00 0 0\nvertex 0 2 1\nendloop\nendfacet\nendsolid a\n`;
const PAIR = {
  ...TRIANGLE,
  faces: [
    [0, 1, 2],
    [2, 1, 0],
  ],
};

test.each([
  ['binary', stlFile(TRIANGLE)],
  ['binary that starts as text does', stlFile(TRIANGLE, { header: 'solid a facet normal' })],
  ['binary with padding', join(stlFile(TRIANGLE), new Uint8Array(2))],
  ['text', TEXT],
  ['untidy text', `\n${TEXT.toUpperCase().replaceAll(' ', '\t').replaceAll('\n', '\r\n  ').trim()}`],
])('reads %s', async (_, content) => {
  const { mesh } = await load({ 'a.stl': content });
  expect([cornersOf(mesh), faceColours(mesh), mesh.colours]).toEqual([TRIANGLE.points, [[200, 200, 200]], undefined]);
});

test.each([
  ['red high', '', [0xfc00, 0], [1, 0, 0], [0.578, 0.578, 0.578]],
  ['red low', 'COLOR=\0\xff\0\xff', [0x001f, 0x8000], [1, 0, 0], [0, 1, 0]],
  ["the header's alone", 'COLOR=\0\xff\0\xff', [0, 0], [0, 1, 0], [0, 1, 0]],
])('reads colours: %s', async (_, header, words, first, second) => {
  const { mesh } = await load({ 'a.stl': stlFile(PAIR, { header, words }) });
  expect(cornersOf(mesh, 'colours')).toEqual([first, first, first, second, second, second]);
  expect(mesh.materials[0].colour).toEqual([1, 1, 1]);
});

test('refuses text that is cut short or has a four-sided facet', async () => {
  await expect(load({ 'a.stl': TEXT.replace('endsolid a', '') })).rejects.toThrow('truncated');
  await expect(load({ 'a.stl': TEXT.replace('endloop', 'vertex 1 1 1\nendloop') })).rejects.toThrow('three vertices');
});

test('shares the corners that are the same, and no others', async () => {
  // A strip along the origin, whose bits are all zero, with enough points for their hashes to clash.
  const points = Array.from({ length: 3000 }, (_, i) => [i >> 1, i & 1, 0]);
  const faces = points.slice(2).map((_, i) => [i + 2, i + 1, i]);
  const { mesh } = await load({ 'a.stl': stlFile({ points, faces }) });

  expect(cornersOf(mesh)).toEqual(faces.flat().map((point) => points[point]));
  expect(mesh.positions.length / 3).toBeLessThan(1.1 * points.length);
});

test.each([
  ['shared corners', (i) => [i, i + 1, i + 2], 0],
  ['corners of their own', (i) => [3 * i, 3 * i + 1, 3 * i + 2], 0],
  ['a colour on the last', (i) => [i, i + 1, i + 2], 0xfc00],
])('streams many triangles with %s from the disk', async (_, faceAt, lastWord) => {
  const faces = Array.from({ length: 9000 }, (_, i) => faceAt(i));
  const points = Array.from({ length: 27_000 }, (_, i) => [i >> 1, i & 1, -i]);
  const words = faces.map((_, i) => (i === faces.length - 1 ? lastWord : 0));
  const path = workspace({ 'a.stl': stlFile({ points, faces }, { words }) }).path('a.stl');
  const disk = diskLookup();
  let loads = 0;
  const read = (...args) => ++loads && disk.read(...args);
  const mesh = (await loadMesh(path, { ...disk, read })).pose(0);

  const corners = [...mesh.triangles].flatMap((vertex) => [...mesh.positions.subarray(3 * vertex, 3 * vertex + 3)]);
  expect(corners.join()).toBe(
    faces
      .flat()
      .flatMap((point) => points[point])
      .join(),
  );
  expect([loads, mesh.colours && [...mesh.colours.subarray(-3)]]).toEqual(lastWord ? [1, [1, 0, 0]] : [0, undefined]);
});

test('shares the corners of a shape that is the same on opposite sides', async () => {
  const quarter = Array.from({ length: 100 }, (_, i) => [Math.cos(i / 64), Math.sin(i / 64)]);
  const ring = [...quarter, ...quarter.map(([x, y]) => [-x, -y])];
  const points = Array.from({ length: 10 }, (_, z) => ring.map((point) => [...point, z])).flat();
  const faces = points.slice(ring.length + 1).map((_, i) => [i, i + 1, i + ring.length]);
  const { mesh } = await load({ 'a.stl': stlFile({ points, faces }) });
  expect(mesh.positions.length / 3).toBeLessThan(1.1 * points.length);
});
