// Preloaded into the command with --require, this makes the mishap that MISHAP names happen at a known moment.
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

/** The signal comes when the fifth file is half written. */
function writeWithSignal(path, bytes, options) {
  if (++writes === 5) {
    writeFileSync(path, bytes.subarray(0, bytes.length >> 1));
    if (how === 'SIGBREAK') pressCtrlBreak();
    else process.kill(process.pid, how);
  }
  writeFileSync(path, bytes, options);
}

if (kind === 'worker') fs.readFileSync = readWithWorker;
if (kind === 'signal') fs.writeFileSync = writeWithSignal;
if (kind === 'stillborn' && !isMainThread) throw new Error('no thread for you');
require('node:module').syncBuiltinESMExports();
