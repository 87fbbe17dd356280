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

/** The command's bundles `require` Node's own modules and the decoders. */
const REQUIRE =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

/** Of the modules that the tables of commands and tasks load, those that `convert` needs. */
const FOR_CONVERT = /convert|export-mesh|model-files|formats/;

/** Leaves out the other commands, their tasks and the help. */
const convertOnly = {
  name: 'convert-only',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ path, importer, kind }) => {
      const isOther = /(command-table|tasks)\.ts$/.test(importer) && !FOR_CONVERT.test(path);
      return kind === 'dynamic-import' && (isOther || path.endsWith('/help.js')) ? { external: true } : undefined;
    });
  },
};

/**
 * The command is one file, since Node takes a millisecond or two over each. A module in it runs only when it is first
 * imported. The file is a function for src/cli/bundles.ts to call.
 */
function bundleCommand(plugins) {
  return build({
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
    plugins,
    write: false,
  });
}

/** The command gets two constants: the package's `VERSION`, and a `BUILD_ID` that changes with any of its code. */
async function buildCommand() {
  const [main, convert] = await Promise.all([bundleCommand([]), bundleCommand([convertOnly])]);
  const [{ hash }] = main.outputFiles;
  // Plain ASCII is the quickest to read back, and esbuild leaves other letters in regular expressions.
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  mkdirSync('dist/cli', { recursive: true });
  for (const [name, { outputFiles }] of Object.entries({ main, convert })) {
    const source = outputFiles[0].text.replaceAll('<build id>', hash).replace(/[\u0080-\uffff]/g, escaped);
    writeFileSync(`dist/cli/${name}.js`, source);
  }
  const starter = { ...compact, define: { BUILD_ID: JSON.stringify(hash) } };
  const [start] = await Promise.all([
    build({ ...starter, entryPoints: ['src/cli/start.ts'], outfile: 'dist/cli/start.cjs', format: 'cjs' }),
    build({
      ...starter,
      entryPoints: ['src/cli/start-kernel-thread.ts'],
      outfile: 'dist/cli/kernel-thread.cjs',
      format: 'cjs',
    }),
    build({
      ...starter,
      entryPoints: {
        worker: 'src/cli/start-worker.ts',
        // Tinypool looks for this beside its own code.
        'entry/worker': 'node_modules/tinypool/dist/entry/worker.js',
      },
      outdir: 'dist/cli',
      banner: { js: REQUIRE },
    }),
  ]);
  return { buildId: hash, inputs: { ...main.metafile.inputs, ...start.metafile.inputs } };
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
const metafiles = await Promise.all([command, library, buildViewer(), ...buildDecoders()]);
const notices = [...licenceNotices(metafiles), ...decoderNotices()];
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n${'-'.repeat(80)}\n\n`));
