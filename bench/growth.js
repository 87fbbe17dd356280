// How time and memory grow with the work: each job at its usual size, and at ten times that.

import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { md4 } from '../src/core/md4.js';
import { EMPTY_TILE } from '../src/core/tile.js';
import { writeArt } from '../src/formats/game/art.js';
import { infoOf, mapWith } from '../test/support/maphacks.js';
import { prepare, writeBumpyBall, writePack } from './inputs.js';
import { race, voxtool } from './measure.js';
import { against, megabytes, seconds, table } from './report.js';

const LIT = ['--light', 'soft'];
const INTO_OUT = ['--palette', 'builtin', '-o', 'out'];

/** Each job does its `usual` amount of `work` and ten times that. It writes its input, and gives the arguments to run. */
const JOBS = [
  { work: 'triangles to convert', usual: 200_000, write: (cwd, triangles) => convertBall(cwd, triangles, 128) },
  { work: 'files to halve', usual: 300, write: halvePack },
  { work: 'megabytes of archive to unpack', usual: 30, write: unpackArchive },
  { work: 'surface voxels to light', usual: 40_000, write: lightBall },
  { work: 'frames of a clip', usual: 8, write: (_, frames) => convertClip(frames) },
  { work: 'lit frames of a clip', usual: 8, write: (_, frames) => [...convertClip(frames), ...LIT] },
  { work: 'tiles to inflate', usual: 50, write: (cwd, tiles) => inflateTiles(cwd, tiles, 48) },
  { work: 'pixels to inflate', usual: 6400, write: (cwd, pixels) => inflateTiles(cwd, 1, sideOf(pixels)) },
  { work: 'pixels in each of eight views to carve', usual: 6400, write: carveViews },
  { work: 'changed models to compare', usual: 100, write: comparePacks, status: 1 },
  { work: 'surface voxels to compare and draw', usual: 40_000, write: compareBalls, status: 1 },
  { work: 'lines of a maphack to check', usual: 5000, write: (cwd, lines) => checkMaphacks(cwd, 1, lines) },
  { work: 'maps with maphacks to check', usual: 200, write: (cwd, maps) => checkMaphacks(cwd, maps, 100) },
];

export function benchGrowth(scratch, rounds) {
  const row = table('Ten times the work', ['Work', 'Time', 'Peak memory', 'Growth in time', 'Growth in memory']);
  for (const { work, usual, write, status } of JOBS) {
    const contenders = [usual, 10 * usual].map((amount) => {
      const cwd = join(scratch, `${amount} ${work}`);
      mkdirSync(cwd);
      return { cwd, commands: [voxtool(...write(cwd, amount))], status };
    });
    const [small, large] = race(contenders, Math.min(rounds, 3));
    for (const { cwd } of contenders) rmSync(cwd, { recursive: true });
    row([
      `${usual} → ${10 * usual} ${work}`,
      `${seconds(small.seconds)} → ${seconds(large.seconds)}`,
      `${megabytes(small.megabytes)} → ${megabytes(large.megabytes)}`,
      against(large.seconds / small.seconds, 10, '×'),
      small.megabytes ? against(large.megabytes / small.megabytes, 10, '×') : '',
    ]);
  }
}

const sideOf = (area) => Math.round(Math.sqrt(area));

/** The bumpy ball has about 2.6 voxels on its surface for each square of its size. */
const ballSizeFor = (voxels) => sideOf(voxels / 2.6);

function convertBall(cwd, triangles, size) {
  writeBumpyBall(join(cwd, 'ball.stl'), triangles);
  return ['convert', 'ball.stl', '--size', size, '-o', 'out'];
}

function halvePack(cwd, files) {
  writePack(join(cwd, 'models'), files);
  return ['halve', 'models', '-o', 'out'];
}

function unpackArchive(cwd, size) {
  mkdirSync(join(cwd, 'files'));
  for (let i = 0; i < size; i++) writeFileSync(join(cwd, `files/f${i}.dat`), Buffer.alloc(2 ** 20, i));
  prepare(cwd, 'pack', 'files', '-o', 'big.grp');
  return ['unpack', 'big.grp', '-o', 'out'];
}

function lightBall(cwd, voxels) {
  return [...convertBall(cwd, 20_000, ballSizeFor(voxels)), ...LIT, '--palette', 'builtin', '--format', 'kv6'];
}

function convertClip(frames) {
  return ['convert', resolve('figures/ogre.glb'), '--frames', 'Walk', '--samples', frames, '--size', 96, ...INTO_OUT];
}

/** Each tile is a striped disc. */
function inflateTiles(cwd, count, side) {
  const indices = new Uint8Array(side * side).map((_, at) => {
    const [x, y] = [(at % side) + 0.5, Math.floor(at / side) + 0.5];
    return Math.hypot(x - side / 2, y - side / 2) < side / 2 ? 40 + ((x + y) % 16) : 255;
  });
  const tiles = Array(count).fill({ ...EMPTY_TILE, width: side, height: side, indices });
  writeFileSync(join(cwd, 'TILES000.ART'), writeArt({ first: 0, tiles }));
  return ['sculpt', 'TILES000.ART', '--tile', `0-${count - 1}`, '--shape', 'inflate', ...INTO_OUT];
}

function carveViews(cwd, pixels) {
  prepare(
    cwd,
    'convert',
    resolve('figures/ogre.glb'),
    '--size',
    sideOf(pixels),
    '--palette',
    'builtin',
    '-o',
    'ogre.kvx',
  );
  prepare(cwd, 'sprite', 'ogre.kvx', '--angles', 8, '-o', 'views');
  return ['sculpt', 'views', ...INTO_OUT];
}

function comparePacks(cwd, models) {
  writePack(join(cwd, 'old'), models);
  cpSync(join(cwd, 'old'), join(cwd, 'new'), { recursive: true });
  prepare(cwd, 'transform', 'new', '--flip', 'z', '--in-place');
  return ['diff', 'old', 'new'];
}

/** Light changes nearly every voxel. */
function compareBalls(cwd, voxels) {
  writeBumpyBall(join(cwd, 'ball.stl'), 20_000);
  const convert = ['convert', 'ball.stl', '--size', ballSizeFor(voxels), '--palette', 'builtin'];
  prepare(cwd, ...convert, '-o', 'old.kv6');
  prepare(cwd, ...convert, ...LIT, '-o', 'new.kv6');
  return ['diff', 'old.kv6', 'new.kv6', '-o', 'out/diff.png'];
}

/** A pack whose maps each have a `mapinfo` and a maphack. Every other line has a word that does nothing to a voxel. */
function checkMaphacks(cwd, maps, lines) {
  const SPRITES = 100;
  const wordAt = (line) => (line % 2 ? 'mdzoff' : 'angoff');
  const maphack = Array.from({ length: lines }, (_, at) => `sprite ${at % SPRITES} ${wordAt(at)} ${at % 2048}\n`);
  mkdirSync(join(cwd, 'pack/hacks'), { recursive: true });
  const infos = Array.from({ length: maps }, (_, number) => {
    const map = Buffer.from(mapWith(SPRITES));
    // The player's x, which gives each map its own digest.
    map.writeInt32LE(number, 4);
    writeFileSync(join(cwd, `pack/M${number}.MAP`), map);
    writeFileSync(join(cwd, `pack/hacks/M${number}.mhk`), maphack.join(''));
    return infoOf(md4(map), `M${number}`);
  });
  writeFileSync(join(cwd, 'pack/duke3d.def'), infos.join(''));
  return ['check', 'pack'];
}
