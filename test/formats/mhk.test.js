import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { md4 } from '../../src/core/md4.js';
import { readMhk, spriteHacks } from '../../src/formats/game/mhk.js';
import { editMhk } from '../../src/formats/game/mhk-edit.js';
import { programOf } from '../../src/ports/index.js';
import { VOXEL_WORDS } from '../../src/ports/maphacks.js';

const bytesOf = (text) => new Uint8Array(Buffer.from(text, 'latin1'));
const hacksOf = (text, port) => Object.fromEntries(spriteHacks(readMhk(bytesOf(text)), port));
const edited = (text, sprite, hack) =>
  Buffer.from(editMhk(bytesOf(text), new Map([[sprite, hack]]))).toString('latin1');

test("the digest is RFC 1320's, also of a part of a buffer", () => {
  expect(md4(bytesOf('..abc').subarray(2))).toBe('a448017aaf21d8525fc10ae87aa6729d');
});

describe('reading', () => {
  test('words hold until the next sprite, and the last of a kind counts', () => {
    const text = 'sprite 1 angoff 5\nANGLEOFF 010 notmd3\nsprite 0x10 mdpositionzoff -0x20\nsprite 3 notmd mhkreset';
    expect(hacksOf(text)).toEqual({ 1: { angoff: 10, notmd: 1 }, 16: { mdposzoff: -32 } });
  });

  test("a light's sixteen values are no words, and a remark after # is no comment", () => {
    const { entries, slips } = readMhk(bytesOf(`sprite 1 #not notmd\nlight ${'1 '.repeat(15)}TILE\nangof 5\nangoff x`));
    expect(entries.map(({ word }) => word)).toEqual(['sprite', 'notmd', 'light']);
    expect(slips.map(({ kind, line }) => `${kind} ${line}`)).toEqual(['remark 1', 'unknown 3', 'no-number 4']);
  });

  test('Raze takes the last shift of any axis for x', () => {
    const text = 'sprite 1 mdposxoff 5 mdposyoff 7\nsprite 2 mdposzoff 64\nsprite 3 mdposyoff 7 mdposxoff 5';
    const shifts = { 1: { mdposxoff: 7 }, 2: { mdposxoff: 4 }, 3: { mdposxoff: 5 } };
    expect(hacksOf(text, programOf('raze').maphacks)).toEqual(shifts);
  });
});

describe('editing', () => {
  test.each([
    ['a new file', '', { angoff: 256, notmd: 1 }, 'sprite 7 angoff 256\r\nsprite 7 notmd\r\n'],
    ['a number', 'Sprite 7  AngleOff\t-5 // caf\xe9\r\n', { angoff: 9 }, 'Sprite 7  AngleOff\t9 // caf\xe9\r\n'],
    ['the last of two', 'sprite 7 angoff 1\nangoff 2', { angoff: 3 }, 'sprite 7 angoff 1\nangoff 3'],
    [
      "a word, below the sprite's others",
      'sprite 7 angoff 1 #a pot\nsprite 8 notmd\n',
      { mdposxoff: -4 },
      'sprite 7 angoff 1 #a pot\nsprite 7 mdposxoff -4\nsprite 8 notmd\n',
    ],
    [
      'a word, where its line goes on to another sprite',
      'sprite 7 angoff 1 sprite 8\nnotmd\n',
      { notmd: 1 },
      'sprite 7 angoff 1 sprite 8\nnotmd\nsprite 7 notmd\n',
    ],
    [
      'a word, among mixed line ends',
      'crc32 1\r\nsprite 7 angoff 1\n',
      { notmd: 1 },
      'crc32 1\r\nsprite 7 angoff 1\nsprite 7 notmd\n',
    ],
    ['a file with no last line end', 'crc32 1\n// end', { notmd: 1 }, 'crc32 1\n// end\nsprite 7 notmd'],
    ["before DOS's end mark", 'crc32 1\r\n\x1a', { notmd: 1 }, 'crc32 1\r\nsprite 7 notmd\r\n\x1a'],
    ['after a byte order mark', '\xef\xbb\xbfsprite 7 angoff 1', { angoff: 2 }, '\xef\xbb\xbfsprite 7 angoff 2'],
    ['after a reset', 'sprite 7 angoff 1 mhkreset\n', { angoff: 2 }, 'sprite 7 angoff 1 mhkreset\nsprite 7 angoff 2\n'],
    [
      '0, which takes out every such line',
      'sprite 7 angoff 1\ncrc32 1\nsprite 7 angoff 2\n',
      { angoff: 0 },
      'crc32 1\n',
    ],
    ['0, which keeps a comment', 'sprite 7 angoff 1 // a pot\n', { angoff: 0 }, '// a pot\n'],
    ['0, which keeps other words', 'sprite 7 angoff 1 pitch 3\n', { angoff: 0 }, 'sprite 7 pitch 3\n'],
  ])('%s', (_, before, hack, after) => expect(edited(before, 7, hack)).toBe(after));

  test('what no port would read is refused', () => {
    expect(() => edited('/* open', 7, { notmd: 1 })).toThrow('left open');
    expect(() => edited('\xff\xfes\0p\0', 7, { notmd: 1 })).toThrow('UTF-16');
  });

  const statement = fc.oneof(
    fc.nat(2).map((sprite) => `sprite ${sprite}`),
    fc.tuple(fc.constantFrom('angoff', 'mdposyoff', 'pitch'), fc.nat(3)).map((pair) => pair.join(' ')),
    fc.constantFrom('notmd', 'mhkreset', '#caf\xe9', '/* sprite 1\nnotmd */', '// notmd\n', 'angoff /* a */ 2'),
  );
  const file = fc.array(fc.tuple(statement, fc.constantFrom(' ', '\t', '\n', '\n\n')), { maxLength: 14 });
  const valuesOf = (hacks) => [0, 1, 2].map((sprite) => VOXEL_WORDS.map((word) => hacks[sprite]?.[word] ?? 0));

  test('many changes at once do just what they say', () => {
    const hack = fc.record({ angoff: fc.nat(2), mdposyoff: fc.nat(2), notmd: fc.nat(1) }, { requiredKeys: [] });
    const holds = (parts, hacks, lineEnd) => {
      const text = parts.flat().join('').replaceAll('\n', lineEnd);
      const after = Buffer.from(editMhk(bytesOf(text), new Map(hacks.entries()))).toString('latin1');
      const before = hacksOf(text);
      expect(valuesOf(hacksOf(after))).toEqual(valuesOf(hacks.map((hack, sprite) => ({ ...before[sprite], ...hack }))));
      const others = /\/\*[^*]*\*\/|\/\/ notmd|#|pitch \d/g;
      expect(after.match(others)).toEqual(text.match(others));
    };
    const property = fc.property(file, fc.tuple(hack, hack, hack), fc.constantFrom('\n', '\r\n'), holds);
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('any change does just what it says, and a new sprite can be taken out without a trace', () => {
    const change = fc.tuple(fc.nat(2), fc.constantFrom(...VOXEL_WORDS), fc.nat(1), fc.constantFrom('\n', '\r\n'));
    const holds = (parts, [sprite, word, value, lineEnd]) => {
      const text = parts.flat().join('').replaceAll('\n', lineEnd);
      const [before, after] = [hacksOf(text), edited(text, sprite, { [word]: value })];
      expect(valuesOf(hacksOf(after))).toEqual(valuesOf({ ...before, [sprite]: { ...before[sprite], [word]: value } }));
      expect(after.match(/\/[/*]|#/g)).toEqual(text.match(/\/[/*]|#/g));
      expect(edited(edited(text, 9, { [word]: 1 }), 9, { [word]: 0 })).toBe(text);
    };
    fc.assert(fc.property(file, change, holds), { seed: 1, numRuns: 500 });
  });
});
