// Bundles the command and the library into dist/.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { buildCommand } from './build-command.js';
import { buildDecoders, decoderNotices } from './build-decoders.js';
import { buildKernel } from './build-kernel.js';
import { buildViewer } from './build-viewer.js';

const common = {
  bundle: true,
  format: 'esm',
  target: 'node20',
  platform: 'node',
  external: ['#decoders/*'],
  metafile: true,
  logLevel: 'warning',
};

const packageIn = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));

/** It has the command's `BUILD_ID`, so that the two share a project's cache. */
async function buildLibrary(buildId) {
  const { metafile } = await build({
    ...common,
    entryPoints: { index: 'src/library/index.ts', node: 'src/library/node.ts' },
    outdir: 'dist/lib',
    splitting: true,
    define: { BUILD_ID: JSON.stringify(buildId) },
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
    const { name, version, license } = packageIn(folder);
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8').trim() : ''}\n`;
  });
}

for (const folder of ['dist/cli', 'dist/lib']) rmSync(folder, { recursive: true, force: true });
await buildKernel('release');
const command = buildCommand(common);
const library = command.then(({ buildId }) => buildLibrary(buildId));
const metafiles = await Promise.all([command, library, buildViewer(), ...buildDecoders()]);
const notices = [...licenceNotices(metafiles), ...decoderNotices()];
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n${'-'.repeat(80)}\n\n`));
