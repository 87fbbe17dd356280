// What bin/voxtool.js runs: it loads the command's bundle, and calls its `main`.

import { join } from 'node:path';
import { bundlePath, loadBundle } from './bundles.js';
import { compileCached } from './bytecode-cache.js';

const path = bundlePath(__dirname);

void compileCached(path, (script) => loadBundle(script, path).warmUp(join(__dirname, '../../samples'))).then((script) =>
  loadBundle(script, path).main(process.argv.slice(2)),
);
