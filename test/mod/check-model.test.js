import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readModel, writeModel } from '../../src/assets/model-files.js';
import { forEachSlab, readKvx, tableBytes, withPivot, writeKvx } from '../../src/formats/voxel/kvx.js';
import { checkModel } from '../../src/mod/checks/model.js';
import { TARGETS as ALL_TARGETS, PORTS } from '../../src/ports/index.js';
import { workspace } from '../support/cli.js';
import { buildcheck, checkerTest, corpus, corpusTest } from '../support/corpus.js';
import { modelOf, seededRandom, TEST_PALETTE } from '../support/models.js';
import { BOX, changedKvx } from '../support/packs.js';
import { boxKvx, GAME_PALETTE } from '../support/stand-in-game.js';

/** Those whose loaders are known. */
const TARGETS = ALL_TARGETS.filter((target) => PORTS.includes(target));

const faults = (bytes, options, path = 'a.kvx') =>
  checkModel(bytes, path, options).map(({ severity, code }) => `${severity} ${code}`);

const eachSlab = (change, level = 0) =>
  changedKvx(({ mips }) => forEachSlab(mips[level], (_, at) => change(mips[level].slabs, at)));

/** A mip whose every column holds `column`. */
function mipOf(size, column) {
  const [width, depth] = size;
  const planeBytes = depth * column.length;
  return {
    size,
    pivot: [0, 0, 0],
    planeStarts: Int32Array.from({ length: width + 1 }, (_, x) => tableBytes(size) + x * planeBytes),
    columnStarts: Uint16Array.from({ length: width * (depth + 1) }, (_, i) => (i % (depth + 1)) * column.length),
    slabs: Uint8Array.from({ length: width * planeBytes }, (_, i) => column[i % column.length]),
  };
}
const withMip = (level, mip) => changedKvx(({ mips }) => mips.splice(level, 1, mip));

/** Each fault, with its severity for eduke32, raze, dos, gzdoom and buildgdx: error, warning, or shown only when strict. */
const PLANTED = [
  ['damaged', 'eeeee', BOX.subarray(0, 500)],
  ['damaged', 'eeeee', new Uint8Array(0)],
  ['few-mips', 'wsess', changedKvx(({ mips }) => mips.splice(1))],
  ['too-many-mips', 'wewee', changedKvx(({ mips }) => mips.push(mips[4]))],
  ['stray-bytes', 'weeee', changedKvx((kvx) => Object.assign(kvx, { padding: new Uint8Array(4) }))],
  ['empty-model', 'eeeee', withMip(0, mipOf([8, 8, 8], []))],
  ['empty-mip', 'weeew', withMip(2, mipOf([2, 2, 2], []))],
  ['empty-mip', 'sssss', withMip(4, mipOf([1, 1, 1], []))],
  ['empty-mip', 'sswss', withMip(4, mipOf([0, 0, 0], []))],
  ['too-large', '--e--', boxKvx([129, 2, 2])],
  ['too-large', 'e-e-e', withMip(0, mipOf([257, 1, 1], [0, 1, 63, 7]))],
  ['too-large', 'eeeee', withMip(0, mipOf([1, 1, 256], [0, 1, 63, 7]))],
  ['plane-overflow', 'eeeee', withMip(0, mipOf([1, 128, 255], [0, 255, 63, ...Array(255).fill(7)]))],
  ['bad-offsets', 'eeeee', changedKvx(({ mips }) => mips[1].planeStarts[2]++)],
  ['bad-slab', 'eeeee', withMip(0, mipOf([1, 1, 8], [0, 0, 63, 1, 1, 63, 7]))],
  ['bad-slab', 'eeeee', withMip(0, mipOf([1, 1, 8], [4, 1, 63, 7, 2, 1, 63, 7]))],
  ['bad-slab', 'eeeee', withMip(3, mipOf([1, 1, 1], [1, 1, 63, 7]))],
  ['cull-missing', 'eeeee', eachSlab((slabs, at) => slabs.fill(0, at + 2, at + 3))],
  ['cull-missing', 'wswww', eachSlab((slabs, at) => slabs.fill(0, at + 2, at + 3), 1)],
  ['cull-extra', 'sssss', eachSlab((slabs, at) => slabs.fill(63, at + 2, at + 3))],
  ['hidden-voxels', 'sssss', withMip(0, mipOf([3, 3, 3], [0, 3, 63, 7, 7, 7]))],
  ['index-255', 'ewwww', eachSlab((slabs, at) => slabs.fill(255, at + 3, at + 4))],
  ['index-255', 'sssss', eachSlab((slabs, at) => slabs.fill(255, at + 3, at + 4), 2)],
  ['palette-8-bit', 'eewee', changedKvx((kvx) => kvx.palette.set(GAME_PALETTE.colours))],
  ['no-palette', 'eewee', BOX.subarray(0, -768)],
  ['no-palette', 'wewew', changedKvx(({ palette }) => palette.fill(0))],
  ['mip-size', 'sssss', changedKvx(({ mips }) => mips.splice(2, 1, mips[1]))],
  ['mip-pivot', 'sssss', changedKvx(({ mips }) => Object.assign(mips[1], { pivot: [0, 0, 0] }))],
  ['not-kvx', 'eeeee', writeModel(readModel(BOX).model, { format: 'kv6' })],
];

test.each(PLANTED)('%s is caught as %s', (code, severities, bytes) => {
  const found = TARGETS.map((target) => {
    const [plain, strict] = [false, true].map((strict) =>
      checkModel(bytes, 'a.kvx', { target, strict }).find((finding) => finding.code === code),
    );
    return plain?.severity[0] ?? (strict ? 's' : '-');
  });
  expect(found.join('')).toBe(severities);
});

test('what voxtool writes passes the strict check for every target', () => {
  const random = seededRandom(1);
  for (let round = 0; round < 10; round++) {
    const model = modelOf([9, 7, 40], () => (random() < 0.2 + round / 12 ? Math.floor(random() * 256) : undefined));
    const bytes = writeModel(model, { format: 'kvx' });
    for (const target of TARGETS) expect(faults(bytes, { target, strict: true, palette: TEST_PALETTE })).toEqual([]);
  }
});

test('a pivot outside the model is no fault', () => {
  expect(faults(writeKvx(withPivot(readKvx(BOX), [-40, 90, 300])), { strict: true })).toEqual([]);
});

test('too few mips are an error in an RFF', () => {
  expect(
    faults(
      changedKvx(({ mips }) => mips.splice(3)),
      {},
      'BLOOD.RFF/A.KVX',
    ),
  ).toEqual(['error few-mips']);
});

describe("against the game's palette", () => {
  const recoloured = (index, by) =>
    changedKvx(({ palette }) => palette.fill(palette[3 * index] ^ by, 3 * index, 3 * index + 1));
  const against = (bytes, options) => faults(bytes, { palette: GAME_PALETTE, ...options });

  test('a colour that the model uses is an error where the port ignores the palette', () => {
    expect(TARGETS.flatMap((target) => against(recoloured(70, 32), { target }))).toEqual(
      ['error', 'warning', 'error', 'warning', 'error'].map((severity) => `${severity} palette-differs`),
    );
  });

  test('an unused colour is a warning, rounding an oddity, and index 255 nothing', () => {
    expect(against(recoloured(9, 32))).toEqual(['warning palette-differs']);
    expect(against(recoloured(70, 1))).toEqual([]);
    expect(against(recoloured(70, 1), { strict: true })).toEqual(['warning palette-differs']);
    expect(against(recoloured(255, 32), { strict: true })).toEqual([]);
  });
});

function mutants(count) {
  const random = seededRandom(9);
  const pick = (limit) => Math.floor(random() * limit);
  const sound = writeModel(
    modelOf([5, 4, 9], () => (random() < 0.6 ? pick(255) : undefined)),
    { format: 'kvx' },
  );
  return Array.from({ length: count }, (_, i) => {
    if (i % 10 === 0) return sound.slice(0, pick(sound.length));
    const bytes = sound.slice();
    const at = pick(sound.length - 740);
    bytes[at] = i % 2 ? pick(256) : bytes[at] ^ (1 << pick(8));
    return bytes;
  });
}

test('no change of bytes makes it throw, and every finding has a way out', () => {
  const findings = mutants(400).flatMap((bytes) => checkModel(bytes, 'a.kvx', { strict: true }));
  expect(findings.length).toBeGreaterThan(200);
  for (const { hint } of findings) expect(hint).toMatch(/^[A-Z].*\.$/);
});

checkerTest('whatever the independent checker calls an error is one here', () => {
  const files = Object.fromEntries(mutants(300).map((bytes, i) => [`${i}.kvx`, bytes]));
  const folder = workspace(files);
  const allow = ['cull-missing', 'cull-extra', 'cull-high-bits', 'hidden-voxels', 'hole', 'colour-255', 'few-mips'];
  allow.push('mip-dims', 'mip-pivot', 'too-tall', 'classic-limit');
  const lines = buildcheck(
    Object.keys(files).map((name) => folder.path(name)),
    { allow },
  );
  const condemned = new Set(lines.map((line) => /(\d+\.kvx): /.exec(line)[1]));
  expect(condemned.size).toBeGreaterThan(100);
  const passed = [...condemned].filter((name) => !/error/.test(faults(files[name], { target: 'raze' })));
  expect(passed).toEqual([]);
});

corpusTest('real models have no errors', () => {
  const names = readdirSync(corpus('voxels')).filter((name) => /\.kvx$/i.test(name));
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) expect(faults(readFileSync(corpus('voxels', name)), { target: 'raze' })).toEqual([]);
});
