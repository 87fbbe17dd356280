// Bundles each decoder of compressed meshes and pictures, with its WebAssembly, into a file of its own in dist/decoders.
// They are CommonJS, since the command's cached bytecode can `require` and cannot `import`.

import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const DRACO = './node_modules/draco3dgltf';
const BASIS = './node_modules/three/examples/jsm/libs/basis';
const JSQUASH = './node_modules/@jsquash';

const textOf = (path) => readFileSync(path, 'utf8').trim();

/** The source of a `Decoder`, as src/formats/decoders/run.ts has it. */
const exporting = (create, wasm) => `\nmodule.exports = { create: ${create}, code: require('${wasm}') };`;

/** It wants the browser's ImageData, and would add one to the globals of whoever uses the library. */
const pictureDecoder = (stem) => ({
  source: exporting(`require('${stem}.js').default`, `${stem}.wasm`),
  define: { globalThis: 'ownGlobals', 'import.meta.url': '"file:///"' },
  banner: { js: 'const ownGlobals = { Uint8ClampedArray, ImageData: function (data) { this.data = data; } };' },
});

const DECODERS = {
  draco: {
    source:
      textOf(`${DRACO}/draco_decoder_gltf_nodejs.js`) +
      exporting('DracoDecoderModule', `${DRACO}/draco_decoder_gltf.wasm`),
  },
  basis: { source: textOf(`${BASIS}/basis_transcoder.js`) + exporting('BASIS', `${BASIS}/basis_transcoder.wasm`) },
  jpeg: pictureDecoder(`${JSQUASH}/jpeg/codec/dec/mozjpeg_dec`),
  webp: pictureDecoder(`${JSQUASH}/webp/codec/dec/webp_dec`),
  meshopt: { source: "module.exports = require('meshoptimizer/decoder').MeshoptDecoder;" },
};

/** Each is handed its WebAssembly, and so needs nothing of Node. */
const withoutNode = {
  name: 'without-node',
  setup(bundler) {
    bundler.onResolve({ filter: /^(node:)?(fs|path)$/ }, ({ path }) => ({ path, namespace: 'nothing' }));
    bundler.onLoad({ filter: /./, namespace: 'nothing' }, () => ({ contents: '' }));
  },
};

/** Builds the decoders, and gives esbuild's metafiles. */
export function buildDecoders() {
  rmSync('dist/decoders', { recursive: true, force: true });
  return Object.entries(DECODERS).map(async ([name, { source, define, banner }]) => {
    const { metafile } = await build({
      stdin: { contents: source, resolveDir: '.' },
      outfile: `dist/decoders/${name}.cjs`,
      bundle: true,
      minify: true,
      format: 'cjs',
      target: 'es2022',
      loader: { '.wasm': 'binary' },
      define: { process: 'undefined', 'globalThis.process': 'undefined', ...define },
      banner,
      plugins: [withoutNode],
      metafile: true,
      logLevel: 'warning',
    });
    return metafile;
  });
}

/** The licences of what was compiled into the WebAssembly, which the packages' own licence files do not cover. */
export function decoderNotices() {
  const [apache] = textOf(`${JSQUASH}/webp/LICENSE`).split(/(?<=END OF TERMS AND CONDITIONS)/);
  const libwebp = textOf(`${JSQUASH}/webp/codec/LICENSE.codec.md`);
  const mozjpeg = textOf(`${JSQUASH}/jpeg/codec/LICENSE.codec.md`);
  const zstandard = libwebp
    .replace(/^.*/, 'Copyright (c) Meta Platforms, Inc. and affiliates. All rights reserved.')
    .replace('name of Google nor', 'name Facebook, nor Meta, nor');
  return [
    `Draco (Apache-2.0)\n\nCopyright The Draco Authors\n\n${apache}\n`,
    `Basis Universal (Apache-2.0)\n\nCopyright Binomial LLC\n\n${apache}\n`,
    `Zstandard, in Basis Universal (BSD-3-Clause)\n\n${zstandard}\n`,
    `MozJPEG (IJG, BSD-3-Clause and Zlib)\n\nThis software is based in part on the work of the Independent JPEG Group.\n\n${mozjpeg}\n`,
    `libwebp (BSD-3-Clause)\n\n${libwebp}\n`,
  ];
}
