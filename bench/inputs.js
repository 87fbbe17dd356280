// The benchmark's inputs: its own, and real ones when VOXTOOL_CORPUS is set.

import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { voxtool } from './measure.js';

export const corpus = process.env.VOXTOOL_CORPUS && resolve(process.env.VOXTOOL_CORPUS);

/** Runs voxtool to make an input. */
export function prepare(cwd, ...args) {
  const [program, ...rest] = voxtool(...args, '--quiet');
  execFileSync(program, rest, { cwd, env: { ...process.env, VOXTOOL_GAME_DIR: '' } });
}

/** Writes a binary STL of a bumpy ball with about that many triangles. */
export function writeBumpyBall(path, triangles) {
  const rings = Math.round(Math.sqrt(triangles / 4));
  const bytes = Buffer.alloc(84 + 50 * 4 * rings * rings);
  bytes.writeUInt32LE(4 * rings * rings, 80);
  const point = (ring, step) => {
    const [tilt, turn] = [(Math.PI * ring) / rings, (Math.PI * (step % (2 * rings))) / rings];
    const radius = 1 + 0.05 * Math.sin(12 * tilt) * Math.sin(12 * turn);
    return [Math.sin(tilt) * Math.cos(turn), Math.sin(tilt) * Math.sin(turn), Math.cos(tilt)].map((v) => radius * v);
  };
  let at = 84;
  for (let ring = 0; ring < rings; ring++) {
    for (let step = 0; step < 2 * rings; step++) {
      const [a, b, c, d] = [point(ring, step), point(ring + 1, step), point(ring + 1, step + 1), point(ring, step + 1)];
      for (const corners of [
        [a, b, c],
        [a, c, d],
      ]) {
        for (const [i, value] of corners.flat().entries()) bytes.writeFloatLE(value, at + 12 + 4 * i);
        at += 50;
      }
    }
  }
  writeFileSync(path, bytes);
}

/** Fills `folder` with `count` KVX files: the samples at sizes from 24 to 60, like the props of a real pack. */
export function writePack(folder, count) {
  const sizes = [24, 32, 40, 48, 60];
  const originals = `${folder}-originals`;
  for (const size of sizes)
    prepare('.', 'convert', 'samples', '--size', size, '--palette', 'builtin', '-o', join(originals, `${size}`));
  const models = filesBelow(originals).map((name) => join(originals, name));
  mkdirSync(folder);
  for (let i = 0; i < count; i++) copyFileSync(models[i % models.length], join(folder, `m${i}.kvx`));
}

/** Unpacks the corpus's PK3 into `folder`, and returns the paths in it of the largest MD3 that are not hands. */
export function largestMd3(folder, count) {
  prepare('.', 'unpack', join(corpus, 'meshes/openarena.pk3'), '-o', folder);
  const sizeOf = (name) => statSync(join(folder, name)).size;
  const models = filesBelow(folder).filter((name) => /(?<!_hand)\.md3$/i.test(name));
  return models.sort((a, b) => sizeOf(b) - sizeOf(a)).slice(0, count);
}

function filesBelow(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort();
}
