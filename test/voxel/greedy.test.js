import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readModel, withOpaqueIndices } from '../../src/assets/model-files.js';
import { getBit } from '../../src/core/bit-grid.js';
import { fillEnclosed } from '../../src/core/flood.js';
import { voxelBuffers } from '../../src/viewer/page/draw/voxel-buffers.js';
import { greedyMesh, QUAD_FIELDS, SPAN_AXES } from '../../src/voxel/greedy.js';
import { firstCellOnRay } from '../../src/voxel/ray.js';
import { corpus, corpusTest } from '../support/corpus.js';
import { cellsOf, modelOf, seededRandom, voxelsOf } from '../support/models.js';

function randomModel(seed) {
  const random = seededRandom(seed);
  const size = [0, 1, 2].map((axis) => 1 + Math.floor(random() * (axis === 2 ? 40 : 9)));
  const density = random();
  return modelOf(size, () => (random() < density ? Math.floor(random() * 256) : undefined));
}

/** Every face that the quads cover, as "x,y,z side index". */
function facesOfMesh({ quads, atlas }) {
  const faces = [];
  for (let at = 0; at < quads.length; at += QUAD_FIELDS) {
    const [side, layer, u, v, width, height, column, row] = quads.subarray(at, at + QUAD_FIELDS);
    const [uAxis, vAxis] = SPAN_AXES[side >> 1];
    for (const [across, down] of cellsOf([width, height, 1])) {
      const cell = Object.assign([layer, layer, layer], { [uAxis]: u + across, [vAxis]: v + down });
      faces.push(`${cell} ${side} ${atlas.indices[(row + down) * atlas.width + column + across]}`);
    }
  }
  return faces.sort();
}

function facesOfModel(model) {
  const solid = fillEnclosed(model.solid);
  const faces = [...voxelsOf(model)].flatMap(([cell, index]) =>
    [0, 1, 2, 3, 4, 5].flatMap((side) => {
      const next = cell.split(',').map((at, axis) => Number(at) + (axis === side >> 1 ? 2 * (side & 1) - 1 : 0));
      return getBit(solid, ...next) ? [] : `${cell} ${side} ${index}`;
    }),
  );
  return faces.sort();
}

test('a box is six quads, however it is painted', () => {
  const { quads, faces } = greedyMesh(modelOf([5, 4, 3], (x, y, z) => x + 5 * y + 20 * z));
  expect([quads.length / QUAD_FIELDS, faces]).toEqual([6, 2 * (20 + 15 + 12)]);
});

test('every outside face is covered once, in its own colour', () => {
  for (let seed = 0; seed < 60; seed++) {
    const model = randomModel(1000 * seed);
    const mesh = greedyMesh(model);
    expect(facesOfMesh(mesh)).toEqual(facesOfModel(model));
    expect(mesh.faces).toBe(facesOfModel(model).length);
  }
});

test('a model without voxels has no quads', () => {
  expect(voxelBuffers(greedyMesh(modelOf([2, 2, 2], () => undefined))).quads).toBe(0);
});

test('every triangle is wound to face out of its voxel', () => {
  const { positions, normals, triangles } = voxelBuffers(greedyMesh(modelOf([1, 1, 1], () => 7)));
  const corner = (i) => [...positions.subarray(3 * triangles[i], 3 * triangles[i] + 3)];
  expect(triangles.length).toBe(36);
  for (let i = 0; i < triangles.length; i += 3) {
    const [u, v] = [1, 2].map((other) => corner(i + other).map((part, axis) => part - corner(i)[axis]));
    const facing = [0, 1, 2].map(
      (k) => Math.round(u[(k + 1) % 3] * v[(k + 2) % 3] - u[(k + 2) % 3] * v[(k + 1) % 3]) + 0,
    );
    expect(facing).toEqual([...normals.subarray(3 * triangles[i], 3 * triangles[i] + 3)].map(Math.sign));
    const outwards = corner(i).reduce((sum, part, k) => sum + facing[k] * (part - [0.5, -0.5, 0.5][k]), 0);
    expect(outwards).toBeCloseTo(0.5);
  }
});

corpusTest('merging removes at least 60% of the quads of real models', () => {
  const meshes = readdirSync(corpus('voxels')).map((name) => {
    const { model } = readModel(new Uint8Array(readFileSync(corpus('voxels', name))), name);
    return greedyMesh(withOpaqueIndices(model));
  });
  const faces = meshes.reduce((sum, mesh) => sum + mesh.faces, 0);
  const quads = meshes.reduce((sum, mesh) => sum + mesh.quads.length / QUAD_FIELDS, 0);
  expect(1 - quads / faces).toBeGreaterThanOrEqual(0.6);
});

test('a ray stops at the cell in which small steps along it first are', () => {
  const random = seededRandom(5);
  let hits = 0;
  for (let seed = 0; seed < 200; seed++) {
    const { solid, size } = randomModel(1000 * seed);
    const origin = size.map((side) => (3 * random() - 1) * side);
    const direction = size.map((side, axis) => (seed % 5 === axis ? 0 : random() * side - origin[axis]));
    let expected;
    for (let time = 0; time < 4 && !expected; time += 1e-4) {
      const cell = origin.map((start, axis) => Math.floor(start + time * direction[axis]));
      if (getBit(solid, ...cell)) expected = cell;
    }
    expect(firstCellOnRay(solid, origin, direction)).toEqual(expected);
    if (expected) hits++;
  }
  expect(hits).toBeGreaterThan(50);
});
