import { spawn, spawnSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

/** The path of a file in the repository, such as a sample. */
export const repository = (...parts) => join(fileURLToPath(new URL('../..', import.meta.url)), ...parts);

/** The built command. */
export const VOXTOOL = repository('bin/voxtool.js');

/**
 * A temporary folder that holds `{ path: bytes or text }`, in which the built command runs. Call it inside a test:
 * the folder goes when the test ends.
 */
export function workspace(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'voxtool-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (...parts) => join(root, ...parts);
  const settings = ({ env, cwd = '.', ...rest }) => ({
    cwd: path(cwd),
    env: { ...process.env, VOXTOOL_GAME_DIR: '', ...env },
    ...rest,
  });

  const folder = {
    root,
    path,
    write(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
    },
    read: (name) => new Uint8Array(readFileSync(path(name))),
    text: (name) => readFileSync(path(name), 'utf8'),
    /** Every file below a folder, hidden ones too, sorted and with forward slashes. */
    files: (below = '.') =>
      readdirSync(path(below), { recursive: true })
        .filter((name) => statSync(path(below, name)).isFile())
        .map((name) => name.replaceAll('\\', '/'))
        .sort(),
    /** Runs the command, and gives `status`, `stdout`, `stderr` and, for `--json`, the parsed lines as `json`. */
    run: (...args) => folder.runWith({}, ...args),
    /** Like `run`, with options of `spawnSync` such as `env` and `cwd`. */
    runWith(options, ...args) {
      const { status, stdout, stderr, error } = spawnSync(process.execPath, [VOXTOOL, ...args.map(String)], {
        encoding: 'utf8',
        maxBuffer: 1 << 28,
        ...settings(options),
      });
      if (error) throw error;
      const lines = args.includes('--json') ? stdout.split('\n').filter(Boolean) : [];
      return { status, stdout, stderr, json: lines.map((line) => JSON.parse(line)) };
    },
    /** Starts the command and gives its process, which is ended with the test. */
    start(options, ...args) {
      const child = spawn(process.execPath, [VOXTOOL, ...args.map(String)], settings(options));
      onTestFinished(() => void child.kill('SIGKILL'));
      return child;
    },
  };
  for (const [name, content] of Object.entries(files)) folder.write(name, content);
  return folder;
}
