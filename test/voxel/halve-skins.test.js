import { expect, test } from 'vitest';
import { fitGrid } from '../../src/voxel/fit.js';
import { skinHalver } from '../../src/voxel/halve-skins.js';
import { voxelize } from '../../src/voxel/voxelize.js';
import { box, meshOf, turned } from '../support/meshes.js';

const SIDE = 2048;
const noise = new Uint32Array(SIDE * SIDE).map((_, at) => Math.imul(((at % SIDE) >> 3) + 977 * (at >> 14), 0x9e3779b1));
const skin = { width: SIDE, height: SIDE, rgba: new Uint8Array(noise.buffer) };

test.each([
  ['a cube', { skin }, [0, 0, 0], 1, 128],
  ['a turned cube with holes', { skin, alphaCutoff: 0.4 }, [0.3, 0.5, 0.2], 1, 64],
  ['a cube that shows a small part of its skin', { skin }, [0, 0.4, 0], 0.07, 1024],
])('%s has the same voxels once its skin is halved', (_, material, angles, share, width) => {
  const whole = meshOf(turned(box([0, 0, 0], [1, 1, 1], material), angles));
  whole.uvs = whole.uvs.map((part) => part * share);
  const fit = fitGrid([whole], { size: 32 });
  const halved = skinHalver(whole, () => fit)(whole.materials[0], 0);
  expect(halved.skin.width).toBe(width);
  const [before, after] = [whole, { ...whole, materials: [halved] }].map((mesh) => voxelize(mesh, fit));
  for (const key of ['cells', 'colours'])
    expect(Buffer.from(after[key].buffer).equals(Buffer.from(before[key].buffer))).toBe(true);
});

test('a skin stays whole if one triangle shows a single texel of it', () => {
  const mesh = meshOf(box([0, 0, 0], [1, 1, 1], { skin }));
  mesh.uvs.fill(0.5, 0, 8);
  expect(skinHalver(mesh, () => fitGrid([mesh]))(mesh.materials[0], 0)).toBe(mesh.materials[0]);
});
