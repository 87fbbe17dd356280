// Bundles the command and the library into dist/.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { buildViewer } from './build-viewer.js';

const common = {
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'node20',
  platform: 'node',
  metafile: true,
  logLevel: 'warning',
};

/** Some bundled packages are CommonJS, and `require` Node's own modules. */
const REQUIRE =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

/** Everything is bundled, since finding packages on disk is slow, and split, so that a run loads only what it uses. */
async function buildCommand() {
  const { metafile } = await build({
    ...common,
    entryPoints: {
      main: 'src/cli/main.ts',
      worker: 'src/cli/worker.ts',
      // Tinypool looks for this beside its own code.
      'entry/worker': 'node_modules/tinypool/dist/entry/worker.js',
    },
    outdir: 'dist/cli',
    banner: { js: REQUIRE },
    define: { VERSION: JSON.stringify(JSON.parse(readFileSync('package.json', 'utf8')).version) },
  });
  return metafile;
}

async function buildLibrary() {
  const { metafile } = await build({
    ...common,
    entryPoints: { index: 'src/index.ts', node: 'src/node/index.ts' },
    outdir: 'dist/lib',
    packages: 'external',
    // Node cannot import gifenc's ES module by itself, so that one is bundled.
    alias: { 'gifenc/dist/gifenc.esm.js': './node_modules/gifenc/dist/gifenc.esm.js' },
  });
  return metafile;
}

/** The licence of every package that went into a bundle. */
function licenceNotices(metafiles) {
  const inputs = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8').trim() : ''}\n`;
  });
}

for (const folder of ['dist/cli', 'dist/lib']) rmSync(folder, { recursive: true, force: true });
const metafiles = await Promise.all([buildCommand(), buildLibrary(), buildViewer()]);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(metafiles).join(`\n${'-'.repeat(80)}\n\n`));
