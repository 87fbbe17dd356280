import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { VoxtoolError } from '../../src/core/errors.js';
import { writeGrp } from '../../src/formats/archive/grp.js';
import { openArchive } from '../../src/formats/archive/index.js';
import { memorySource, readArchive } from '../../src/formats/archive/memory.js';
import { writeRff } from '../../src/formats/archive/rff.js';
import { writeZip } from '../../src/formats/archive/zip-writer.js';
import { bytesOf, entriesOf, textOf } from '../support/archives.js';
import { corpus, corpusTest } from '../support/corpus.js';
import { seededRandom } from '../support/models.js';

const u32 = (value) => textOf([0, 8, 16, 24].map((shift) => (value >>> shift) & 255));
const zeros = (count) => '\0'.repeat(count);
const contents = (bytes) => readArchive(bytes).map((entry) => [entry.name, textOf(entry.bytes)]);
const WRITERS = { GRP: writeGrp, RFF: writeRff, ZIP: writeZip };
const WAD = bytesOf(`PWAD${u32(2)}${u32(15)}abc${u32(12)}${u32(3)}PLAYPAL\0${u32(999)}${u32(0)}VX_START`);

/** An RFF of CHAIR.KVX, which holds "abcd" and has id 7. */
function handMadeRff({ version, key, flags = 1, content = 'abcd' }) {
  const entry = bytesOf(`${zeros(16)}${u32(32)}${u32(4)}${zeros(8)}${textOf([flags])}KVXCHAIR\0\0\0${u32(7)}`);
  const dictionary = key === undefined ? entry : entry.map((byte, i) => byte ^ ((key + i) >> 1));
  return bytesOf(`RFF\x1a${u32(version)}${u32(36)}${u32(1)}${zeros(16)}${content}${textOf(dictionary)}`);
}

test('a GRP is a directory and then the contents, and a full name has no terminator', () => {
  const expected = `KenSilverman${u32(2)}A.TXT${zeros(7)}${u32(2)}TILES000.ART${u32(1)}hi!`;
  expect(textOf(writeGrp(entriesOf({ 'A.TXT': 'hi', 'TILES000.ART': '!' })))).toBe(expected);
});

test('a WAD gives its lumps, and a marker may point anywhere', () => {
  expect(contents(WAD)).toEqual([
    ['PLAYPAL', 'abc'],
    ['VX_START', ''],
  ]);
});

describe('RFF', () => {
  test.each([
    [0x200, undefined],
    [0x300, 36],
    [0x301, 72],
  ])('version %i is read with the key %s', (version, key) => {
    expect(readArchive(handMadeRff({ version, key }))).toMatchObject([
      { name: 'CHAIR.KVX', id: 7, bytes: bytesOf('abcd') },
    ]);
  });

  test('is written as 3.1, with both ciphers', () => {
    const written = writeRff([{ name: 'CHAIR.KVX', bytes: bytesOf('abcd'), id: 7, flags: 16 }]);
    expect(written).toEqual(handMadeRff({ version: 0x301, key: 72, flags: 17, content: 'abbe' }));
  });

  test('ciphers only the first 256 bytes of a file', () => {
    const written = writeRff([{ name: 'A', bytes: new Uint8Array(300), flags: 16 }]);
    expect([...written.subarray(32 + 254, 32 + 258)]).toEqual([127, 127, 0, 0]);
  });

  test('keeps an id that is not flagged, and the size of a loose file', () => {
    const [entry] = readArchive(writeRff(readArchive(handMadeRff({ version: 0x200, flags: 2 }))));
    expect(entry).toEqual({
      name: 'CHAIR.KVX',
      bytes: bytesOf(''),
      flags: 2,
      kept: { rffId: 7, rffSize: 4, rffTime: 0 },
    });
  });

  test('with the wrong key, or of an unknown version, is refused', () => {
    expect(() => readArchive(handMadeRff({ version: 0x301, key: 130 }))).toThrow('makes no sense');
    expect(() => readArchive(handMadeRff({ version: 0x400 }))).toThrow('version 4.0');
  });
});

describe('ZIP', () => {
  const files = { 'a/größe.txt': bytesOf('x'.repeat(999)), b: bytesOf('?'), empty: bytesOf('') };
  const centralRecord = (zip) => textOf(zip).indexOf('PK\x01\x02');

  test("is read by another library, and reads that library's", () => {
    expect(unzipSync(writeZip(entriesOf(files)))).toEqual(files);
    expect(readArchive(zipSync({ 'a/': new Uint8Array(0), ...files }))).toMatchObject(entriesOf(files));
  });

  test('dates new files 1 January 1980, and keeps the dates of old ones', () => {
    expect([...writeZip(entriesOf(files)).subarray(10, 14)]).toEqual([0, 0, 0x21, 0]);
    const dated = zipSync(files, { mtime: new Date(1997, 4, 31, 12) });
    expect(writeZip(readArchive(dated)).subarray(10, 14)).toEqual(dated.subarray(10, 14));
  });

  test('may have DOS names, backslashes and a comment', () => {
    const zip = textOf(writeZip(entriesOf({ 'a/#.txt': 'hi' }))).replaceAll('a/#', 'a\\\x81');
    expect(contents(bytesOf(`${zip.slice(0, -2)}\x05\0hello`))).toEqual([['a/ü.txt', 'hi']]);
  });

  test('may keep its numbers in ZIP64 records', () => {
    const zip = textOf(writeZip(entriesOf({ a: 'hi' })));
    const u64 = (value) => u32(value) + zeros(4);
    const record = `${zip.slice(33, 53)}${'\xff'.repeat(8)}\x01\0\x14\0${zeros(14)}a\x01\0\x10\0${u64(2)}${u64(2)}`;
    const end64 = `PK\x06\x06${u64(44)}${zeros(12)}${u64(1)}${u64(1)}${u64(record.length)}${u64(33)}`;
    const end = `PK\x06\x07${u32(0)}${u64(33 + record.length)}${u32(1)}PK\x05\x06${'\xff'.repeat(16)}\0\0`;
    expect(contents(bytesOf(zip.slice(0, 33) + record + end64 + end))).toEqual([['a', 'hi']]);
  });

  test.each([
    [8, [1], 'needs a password'],
    [10, [14], 'method 14'],
    [16, [0, 0], 'fails its checksum'],
    [24, [0, 0, 0, 0x20], 'fails its checksum'],
    [24, [0, 0, 0, 0x7f], "more than voxtool's limit"],
  ])('refuses a file whose record has at %i the bytes %j', (at, bytes, message) => {
    const zip = writeZip(entriesOf(files));
    zip.set(bytes, centralRecord(zip) + at);
    expect(() => readArchive(zip)).toThrow(message);
  });
});

describe.each(Object.entries(WRITERS))('%s', (format, write) => {
  test('gives back what was written', () => {
    const entry = fc.record({
      name: fc.stringMatching(/^[A-Z0-9_]{1,8}(\.[A-Z]{1,3})?$/),
      bytes: fc.uint8Array({ maxLength: 400, size: 'max' }),
    });
    const property = fc.property(fc.array(entry), (entries) => {
      expect(readArchive(write(entries))).toMatchObject(entries);
    });
    fc.assert(property, { seed: 5, numRuns: 40 });
  });

  test('is listed, and one member is read, without loading the rest', () => {
    const random = seededRandom(1);
    const source = memorySource(write(entriesOf({ BIG: new Uint8Array(1e6).map(() => 256 * random()), SMALL: 'hi' })));
    let fetched = 0;
    const read = (offset, length) => {
      fetched += length;
      return source.read(offset, length);
    };
    const archive = openArchive({ ...source, read });
    expect([archive.format, textOf(archive.members[1].read())]).toEqual([format, 'hi']);
    expect(fetched).toBeLessThan(70_000);
  });

  test('cut at any length is refused', () => {
    const bytes = write(entriesOf({ 'A.TXT': 'hello', 'B.TXT': 'x'.repeat(99) }));
    for (let length = 0; length < bytes.length; length++) {
      expect(() => readArchive(bytes.subarray(0, length), `a.${format}`)).toThrow(VoxtoolError);
    }
  });
});

corpusTest("Ken's stuff.dat is rewritten byte for byte", () => {
  const original = readFileSync(corpus('levels/ken/stuff.dat'));
  expect(original.equals(writeGrp(readArchive(original)))).toBe(true);
});

corpusTest.each(['default.grp', 'default-v200.rff', 'default-v301.rff'])('%s holds its four texts', (name) => {
  const found = contents(readFileSync(corpus('archives', name)));
  expect(found.map(([entry]) => entry)).toEqual(['ONE.TXT', 'TWO.TXT', 'THREE.TXT', 'FOUR.TXT']);
  expect(found[1][1]).toBe('This is the second file');
});

test('an entry read from a ZIP can be given new bytes', () => {
  const [entry] = readArchive(writeZip(entriesOf({ a: 'old' })));
  expect(textOf(unzipSync(writeZip([{ ...entry, bytes: bytesOf('newer') }])).a)).toBe('newer');
});
