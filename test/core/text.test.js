import { expect, test } from 'vitest';
import { shortList } from '../../src/core/text.js';

test.each([
  [0, ''],
  [3, '0, 1, 2'],
  [4, '0, 1, 2 and 1 more'],
  [1203, '0, 1, 2 and 1,200 more'],
])('a list of %i is shortened to "%s"', (count, text) => {
  expect(shortList([...Array(count).keys()], 3)).toBe(text);
});
