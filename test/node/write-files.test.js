import fs from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { normalizePath } from '../../src/core/paths.js';
import { writeFiles } from '../../src/node/disk/write-files.js';
import { bytesOf } from '../support/archives.js';
import { workspace } from '../support/cli.js';

afterEach(() => vi.restoreAllMocks());

const refusal = (code) => Object.assign(new Error(code), { code, syscall: 'write' });
const contents = (folder) => Object.fromEntries(folder.files().map((name) => [name, folder.text(name)]));
const write = (folder, files, options) =>
  writeFiles(
    Object.entries(files).map(([name, text]) => ({ path: normalizePath(folder.path(name)), bytes: bytesOf(text) })),
    options,
  );

test('no backup destroys another, and no content is kept twice', () => {
  const folder = workspace({ a: 'one' });
  for (const text of ['two', 'two', 'one', 'three']) write(folder, { a: text }, { backup: true });
  expect(contents(folder)).toEqual({ a: 'three', 'a.bak': 'one', 'a.2.bak': 'two' });
});

test('a file that has the content already is not touched', () => {
  const folder = workspace({ a: 'one' });
  fs.utimesSync(folder.path('a'), 1000, 1000);
  expect(write(folder, { a: 'one' })).toMatchObject([{ changed: false }]);
  expect(fs.statSync(folder.path('a')).mtimeMs).toBe(1_000_000);
});

test('a dry run tells of the backup, and makes nothing', () => {
  const folder = workspace({ a: 'one' });
  const [{ backup }] = write(folder, { a: 'two', 'new/b': '' }, { backup: true, dryRun: true });
  expect([backup.slice(-6), fs.readdirSync(folder.root), folder.text('a')]).toEqual(['/a.bak', ['a'], 'one']);
});

test.each([
  ['ENOSPC', 'the disk is full'],
  ['EACCES', 'permission denied'],
  ['EROFS', 'the disk is read-only'],
])('%s in the second file leaves both as they were', (code, message) => {
  const folder = workspace({ a: 'old', b: 'old' });
  const { writeFileSync } = fs;
  vi.spyOn(fs, 'writeFileSync')
    .mockImplementationOnce(writeFileSync)
    .mockImplementationOnce((path) => {
      writeFileSync(path, 'n');
      throw refusal(code);
    });
  expect(() => write(folder, { a: 'new', b: 'new' })).toThrow(`cannot write: ${message}`);
  expect(contents(folder)).toEqual({ a: 'old', b: 'old' });
});

test('a rename that Windows refuses for a moment is tried again', () => {
  const folder = workspace({ a: 'old' });
  const rename = vi.spyOn(fs, 'renameSync');
  for (const code of ['EPERM', 'EBUSY']) {
    rename.mockImplementationOnce(() => {
      throw refusal(code);
    });
  }
  write(folder, { a: 'new' });
  expect(contents(folder)).toEqual({ a: 'new' });
});

test('a draft that can be neither renamed nor removed does not hide the cause', () => {
  const folder = workspace({ a: 'old' });
  vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
  for (const call of ['renameSync', 'rmSync']) {
    vi.spyOn(fs, call).mockImplementation(() => {
      throw refusal('EBUSY');
    });
  }
  expect(() => write(folder, { a: 'new' })).toThrow('cannot write: another program has it open');
  expect(folder.text('a')).toBe('old');
});

test('a read-only file, a folder and a file in the way are refused', () => {
  const folder = workspace({ a: 'old', 'b/c': '' });
  fs.chmodSync(folder.path('a'), 0o444);
  expect(() => write(folder, { a: 'new' })).toThrow('the file is read-only');
  expect(() => write(folder, { b: 'new' })).toThrow('it is a folder');
  expect(() => write(folder, { 'a/d/e': 'new' }, { dryRun: true })).toThrow('it is a file, not a folder');
  expect(contents(folder)).toEqual({ a: 'old', 'b/c': '' });
});

test.skipIf(process.platform === 'win32')('a link stays a link, and a file keeps its permissions', () => {
  const folder = workspace({ a: 'old' });
  fs.chmodSync(folder.path('a'), 0o600);
  fs.symlinkSync('a', folder.path('link'));
  write(folder, { link: 'new' });
  expect([folder.text('a'), fs.statSync(folder.path('a')).mode & 0o777]).toEqual(['new', 0o600]);
});
