import { readFileSync, symlinkSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { EMPTY_TILE } from '../../src/core/tile.js';
import { writeGrp } from '../../src/formats/archive/grp.js';
import { readArchive } from '../../src/formats/archive/memory.js';
import { writeRff } from '../../src/formats/archive/rff.js';
import { writeZip } from '../../src/formats/archive/zip-writer.js';
import { writeArt } from '../../src/formats/game/art.js';
import { bytesOf, cubeKvx, entriesOf, textOf } from '../support/archives.js';
import { workspace } from '../support/cli.js';
import { buildcheck, checkerTest, corpus, corpusTest } from '../support/corpus.js';

const MOD = { 'mod/voxels/cube.kvx': cubeKvx(), 'mod/notes.txt': 'hi' };
const names = (folder, archive) => readArchive(folder.read(archive)).map(({ name }) => name);
const rows = (bytes) => readArchive(bytes).map(({ name, id, flags, bytes }) => [name, id, flags, textOf(bytes)]);

test('a ZIP keeps folders, a GRP drops them, and neither depends on the time zone or packs itself', () => {
  const folder = workspace(MOD);
  const pack = (archive, TZ) => {
    expect(folder.runWith({ env: { TZ } }, 'pack', '-o', archive, 'mod').status).toBe(0);
    return folder.read(archive);
  };
  expect(pack('a.grp', 'UTC')).toEqual(writeGrp(entriesOf({ 'NOTES.TXT': 'hi', 'CUBE.KVX': cubeKvx() })));
  expect(pack('mod/a.pk3', 'UTC')).toEqual(pack('mod/a.pk3', 'Asia/Tokyo'));
  expect(names(folder, 'mod/a.pk3')).toEqual(['notes.txt', 'voxels/cube.kvx']);
});

test("pack and info agree on an archive's size, and info tells it from that of the contents", () => {
  const folder = workspace({ 'a.txt': 'hello' });
  expect(folder.run('pack', '-o', 'a.rff', 'a.txt').stdout).toBe('a.rff: RFF, 1 file, 85 bytes\n');
  expect(folder.read('a.rff')).toHaveLength(85);
  expect(folder.run('info', 'a.rff').stdout).toContain('a.rff: RFF, 1 file, 85 bytes (5 unpacked)\n');
  folder.run('pack', '-o', 'outer.zip', 'a.rff');
  for (const path of ['a.rff', 'outer.zip/a.rff']) {
    expect(folder.run('info', path, '--json').json).toMatchObject([{ bytes: 85, unpackedBytes: 5 }]);
  }
});

test('an update finds the entry that a file came from', () => {
  const folder = workspace({ ...MOD, 'a.zip': writeZip(entriesOf({ 'voxels/cube.kvx': 'old', gone: '', kept: '' })) });
  const { json } = folder.run('pack', '-o', 'a.zip', '--update', 'mod/voxels/cube.kvx', '--remove', 'gone', '--json');
  expect(json[0].changes).toEqual([
    { action: 'removed', name: 'gone' },
    { action: 'replaced', name: 'voxels/cube.kvx' },
  ]);
  expect(names(folder, 'a.zip')).toEqual(['voxels/cube.kvx', 'kept']);
});

test('a forgotten --update keeps the archive that it would have emptied', () => {
  const game = writeGrp(entriesOf({ 'GAME.CON': 'precious' }));
  const folder = workspace({ ...MOD, 'a.grp': game });
  expect(folder.run('pack', '-o', 'a.grp', 'mod').stderr).toContain('--update');
  expect(folder.read('a.grp.bak')).toEqual(game);
});

test('a script, --rename and --id work together', () => {
  const folder = workspace({
    ...MOD,
    'long-name.kvx': cubeKvx(),
    'mod/a.rfs': 'resource "VOXELS\\CUBE.KVX" as 3, preload;',
  });
  const line = 'pack -o a.rff --script mod/a.rfs long-name.kvx --rename long-name.kvx=short.kvx --id long-name.kvx=4';
  expect(folder.run(...line.split(' ')).status).toBe(0);
  expect(folder.run('info', 'a.rff', '--json').json[0].entries).toMatchObject([
    { name: 'CUBE.KVX', id: 3, flags: 21 },
    { name: 'SHORT.KVX', id: 4, flags: 17 },
  ]);
});

test.each([
  ['pack -o new.rff mod', 1, 'has no id'],
  ['pack -o new.grp mod absent', 1, 'no such file'],
  ['pack -o new.grp --update mod', 1, 'no archive to update'],
  ['pack -o cut.grp --update mod', 1, 'cut.grp: damaged GRP'],
  ['unpack cut.grp', 1, 'cut.grp: damaged GRP'],
  ['unpack mod/notes.txt', 1, 'not an archive'],
  ['pack mod', 2, '-o is missing'],
  ['pack -o new.rar mod', 2, '--format'],
  ['pack -o new.grp mod --id cube.kvx=1', 2, 'has no ids'],
  ['pack -o new.grp mod --remove a', 2, 'needs --update'],
])('"%s" exits %i and changes nothing', (line, status, message) => {
  const cut = writeGrp(entriesOf({ A: 'content' })).slice(0, -1);
  const folder = workspace({ ...MOD, 'cut.grp': cut });
  expect(folder.run(...line.split(' '))).toMatchObject({ status, stderr: expect.stringContaining(message) });
  expect([folder.files().length, folder.read('cut.grp')]).toEqual([3, cut]);
});

test('unpack writes nothing outside its folder', () => {
  const entries = entriesOf({ '../up': '', '/top': '', 'a\\..\\..\\b': '', NUL: '', 'link/x': '' });
  const folder = workspace({ 'deep/a.zip': writeZip(entries), 'deep/a/.keep': '', 'other/.keep': '' });
  symlinkSync(folder.path('other'), folder.path('deep/a/link'), 'junction');
  expect(folder.run('unpack', 'deep/a.zip')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('link leads'),
  });
  expect(folder.files().filter((name) => !name.endsWith('.keep'))).toEqual([
    'deep/a.zip',
    'deep/a/._/up',
    'deep/a/_NUL',
    'deep/a/a/._/._/b',
    'deep/a/top',
  ]);
});

test('--only picks files in any folder, and must match', () => {
  const folder = workspace({ 'a.zip': writeZip(entriesOf({ 'v/A.KVX': '', 'v/b.txt': '' })) });
  folder.run('unpack', 'a.zip', '--only', '*.kvx', '-o', 'out.d');
  expect(folder.files('out.d')).toEqual(['v/A.KVX']);
  expect(folder.run('unpack', 'a.zip', '--only', '*.art').status).toBe(1);
});

test('ids survive unpacking and packing, and copying from one RFF to another', () => {
  const entry = (name, text, id, flags) => ({ name, bytes: bytesOf(text), id, flags });
  const original = writeRff([
    entry('Z.RAW', 'z', 5, 25),
    entry('F.RFN', 'other', 1, 17),
    entry('F.RFN', 'f', 0, 17),
    entry('F.RFN', 'f', 8, 17),
    entry('A.TXT', 'a', undefined, 16),
  ]);
  const folder = workspace({ 'a.rff': original });
  folder.run('unpack', 'a.rff');
  expect(folder.files('a')).toEqual(['.ids.rfs', 'A.TXT', 'F.RFN', 'Z.RAW', 'duplicate-1/F.RFN']);
  folder.run('pack', '-o', 'again.rff', 'a');
  folder.run('pack', '-o', 'copy.rff', 'a.rff/*');
  expect([folder.read('again.rff'), folder.read('copy.rff')]).toEqual([original, original]);
});

test('an entry that an update renames or gives ids keeps its content, as do the others', () => {
  const long = 'ciphered, and then not. '.repeat(20);
  const entry = (name, text, id, flags) => ({ name, bytes: bytesOf(text), id, flags });
  const entries = [entry('A.RAW', long, 1, 17), entry('B.RAW', 'b', undefined, 0), entry('C.RAW', long, 3, 17)];
  const folder = workspace({ 'a.rff': writeRff(entries), 'a.grp': writeGrp(entries), 'd.raw': 'd' });
  const update = (archive, ...args) => folder.run('pack', '-o', archive, '--update', 'd.raw', ...args);
  update('a.rff', '--id', 'A.RAW=1', '--id', 'A.RAW=7', '--id', 'B.RAW=2', '--rename', 'C.RAW=E.RAW');
  expect(rows(folder.read('a.rff'))).toEqual([
    ['A.RAW', 1, 17, long],
    ['B.RAW', 2, 1, 'b'],
    ['E.RAW', 3, 17, long],
    ['D.RAW', undefined, 16, 'd'],
    ['A.RAW', 7, 17, long],
  ]);
  update('a.grp', '--remove', 'B.RAW', '--rename', 'C.RAW=E.RAW');
  expect(folder.read('a.grp')).toEqual(writeGrp(entriesOf({ 'A.RAW': long, 'E.RAW': long, 'D.RAW': 'd' })));
});

corpusTest('xmapedit.rff is unpacked, packed again, and updated with all 51 entries intact', () => {
  const original = new Uint8Array(readFileSync(corpus('archives/xmapedit.rff')));
  const folder = workspace({ ...MOD, 'x.rff': original });
  expect(folder.run('unpack', 'x.rff', '--json').json).toHaveLength(50);
  folder.run('pack', '-o', 'again.rff', 'x');
  folder.run('pack', '-o', 'x.rff', '--update', 'mod/voxels', '--id', 'cube.kvx=9');
  expect(rows(folder.read('again.rff'))).toEqual(rows(original));
  expect(readArchive(folder.read('x.rff'))).toEqual([
    ...readArchive(original),
    expect.objectContaining({ name: 'CUBE.KVX', id: 9 }),
  ]);
  expect(rows(original)).toHaveLength(51);
});

checkerTest('a GRP and an RFF of ours pass the independent checker', () => {
  const folder = workspace(MOD);
  folder.run('pack', '-o', 'a.grp', 'mod');
  folder.run('pack', '-o', 'a.rff', 'mod', '--id', 'cube.kvx=9');
  expect(buildcheck([folder.path('a.grp'), folder.path('a.rff')], { allow: [] })).toEqual([]);
});

test('packing over a damaged archive or a file of another kind keeps it', () => {
  const cut = writeGrp(entriesOf({ A: 'content' })).slice(0, -1);
  const folder = workspace({ ...MOD, 'cut.grp': cut, 'letter.txt': 'Dear Sir' });
  folder.run('pack', '-o', 'cut.grp', 'mod');
  folder.run('pack', '-o', 'letter.txt', '--format', 'zip', 'mod');
  expect([folder.read('cut.grp.bak'), folder.text('letter.txt.bak')]).toEqual([cut, 'Dear Sir']);
});

test('a new archive cannot replace the one that its files come from', () => {
  const archive = writeGrp(entriesOf({ A: 'one', B: 'two' }));
  const folder = workspace({ 'a.grp': archive });
  const { status, stderr } = folder.run('pack', '-o', 'a.grp', 'a.grp/A');
  expect([status, folder.read('a.grp')]).toEqual([1, archive]);
  expect(stderr).not.toContain('--in-place');
});

test('a truncated model is refused in an RFF, and noted in a GRP', () => {
  const folder = workspace({ 'a.kvx': cubeKvx().subarray(0, -768) });
  const stderr = expect.stringContaining('truncated');
  expect(folder.run('pack', '-o', 'a.rff', 'a.kvx', '--id', 'a.kvx=1')).toMatchObject({ status: 1, stderr });
  expect(folder.run('pack', '-o', 'a.grp', 'a.kvx')).toMatchObject({ status: 0, stderr });
});

test('an update copies the other files of a ZIP as they are stored', () => {
  const stored = 'squeeze me '.repeat(50);
  const zip = zipSync({ kept: [bytesOf(stored), { level: 0 }], 'notes.txt': bytesOf('old') });
  const folder = workspace({ ...MOD, 'a.zip': zip });
  folder.run('pack', '-o', 'a.zip', '--update', 'mod/notes.txt');
  expect(textOf(folder.read('a.zip'))).toContain(stored);
  expect(readArchive(folder.read('a.zip')).map(({ bytes }) => textOf(bytes))).toEqual([stored, 'hi']);
});

test('unpack keeps an edited file, even in a folder named with -o', () => {
  const folder = workspace({ 'a.grp': writeGrp(entriesOf({ 'GAME.CON': 'stock' })), 'out/GAME.CON': 'mine' });
  folder.run('unpack', 'a.grp', '-o', 'out');
  expect([folder.text('out/GAME.CON'), folder.text('out/GAME.CON.bak')]).toEqual(['stock', 'mine']);
});

test("outputs that are named after an archive's members have names that Windows can hold", () => {
  const art = writeArt({ first: 0, tiles: [{ ...EMPTY_TILE, width: 1, height: 1, indices: Uint8Array.of(1) }] });
  const mesh = 'v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n';
  const members = { 'AUX.KVX': cubeKvx(), 'C:/a?.kvx': cubeKvx(), 'nul.art': art, 'con.obj': mesh };
  const folder = workspace({ 'in/a.zip': writeZip(entriesOf(members)), 'out/.keep': '' });
  for (const command of ['halve', 'art extract', 'poly2vox /v4']) {
    expect(folder.runWith({ cwd: 'out' }, ...command.split(' '), '../in/a.zip').status).toBe(0);
  }
  expect(folder.files('out')).toEqual([
    '.keep',
    '_con.kv6',
    '_nul/tile0000.png',
    'halved/C_/a_.kvx',
    'halved/_AUX.KVX',
  ]);

  folder.run('pack', '-o', 'b.zip', 'in/a.zip/*.KVX');
  expect(names(folder, 'b.zip')).toEqual(['AUX.KVX']);
});

test('an update copies what a ZIP holds, checks what it renames, and refuses an entry that fails its checksum', () => {
  const old = { 'a.txt': 'packed '.repeat(50), 'b.png': 'stored as it is', 'c.txt': 'no model', empty: '' };
  const zip = writeZip(entriesOf(old));
  const broken = zip.slice();
  broken[Buffer.from(zip).indexOf('stored')] ^= 1;
  const folder = workspace({ 'a.zip': zip, 'b.zip': broken, 'new.txt': 'new' });
  const { stderr } = folder.run('pack', '-o', 'a.zip', '--update', 'new.txt', '--rename', 'c.txt=c.kvx');
  expect(stderr).toContain('c.kvx is packed as it is');
  const expected = Object.entries({ ...old, 'new.txt': 'new' }).map(([name, text]) => [
    name.replace('c.txt', 'c.kvx'),
    text,
  ]);
  expect(folder.read('a.zip')).toEqual(writeZip(entriesOf(Object.fromEntries(expected))));
  expect(folder.run('pack', '-o', 'b.zip', '--update', 'new.txt').stderr).toContain('"b.png" fails its checksum');
  expect(folder.read('b.zip')).toEqual(broken);
});
