// Scripts that look right to their authors, and that a port reads otherwise.

import { expect, test } from 'vitest';
import { readDef } from '../../src/formats/game/def.js';
import { readModelDef } from '../../src/formats/game/modeldef.js';
import { readSwVoxFil } from '../../src/formats/game/swvoxfil.js';
import { readVoxelDef } from '../../src/formats/game/voxeldef.js';
import { memoryLookup } from '../support/memory-lookup.js';

const ofText = (read) => (text) => read(new TextEncoder().encode(text), 'a');
const defFor = (dialect) => (text) => readDef('a.def', memoryLookup({ 'a.def': text }), { dialect });
const READERS = {
  eduke32: defFor('eduke32'),
  raze: defFor('raze'),
  VOXELDEF: ofText(readVoxelDef),
  MODELDEF: ofText(readModelDef),
  SWVOXFIL: ofText(readSwVoxFil),
};
const faultsOf = (reader, text) => READERS[reader](text).findings.map(({ code, line }) => `${code} ${line}`);

test.each([
  ['eduke32', '//', 'voxel a.kvx { tile 1 }', []],
  ['raze', '//', 'voxel a.kvx { tile 1 }', ['text-encoding 1']],
  ['VOXELDEF', ';', 'BKEYA = "a"', ['text-encoding 1']],
  ['MODELDEF', '//', 'Model A { }', ['text-encoding 1']],
  ['SWVOXFIL', '#', '1 0 a.kvx', ['text-encoding 1']],
])('in %s, a carriage return alone after a %s comment', (reader, mark, line, expected) => {
  expect(faultsOf(reader, `${mark} Keys\r${line}\r`)).toEqual(expected);
  expect(faultsOf(reader, `${line}\r${mark} Keys\r`)).toEqual([]);
  expect(faultsOf(reader, `${mark} Keys\r\r\n${line}\r\n`)).toEqual([]);
});

test.each([
  ['eduke32', 'voxel a.kvx {\ntile 1\xa0\n}', ['syntax 2']],
  ['VOXELDEF', 'BKEYA\xa0 = "a"', ['syntax 1']],
  ['VOXELDEF', 'BKEYA = "a\xa0b" // a\xa0\n/* \xa0*/', []],
])('a no-break space in %s %j', (reader, text, expected) => expect(faultsOf(reader, text)).toEqual(expected));

test.each([
  ['spin = -0x10', { spin: -16 }],
  ['spin = 070', { spin: 56 }],
  ['spin = 0', { spin: 0 }],
  ['angleoffset = -045.5f', { angleoffset: -45.5 }],
  ['scale = 00.5', { scale: 0.5 }],
])("a VOXELDEF's %s is read as C reads it", (option, options) => {
  expect(READERS.VOXELDEF(`BKEYA = "a" { ${option} }`)).toMatchObject({ entries: [{ options }], findings: [] });
});

test.each([
  ['BKEYA = "a" { scale = 0.0 }', ['bad-value 1']],
  ['SKELZ = "a"\nSKEL[ = "b"', ['syntax 2']],
  ['SKELZ = "a" {}\nSKEL[ = "b"\nSKELA SKEL] = "c"', []],
])('the VOXELDEF %j gives %j', (text, expected) => expect(faultsOf('VOXELDEF', text)).toEqual(expected));
