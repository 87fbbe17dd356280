#!/usr/bin/env node
// Start-up is most of a small job's time. So this folder is CommonJS, which spares Node its ES module loader, and the
// bundle comes with V8's bytecode for it. Another version of Node turns that down, and compiles the bundle itself.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');

const filename = join(__dirname, '../dist/cli/main.js');
const script = new Script(readFileSync(filename, 'latin1'), {
  filename,
  cachedData: readFileSync(`${filename}.cache`),
});
const bundle = { exports: {} };
script.runInThisContext()(bundle, require, pathToFileURL(filename).href);
bundle.exports.tuneEngine();
bundle.exports.main(process.argv.slice(2));
