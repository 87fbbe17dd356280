// The other builds of Node that users have. They come from conda-forge, and stay in the system's temporary folder.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/**
 * @typedef {object} NodeBuild
 * @property {string[]} command The program, and the arguments that come before a script.
 * @property {Record<string, string>} [env]
 * @property {() => void} [stop] Ends what it leaves running.
 */

const HOME = join(tmpdir(), 'voxtool-nodes');

/** Each gives a build, or throws with the reason why it cannot be had. @type {Record<string, () => NodeBuild>} */
export const NODES = {
  'Node 20.12': () => ({ command: [install('20.12', 'bin/node')] }),
  'Node 22': () => ({ command: [install('22', 'bin/node')] }),
  'Node 24': () => ({ command: [install('24', 'bin/node')] }),
  'Node 20 for Windows, in Wine': inWine,
};

/** @type {(command: string[], env?: object) => void} */
function run([program, ...args], env) {
  const { status, error } = spawnSync(program, args, { stdio: 'ignore', env: { ...process.env, ...env } });
  if (error) throw new Error(`${program} is not installed`);
  if (status !== 0) throw new Error(`"${[program, ...args].join(' ')}" failed`);
}

/** @type {(version: string, program: string, platform?: string) => string} */
function install(version, program, platform) {
  const prefix = join(HOME, [version, platform].filter(Boolean).join('-'));
  const what = [...(platform ? ['--platform', platform] : []), `nodejs=${version}`];
  if (!existsSync(join(prefix, program)))
    run(['micromamba', 'create', '-y', '-p', prefix, '-c', 'conda-forge', ...what]);
  return join(prefix, program);
}

/** @type {() => NodeBuild} */
function inWine() {
  const env = {
    WINEPREFIX: join(HOME, 'wine'),
    WINEARCH: 'win64',
    WINEDEBUG: '-all',
    // Otherwise Wine offers to download .NET and a browser.
    WINEDLLOVERRIDES: 'mscoree=;mshtml=',
    // Wine reads file names in this encoding.
    LC_ALL: 'C.UTF-8',
  };
  run(['wine', '--version']);
  const node = install('20', 'node.exe', 'win-64');
  run(['wineboot', '-i'], env);
  run(['winecfg', '-v', 'win10'], env);
  return { command: ['wine', node], env, stop: () => run(['wineserver', '-w'], env) };
}
