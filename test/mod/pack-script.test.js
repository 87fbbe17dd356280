import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readArchive } from '../../src/formats/archive/memory.js';
import { readRfs } from '../../src/formats/archive/rfs.js';
import { filesOfScript } from '../../src/operations/archive/script.js';
import { corpus, corpusTest } from '../support/corpus.js';
import { memoryLookup } from '../support/memory-lookup.js';

const FILES = { 'mod/kvx/chair.kvx': 'c', 'mod/raw/a.raw': 'a', 'mod/raw/b.raw': 'b', 'mod/raw/c.txt': '' };
const run = (script, files = {}, defined = []) =>
  filesOfScript('mod/main.rfs', memoryLookup({ ...FILES, ...files, 'mod/main.rfs': script }), defined);
const names = (...args) => run(...args).map(({ name }) => name);

test('a resource gets its id and flags, and loses its folder', () => {
  const script = 'emit kSeats = 5\nRESOURCE\t"KVX\\CHAIR.KVX" As kChair = 0x28, preload, prelock; // "seat"';
  expect(run(script)).toMatchObject([{ name: 'chair.kvx', id: 40, flags: 12, source: 'mod/kvx/chair.kvx' }]);
});

test('wildcards add every match, with no id', () => {
  expect(run('resource "RAW\\*.RAW";')).toMatchObject([
    { name: 'a.raw', id: undefined },
    { name: 'b.raw', id: undefined },
  ]);
});

test('data is made of 32-bit numbers and terminated strings', () => {
  const [{ name, id, bytes }] = run('data "X.SFX" as 1: 80, 0x10000, -1, "ab";');
  expect([name, id, ...bytes]).toEqual(['X.SFX', 1, 80, 0, 0, 0, 0, 0, 1, 0, 255, 255, 255, 255, 97, 98, 0]);
});

test('conditions nest, and what they leave out need not exist', () => {
  const script = '%ifdef A\n%ifdef B\nresource "absent";\n%else\ndata "a": 1;\n%endif\n%else\ndata "z": 1;\n%endif';
  expect([names(script), names(script, {}, ['a'])]).toEqual([['z'], ['a']]);
});

test('an include starts its paths in its own folder, and a cycle is named', () => {
  expect(names('#include "raw/more.rfs"', { 'mod/raw/more.rfs': 'resource "a.raw";' })).toEqual(['a.raw']);
  expect(() => run('#include "b.rfs"', { 'mod/b.rfs': '#include "MAIN.RFS"' })).toThrow('main.rfs → b.rfs → main.rfs');
});

test('a script from Notepad reads like a clean one', () => {
  const script = '// Stühle\n\nresource "kvx/chair.kvx" as 3;\n';
  expect(run(Buffer.from(`\ufeff${script.replaceAll('\n', '\r\n')}`, 'utf16le'))).toEqual(run(script));
});

test.each([
  ['\nresource "raw/a.raw"\n\nresource "raw/b.raw";', 2, 'expected ";"'],
  ['\n\nresource "absent.kvx";', 3, 'there is no file "absent.kvx"'],
  ['resource "raw/a.raw" as -1;', 1, 'an id cannot be -1'],
  ['resource "raw/a.raw" as 4294967296;', 1, '32 bits'],
  ['resource "raw/a.raw", locked;', 1, 'preload or prelock'],
  ['resource "raw/a.raw;', 1, 'double quotes'],
  ['// nothing', undefined, 'lists no files'],
  ['%ifdef A', 1, '%endif'],
  ['%endif', 1, 'expected resource'],
])('%j is refused at line %i', (script, line, message) => {
  const error = { file: 'mod/main.rfs', line, message: expect.stringContaining(message) };
  expect(() => run(script)).toThrow(expect.objectContaining(error));
});

corpusTest('xmapedit.rfs lists the names and ids of xmapedit.rff', () => {
  const listed = readRfs(readFileSync(corpus('archives/xmapedit.rfs')));
  const packed = readArchive(readFileSync(corpus('archives/xmapedit.rff')));
  expect(listed.map(({ name, id }) => `${name.split('\\').at(-1).toUpperCase()} ${id}`).sort()).toEqual(
    packed.map(({ name, id }) => `${name} ${id}`).sort(),
  );
});
