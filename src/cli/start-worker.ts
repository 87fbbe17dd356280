// What a worker thread runs: it loads the same bundle as the main thread, from the same bytecode.

import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundlePath, loadBundle } from './bundles.js';
import { compileWithCache } from './bytecode-cache.js';

const path = bundlePath(dirname(fileURLToPath(import.meta.url)));

export const { doJob, default: useInTurn } = await loadBundle(compileWithCache(path), path).loadWorker();
export default useInTurn;
