// Compiling the bundle is much of a small job, so the first run keeps V8's bytecode in the user's cache folder.

import fs from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import envPaths from 'env-paths';

/** Changes with any of the command's code. The build fills it in. */
declare const BUILD_ID: string;

/** Enough for someone who goes back and forth between a few versions of Node or of voxtool. */
const KEPT_FILES = 8;

/**
 * The script in an ASCII file. V8 compiles a function when it is first called, so the cache holds those that `warmUp`
 * calls; one of all functions would take longer to load. Where no cache can be kept, the script is only slower.
 */
export async function compileCached(filename: string, warmUp: (script: Script) => Promise<void>): Promise<Script> {
  const source = fs.readFileSync(filename, 'latin1');
  try {
    const folder = join(envPaths('voxtool', { suffix: '' }).cache, 'bytecode');
    const path = join(folder, cacheName());
    const cached = fs.existsSync(path) && new Script(source, { filename, cachedData: fs.readFileSync(path) });
    if (cached && !cached.cachedDataRejected) return cached;

    fs.mkdirSync(folder, { recursive: true });
    fs.accessSync(folder, fs.constants.W_OK);
    removeOldest(folder);
    const script = cached || new Script(source, { filename });
    await warmUp(script);
    const draft = `${path}.${process.pid}.tmp`;
    fs.writeFileSync(draft, script.createCachedData(), { flush: true });
    fs.renameSync(draft, path);
    return script;
  } catch {
    return new Script(source, { filename });
  }
}

/** V8 accepts bytecode from a Node that is nearly the same, and then crashes. The size tells two vendors' builds apart. */
function cacheName(): string {
  return [process.version, process.arch, fs.statSync(process.execPath).size, encodeURIComponent(BUILD_ID)].join('-');
}

function removeOldest(folder: string): void {
  const files = fs.readdirSync(folder).map((name) => join(folder, name));
  const newestFirst = files.map((path) => ({ path, time: fs.statSync(path).mtimeMs })).sort((a, b) => b.time - a.time);
  for (const { path } of newestFirst.slice(KEPT_FILES - 1)) fs.rmSync(path, { force: true });
}
