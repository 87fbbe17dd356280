// Voxtool against the native converters that are on PATH.

import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { corpus, largestMd3, writeBumpyBall } from './inputs.js';
import { findProgram, race, voxtool } from './measure.js';
import { against, megabytes, seconds, table } from './report.js';

/** Each peer's arguments for one conversion. */
const PEERS = {
  poly2vox: (input, output, size) => [input, output, `-v${size}`],
  'vengi-voxconvert': (input, output, size) => [
    '-set',
    'voxformat_voxelsize',
    `${size}`,
    '--input',
    input,
    '--output',
    output,
  ],
};

const LIT = { name: 'The same with --light soft, against the peers unlit', flags: ['--light', 'soft'], share: 0.18 };
const ONE_CORE = { name: 'The same with --jobs 1', flags: ['--jobs', '1'] };

/** The jobs, each with the most that ours may take as a share of the faster peer. */
function* jobs(scratch) {
  const cwd = join(scratch, 'meshes');
  mkdirSync(cwd);
  if (corpus) {
    const game = join(scratch, 'openarena');
    const inputs = largestMd3(game, 100);
    yield { name: '100 OpenArena MD3', cwd: game, inputs, size: 128, share: 0.1, variants: [LIT] };
    cpSync(join(corpus, 'meshes/3ds'), cwd, { recursive: true });
    yield { name: 'crate.3ds', cwd, inputs: ['crate.3ds'], size: 176, share: 0.3 };
    yield { name: 'asteroid-high.3ds', cwd, inputs: ['asteroid-high.3ds'], size: 250, share: 0.45 };
    yield { name: 'shotgun.md3', cwd: game, inputs: ['models/weapons2/shotgun/shotgun.md3'], size: 64, share: 2.2 };
  }
  writeBumpyBall(join(cwd, 'ball.stl'), 1_000_000);
  yield { name: 'A million triangles, STL', cwd, inputs: ['ball.stl'], size: 250, share: 0.35, variants: [ONE_CORE] };
  cpSync('samples', join(scratch, 'samples'), { recursive: true });
  yield { name: 'The sample crate', cwd: join(scratch, 'samples'), inputs: ['crate.3ds'], size: 176 };
}

export function benchPeers(scratch, rounds) {
  const peers = Object.keys(PEERS).filter(findProgram);
  const row = table('Converting', ['Job', 'Size', 'voxtool', ...peers, 'Share of the faster peer']);
  const cell = (result) =>
    `${seconds(result.seconds)}, ${megabytes(result.megabytes)}${result.failures ? `, ${result.failures} failed` : ''}`;

  for (const { name, cwd, inputs, size, share, variants = [] } of jobs(scratch)) {
    // A few of the real models name images that are not there. The peers go on without them, so we do too.
    const ours = (...flags) => ({
      cwd,
      commands: [voxtool('convert', ...inputs, '--size', size, '--allow-missing-skins', ...flags, '-o', 'out')],
    });
    const theirs = peers.map((peer) => ({
      cwd,
      mayFail: true,
      commands: inputs.map((input, i) => [findProgram(peer), ...PEERS[peer](input, `out/${i}.kvx`, size)]),
    }));
    const results = race([...theirs, ours(), ...variants.map(({ flags }) => ours(...flags))], rounds);
    const others = results.slice(0, peers.length);
    const finishers = others.filter(({ failures }) => failures < inputs.length);
    const report = (job, own, most) => {
      const ratio = own.seconds / Math.min(...finishers.map((other) => other.seconds));
      const verdict = finishers.length === 0 ? 'no peer' : most ? against(ratio, most) : ratio.toFixed(2);
      row([job, size, cell(own), ...others.map(cell), verdict]);
    };
    for (const [place, job] of [{ name, share }, ...variants].entries())
      report(job.name, results[peers.length + place], job.share);
  }
}
