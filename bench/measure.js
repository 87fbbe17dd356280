// Times whole processes.

import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

/** The first program of this name on PATH. */
export function findProgram(name) {
  const names = process.platform === 'win32' ? [`${name}.exe`] : [name];
  const places = process.env.PATH.split(delimiter).flatMap((folder) => names.map((file) => join(folder, file)));
  return places.find((path) => existsSync(path));
}

/** The command line that runs voxtool. */
export const voxtool = (...args) => [process.execPath, resolve('bin/voxtool.js'), ...args.map(String)];

// Extra certificates add some 55 ms to every start of Node, and a game folder would change the work.
const { NODE_EXTRA_CA_CERTS: _, VOXTOOL_GAME_DIR: __, ...environment } = process.env;

/** GNU time knows a process's peak memory. */
const gnuTime = process.platform === 'linux' ? findProgram('time') : undefined;

/**
 * Runs each of a contender's `commands` in `cwd`, with an empty folder `out` there unless it is to `keepOutput`.
 * Its `setUp` is not timed. Returns how many ended with another than its `status`.
 * Only a contender that `mayFail` gets away with that.
 */
function runOnce({ commands, cwd, keepOutput, mayFail, setUp, status = 0 }, wrap = (command) => command) {
  if (!keepOutput) rmSync(join(cwd, 'out'), { recursive: true, force: true });
  mkdirSync(join(cwd, 'out'), { recursive: true });
  setUp?.();
  const started = performance.now();
  let failures = 0;
  for (const command of commands) {
    const [program, ...args] = wrap(command);
    const run = spawnSync(program, args, {
      cwd,
      env: { ...environment, HOME: cwd },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    if (run.status !== status && !mayFail) throw new Error(`${command.join(' ')} failed:\n${run.error ?? run.stderr}`);
    if (run.status !== status) failures++;
  }
  return { seconds: (performance.now() - started) / 1000, failures };
}

/** The untimed first run warms the disk cache, and measures memory in megabytes where it can. */
function warmUp(contender) {
  const log = join(contender.cwd, 'peak.txt');
  rmSync(log, { force: true });
  const { failures } = runOnce(contender, gnuTime && ((command) => [gnuTime, '-ao', log, '-f', '%M', ...command]));
  const peaks = gnuTime ? readFileSync(log, 'utf8').match(/^\d+$/gm).map(Number) : [];
  return { failures, megabytes: gnuTime && Math.max(...peaks) / 1024 };
}

/** The median `seconds`, the peak `megabytes` and the `failures` of each contender. They take turns, to share noise. */
export function race(contenders, rounds) {
  const results = contenders.map(warmUp);
  const laps = Array.from({ length: rounds }, () => contenders.map((contender) => runOnce(contender).seconds));
  return results.map((result, i) => ({
    ...result,
    seconds: laps.map((lap) => lap[i]).sort((a, b) => a - b)[rounds >> 1],
  }));
}
