import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { normalizePath } from '../../src/core/paths.js';
import { writeGrp } from '../../src/formats/archive/grp.js';
import { writeZip } from '../../src/formats/archive/zip-writer.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import { findInputs } from '../../src/node/disk/inputs.js';
import { entriesOf, textOf } from '../support/archives.js';
import { workspace } from '../support/cli.js';

const GRP = writeGrp([...entriesOf({ 'A.KVX': 'first' }), ...entriesOf({ 'A.KVX': 'last' })]);
const FILES = {
  'Pack/a.kvx': '',
  'Pack/Sub/B.KVX': '',
  'Pack/Sub/notes.txt': '',
  'Pack/halved/a.kvx': '',
  'Pack/.git/c.kvx': '',
  'v[1]/a.kvx': '',
  'mod.bin': writeZip(entriesOf({ 'Voxels/z.kvx': 'z'.repeat(99), 'voxels/deep/y.kvx': '', 'inner.grp': GRP })),
  'cut.grp': GRP.subarray(0, 30),
};

function setUp() {
  const folder = workspace(FILES);
  const root = normalizePath(folder.root);
  const find = (operands, kinds = {}) => {
    const takes = { what: 'models', extensions: ['kvx'], skip: ['halved'], ...kinds };
    const { inputs, errors } = findInputs(
      operands.map((operand) => `${root}/${operand}`),
      takes,
      diskLookup(),
    );
    return [...inputs.map(({ path }) => path.slice(root.length + 1)), ...errors.map(({ message }) => message)];
  };
  return { folder, root, find, lookup: diskLookup() };
}

describe('the lookup', () => {
  test('finds the true spelling, through archives known by their content', () => {
    const { root, lookup } = setUp();
    expect(lookup.find(`${root}\\pack\\sub\\..\\SUB\\b.kvx`)).toBe(`${root}/Pack/Sub/B.KVX`);
    expect(lookup.find(`${root}/MOD.BIN/voxels\\Z.KVX`)).toBe(`${root}/mod.bin/Voxels/z.kvx`);
    expect(lookup.find(`${root}/Pack/a.kvx/below`)).toBeUndefined();
    expect(lookup.list(`${root}/mod.bin/Voxels`)).toEqual(['deep', 'z.kvx']);
    expect(['mod.bin', 'mod.bin/Voxels'].map((path) => lookup.isFolder(`${root}/${path}`))).toEqual([false, true]);
    expect(textOf(lookup.read(`${root}/mod.bin/Voxels/z.kvx`))).toBe('z'.repeat(99));
  });

  test('reads the last of two namesakes, from an archive inside another', () => {
    const { root, lookup } = setUp();
    expect(textOf(lookup.read(`${root}/mod.bin/inner.grp/a.kvx`))).toBe('last');
    expect(lookup.archiveAround(`${root}/mod.bin/inner.grp/a.kvx`)).toBe(`${root}/mod.bin`);
  });

  test('names a damaged archive each time that it is asked', () => {
    const { root, lookup } = setUp();
    const error = expect.objectContaining({ code: 'damaged', file: `${root}/cut.grp` });
    expect(() => lookup.find(`${root}/cut.grp/a.kvx`)).toThrow(error);
    expect(() => lookup.list(`${root}/cut.grp`)).toThrow(error);
  });

  test('remembers listings, and a new one sees changes', () => {
    const { folder, root, lookup } = setUp();
    lookup.list(root);
    folder.write('new', '');
    expect([lookup, diskLookup()].map((each) => each.find(`${root}/NEW`))).toEqual([undefined, `${root}/new`]);
  });
});

test.each([
  [['pack'], ['Pack/Sub/B.KVX', 'Pack/a.kvx']],
  [
    ['Pack/a.kvx', 'Pack', 'pack/A.KVX'],
    ['Pack/a.kvx', 'Pack/Sub/B.KVX'],
  ],
  [['Pack/halved'], ['Pack/halved/a.kvx']],
  [['Pack/Sub/notes.txt'], ['Pack/Sub/notes.txt']],
  [['Pack/*.KVX'], ['Pack/a.kvx']],
  [['Pack/Sub/*.*'], ['Pack/Sub/B.KVX']],
  [['Pack/Sub/*.txt'], ['Pack/Sub/notes.txt']],
  [['Pack\\**\\*.kvx'], ['Pack/a.kvx', 'Pack/Sub/B.KVX']],
  [['P*/halved/*'], ['Pack/halved/a.kvx']],
  [['v[1]/*.kvx'], ['v[1]/a.kvx']],
  [['mod.bin'], ['mod.bin/Voxels/deep/y.kvx', 'mod.bin/Voxels/z.kvx']],
  [['*.bin/voxels/*.kvx'], ['mod.bin/Voxels/z.kvx']],
  [
    ['absent', '*.vox', 'Pack/a.kvx'],
    ['Pack/a.kvx', 'no such file or folder', 'no models match it'],
  ],
])('%j stands for %j', (operands, found) => {
  expect(setUp().find(operands)).toEqual(found);
});

test('a command may take an archive or a folder as one input', () => {
  const kinds = { wholeArchives: true, isOneInput: (folder) => folder.endsWith('/Sub') };
  expect(setUp().find(['mod.bin', 'Pack'], kinds)).toEqual(['mod.bin', 'Pack/Sub', 'Pack/a.kvx']);
});

test('a link back to a folder above is not followed round', () => {
  const { folder, find } = setUp();
  symlinkSync(folder.path('Pack'), folder.path('Pack/Sub/loop'), 'junction');
  expect(find(['Pack'])).toEqual(['Pack/Sub/B.KVX', 'Pack/a.kvx']);
});
