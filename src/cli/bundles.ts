// The command's bundles, each of which is one function. Loading one takes time by its size, so `convert` has a smaller.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Script } from 'node:vm';
import { asksForHelp } from './arguments/help-flags.js';

type Bundle = typeof import('./main.js');

/** The path of the bundle for this process's command line. */
export function bundlePath(folder: string): string {
  const args = process.argv.slice(2);
  return join(folder, args[0] === 'convert' && !asksForHelp(args) ? 'convert.js' : 'main.js');
}

/** Each call gives a copy of the command with a state of its own. */
export function loadBundle(script: Script, path: string): Bundle {
  const bundle = { exports: {} as Bundle };
  script.runInThisContext()(bundle, require, pathToFileURL(path).href);
  return bundle.exports;
}
