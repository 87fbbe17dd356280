// A small sound file for each reader of bytes. See `Specimen` in readers.js.

import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import jpeg from 'jpeg-js';
import { readModel, writeModel } from '../../src/assets/model-files.js';
import { crc32 } from '../../src/core/crc32.js';
import { narrowColours } from '../../src/core/palette.js';
import { readArchive } from '../../src/formats/archive/memory.js';
import { readArt } from '../../src/formats/game/art.js';
import { readMap } from '../../src/formats/game/map.js';
import { readVoxelDat } from '../../src/formats/game/voxel-dat.js';
import { writePcx } from '../../src/formats/image/pcx.js';
import { writePngChunks } from '../../src/formats/image/png-chunks.js';
import { writeGif } from '../../src/formats/image/write-gif.js';
import { checkModel } from '../../src/mod/checks/model.js';
import { writeArchive } from '../../src/operations/archive/pack.js';
import { convert } from '../../src/operations/convert/index.js';
import { entriesOf } from '../support/archives.js';
import { repository } from '../support/cli.js';
import { doomPicture } from '../support/doom-picture.js';
import { busyScene, fbxBinary } from '../support/fbx-files.js';
import { ANIMATED_VOX } from '../support/magica-files.js';
import * as mesh from '../support/mesh-files.js';
import { modelOf, TEST_PALETTE } from '../support/models.js';
import { dracoGlb, meshoptGlb, PACKED_PICTURES } from '../support/packed-files.js';
import { bytesOf, u16, u32, zeros } from '../support/pictures.js';
import { plyOfShape } from '../support/ply-files.js';
import { skinnedParts } from '../support/rig-files.js';
import { SMALL_VXL } from '../support/vxl-files.js';
import { ofBytes, toFrames, toKvx, toLitClip, toPalette, toPixels, toSculpture, toSurface } from './readers.js';

const BOX = mesh.boxShape([0, 0, 0], [4, 3, 2]);
const SKIN = { 's.tga': mesh.tga([200, 90, 20], [9, 9, 9, 200], [0, 0, 0, 0]) };
const MODEL = modelOf([3, 4, 5], (x, y, z) => ((x + y + z) % 4 ? 9 * x + z : undefined), { pivot: [1.5, -2, 0.25] });
const PICTURE = {
  width: 4,
  height: 3,
  indices: bytesOf(0, 0, 0, 1, 2, 3, 200, 200, 255, 9, 9, 9),
  colours: TEST_PALETTE.colours,
};
const RIG = skinnedParts();
const MEMBERS = entriesOf({ 'A.TXT': 'one '.repeat(20), 'EMPTY.DAT': '', 'B.RAW': 'two' });

const SCENE = [
  mesh.material3ds('m', { rgb: [1, 2, 3], skin: 's.tga' }),
  mesh.object3ds('o', BOX, { materials: { m: [0, 1, 2] }, axes: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0] }),
];
const NODES = [
  mesh.node3ds('o'),
  mesh.node3ds('o', { parent: 0, position: [1, 2, 3], turn: [1, 0, 0, 1], scale: [1, 2, 1] }),
];
const GLTF = {
  materials: [{ alphaMode: 'MASK', pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  textures: [{ source: 0 }],
  images: [{ uri: 's.tga' }],
};

const MAPPED_GLB = mesh.glbFile(
  BOX,
  {
    ...GLTF,
    materials: [
      {
        normalTexture: { index: 0, scale: 0.5 },
        occlusionTexture: { index: 0, strength: 0.5, texCoord: 1 },
        emissiveTexture: { index: 0 },
        emissiveFactor: [1, 0.5, 0],
        extensions: { KHR_materials_emissive_strength: { emissiveStrength: 2 } },
      },
    ],
    meshes: [
      {
        primitives: [
          { attributes: { POSITION: 0, TEXCOORD_0: 1, TEXCOORD_1: 1, NORMAL: 3, TANGENT: 4 }, indices: 2, material: 0 },
        ],
      },
    ],
  },
  [
    ['VEC3', BOX.points.map(([x, y, z]) => [x - 2, y - 1.5, z - 1])],
    ['VEC4', BOX.points.map(() => [1, 0, 0, 1])],
  ],
);
const SELF_LIT_3DS = mesh.file3ds([
  mesh.material3ds('m', { skin: 's.tga' }, mesh.chunk(0xa084, mesh.chunk(0x30, u16(50)))),
  mesh.material3ds('n', {}, mesh.map3ds(0xa33d, 's.tga', mesh.chunk(0x31, mesh.f32(0.5)))),
  mesh.object3ds('o', BOX, { materials: { m: [0, 1, 2], n: [3] }, smoothing: BOX.faces.map((_, face) => face) }),
]);

const meshFile = (path, bytes, read = toKvx) => ({ path, files: { ...SKIN, [path]: bytes }, read });
const file = (path, bytes, read, more) => ({ path, files: { [path]: bytes }, read, ...more });
const voxelFile = (path, format) =>
  file(
    path,
    writeModel(MODEL, { format }),
    ofBytes((bytes) => writeModel(readModel(bytes, path).model, { format: 'kvx' })),
  );

/** A PNG's checksums would stop nearly every change, so its 13 header bytes and its rows are changed and then wrapped. */
const pngFile = (header, rows, chunks = []) =>
  file('a.png', bytesOf(0, 0, 0, 2, 0, 0, 0, 2, ...header, ...rows), toPixels, {
    wrap: (bytes) =>
      writePngChunks([
        { type: 'IHDR', data: bytes.subarray(0, 13) },
        ...chunks,
        { type: 'IDAT', data: deflateSync(bytes.subarray(13)) },
      ]),
  });

const bmpFile = (bits, coding, palette, pixels) =>
  file(
    'a.bmp',
    bytesOf(
      'BM',
      u32(0, 0, 54 + palette.length, 40, 2, 2),
      u16(1, bits),
      u32(coding, 0, 0, 0, palette.length / 4, 0),
      palette,
      pixels,
    ),
    toPixels,
  );

const magicaChunk = (id, ...body) => bytesOf(id, u32(bytesOf(...body).length, 0), ...body);
const dictionary = (pairs) => bytesOf(u32(pairs.length), ...pairs.flat().flatMap((text) => [u32(text.length), text]));
const MAGICA_SCENE = bytesOf(
  magicaChunk('SIZE', u32(2, 2, 2)),
  magicaChunk('XYZI', u32(2), 0, 0, 0, 1, 1, 1, 1, 9),
  magicaChunk('nTRN', u32(0), dictionary([]), u32(1, -1, -1, 1), dictionary([])),
  magicaChunk('nGRP', u32(1), dictionary([]), u32(2, 2, 3)),
  magicaChunk(
    'nTRN',
    u32(2),
    dictionary([]),
    u32(3, -1, 0, 1),
    dictionary([
      ['_t', '4 0 1'],
      ['_r', '17'],
    ]),
  ),
  magicaChunk('nSHP', u32(3), dictionary([]), u32(1, 0), dictionary([])),
  magicaChunk('LAYR', u32(0), dictionary([['_hidden', '0']]), u32(-1)),
);

/** One square sector. Every part but the first header is ciphered, here with a revision of 0. */
function bloodMap() {
  const ciphered = (key, ...parts) => bytesOf(...parts).map((byte, i) => byte ^ (key + i));
  const wall = ([x, y], i) => ciphered(0x4d, u32(x, y), u16((i + 1) % 4, -1, -1), zeros(16), u16(-1));
  return bytesOf(
    'BLM\x1a',
    u16(0x700),
    u32(512, 512, 0),
    u16(0, 0, 0),
    u32(800, 0),
    0,
    u32(0),
    u16(1, 4, 0),
    ciphered(4, zeros(64), u32(56, 24, 60), zeros(52)),
    ciphered(2, u16(0)),
    ciphered(0, u16(0, 4), u32(-8192, 8192), zeros(26), u16(-1)),
    ...[
      [0, 0],
      [1024, 0],
      [1024, 1024],
      [0, 1024],
    ].map(wall),
  );
}

export const BINARY_SPECIMENS = {
  '3DS with self-illumination': meshFile('a.3ds', SELF_LIT_3DS, toSurface),
  'GLB with maps': meshFile('a.glb', MAPPED_GLB, toSurface),
  '3DS': meshFile('a.3ds', mesh.file3ds(SCENE, NODES)),
  MD2: meshFile('a.md2', mesh.md2File(BOX, { skins: ['s.tga'] })),
  'MD2 with GL commands': meshFile(
    'a.md2',
    mesh.md2File(BOX, { skins: ['s.tga'], gl: BOX.faces.map((face) => [3, ...face]) }),
  ),
  MD3: meshFile('a.md3', mesh.md3File([{ ...BOX, shader: 's.tga' }], { frames: 2 })),
  'MD3 player': { path: 'm/p/bob/lower.md3', open: 'm/p/bob', files: mesh.playerFiles('m/p/bob'), read: toKvx },
  'binary FBX': meshFile('a.fbx', fbxBinary(busyScene(BOX, SKIN['s.tga'])), toLitClip),
  'binary PLY': meshFile('a.ply', plyOfShape(BOX, { format: 'binary_big_endian' })),
  'binary STL': meshFile('a.stl', mesh.stlFile(BOX, { words: [0x801f] })),
  'GLB with a clip': meshFile('a.glb', mesh.glbOf(RIG), toFrames),
  'the keys and weights of a glTF': {
    path: 'a.bin',
    open: 'a.gltf',
    files: { 'a.gltf': JSON.stringify({ ...RIG.json, buffers: [{ uri: 'a.bin' }] }), 'a.bin': RIG.buffer },
    read: toFrames,
  },
  'GLB with Draco': meshFile('a.glb', await dracoGlb(BOX)),
  'GLB with meshopt': meshFile('a.glb', await meshoptGlb(BOX)),
  GLB: meshFile('a.glb', mesh.glbFile(BOX, GLTF)),

  PNG: pngFile([8, 6, 0, 0, 0], [1, zeros(8), 4, 1, 2, 3, 4, 5, 6, 7, 8]),
  'interlaced, indexed PNG': pngFile([4, 3, 0, 0, 1], [0, 0x10, 0, 0, 0, 0x01], [{ type: 'PLTE', data: zeros(6) }]),
  'PNG chunks': file('a.png', readFileSync(repository('samples/robot-face.png')), toPixels),
  TGA: file('a.tga', bytesOf(0, 0, 10, zeros(9), u16(2, 2), 24, 0, 0x81, 1, 2, 3, 1, 4, 5, 6, 7, 8, 9), toPixels),
  'indexed TGA': file(
    'a.tga',
    bytesOf(0, 1, 1, u16(0, 2), 24, zeros(4), u16(2, 1), 8, 32, 1, 2, 3, 4, 5, 6, 1, 0),
    toPixels,
  ),
  JPEG: file('a.jpg', jpeg.encode({ width: 8, height: 8, data: zeros(256).fill(99) }, 80).data, toPixels),
  PCX: file('a.pcx', writePcx(PICTURE), toPixels),
  BMP: bmpFile(24, 0, zeros(0), zeros(16)),
  'BMP with runs': bmpFile(8, 1, zeros(16), bytesOf(0, 3, 2, 3, 0, 0, 0, 0, 0, 2, 1, 0, 1, 1)),
  'Doom picture': file('TROOA0.lmp', doomPicture(PICTURE, [2, 3]), toSculpture),
  GIF: file('a.gif', await writeGif({ ...PICTURE, frames: [PICTURE.indices] }), toPixels),
  ...Object.fromEntries(Object.entries(PACKED_PICTURES).map(([name, bytes]) => [name, file(name, bytes, toPixels)])),

  KVX: voxelFile('a.kvx', 'kvx'),
  'KVX, as check reads it': file(
    'a.kvx',
    writeModel(MODEL, { format: 'kvx' }),
    ofBytes((bytes) => checkModel(bytes, 'a.kvx', { strict: true })),
  ),
  VXL: { files: { 'a.vxl': SMALL_VXL }, path: 'a.vxl', read: ofBytes(readModel) },
  KV6: voxelFile('a.kv6', 'kv6'),
  'SLAB6 VOX': voxelFile('a.vox', 'slab6-vox'),
  'MagicaVoxel VOX': voxelFile('a.vox', 'vox'),
  'MagicaVoxel animation': file('a.vox', ANIMATED_VOX, (path, lookup) => convert(path, lookup, { frames: 'all' })),
  'MagicaVoxel scene': file(
    'a.vox',
    bytesOf('VOX ', u32(150), 'MAIN', u32(0, MAGICA_SCENE.length), MAGICA_SCENE),
    ofBytes(readModel),
  ),

  GRP: file('a.grp', writeArchive(MEMBERS, 'GRP'), ofBytes(readArchive)),
  RFF: file('a.rff', writeArchive(MEMBERS, 'RFF'), ofBytes(readArchive)),
  ZIP: file('a.zip', writeArchive(MEMBERS, 'ZIP'), ofBytes(readArchive)),
  WAD: file('a.wad', bytesOf('PWAD', u32(1, 15), 'abc', u32(12, 3), 'PLAYPAL', 0), ofBytes(readArchive)),

  'PALETTE.DAT': file('PALETTE.DAT', readFileSync(repository('palettes/builtin/PALETTE.DAT')), toPalette),
  PAL: file('a.pal', narrowColours(TEST_PALETTE.colours), toPalette),
  'RIFF palette': file(
    'a.pal',
    bytesOf('RIFF', u32(1040), 'PAL data', u32(1028), u16(0x300, 256), zeros(1024).fill(7)),
    toPalette,
  ),
  ART: file(
    'a.art',
    bytesOf(u32(1, 2, 0, 1), u16(2, 1, 2, 3), u32(0x60000083, 0), 1, 2, 3, 4, 5, 6, 7),
    ofBytes(readArt),
  ),
  'VOXEL.DAT': file('VOXEL.DAT', u16(-1, 0, 7), ofBytes(readVoxelDat)),
  'Build map': file('a.map', readFileSync(repository('samples/level/sample.map')), ofBytes(readMap)),
  'Blood map': file('a.map', bloodMap(), ofBytes(readMap), { wrap: (bytes) => bytesOf(bytes, u32(crc32(bytes))) }),
};
