import { describe, expect, test } from 'vitest';
import { safePath } from '../../src/core/file-names.js';
import { readArchive } from '../../src/formats/archive/memory.js';
import { readKvx, writeKvx } from '../../src/formats/voxel/kvx.js';
import { planArchive, writeArchive } from '../../src/operations/archive/pack.js';
import { planUnpacking } from '../../src/operations/archive/unpack.js';
import { bytesOf, cubeKvx, textOf } from '../support/archives.js';

function packArchive(files, options) {
  const { entries, errors } = planArchive(files, options);
  if (errors.length > 0) throw errors[0];
  return writeArchive(entries, options.format);
}

const file = (name, text = '', id = undefined, flags = undefined) => ({ name, bytes: bytesOf(text), id, flags });
const rff = (files, options) =>
  readArchive(packArchive(files, { format: 'RFF', ...options })).map(
    ({ name, bytes, id = '-', flags }) => `${name} ${textOf(bytes)} ${id} ${flags}`,
  );

describe('an update', () => {
  const existing = [file('A.RAW', 'a', 1, 5), file('F.RFN', 'f', 0, 17), file('F.RFN', 'f', 8, 17)];
  const [A, F0, F8] = ['A.RAW a 1 5', 'F.RFN f 0 17', 'F.RFN f 8 17'];

  test.each([
    ['adds in upper case, ciphered', [file('b.raw', 'b')], {}, [A, F0, F8, 'B.RAW b - 16']],
    ['replaces in place, keeping id and flags', [file('a.raw', 'new')], {}, ['A.RAW new 1 5', F0, F8]],
    ['replaces a name under all its ids', [file('f.rfn', 'g')], {}, [A, 'F.RFN g 0 17', 'F.RFN g 8 17']],
    ['replaces just the id that is named', [file('f.rfn', 'g', 8)], {}, [A, F0, 'F.RFN g 8 17']],
    ['counts ids for each extension apart', [file('b.sfx', 'b', 1)], {}, [A, F0, F8, 'B.SFX b 1 17']],
    ['changes the id of an entry', [], { ids: [['a.raw', 2]] }, ['A.RAW a 2 5', F0, F8]],
    ['renames an entry', [], { rename: [['a.raw', 'z.raw']] }, ['Z.RAW a 1 5', F0, F8]],
    ['frees an id by removing', [file('g.rfn', 'g', 8)], { remove: ['f.rfn'] }, [A, 'G.RFN g 8 17']],
  ])('%s', (_, files, options, expected) => {
    expect(rff(files, { existing, ...options })).toEqual(expected);
  });

  test.each([
    [[file('b.raw', 'b', 1)], {}, 'id 1 of B.RAW is taken by A.RAW in the archive'],
    [[file('a.raw'), file('A.RAW')], {}, 'the name A.RAW is taken'],
    [[], { rename: [['a.raw', 'f.rfn']] }, 'the name F.RFN is taken'],
    [[], { remove: ['z'] }, 'no "z" to remove'],
    [[], { ids: [['z', 1]] }, 'no "z" to give an id to'],
  ])('refuses %j with %j', (files, options, message) => {
    expect(() => rff(files, { existing, ...options })).toThrow(message);
  });

  test('leaves alone the faults that were there', () => {
    const faulty = [file('low er.kvx', 'junk', 1, 1), file('B.KVX', 'junk', 1, 1)];
    expect(rff([file('c', 'c')], { existing: faulty })).toEqual(['low er.kvx junk 1 1', 'B.KVX junk 1 1', 'C c - 16']);
  });
});

test('one file may be stored under two ids', () => {
  const ids = [1, 2].map((id) => ['a.raw', id]);
  expect(rff([file('a.raw', 'a')], { ids })).toEqual(['A.RAW a 1 17', 'A.RAW a 2 17']);
});

test.each([
  ['GRP', 'thirteen1.kvx', "GRP's 12 characters"],
  ['RFF', 'ninechars.raw', "RFF's 8 characters"],
  ['RFF', 'a.jpeg', 'extension of 3'],
  ['GRP', 'größe.kvx', 'plain DOS name'],
  ['RFF', 'a b.raw', 'plain DOS name'],
  ['ZIP', '../a.kvx', 'no path inside'],
])('a %s refuses the name %s', (format, name, message) => {
  expect(() => packArchive([file(name)], { format })).toThrow(message);
});

test('a voxel in an RFF needs five mips and an id that Blood has room for, and every fault is told', () => {
  const bytes = cubeKvx();
  const kvx = readKvx(bytes);
  const files = [
    { name: 'a.kvx', bytes: writeKvx({ ...kvx, mips: kvx.mips.slice(0, 4) }), id: 1 },
    { name: 'b.kvx', bytes },
    { name: 'c.kvx', bytes, id: 1024 },
    { name: 'd.kvx', bytes, id: 256 },
    { name: 'e.kvx', bytes, id: 255 },
  ];
  const { errors, notes } = planArchive(files, { format: 'RFF' });
  const starts = [...errors.map(({ message }) => message), ...notes].map((message) => message.split(',')[0]);
  expect(starts).toEqual(['A.KVX has 4 mips', 'B.KVX has no id', 'C.KVX has id 1024', 'D.KVX has id 256']);
  expect(errors).toHaveLength(3);
});

test.each([
  ['../../a', '._/._/a'],
  ['/top/a', 'top/a'],
  ['C:\\a\\b', 'C_/a/b'],
  ['.. /a', '.._/a'],
  ['a/con.txt', 'a/_con.txt'],
  ['LPT1', '_LPT1'],
  ['console.txt', 'console.txt'],
  ['a:b?\x01.', 'a_b___'],
  ['', '_'],
])('the name %j is unpacked as %j', (name, path) => {
  expect(safePath(name)).toBe(path);
});

test('namesakes are unpacked once if they are the same, and apart if not', () => {
  const members = [
    ['a', 'old'],
    ['A', 'new'],
    ['a', 'new'],
    ['b', ''],
    ['b/c', ''],
  ].map(([name, text]) => ({ name, size: text.length, read: () => bytesOf(text) }));
  const files = planUnpacking({ format: 'ZIP', members });
  expect(files.map(({ path, isCopy }) => (isCopy ? `=${path}` : path))).toEqual([
    'duplicate-1/a',
    '=a',
    'a',
    'duplicate-1/b',
    'b/c',
  ]);
});
