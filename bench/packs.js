// Whole packs of models.

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { prepare, writePack } from './inputs.js';
import { race, voxtool } from './measure.js';
import { against, megabytes, table } from './report.js';

const PACK_MODELS = 600;

/** A palette unlike the pack's, so that every colour has to be matched. */
const OTHER_PALETTE = Uint8Array.from({ length: 768 }, (_, i) => ((i * 37) % 251) >> 2);

export function benchPacks(scratch, rounds) {
  benchCommands(scratch, rounds);
  benchMovedPacks(scratch, rounds);
}

/** `VOXTOOL_BENCH_PACK` may name a folder of real KVX files, which is then measured too. */
function benchCommands(scratch, rounds) {
  const row = table('Packs', ['Command', 'Models', 'Time', 'Peak memory']);
  const packs = { generated: (folder) => writePack(folder, PACK_MODELS) };
  const real = process.env.VOXTOOL_BENCH_PACK;
  if (real) packs.real = (folder) => cpSync(resolve(real), folder, { recursive: true });

  for (const [kind, write] of Object.entries(packs)) {
    const cwd = join(scratch, `${kind}-pack`);
    mkdirSync(cwd);
    write(join(cwd, 'models'));
    const models = readdirSync(join(cwd, 'models'), { recursive: true }).filter((name) => /\.kvx$/i.test(name));
    writeFileSync(join(cwd, 'other.pal'), OTHER_PALETTE);
    writeFileSync(join(cwd, 'voxtool.toml'), projectOf(models));
    const runs = [
      ['halve', 3, ['halve', 'models', '-o', 'out']],
      ['palette', 3, ['palette', 'models', '--palette', 'other.pal', '-o', 'out']],
      ['check', 3, ['check', 'models']],
      ['build, with nothing changed', 1, ['build']],
    ];
    for (const [name, goal, args] of runs) {
      const [result] = race([{ cwd, commands: [voxtool(...args)] }], rounds);
      row([name, `${models.length} ${kind}`, against(result.seconds, goal, ' s'), megabytes(result.megabytes)]);
    }
  }
}

/** About as many as Duke's public pack has. */
const MOVED_MODELS = 770;

/** A pack after `init`, built for three ports. `VOXTOOL_BENCH_MOD` may name a real one, with its scripts. */
function benchMovedPacks(scratch, rounds) {
  const row = table('A pack, built for three ports', ['Build', 'Pack', 'Time', 'Peak memory']);
  const packs = { generated: writeScriptedPack };
  const real = process.env.VOXTOOL_BENCH_MOD;
  if (real) packs.real = (folder) => cpSync(resolve(real), folder, { recursive: true });

  for (const [kind, write] of Object.entries(packs)) {
    const cwd = join(scratch, `${kind}-mod`);
    write(cwd);
    mkdirSync(join(cwd, 'out'));
    // The cache lies beside the project, so a run that starts with an empty `out` is cold.
    prepare(cwd, 'init', '-o', 'out');
    const [path, project] = ['out/voxtool.toml', readFileSync(join(cwd, 'out/voxtool.toml'))];
    const setUp = () => writeFileSync(join(cwd, path), project);
    const commands = [voxtool('build', path)];
    for (const [name, goal, keepOutput] of [
      ['cold', 3, false],
      ['with nothing changed', 0.5, true],
    ]) {
      const [result] = race([{ cwd, commands, keepOutput, setUp }], rounds);
      row([name, kind, against(result.seconds, goal, ' s'), megabytes(result.megabytes)]);
    }
  }
}

function writeScriptedPack(folder) {
  writePack(folder, MOVED_MODELS);
  const blocks = Array.from(
    { length: MOVED_MODELS },
    (_, i) => `voxel "m${i}.kvx" { tile ${1000 + i} } // Prop ${i}\n`,
  );
  for (const name of ['duke3d.def', 'dukegdx.def']) writeFileSync(join(folder, name), blocks.join(''));
}

function projectOf(models) {
  const entries = models.map((name, i) => `[[model]]\nsource = 'models/${name}'\ntile = ${1000 + i}\n`);
  return ['name = "bench"\ngame = "blood"\ntargets = ["eduke32"]\npalette = "builtin"\n', ...entries].join('\n');
}
