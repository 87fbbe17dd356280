// Files that are past a limit. Each is its `opening`, and then zeros up to its `length`, which take no room on a disk.

import { closeSync, ftruncateSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { constants, deflateRawSync } from 'node:zlib';
import { ByteWriter } from '../../src/core/byte-writer.js';
import { streamRff } from '../../src/formats/archive/rff.js';
import { writeZip } from '../../src/formats/archive/zip-writer.js';
import { fbxBinary, geometry, model } from './fbx-files.js';
import { dots, sceneOf } from './magica-files.js';
import { bytesOf, u32 } from './pictures.js';

/** Writes one into a folder. `later` has the `[offset, bytes]` of what stands among the zeros. */
export function writeOversized(folder, { name, opening, later = [], length = opening.length }) {
  const file = openSync(join(folder, name), 'w');
  for (const [offset, bytes] of [[0, opening], ...later]) writeSync(file, Buffer.from(bytes), { position: offset });
  ftruncateSync(file, length);
  closeSync(file);
}

const TOO_MUCH_TEXT = { length: 2_100_000_000, limit: '500,000,000' };
const TOO_MANY_PIXELS = { length: 400_000_000, limit: '67,108,864', command: 'info' };

const TOO_MANY_TRIANGLES = { length: 1_000_000_000, limit: '20,000,000' };
const TOO_WIDE = { length: 1_000_000_000, limit: '2,048' };

const PNG = bytesOf('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\0\0\0\x40\0');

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

/** An FBX that shows one mesh twice, and states `count` numbers for its list called `name`. */
function fbx(name, count) {
  const mesh = geometry({ points: [0, 0, 0, 1, 0, 0, 0, 1, 0], faces: [[0, 1, 2]] });
  const bytes = Buffer.from(fbxBinary([model('a', {}, mesh), model('b', {}, mesh)]));
  bytes.writeUInt32LE(count, bytes.indexOf(name) + name.length + 1);
  return bytes;
}

/** Objects of 65,535 faces each. */
function threeDs(objects) {
  const size = 6 + 2 + 6 + 6 + 2 + 8 * 0xffff;
  const object = bytesOf('\0\x40', u32(size), 'a\0', '\0\x41', u32(size - 8), '\x20\x41', u32(size - 14), '\xff\xff');
  const length = 12 + objects * size;
  const later = Array.from({ length: objects }, (_, i) => [12 + i * size, object]);
  return { opening: bytesOf('MM', u32(length), '==', u32(length - 6)), later, length };
}

/** Two surfaces that have `triangles` between them. */
function md3(triangles) {
  const size = 108 + 6 * triangles;
  const surface = bytesOf('IDP3', new Uint8Array(68), u32(1, 0, 1, triangles / 2, 108, 108, 108, 108, size));
  const opening = bytesOf('IDP3', u32(15), new Uint8Array(68), u32(1, 0, 2, 0, 108, 164, 164, 164 + 2 * size));
  return { opening, later: [164, 164 + size].map((offset) => [offset, surface]), length: 164 + 2 * size };
}

/** A file without a scene, whose frames have so many voxels each. */
export function magicaFrames(...counts) {
  let length = 20;
  const later = counts.map((count) => {
    const start = length;
    length += 40 + 4 * count;
    return [start, bytesOf('SIZE', u32(12, 0, 256, 256, 256), 'XYZI', u32(4 + 4 * count, 0, count))];
  });
  return { opening: bytesOf('VOX ', u32(150), 'MAIN', u32(0, length - 20)), later, length };
}

/** Two voxels that lie `distance` apart, in a file that is long for a chunk of another kind. */
export function magicaPair(distance, length = 1_000_000_000) {
  const objects = [0, distance].map((x) => [0, { _t: `${x} 0 0` }]);
  const scene = Buffer.from(sceneOf([dots(1)], objects));
  scene.writeUInt32LE(length - 20, 16);
  return { opening: bytesOf(scene, 'NOTE', u32(length - scene.length - 12, 0)), length };
}

/** A ZIP of one file, which is `opening` and then so many million zeros. */
function deflated(name, opening, millions) {
  const block = (bytes) => deflateRawSync(bytes, { finishFlush: constants.Z_FULL_FLUSH });
  const bytes = Buffer.concat([block(opening), ...Array(millions).fill(block(Buffer.alloc(1e6))), Buffer.of(3, 0)]);
  const unloaded = { size: opening.length + millions * 1e6 };
  return { member: name, opening: writeZip([{ name, unloaded, readPacked: () => ({ method: 8, crc: 0, bytes }) }]) };
}

/** An RFF of one ciphered file. */
function ciphered(name, opening, size) {
  const { length, pieces } = streamRff([{ name, flags: 16, unloaded: { size, read: () => opening } }]);
  const [header, start, dictionary] = pieces();
  return { member: name, opening: bytesOf(header, start), later: [[32 + size, dictionary]], length };
}

/** A GRP of one file. */
const inGrp = (name, opening, size) => ({
  member: name,
  opening: bytesOf('KenSilverman', u32(1), name.padEnd(12, '\0'), u32(size), opening),
  length: 32 + size,
});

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
    opening: PNG,
    ...TOO_MANY_PIXELS,
  },
  {
    name: 'a.tga',
    what: 'a TGA of 16,384² pixels',
    opening: new ByteWriter().u16(0).u16(2).zeros(8).u16(16_384).u16(16_384).u16(32).finish(),
    ...TOO_MANY_PIXELS,
  },
  { name: 'a.ktx2', what: 'a KTX2 of 16,384² pixels', opening: ktx2(16_384), ...TOO_MANY_PIXELS },
  {
    name: 'a.jpg',
    what: 'a JPEG of 16,384² pixels',
    // Its frame follows two of the longest segments.
    opening: bytesOf('\xff\xd8\xff\xe1\xff\xff'),
    later: [
      [65_539, bytesOf('\xff\xe2\xff\xff')],
      [131_076, bytesOf('\xff\xc0\0\x11\x08\x40\0\x40\0')],
    ],
    ...TOO_MANY_PIXELS,
  },
  { name: 'a.gif', what: 'a GIF of 16,384² pixels', opening: bytesOf('GIF89a\0\x40\0\x40'), ...TOO_MANY_PIXELS },
  {
    name: 'a.webp',
    what: 'a WebP of 16,384² pixels',
    opening: bytesOf('RIFF', u32(TOO_MANY_PIXELS.length - 8), 'WEBPVP8X', u32(10, 0), '\xff\x3f\0\xff\x3f\0'),
    ...TOO_MANY_PIXELS,
  },
  {
    name: 'c.ply',
    what: 'a PLY whose header does not end',
    opening: 'ply\nformat binary_little_endian 1.0\n',
    length: 1_000_000_000,
    limit: '65,536',
  },
  {
    name: 'b.fbx',
    what: 'an FBX of 21 million triangles',
    opening: fbx('PolygonVertexIndex', 31_500_000),
    ...TOO_MANY_TRIANGLES,
  },
  {
    name: 'c.fbx',
    what: 'an FBX with a list of 1.2 GB',
    opening: fbx('Vertices', 150_000_000),
    length: 1_000_000_000,
    limit: '1,073,741,824',
  },
  { name: 'a.3ds', what: 'a 3DS of 26 million triangles', ...TOO_MANY_TRIANGLES, ...threeDs(400) },
  {
    name: 'a.md2',
    what: 'an MD2 of 21 million triangles',
    opening: bytesOf('IDP2', u32(8, 0, 0, 44, 0, 1, 0, 21_000_000, 0, 1, 68, 68, 112, 68, 0, 0)),
    ...TOO_MANY_TRIANGLES,
  },
  { name: 'a.md3', what: 'an MD3 of 21 million triangles', ...TOO_MANY_TRIANGLES, ...md3(21_000_000) },
  { name: 'a.kv6', what: 'a KV6 of 3,000 voxels a side', opening: bytesOf('Kvxl', u32(3000, 3000, 100)), ...TOO_WIDE },
  {
    name: 'a.kvx',
    what: 'a KVX of 3,000 voxels a side',
    command: 'info',
    opening: bytesOf(u32(900_000_000, 3000, 3000, 100, 0, 0, 0, 4 * 3001 + 2 * 3000 * 3001)),
    ...TOO_WIDE,
  },
  { name: 'a.vxl', what: 'a VXL of 4,096 voxels a side', opening: bytesOf(u32(0x09072000, 4096, 4096)), ...TOO_WIDE },
  { name: 'b.vox', what: 'a MagicaVoxel scene of 3,000 voxels a side', ...TOO_WIDE, ...magicaPair(3000) },
  {
    name: 'c.vox',
    what: 'a MagicaVoxel model of 100 million voxels',
    ...magicaFrames(100_000_000),
    limit: '33,554,432',
  },
  { name: 'a.zip', what: 'an OBJ of 600 MB in a ZIP', ...deflated('a.obj', '', 600), limit: '500,000,000' },
  {
    name: 'b.zip',
    what: 'a PNG of 16,384² pixels in a ZIP',
    ...deflated('a.png', PNG, 400),
    limit: '67,108,864',
    command: 'info',
  },
  { name: 'c.zip', what: 'a file of 2 GB in a ZIP', ...deflated('a.kvx', '', 2000), limit: '1,073,741,824' },
  {
    name: 'a.grp',
    what: 'an FBX of 21 million triangles in a GRP',
    ...TOO_MANY_TRIANGLES,
    ...inGrp('A.FBX', fbx('PolygonVertexIndex', 31_500_000), 1e9),
  },
  { name: 'a.rff', what: 'a PNG of 16,384² pixels in an RFF', ...TOO_MANY_PIXELS, ...ciphered('A.PNG', PNG, 4e8) },
].map((file) => ({ ...file, path: file.member ? `${file.name}/${file.member}` : file.name }));
