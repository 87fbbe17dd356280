// Compiling the bundle is much of a small job, so the first run keeps V8's bytecode in the user's cache folder.

import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import envPaths from 'env-paths';

/** Changes with any of the command's code. The build fills it in. */
declare const BUILD_ID: string;

/** Enough for someone who goes back and forth between a few versions of Node or of voxtool. */
const KEPT_FILES = 8;

/** The script in an ASCII file, from the cache if that has it. */
export function compileWithCache(filename: string): Script {
  return new Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData: readCache(filename) });
}

/**
 * The same, and it fills the cache. V8 compiles a function when it is first called, so the cache holds those that `warmUp`
 * calls; one of all functions would take longer to load. Where no cache can be kept, the script is only slower.
 */
export async function compileCached(filename: string, warmUp: (script: Script) => Promise<void>): Promise<Script> {
  const script = compileWithCache(filename);
  if (script.cachedDataRejected === false) return script;
  try {
    const path = cachePath(filename);
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.accessSync(dirname(path), fs.constants.W_OK);
    removeOldest(dirname(path));
    await warmUp(script);
    const draft = `${path}.${process.pid}.tmp`;
    fs.writeFileSync(draft, script.createCachedData(), { flush: true });
    fs.renameSync(draft, path);
  } catch {}
  return script;
}

function readCache(filename: string): Buffer | undefined {
  try {
    return fs.readFileSync(cachePath(filename));
  } catch {
    return undefined;
  }
}

/** V8 accepts bytecode from a Node that is nearly the same, and then crashes. The size tells two vendors' builds apart. */
function cachePath(filename: string): string {
  const node = [process.version, process.arch, fs.statSync(process.execPath).size];
  const name = [...node, encodeURIComponent(BUILD_ID), basename(filename, '.js')].join('-');
  return join(envPaths('voxtool', { suffix: '' }).cache, 'bytecode', name);
}

function removeOldest(folder: string): void {
  const files = fs.readdirSync(folder).map((name) => join(folder, name));
  const newestFirst = files.map((path) => ({ path, time: fs.statSync(path).mtimeMs })).sort((a, b) => b.time - a.time);
  for (const { path } of newestFirst.slice(KEPT_FILES - 1)) fs.rmSync(path, { force: true });
}
