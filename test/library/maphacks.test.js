import { expect, test } from 'vitest';
import { editMaphack } from '../../src/library/index.js';

const edited = (text, changes) => Buffer.from(editMaphack(Buffer.from(text, 'latin1'), changes)).toString('latin1');

test('a value is changed where it stands, 0 takes a word out, and all else stays', () => {
  const before = '// St\xfchle\nsprite 3 angoff 256 // chair\nsprite 9 notmd\n';
  const changes = [
    { sprite: 3, angoff: -512 },
    { sprite: 9, notmd: 0 },
    { sprite: 3, mdposzoff: 256 },
  ];
  expect(edited(before, changes)).toBe('// St\xfchle\nsprite 3 angoff -512 // chair\nsprite 3 mdposzoff 256\n');
});

test.each([
  [[{ sprite: 1, angof: 8 }], 'there is no option "angof"'],
  [[{ sprite: 1, angoff: 0.5 }], 'angoff cannot be 0.5'],
  [[{ sprite: 1, angoff: '8' }], 'angoff cannot be "8"'],
  [[{ sprite: 1, notmd: -1 }], 'notmd cannot be -1'],
  [[{ sprite: -1, angoff: 8 }], 'sprite cannot be -1'],
  [[{ angoff: 8 }], 'the changes cannot be'],
  [{ sprite: 1, angoff: 8 }, 'the changes cannot be'],
])('%j is refused', (changes, message) => {
  expect(() => editMaphack(undefined, changes)).toThrow(message);
});
