// Every reader, on truncated and changed files: it returns a value or throws our own error, and allocates sensibly.
// VOXTOOL_FUZZ_ROUNDS makes the run longer.

import { describe, expect, test } from 'vitest';
import { VoxtoolError } from '../../src/core/errors.js';
import { findFormat } from '../../src/core/format.js';
import { ARCHIVE_FORMATS } from '../../src/formats/archive/index.js';
import { PALETTE_FORMATS } from '../../src/formats/game/palettes.js';
import { IMAGE_FORMATS } from '../../src/formats/image/index.js';
import { MESH_FORMATS } from '../../src/formats/mesh/index.js';
import { VOXEL_FORMATS } from '../../src/formats/voxel/index.js';
import { seededRandom } from '../support/models.js';
import { BINARY_SPECIMENS } from './binary-specimens.js';
import { contentOf, readWith } from './readers.js';
import { TEXT_SPECIMENS } from './text-specimens.js';

const SPECIMENS = { ...BINARY_SPECIMENS, ...TEXT_SPECIMENS };
const ROUNDS = Number(process.env.VOXTOOL_FUZZ_ROUNDS ?? 120);

/** The specimens have a few kilobytes at most, so no reader has a reason to take more than this. */
const MOST_BYTES = 64 * 2 ** 20;

const WORDS = [
  0,
  1,
  -1,
  255,
  256,
  0x7fff,
  0xffff,
  0x10000,
  2 ** 24,
  0x7fffffff,
  -0x80000000,
  0x7f800000,
  0x7fc00000,
  0x7f7fffff,
];
const TOKENS = [
  '-1',
  '0',
  '1e99',
  '99999999999',
  '2000000',
  'NaN',
  '"',
  '{',
  '}',
  '[',
  '/*',
  '\\',
  '\n',
  '__proto__',
  'null',
];

/** One to three changes of the kinds that break readers: a byte, a count at its extreme, a token, a stretch repeated or lost. */
function mutated(original, random) {
  const below = (limit) => Math.floor(random() * limit);
  const pick = (choices) => choices[below(choices.length)];
  let bytes = Buffer.from(original);
  for (let left = 1 + below(3); left > 0; left--) {
    // Headers matter most.
    const at = below(random() < 0.3 ? Math.min(bytes.length, 64) : bytes.length);
    const replace = (length, insert) => Buffer.concat([bytes.subarray(0, at), insert, bytes.subarray(at + length)]);
    bytes = pick([
      () => replace(1, Buffer.of(below(256))),
      () => replace(1, Buffer.of(bytes[at] ^ (1 << below(8)))),
      () => replace(2, Buffer.from(Int16Array.of(pick(WORDS)).buffer)),
      () => replace(4, Buffer.from(Int32Array.of(pick(WORDS)).buffer)),
      () => replace(below(3), Buffer.from(pick(TOKENS))),
      () => replace(below(2) * below(40), bytes.subarray(at, at + below(2) * below(40))),
    ])();
  }
  return new Uint8Array(bytes);
}

/** What reading did wrong, if anything. */
async function faultOf(specimen, bytes) {
  const before = process.memoryUsage().arrayBuffers;
  try {
    await readWith(specimen, bytes);
  } catch (error) {
    if (!(error instanceof VoxtoolError)) return error.stack ?? String(error);
  }
  const taken = process.memoryUsage().arrayBuffers - before;
  return taken > MOST_BYTES ? `it took ${taken} bytes` : undefined;
}

describe.each(Object.entries(SPECIMENS))('%s', { timeout: 60_000 + 100 * ROUNDS }, (name, specimen) => {
  const sound = contentOf(specimen);

  test('is read when whole', async () => {
    expect(await readWith(specimen, sound)).toBeDefined();
  });

  test('survives truncation', async () => {
    const step = Math.ceil(sound.length / ROUNDS);
    for (let length = 0; length < sound.length; length += length < 24 ? 1 : step) {
      expect(await faultOf(specimen, sound.subarray(0, length)), `cut to ${length} bytes`).toBeUndefined();
    }
  });

  test('survives changed bytes', async () => {
    const random = seededRandom(sound.length + name.length);
    for (let round = 0; round < ROUNDS; round++) {
      expect(await faultOf(specimen, mutated(sound, random)), `round ${round}`).toBeUndefined();
    }
  });
});

test.each([[MESH_FORMATS], [IMAGE_FORMATS], [VOXEL_FORMATS], [ARCHIVE_FORMATS], [PALETTE_FORMATS]])(
  'each format of list %# has a specimen',
  (formats) => {
    const found = Object.values(SPECIMENS).map((specimen) => findFormat(formats, contentOf(specimen), ''));
    expect(formats.filter((format) => !found.includes(format)).map(({ name }) => name)).toEqual([]);
  },
);
