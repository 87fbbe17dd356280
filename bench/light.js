// What baked light costs: a batch against its unlit time, and one large model.

import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { corpus, largestMd3, writeBumpyBall } from './inputs.js';
import { race, voxtool } from './measure.js';
import { against, megabytes, seconds, table } from './report.js';

export function benchLight(scratch, rounds) {
  const row = table('Baking light', ['Job', 'Size', 'Unlit', '--light soft', 'Goal']);
  const cell = (result) => `${seconds(result.seconds)}, ${megabytes(result.megabytes)}`;
  const unlitAndLit = (cwd, ...args) => {
    const convert = (light) =>
      voxtool('convert', ...args, '--light', light, '--palette', 'builtin', '--allow-missing-skins', '-o', 'out');
    return race(
      ['none', 'soft'].map((light) => ({ cwd, commands: [convert(light)] })),
      rounds,
    );
  };

  if (corpus) {
    const game = join(scratch, 'lit-openarena');
    const [unlit, lit] = unlitAndLit(game, ...largestMd3(game, 100), '--size', 128);
    row(['100 OpenArena MD3', 128, cell(unlit), cell(lit), against(lit.seconds / unlit.seconds, 2, ' times')]);
  }
  const cwd = join(scratch, 'lit');
  cpSync('samples', cwd, { recursive: true });
  writeBumpyBall(join(cwd, 'ball.stl'), 20_000);
  // A cube this large is too much for one KVX.
  for (const [input, format] of Object.entries({ 'ball.stl': 'kvx', 'robot.md3': 'kvx', 'crate.3ds': 'kv6' })) {
    const [unlit, lit] = unlitAndLit(cwd, input, '--size', 256, '--format', format, '--split');
    const goals = [against(lit.seconds, 1, ' s'), ...(lit.megabytes ? [against(lit.megabytes, 300, ' MB')] : [])];
    row([input, 256, cell(unlit), cell(lit), goals.join(', ')]);
  }
}
