// Preloaded into the command with --require, this makes the mishap that MISHAP names happen at a known moment.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { isMainThread } = require('node:worker_threads');

const { readFileSync, writeFileSync } = fs;
const [kind, how] = process.env.MISHAP.split(' ');

/** The main thread waits for a worker to take a model, which the worker then survives or dies of. */
function readWithWorker(path, options) {
  if (!String(path).endsWith('.kvx') || fs.existsSync('worker.txt')) return readFileSync(path, options);
  if (isMainThread) {
    const sleeper = new Int32Array(new SharedArrayBuffer(4));
    for (let i = 0; i < 6000 && !fs.existsSync('worker.txt'); i++) Atomics.wait(sleeper, 0, 0, 10);
  } else {
    writeFileSync('worker.txt', path);
    if (how === 'exits') process.exit(7);
    if (how === 'starves') for (const hoard = []; ; ) hoard.push(new Array(100_000).fill(hoard.length));
  }
  return readFileSync(path, options);
}

/** Only a Windows console sends this signal. It ends a process at once, unless that listens for it. */
function pressCtrlBreak() {
  if (process.listenerCount('SIGBREAK') === 0) process.kill(process.pid, 'SIGKILL');
  setImmediate(() => process.emit('SIGBREAK', 'SIGBREAK'));
}

let writes = 0;

/** The bytecode cache is written too, at a first run. */
const isDraft = (path) => !String(path).includes('bytecode');

/** The signal comes when the fifth file is half written. */
function writeWithSignal(path, bytes, options) {
  if (isDraft(path) && ++writes === 5) {
    writeFileSync(path, bytes.subarray(0, bytes.length >> 1));
    if (how === 'SIGBREAK') pressCtrlBreak();
    else process.kill(process.pid, how);
  }
  writeFileSync(path, bytes, options);
}

/** The signal comes between two writes. */
function readWithSignal(path, options) {
  if (String(path).endsWith('104.kvx')) process.kill(process.pid, how);
  return readFileSync(path, options);
}

/** Another run of the command, with the arguments in RIVAL, starts and ends while this one writes its first draft. */
function writeWithRival(path, bytes, options) {
  if (isDraft(path) && ++writes === 1) {
    const env = { ...process.env, NODE_OPTIONS: '' };
    execFileSync(process.execPath, [process.argv[1], ...process.env.RIVAL.split(' ')], { env, stdio: 'ignore' });
  }
  writeFileSync(path, bytes, options);
}

if (kind === 'reading') fs.readFileSync = readWithSignal;
if (kind === 'rival') fs.writeFileSync = writeWithRival;
if (kind === 'worker') fs.readFileSync = readWithWorker;
if (kind === 'signal') fs.writeFileSync = writeWithSignal;
if (kind === 'stillborn' && !isMainThread) throw new Error('no thread for you');
require('node:module').syncBuiltinESMExports();
