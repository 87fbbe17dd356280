// Files that are past a limit. Each is its `opening`, and then zeros up to its `length`, which take no room on a disk.

import { ByteWriter } from '../../src/core/byte-writer.js';

const TOO_MUCH_TEXT = { length: 2_100_000_000, limit: '500,000,000' };
const TOO_MANY_PIXELS = { length: 400_000_000, limit: '67,108,864', command: 'info' };

const plyHeader = (format, vertices, faces) =>
  `ply\nformat ${format} 1.0\nelement vertex ${vertices}\nproperty float x\nproperty float y\nproperty float z\n` +
  `element face ${faces}\nproperty list uchar int vertex_indices\nend_header\n`;

function glb(corners, length, extensions) {
  const json = JSON.stringify({
    asset: { version: '2.0' },
    accessors: [
      { componentType: 5126, type: 'VEC3', count: 1000 },
      { componentType: 5125, type: 'SCALAR', count: corners },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, extensions }] }],
  });
  const opening = new ByteWriter().text('glTF').u32(2).u32(length).u32(json.length).text('JSON').text(json);
  return {
    length,
    opening: opening
      .u32(length - opening.length - 8)
      .text('BIN', 4)
      .finish(),
  };
}

function ktx2(side) {
  const writer = new ByteWriter().text('\xabKTX 20\xbb\r\n\x1a\n');
  for (const field of [0, 1, side, side, 0, 0, 1, 1, 0, 104]) writer.u32(field);
  return writer
    .zeros(104 + 12 - writer.length)
    .bytes(Uint8Array.of(166))
    .finish();
}

/** `limit` is the figure that the refusal names. A file without a `command` is one for `convert`. */
export const OVERSIZED_FILES = [
  { name: 'a.obj', what: 'an OBJ of 2.1 GB', opening: '', ...TOO_MUCH_TEXT },
  { name: 'a.asc', what: 'an ASC of 2.1 GB', opening: '', ...TOO_MUCH_TEXT },
  { name: 'a.gltf', what: 'a glTF of 2.1 GB', opening: '{"asset":', ...TOO_MUCH_TEXT },
  { name: 'a.fbx', what: 'a text FBX of 2.1 GB', opening: '; FBX 7.4.0', ...TOO_MUCH_TEXT },
  { name: 'a.stl', what: 'a text STL of 2.1 GB', opening: 'solid a\nfacet normal', ...TOO_MUCH_TEXT },
  { name: 'a.ply', what: 'a text PLY of 2.1 GB', opening: plyHeader('ascii', 3, 1), ...TOO_MUCH_TEXT },
  {
    name: 'b.stl',
    what: 'an STL of 21 million triangles',
    opening: new ByteWriter().zeros(80).u32(21_000_000).finish(),
    length: 84 + 50 * 21_000_000,
    limit: '20,000,000',
  },
  {
    name: 'b.ply',
    what: 'a PLY of 21 million faces',
    opening: plyHeader('binary_little_endian', 11_000_000, 21_000_000),
    length: 410_000_000,
    limit: '20,000,000',
  },
  { name: 'a.glb', what: 'a GLB of 250 million numbers', ...glb(250_000_000, 1_100_000_000), limit: '240,000,000' },
  {
    name: 'b.glb',
    what: 'a GLB of 21 million triangles in Draco',
    ...glb(63_000_000, 300_000_000, { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } } }),
    limit: '20,000,000',
  },
  {
    name: 'a.vox',
    what: 'a SLAB6 VOX of 1,100³ cells',
    opening: new ByteWriter().u32(1100).u32(1100).u32(1100).finish(),
    length: 12 + 1100 ** 3 + 768,
    limit: '1,073,741,824',
  },
  {
    name: 'a.png',
    what: 'a PNG of 16,384² pixels',
    opening: new ByteWriter().text('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\0\0\0\x40\0').finish(),
    ...TOO_MANY_PIXELS,
  },
  {
    name: 'a.tga',
    what: 'a TGA of 16,384² pixels',
    opening: new ByteWriter().u16(0).u16(2).zeros(8).u16(16_384).u16(16_384).u16(32).finish(),
    ...TOO_MANY_PIXELS,
  },
  { name: 'a.ktx2', what: 'a KTX2 of 16,384² pixels', opening: ktx2(16_384), ...TOO_MANY_PIXELS },
];
