// npm run bench -- [PART...] [--rounds N]: prints the figures of docs/performance.md.

import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { benchAnimation } from './animation.js';
import { benchDiff } from './diff.js';
import { benchLight } from './light.js';
import { race } from './measure.js';
import { benchPacks } from './packs.js';
import { benchPeers } from './peers.js';
import { against, seconds, table } from './report.js';
import { benchSculpt } from './sculpt.js';
import { benchWorld } from './world.js';

const PARTS = {
  peers: benchPeers,
  light: benchLight,
  animation: benchAnimation,
  sculpt: benchSculpt,
  packs: benchPacks,
  diff: benchDiff,
  growth: async (scratch, rounds) => (await bundled('growth', scratch)).benchGrowth(scratch, rounds),
  level: benchLevel,
  scale: async (scratch, rounds) => (await bundled('scale', scratch)).benchScale(scratch, rounds),
  edit: async (scratch) => (await bundled('edit', scratch)).benchEdit(),
  world: benchWorld,
};

/** Culling and editing have no command, and large inputs need the writers, so those parts bundle the source. */
async function bundled(name, scratch) {
  const outfile = join(scratch, `${name}.mjs`);
  await build({ entryPoints: [`bench/${name}.js`], bundle: true, platform: 'node', format: 'esm', outfile });
  return import(pathToFileURL(outfile));
}

async function benchLevel(scratch) {
  const { measureLevel } = await bundled('level', scratch);
  const { name, sectors, fastSeconds, shareLeft, fullVisSeconds } = measureLevel();
  const row = table('Levels, on one thread', [
    'Map',
    'Sectors',
    'Compiled with fast vis',
    'Polygons left by culling',
    'Full vis',
  ]);
  row([name, sectors, against(fastSeconds, 5, ' s'), against(100 * shareLeft, 15, '%'), seconds(fullVisSeconds)]);
}

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '5' } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !(name in PARTS));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(', ')}.`);

const rounds = Number(values.rounds);
const scratch = mkdtempSync(join(tmpdir(), 'voxtool-bench-'));
try {
  const [bare] = race([{ cwd: scratch, commands: [[process.execPath, '-e', '0']] }], 9);
  console.log(`${availableParallelism()} cores of ${cpus()[0].model.trim()}, Node ${process.version}.`);
  console.log(`Times are medians of ${rounds}. Bare Node starts in ${seconds(bare.seconds)}.`);
  for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[name](scratch, rounds);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
