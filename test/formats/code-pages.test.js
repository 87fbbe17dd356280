// Names in text that was saved in a Windows code page.

import { expect, test } from 'vitest';
import { findRecoded } from '../../src/core/find-files.js';
import { decodeText } from '../../src/core/text.js';
import { readDef } from '../../src/formats/game/def.js';
import { readObj } from '../../src/formats/mesh/obj.js';
import { voxelFinder } from '../../src/mod/packs/doom-lumps.js';
import { locate, openPack } from '../../src/mod/packs/pack.js';
import { memoryLookup } from '../support/memory-lookup.js';

const ansi = (text) => new Uint8Array(Buffer.from(text, 'latin1'));
const asRead = (name) => decodeText(ansi(name));

test.each([
  ['MODÈLES\\Café.kvx', 'modèles/café.kvx'],
  ['modèles/box.kvx', 'modèles/box.kvx'],
  ['modèles', 'modèles'],
  ['bär.kvx', undefined],
  ['thé.kvx', undefined],
])('%s leads to %s', (name, path) => {
  const names = ['modèles/café.kvx', 'modèles/box.kvx', 'bär.kvx', 'bör.kvx', 'the.kvx'];
  const lookup = memoryLookup(Object.fromEntries(names.map((each) => [each, ''])));
  expect(findRecoded(asRead(name), lookup)).toBe(path);
});

test('a name in UTF-8 stands for no other', () => {
  expect(findRecoded('cafè.kvx', memoryLookup({ 'café.kvx': '' }))).toBeUndefined();
});

test('scripts find their includes and their models', () => {
  const lookup = memoryLookup({ 'p/a.def': ansi('include "é.def"'), 'p/é.def': '', 'p/voxels/café.kvx': '' });
  expect(readDef('p/a.def', lookup).files).toEqual(['p/a.def', 'p/é.def']);
  expect(locate(openPack('p', lookup), asRead('voxels/café.kvx'))).toBe('p/voxels/café.kvx');
  expect(voxelFinder(openPack('p', lookup))(asRead('café'))).toBe('p/voxels/café.kvx');
});

const OBJ = 'mtllib é.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl grün\nf 1 2 3\n';
const MTL = 'newmtl grün\nmap_Kd écorce/é.png\n';
const read = (obj, mtl) => readObj(obj, { path: 'a.obj', lookup: memoryLookup({ 'é.mtl': mtl, 'écorce/é.png': '' }) });

test.each([
  ['the OBJ', ansi(OBJ), MTL, 'found'],
  ['the MTL', Buffer.from(OBJ), ansi(MTL), 'guessed'],
  ['both', ansi(OBJ), ansi(MTL), 'guessed'],
])('an OBJ finds its library, material and skin with %s in a code page', async (_, obj, mtl, status) => {
  expect((await read(obj, mtl)).materials[0].skin).toMatchObject({ path: 'écorce/é.png', status });
});

test('two materials that come out with one name are refused', async () => {
  await expect(read(ansi(OBJ), ansi(`${MTL}newmtl grön\n`))).rejects.toThrow('not saved as UTF-8');
});
