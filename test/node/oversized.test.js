import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readWithinLimits } from '../../src/core/format.js';
import { DESCRIBERS } from '../../src/node/describe/index.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import { workspace } from '../support/cli.js';
import { OVERSIZED_FILES } from '../support/oversized.js';

function read(name, opening, length) {
  const folder = workspace({ [name]: opening });
  truncateSync(folder.path(name), length);
  return readWithinLimits(DESCRIBERS, folder.path(name), diskLookup());
}

test.each(OVERSIZED_FILES)('$what is refused before it is loaded', ({ name, opening, length, limit }) => {
  expect(() => read(name, opening, length)).toThrow(`voxtool's limit of ${limit}`);
});

test.each(OVERSIZED_FILES.filter(({ name }) => /obj|stl/.test(name)))(
  '$what that is cut short is left to its reader',
  ({ name, opening }) => {
    expect(read(name, opening, 2 ** 25).length).toBe(2 ** 25);
  },
);
