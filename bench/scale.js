// Inputs far larger than usual, each beside the time or the memory that it may take.

import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { writeMap } from '../src/formats/game/map.js';
import { writePngChunks } from '../src/formats/image/png-chunks.js';
import { hall, seeded } from '../test/support/maps.js';
import { irregularTerrain, objOf, terrain } from '../test/support/meshes.js';
import { magicaFrames, OVERSIZED_FILES, writeOversized } from '../test/support/oversized.js';
import { prepare } from './inputs.js';
import { race, voxtool } from './measure.js';
import { against, megabytes, seconds, table } from './report.js';

/** Each job writes its input into a folder, and gives the `args` that run it. */
const JOBS = [
  { name: 'A glTF with twenty 4096×4096 skins', mostMegabytes: 700, write: writeSkins },
  ...[
    ['2,060', 32, 3],
    ['20,012', 100, 20],
  ].flatMap(([triangles, side, mostSeconds]) =>
    Object.entries({ terrain, 'Delaunay terrain': irregularTerrain }).map(([kind, make]) => ({
      name: `\`bsp\` on ${kind} of ${triangles} triangles`,
      mostSeconds,
      write: (folder) => writeTerrain(folder, make(side, seeded(1))),
    })),
  ),
  { name: 'Full vis of 4,096 open sectors', mostSeconds: 20, write: writeHall },
  ...['a ZIP', 'a GRP', 'an RFF'].map((kind) => ({
    name: `Updating ${kind} of 400 MB`,
    mostMegabytes: 250,
    write: (folder) => writeLargeArchive(folder, `big.${kind.slice(-3).toLowerCase()}`),
  })),
  ...OVERSIZED_FILES.map((file) => refusal(file.what, file, file.command ?? 'convert', file.path)),
  refusal(
    'four frames of 16 million voxels',
    { name: 'a.vox', ...magicaFrames(16e6, 16e6, 16e6, 16e6) },
    'convert',
    'a.vox',
    '--frames',
    'all',
  ),
  ...['sprite', 'halve', 'check'].map((command) =>
    refusal(`an OBJ of 2.1 GB to \`${command}\``, OVERSIZED_FILES[0], command, 'a.obj'),
  ),
  refusal('to pack 2.2 GB into a GRP', { name: 'a.raw', opening: '', length: 2.2e9 }, 'pack', '-o', 'a.grp', 'a.raw'),
];

function refusal(what, file, ...args) {
  function write(folder) {
    writeOversized(folder, file);
    return { args };
  }
  return { name: `Refusing ${what}`, mostSeconds: 2, mostMegabytes: 200, status: 1, write };
}

/** Prints the table. */
export function benchScale(scratch, rounds) {
  const row = table('Large inputs', ['Work', 'Time', 'Peak memory']);
  const cwd = join(scratch, 'scale');
  for (const { name, mostSeconds, mostMegabytes, status, write } of JOBS) {
    mkdirSync(cwd);
    const { args, setUp } = write(cwd);
    const [result] = race([{ cwd, status, setUp, commands: [voxtool(...args)] }], rounds);
    row([
      name,
      mostSeconds ? against(result.seconds, mostSeconds, ' s') : seconds(result.seconds),
      mostMegabytes && result.megabytes ? against(result.megabytes, mostMegabytes, ' MB') : megabytes(result.megabytes),
    ]);
    rmSync(cwd, { recursive: true });
  }
}

function writeTerrain(folder, parts) {
  writeFileSync(join(folder, 'hills.obj'), objOf(parts));
  return { args: ['bsp', 'hills.obj', '--start', '1000,400,1000'] };
}

function writeHall(folder) {
  writeFileSync(join(folder, 'hall.map'), writeMap(hall(64, seeded(1))));
  return { args: ['bsp', 'hall.map', '--vis', 'full'] };
}

/** The added file is new in each round, or the archive would be left alone. */
function writeLargeArchive(folder, archive) {
  mkdirSync(join(folder, 'music'));
  for (let i = 0; i < 100; i++) writeFileSync(join(folder, 'music', `${i}.ogg`), Buffer.alloc(4_000_000, i));
  prepare(folder, 'pack', '-o', archive, 'music');
  rmSync(join(folder, 'music'), { recursive: true });
  let round = 0;
  const setUp = () => writeFileSync(join(folder, 'notes.txt'), `round ${round++}`);
  return { args: ['pack', '-o', archive, '--update', 'notes.txt'], setUp };
}

/** Twenty squares, one behind the other, each as large as the model and with a file of its own for a skin. */
function writeSkins(folder) {
  const each = (make) => Array.from({ length: 20 }, (_, i) => make(i));
  writeFileSync(join(folder, '0.png'), stripedPng(4096));
  for (let i = 1; i < 20; i++) copyFileSync(join(folder, '0.png'), join(folder, `${i}.png`));
  const corners = [0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1];
  const numbers = Float32Array.from([...corners, ...corners.flatMap((part, i) => (i % 2 ? [part, 0] : [part]))]);
  writeFileSync(join(folder, 'squares.bin'), numbers);
  const floats = { bufferView: 0, componentType: 5126, count: 6 };
  const json = {
    asset: { version: '2.0' },
    buffers: [{ uri: 'squares.bin', byteLength: numbers.byteLength }],
    bufferViews: [{ buffer: 0, byteLength: numbers.byteLength }],
    accessors: [
      { ...floats, type: 'VEC2' },
      { ...floats, type: 'VEC3', byteOffset: 4 * corners.length },
    ],
    images: each((i) => ({ uri: `${i}.png` })),
    textures: each((source) => ({ source })),
    materials: each((index) => ({ pbrMetallicRoughness: { baseColorTexture: { index } } })),
    meshes: each((material) => ({ primitives: [{ attributes: { TEXCOORD_0: 0, POSITION: 1 }, material }] })),
    nodes: each((mesh) => ({ mesh, translation: [0, 0, mesh / 20] })),
  };
  writeFileSync(join(folder, 'squares.gltf'), JSON.stringify(json));
  return { args: ['convert', 'squares.gltf', '--palette', 'builtin', '-o', 'out'] };
}

function stripedPng(side) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  for (const at of [0, 4]) header.writeUInt32BE(side, at);
  const rows = Array.from({ length: side }, (_, y) =>
    Buffer.concat([Buffer.of(0), Buffer.alloc(3 * side, Buffer.of(y >> 4, y, 90, 200, y >> 2, 30))]),
  );
  return writePngChunks([
    { type: 'IHDR', data: header },
    { type: 'IDAT', data: deflateSync(Buffer.concat(rows), { level: 1 }) },
  ]);
}
