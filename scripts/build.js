// Bundles the command and the library into dist/.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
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

/** Names stay, for the stack traces of bug reports. */
const compact = { ...common, minifyWhitespace: true, minifySyntax: true, lineLimit: 400 };

const packageIn = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));

/** Some bundled packages are CommonJS, and `require` Node's own modules. */
const REQUIRE =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

/**
 * The command is one file, since Node takes a millisecond or two over each. A module in it runs only when it is first
 * imported, so a command pays for no other. The file is a function for src/cli/start.ts to call. It gets two constants:
 * the package's `VERSION`, and a `BUILD_ID` that changes with any of its code.
 */
async function buildCommand() {
  const { metafile, outputFiles } = await build({
    ...compact,
    entryPoints: ['src/cli/main.ts'],
    format: 'cjs',
    supported: { 'dynamic-import': false },
    banner: { js: '(function (module, require, bundleUrl) {' },
    footer: { js: '})' },
    define: {
      VERSION: JSON.stringify(packageIn('.').version),
      BUILD_ID: '"<build id>"',
      'import.meta.url': 'bundleUrl',
    },
    write: false,
  });
  // Plain ASCII is the quickest to read back, and esbuild leaves other letters in regular expressions.
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const [{ text, hash }] = outputFiles;
  const source = text.replaceAll('<build id>', hash).replace(/[\u0080-\uffff]/g, escaped);
  mkdirSync('dist/cli', { recursive: true });
  writeFileSync('dist/cli/main.js', source);
  const start = await build({
    ...compact,
    entryPoints: ['src/cli/start.ts'],
    outfile: 'dist/cli/start.cjs',
    format: 'cjs',
    define: { BUILD_ID: JSON.stringify(hash) },
  });
  return { buildId: hash, inputs: { ...metafile.inputs, ...start.metafile.inputs } };
}

async function buildWorker() {
  const { metafile } = await build({
    ...compact,
    entryPoints: {
      worker: 'src/node/workers/worker.ts',
      // Tinypool looks for this beside its own code.
      'entry/worker': 'node_modules/tinypool/dist/entry/worker.js',
    },
    outdir: 'dist/cli',
    banner: { js: REQUIRE },
    // A worker starts no workers of its own.
    external: [...common.external, './threads.js'],
  });
  return metafile;
}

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
const command = buildCommand();
const library = command.then(({ buildId }) => buildLibrary(buildId));
const metafiles = await Promise.all([command, buildWorker(), library, buildViewer(), ...buildDecoders()]);
const notices = [...licenceNotices(metafiles), ...decoderNotices()];
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n${'-'.repeat(80)}\n\n`));
