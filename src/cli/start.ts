// What bin/voxtool.js runs: it loads the command's bundle, which is one function, and calls its `main`.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileCached } from './bytecode-cache.js';

const filename = join(__dirname, 'main.js');
const bundle = { exports: {} as typeof import('./main.js') };
compileCached(filename).runInThisContext()(bundle, require, pathToFileURL(filename).href);
// V8 takes cached bytecode only under the flags that it was made with, so they change after it is loaded.
bundle.exports.tuneEngine();
void bundle.exports.main(process.argv.slice(2));
