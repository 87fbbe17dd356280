// Posing and converting the clips of a rigged figure.

import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { corpus } from './inputs.js';
import { race, voxtool } from './measure.js';
import { against, megabytes, seconds, table } from './report.js';

export function benchAnimation(scratch, rounds) {
  const row = table('Eight frames of a clip', ['Figure', 'Size', 'Unlit', '--light soft', 'Goal, unlit']);
  const cell = (result) => `${seconds(result.seconds)}, ${megabytes(result.megabytes)}`;
  const figures = [['figures/ogre.glb', resolve('figures/ogre.glb'), 'Walk']];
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
  benchMonster(scratch, rounds);
}

/** `check` builds a project in memory, so no round finds the cache of the one before. */
function benchMonster(scratch, rounds) {
  const source = resolve('figures/ogre.glb');
  const project = `game = "duke3d"
    palette = "builtin"
    [[list]]
    source = ${JSON.stringify(source)}
    height = 78
    light = "soft"
    models = [
      { frames = "Walk", samples = 4, tile = 1680, tile-step = 5 },
      { frame = "Attack", time = 0.5, tile = 1715, tile-step = 5 },
      { frames = "Death", samples = 5, tile = 1730 },
    ]`;
  writeFileSync(join(scratch, 'monster.toml'), project);
  const row = table('A lit monster', ['Job', 'Time', 'Memory']);
  const jobs = [
    ['Check 10 frames with 30 fallbacks, for two ports', 'check', 'monster.toml'],
    ['A GIF of 8 frames', 'sprite', source, '--frames', 'Walk', '--light', 'soft', '--scale', 3, '-o', 'out'],
  ];
  for (const [job, ...args] of jobs) {
    const [result] = race([{ cwd: scratch, commands: [voxtool(...args)] }], rounds);
    row([job, seconds(result.seconds), megabytes(result.megabytes)]);
  }
}
