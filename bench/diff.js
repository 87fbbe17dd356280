// Comparing two versions of a pack.

import { cpSync, mkdirSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { prepare, writePack } from './inputs.js';
import { race, voxtool } from './measure.js';
import { megabytes, seconds, table } from './report.js';

const [MODELS, REWORKED] = [600, 20];

/** `VOXTOOL_BENCH_PACK` may name a folder of real KVX files, which is then measured in place of a generated one. */
export function benchDiff(scratch, rounds) {
  const cwd = join(scratch, 'diff');
  mkdirSync(cwd);
  const real = process.env.VOXTOOL_BENCH_PACK;
  if (real) cpSync(resolve(real), join(cwd, 'old'), { recursive: true });
  else writePack(join(cwd, 'old'), MODELS);
  const models = readdirSync(join(cwd, 'old'), { recursive: true }).filter((name) => /\.kvx$/i.test(name));
  cpSync(join(cwd, 'old'), join(cwd, 'new'), { recursive: true });
  const reworked = models.slice(0, REWORKED).map((name) => join('new', name));
  prepare(cwd, 'transform', ...reworked, '--flip', 'x', '--in-place');
  prepare(cwd, 'pivot', 'old', '--move', '0,0,1', '-o', 'moved');

  const row = table(`Comparing packs of ${models.length} models`, ['Job', 'Time', 'Peak memory']);
  const jobs = [
    [`${REWORKED} are mirrored`, 'new'],
    ['The same, with a picture', 'new', '-o', 'out/diff.png'],
    ['Every pivot has moved', 'moved'],
  ];
  for (const [job, ...args] of jobs) {
    const [result] = race([{ cwd, commands: [voxtool('diff', 'old', ...args)], status: 1 }], rounds);
    row([job, seconds(result.seconds), megabytes(result.megabytes)]);
  }
}
