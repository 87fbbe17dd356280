// Installs the packed project outside the checkout, and runs it on the samples under other builds of Node. Each must
// write the same files as this one, byte for byte.
import { spawnSync } from 'node:child_process';
import { closeSync, cpSync, mkdtempSync, openSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { NODES } from './nodes.js';
import { installPackage } from './package.js';

const LINES = [
  'convert . -o out/models --palette builtin',
  'convert robot.md3 --frames all --size 96 -o out/frames --jobs 2',
  'convert cannon.asc --split --target dos --size 200 -o out/Пушки',
  'convert crate.3ds -o out/crate.vox',
  // This is heavy enough for a second thread.
  'convert crate.3ds --size 200 --light soft --jobs 2 -o out/heavy',
  'convert robot.md3 cannon.asc --light hard --like out/models --palette builtin -o out/lit',
  'convert .figures/ogre.glb --frames walk --samples 4 --hide Shield --light soft --palette builtin -o out/walk',
  'sculpt jug.png --palette builtin -o out/jug.kvx',
  'halve out\\models\\*.KVX -o out/halved',
  'transform out/models/cannon.kvx --size 40 -o out/cannon.kv6',
  'pivot out/halved --move 0,0,-1.5 --in-place',
  'sprite out/models --format png --angles 5 -o out/sprites',
  'sprite out/models --sheet -o out/sheet.png',
  'art add out/TILES015.ART out/models/crate.kvx --tile 4000 --view voxel --voxel-id 40 --palette builtin',
  'pack -o out/mod.grp out/halved',
  'pack -o out/mod.zip out/models',
  'pack -o out/mod.zip --update out/TILES015.ART',
  'build',
  'check dist/eduke32/samples.zip',
];

const folder = mkdtempSync(join(tmpdir(), 'voxtool-'));
const installed = join(installPackage(folder), 'node_modules/voxtool');

/**
 * Runs every line in a copy of the samples, and gives all files by name.
 * @type {(name: string, node: import('./nodes.js').NodeBuild) => Map<string, Buffer>}
 */
function filesWrittenBy(name, { command: [program, ...before], env }) {
  const cwd = join(folder, name);
  cpSync(join(installed, 'samples'), cwd, { recursive: true });
  // The dot keeps it out of the commands that take the whole folder.
  cpSync(join(installed, 'figures'), join(cwd, '.figures'), { recursive: true });
  const log = join(folder, 'log.txt');
  for (const line of LINES) {
    // Under Wine, Node cannot write to a pipe.
    const output = openSync(log, 'w');
    const args = [...before, relative(cwd, join(installed, 'bin/voxtool.js')), ...line.split(' ')];
    const { status } = spawnSync(program, args, {
      cwd,
      stdio: ['ignore', output, output],
      env: { ...process.env, VOXTOOL_GAME_DIR: '', XDG_CACHE_HOME: join(folder, 'cache'), ...env },
    });
    closeSync(output);
    if (status !== 0) throw new Error(`${name}: "voxtool ${line}" failed:\n${readFileSync(log, 'utf8')}`);
  }
  // The build's own records hold times and absolute paths.
  const names = readdirSync(cwd, { recursive: true }).filter((file) => !file.startsWith('.voxtool'));
  const files = names.filter((file) => statSync(join(cwd, file)).isFile());
  return new Map(files.map((file) => [file, readFileSync(join(cwd, file))]));
}

/** @type {(name: string, get: () => import('./nodes.js').NodeBuild, expected: Map<string, Buffer>) => string} */
function compare(name, get, expected) {
  let node;
  try {
    node = get();
  } catch (error) {
    return `SKIPPED, since ${error.message}`;
  }
  const files = filesWrittenBy(name, node);
  node.stop?.();
  const names = [...new Set([...expected.keys(), ...files.keys()])];
  const differing = names.filter((file) => !(files.has(file) && expected.get(file)?.equals(files.get(file))));
  if (differing.length === 0) return `the same ${files.size} files`;
  process.exitCode = 1;
  return `FAILED, since these differ: ${differing.join(', ')}`;
}

try {
  const expected = filesWrittenBy(`Node ${process.versions.node}`, { command: [process.execPath] });
  for (const [name, get] of Object.entries(NODES)) console.log(`${name}: ${compare(name, get, expected)}`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
