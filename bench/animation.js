// Posing and converting the clips of a rigged figure.

import { join, resolve } from 'node:path';
import { corpus } from './inputs.js';
import { race, voxtool } from './measure.js';
import { against, megabytes, seconds, table } from './report.js';

export function benchAnimation(scratch, rounds) {
  const row = table('Eight frames of a clip', ['Figure', 'Size', 'Unlit', '--light soft', 'Goal, unlit']);
  const cell = (result) => `${seconds(result.seconds)}, ${megabytes(result.megabytes)}`;
  const figures = [['samples/ogre.glb', resolve('samples/ogre.glb'), 'Walk']];
  if (corpus) figures.push(["KayKit's knight, with 76 clips", join(corpus, 'meshes/rigged/Knight.glb'), 'Walking_A']);
  for (const [name, path, clip] of figures) {
    const convert = (light) =>
      voxtool('convert', path, '--frames', clip, '--size', 96, '--light', light, '--palette', 'builtin', '-o', 'out');
    const [unlit, lit] = race(
      ['none', 'soft'].map((light) => ({ cwd: scratch, commands: [convert(light)] })),
      rounds,
    );
    const memory = unlit.megabytes ? [against(unlit.megabytes, 250, ' MB')] : [];
    row([name, 96, cell(unlit), cell(lit), [against(unlit.seconds, 1, ' s'), ...memory].join(', ')]);
  }
}
