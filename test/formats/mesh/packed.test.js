// Compressed glTF, and WebP and KTX2 pictures.

import { describe, expect, test } from 'vitest';
import { runDecoder } from '../../../src/formats/decoders/run.js';
import { boxShape, cornersOf, glbFile, load, mergeShapes, simple3ds, skinColours } from '../../support/mesh-files.js';
import { dracoGlb, meshoptGlb, PACKED_PICTURES, QUARTERS } from '../../support/packed-files.js';
import { decode } from '../../support/pictures.js';

const SHAPE = mergeShapes([boxShape([0, 0, 0], [4, 3, 2], [0.25, 0.5]), boxShape([5, 1, 0], [6, 2, 1], [0.75, 0])]);

/** The triangles with their texture coordinates, whatever their order and whichever corner comes first. */
async function facesOf(bytes) {
  const { mesh } = await load({ 'a.glb': bytes });
  const uvs = cornersOf(mesh, 'uvs');
  const corners = cornersOf(mesh).map((corner, i) => `${corner} ${uvs[i]}`);
  const turns = (at) => [0, 1, 2].map((first) => [0, 1, 2].map((k) => corners[at + ((first + k) % 3)]).join('; '));
  return Array.from({ length: corners.length / 3 }, (_, face) => turns(3 * face).sort()[0]).sort();
}

const PLAIN = await facesOf(glbFile(SHAPE));
const meshoptOf = (json) => json.bufferViews[0].extensions.EXT_meshopt_compression;
const changed = (bytes, at, ...values) => bytes.map((byte, i) => values[i - at] ?? byte);

describe('compressed geometry', () => {
  test.each([
    ['Draco', dracoGlb],
    ['Draco, with the counts from before encoding', dracoGlb, (json) => json.accessors[0].count++],
    ['Draco, with no accessor for the indices', dracoGlb, (json) => delete json.meshes[0].primitives[0].indices],
    ['EXT meshopt', meshoptGlb],
    ['KHR meshopt', meshoptGlb, undefined, 'KHR_meshopt_compression'],
    ['meshopt, with its fallback file lost', meshoptGlb, (json) => Object.assign(json.buffers[1], { uri: 'a.bin' })],
    ['meshopt, with an unmarked placeholder', meshoptGlb, (json) => delete json.buffers[1].extensions],
  ])('%s gives the faces of the plain file', async (_, make, change, name) => {
    expect(await facesOf(await make(SHAPE, change, name))).toEqual(PLAIN);
  });

  test('Draco primitives may share accessors', async () => {
    const twice = ({ meshes: [{ primitives }] }) => primitives.push(primitives[0]);
    expect(await facesOf(await dracoGlb(SHAPE, twice))).toEqual([...PLAIN, ...PLAIN].sort());
  });

  test.each([
    ['Draco data of buffer view 0', dracoGlb, (json) => Object.assign(json.bufferViews[0], { byteLength: 30 })],
    ["voxtool's limit", dracoGlb, (json) => Object.assign(json.accessors[2], { count: 3e8 })],
    ['meshopt data of buffer view 0', meshoptGlb, (json) => Object.assign(meshoptOf(json), { count: 5e7 })],
    ['meshopt data of buffer view 0', meshoptGlb, (json) => Object.assign(meshoptOf(json), { byteStride: 7 })],
    ['meshopt data of buffer view 0', meshoptGlb, (json) => meshoptOf(json).byteLength--],
    ['the filter WAVELET', meshoptGlb, (json) => Object.assign(meshoptOf(json), { filter: 'WAVELET' })],
  ])('is refused: %s', async (cause, make, change) => {
    await expect(facesOf(await make(SHAPE, change))).rejects.toThrow(cause);
  });

  test('a decoder gets no more memory than its input can need', async () => {
    const { default: draco } = await import('#decoders/draco');
    const gets = (allowed) => runDecoder(draco, allowed, (calls) => calls._malloc(1e8) !== 0);
    expect([await gets(0), await gets(1e8)]).toEqual([false, true]);
  });
});

describe('WebP and KTX2', () => {
  test.each([
    ['lossless.webp', 0],
    ['lossy.webp', 16],
    ['alpha.webp', 16],
    ['etc1s.ktx2', 8],
    ['uastc.ktx2', 0],
  ])('%s is the right way up, and within %i of its colours', async (name, tolerance) => {
    const { width, height, rgba } = await decode(PACKED_PICTURES[name]);
    const found = [19, 28, 99, 108].flatMap((pixel) => [...rgba.subarray(4 * pixel, 4 * pixel + 4)]);
    const wanted = QUARTERS.flat().with(15, name === 'lossy.webp' ? 255 : 0);
    expect([width, height]).toEqual([16, 8]);
    expect(Math.max(...found.map((value, i) => Math.abs(value - wanted[i])))).toBeLessThanOrEqual(tolerance);
    expect(globalThis.ImageData).toBeUndefined();
  });

  const skinned = (extension, uri, json) =>
    glbFile(SHAPE, {
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
      textures: [{ extensions: { EXT_texture_avif: { source: 1 }, [extension]: { source: 0 } } }],
      images: [{ uri }, { uri: 'a.avif' }],
      extensionsRequired: [extension],
      ...json,
    });

  test.each([
    ['a.glb', skinned('EXT_texture_webp', 'lossless.webp')],
    ['a.glb', skinned('KHR_texture_basisu', 'uastc.ktx2')],
    ['a.3ds', simple3ds({ skin: 'lossless.png' })],
  ])('serve as the skin of %s', async (path, bytes) => {
    expect(skinColours((await load({ [path]: bytes, ...PACKED_PICTURES })).mesh)).toEqual([[200, 40, 40]]);
  });

  test.each([
    ['animated WebP', changed(PACKED_PICTURES['alpha.webp'], 20, 2)],
    ["voxtool's limit", changed(PACKED_PICTURES['alpha.webp'], 26, 1)],
    ['truncated', PACKED_PICTURES['lossy.webp'].subarray(0, 50)],
    ['neither ETC1S nor UASTC', changed(PACKED_PICTURES['uastc.ktx2'], 12, 43)],
    ['cube maps', changed(PACKED_PICTURES['uastc.ktx2'], 36, 6)],
    ["voxtool's limit", changed(PACKED_PICTURES['etc1s.ktx2'], 22, 1)],
    ['truncated', PACKED_PICTURES['etc1s.ktx2'].subarray(0, -1)],
  ])('are refused: %s', async (cause, bytes) => {
    await expect(decode(bytes)).rejects.toThrow(cause);
  });
});
