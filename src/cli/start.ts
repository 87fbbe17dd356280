// What bin/voxtool.js runs: it loads the command's bundle, which is one function, and calls its `main`.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Script } from 'node:vm';
import { compileCached } from './bytecode-cache.js';

type Bundle = typeof import('./main.js');

const filename = join(__dirname, 'main.js');

/** Each call gives a copy of the command with a state of its own. */
function load(script: Script): Bundle {
  const bundle = { exports: {} as Bundle };
  script.runInThisContext()(bundle, require, pathToFileURL(filename).href);
  return bundle.exports;
}

void compileCached(filename, (script) => load(script).warmUp(join(__dirname, '../../samples'))).then((script) => {
  const { main, tuneEngine } = load(script);
  // V8 takes cached bytecode only under the flags that it was made with, so they change after it is loaded.
  tuneEngine();
  return main(process.argv.slice(2));
});
