// Bundles the command into dist/cli.

import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { build } from 'esbuild';

/** The command's bundles `require` Node's own modules and the decoders. */
const REQUIRE =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

/** Of the modules that the tables of commands and tasks load, those that `convert` needs. */
const FOR_CONVERT = /convert|export-mesh|model-files|formats/;

/** Large packages that few runs need. Loading a bundle takes time by its size, so each has a file of its own. */
const SELDOM_NEEDED = ['@gltf-transform/core', 'cli-progress', 'fflate', 'jpeg-js', 'omggif', 'pngjs'];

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

/** Takes those packages and the kernel from their files beside the bundle. */
const filesBeside = ({ MEMORY_FLAGS_AT }) => ({
  name: 'files-beside',
  setup(bundler) {
    bundler.onResolve({ filter: /^[@a-z]/ }, ({ path }) =>
      SELDOM_NEEDED.includes(path) ? { path: `./packages/${path}.cjs`, external: true } : undefined,
    );
    const standIns = {
      '#kernel': `export default require('node:fs').readFileSync(new URL('./kernel.wasm', import.meta.url));
        export const MEMORY_FLAGS_AT = ${MEMORY_FLAGS_AT};`,
      // The bundle has a `require` already, and making another costs a millisecond.
      'node:module': 'export const createRequire = () => require;',
    };
    bundler.onResolve({ filter: /^(#kernel|node:module)$/ }, ({ path }) => ({ path, namespace: 'stand-in' }));
    bundler.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => ({ contents: standIns[path] }));
  },
});

/** Plain ASCII is the quickest to read back, and esbuild leaves other letters in regular expressions. */
const inAscii = (source) =>
  source.replace(/[\u0080-\uffff]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`);

/**
 * The command is one file, since Node takes a millisecond or two over each. A module in it runs only when it is first
 * imported. The file is a function for src/cli/bundles.ts to call.
 */
function bundleCommand(options, plugins) {
  return build({
    ...options,
    entryPoints: ['src/cli/main.ts'],
    format: 'cjs',
    supported: { 'dynamic-import': false },
    banner: { js: '(function (module, require, bundleUrl) {' },
    footer: { js: '})' },
    define: {
      VERSION: JSON.stringify(JSON.parse(readFileSync('package.json', 'utf8')).version),
      BUILD_ID: '"<build id>"',
      'import.meta.url': 'bundleUrl',
    },
    plugins,
    write: false,
  });
}

/** The small programs that start the command and its threads. */
function buildStarters(options, buildId) {
  const starter = { ...options, define: { BUILD_ID: JSON.stringify(buildId) }, outdir: 'dist/cli' };
  return Promise.all([
    build({
      ...starter,
      entryPoints: { start: 'src/cli/start.ts', 'kernel-thread': 'src/cli/start-kernel-thread.ts' },
      format: 'cjs',
      outExtension: { '.js': '.cjs' },
    }),
    build({
      ...starter,
      entryPoints: {
        worker: 'src/cli/start-worker.ts',
        // Tinypool looks for this beside its own code.
        'entry/worker': 'node_modules/tinypool/dist/entry/worker.js',
      },
      banner: { js: REQUIRE },
    }),
  ]);
}

/** The command gets two constants: the package's `VERSION`, and a `BUILD_ID` that changes with any of its code. */
export async function buildCommand(common) {
  // Names stay, for the stack traces of bug reports.
  const options = { ...common, minifyWhitespace: true, minifySyntax: true, lineLimit: 400 };
  const kernel = await import('../dist/kernel/release.js');
  const [main, convert, packages] = await Promise.all([
    bundleCommand(options, [filesBeside(kernel)]),
    bundleCommand(options, [filesBeside(kernel), convertOnly]),
    build({
      ...options,
      entryPoints: Object.fromEntries(SELDOM_NEEDED.map((name) => [name, name])),
      format: 'cjs',
      outdir: 'dist/cli/packages',
      outExtension: { '.js': '.cjs' },
      write: false,
    }),
  ]);
  const beside = [{ path: 'dist/cli/kernel.wasm', contents: kernel.default }, ...packages.outputFiles];
  const hash = createHash('sha256');
  for (const { contents } of [...main.outputFiles, ...beside]) hash.update(contents);
  const buildId = hash.digest('hex').slice(0, 16);
  const bundles = Object.entries({ main, convert }).map(([name, { outputFiles }]) => ({
    path: `dist/cli/${name}.js`,
    contents: inAscii(outputFiles[0].text.replaceAll('<build id>', buildId)),
  }));
  for (const { path, contents } of [...bundles, ...beside]) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents);
  }
  const [start] = await buildStarters(options, buildId);
  return { buildId, inputs: { ...main.metafile.inputs, ...packages.metafile.inputs, ...start.metafile.inputs } };
}
