import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { writeModel } from '../../src/assets/model-files.js';
import { loadPalette } from '../../src/assets/palette-source.js';
import { fullbrightsOf, narrowColours } from '../../src/core/palette.js';
import { writeGrp } from '../../src/formats/archive/grp.js';
import { writeRff } from '../../src/formats/archive/rff.js';
import { writeZip } from '../../src/formats/archive/zip-writer.js';
import { writePcx } from '../../src/formats/image/pcx.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import { exportPalette } from '../../src/operations/palette-export.js';
import { repository, workspace } from '../support/cli.js';
import { corpus, corpusTest } from '../support/corpus.js';
import { modelOf, TEST_PALETTE } from '../support/models.js';
import { bytesOf, png, u16, u32, zeros } from '../support/pictures.js';

const { colours } = TEST_PALETTE;
const SIX_BIT = narrowColours(colours);
const ENTRIES = Array.from({ length: 256 }, (_, index) => [...colours.subarray(3 * index, 3 * index + 3)]);
/** Shades in which index 200 alone glows. */
const shades = (rows) => new Uint8Array(256 * rows).map((_, at) => (at < 256 || at % 256 === 200 ? at : 0));
const DAT = bytesOf(SIX_BIT, u16(32), shades(32), zeros(65_536));
const JASC = `JASC-PAL\n0100\n256\n${ENTRIES.map((entry) => entry.join(' ')).join('\n')}\n`;
const GIMP = `GIMP Palette\nName: 3 4 5\nColumns: 4\n# 1 2 3\n${ENTRIES.map((entry) => `${entry.join('\t')} Café`).join('\n')}`;
const RIFF = bytesOf(
  'RIFF',
  u32(1040),
  'PAL data',
  u32(1028),
  u16(0x300, 256),
  ENTRIES.flatMap((entry) => [...entry, 0]),
);
const MODEL = modelOf([2, 2, 2], () => 9);

const entries = (files) => Object.entries(files).map(([name, bytes]) => ({ name, bytes }));
const BLOOD = writeRff(entries({ 'BLOOD.PAL': colours, 'NORMAL.PLU': shades(64) }));
const DOOM = bytesOf(
  'IWAD',
  u32(2, 12, 44, 1536),
  'PLAYPAL\0',
  u32(1580, 8704),
  'COLORMAP',
  colours,
  zeros(768),
  shades(32),
  zeros(512),
);
const OTHER = bytesOf(zeros(768), DAT.subarray(768));

const load = (source, files) => loadPalette(workspace(files).path(source), diskLookup());
const loadFile = (name, bytes) => load(name, { [name]: bytes });

test.each(
  Object.entries({
    'six.pal': SIX_BIT,
    'eight.PAL': colours,
    'photoshop.act': bytesOf(colours, 1, 0, 255, 255),
    'jasc.pal': JASC,
    'windows-lines.pal': `\ufeff${JASC.toLowerCase().replaceAll('\n', '\r\n\r\n')}`,
    'wide.txt': Buffer.from(`\ufeff${JASC}`, 'utf16le'),
    'gimp.gpl': GIMP,
    'code-page.gpl': Buffer.from(GIMP, 'latin1'),
    'riff.pal': RIFF,
    'a.kvx': writeModel(MODEL, { format: 'kvx' }),
    'a.kv6': writeModel(MODEL, { format: 'kv6' }),
    'a.vox': writeModel(MODEL, { format: 'slab6-vox' }),
    'a.pcx': writePcx({ width: 1, height: 1, indices: zeros(1), colours }),
    'misnamed.pal': png({ size: [1, 1], type: 3, chunks: { PLTE: colours } }, [0, 0]),
  }),
)('%s gives its colours', async (name, bytes) => {
  expect(await loadFile(name, bytes)).toEqual({ colours });
});

test.each([
  ['PALETTE.DAT', { 'PALETTE.DAT': bytesOf(DAT, 'MoreBlendTab') }, 32],
  ['early.dat', { 'early.dat': bytesOf(SIX_BIT, shades(32), zeros(32_640)) }, 32],
  ['game.grp', { 'game.grp': writeGrp(entries({ 'PALETTE.DAT': DAT })) }, 32],
  ['game.zip', { 'game.zip': writeZip(entries({ 'palette.dat': DAT })) }, 32],
  ['blood.rff', { 'BLOOD.RFF': BLOOD }, 64],
  ['BLOOD.RFF/BLOOD.PAL', { 'BLOOD.RFF': BLOOD }, 64],
  ['BLOOD.PAL', { 'BLOOD.PAL': colours, 'normal.plu': shades(64) }, 64],
  ['doom.wad', { 'doom.wad': DOOM }, 32],
  ['blood', { 'blood/BLOOD.RFF': BLOOD, 'blood/a.zip': 'broken' }, 64],
  ['loose', { 'loose/palette.dat': DAT, 'loose/DUKE3D.GRP': writeGrp(entries({ 'PALETTE.DAT': OTHER })) }, 32],
  [
    'main',
    {
      'main/ADDON.GRP': writeGrp(entries({ 'PALETTE.DAT': OTHER })),
      'main/SW.GRP': writeGrp(entries({ 'PALETTE.DAT': DAT })),
    },
    32,
  ],
])('%s gives its colours and its shades', async (source, files, rows) => {
  const palette = await load(source, files);
  expect([palette.colours, palette.shades.length, fullbrightsOf(palette)]).toEqual([colours, 256 * rows, [200]]);
});

test('a PAL that starts like a TGA is still a PAL', async () => {
  const bytes = bytesOf(0, 0, 2, zeros(9), u16(1, 1), 24, 0, colours.subarray(18));
  expect((await loadFile('a.pal', bytes)).colours).toEqual(bytes);
});

test('a dark text palette is not taken for 6-bit, and a short one gains no colour', async () => {
  const palette = await loadFile('a.gpl', 'GIMP Palette\n10 20 30\n1 2 3');
  expect([...palette.colours.subarray(0, 9)]).toEqual([10, 20, 30, 1, 2, 3, 10, 20, 30]);
});

test.each([
  ['a.pal', colours.subarray(0, 700), 'it has 700 bytes'],
  ['a.pal', JASC.slice(0, 200), 'it lists 256 colours and holds'],
  ['a.gpl', 'GIMP Palette\n1 2 300\n', '"1 2 300" is not a colour'],
  ['PALETTE.DAT', DAT.subarray(0, 20_000), 'truncated'],
  ['a.png', png({ size: [1, 1], type: 2 }, [0, 1, 2, 3]), 'true colour'],
  ['a.grp', writeGrp(entries({ 'A.TXT': zeros(1) })), 'it holds no PALETTE.DAT'],
  ['a.txt', 'hello', 'no palette that voxtool reads'],
  ['a.pal', '', 'empty'],
])('a bad %s is refused by name (%#)', async (name, bytes, cause) => {
  await expect(loadFile(name, bytes)).rejects.toMatchObject({
    message: expect.stringContaining(cause),
    file: expect.stringContaining(name),
    hint: expect.any(String),
  });
});

test.each(['a.pal', 'a.GPL', 'PALETTE.DAT', 'a.png'])('an exported %s reads back the same', async (name) => {
  const palette = await loadFile(name, await exportPalette(TEST_PALETTE, name));
  expect([palette.colours, fullbrightsOf(palette)]).toEqual([colours, []]);
});

describe('the builtin palette', () => {
  const palette = builtinPalette();
  const colourOf = (index) => [...palette.colours.subarray(3 * index, 3 * index + 3)];
  const brightness = (index) => colourOf(index).reduce((sum, part) => sum + part);

  test('is the PALETTE.DAT that is shipped', async () => {
    const shipped = readFileSync(repository('palettes/builtin/PALETTE.DAT'));
    expect(Buffer.compare(await exportPalette(await loadPalette('Builtin'), 'PALETTE.DAT'), shipped)).toBe(0);
    expect(shipped.length).toBe(74_498);
  });

  test('has 256 different colours, from black to magenta, of which 240 to 254 glow', () => {
    expect(new Set(ENTRIES.map((_, index) => String(colourOf(index)))).size).toBe(256);
    expect([colourOf(0), colourOf(255)]).toEqual([
      [0, 0, 0],
      [255, 0, 255],
    ]);
    expect(fullbrightsOf(palette)).toEqual(Array.from({ length: 15 }, (_, i) => 240 + i));
  });

  test('fades every other colour steadily to black', () => {
    for (let index = 0; index < 240; index++) {
      const fade = Array.from({ length: 32 }, (_, shade) => palette.shades[256 * shade + index]);
      expect([fade[0], fade[31], Math.max(...fade)]).toEqual([index, 0, index]);
      expect(fade.map(brightness)).toEqual(fade.map(brightness).sort((a, b) => b - a));
    }
  });

  test('blends two parts of the column to one of the row', async () => {
    const { translucency } = await loadPalette(repository('palettes/builtin'), diskLookup());
    // Index 0 is black and 31 is white. The greys between them are 8 apart.
    expect(Math.abs(colourOf(translucency[31])[0] - 170)).toBeLessThanOrEqual(4);
    expect(Math.abs(colourOf(translucency[256 * 31])[0] - 85)).toBeLessThanOrEqual(4);
  });
});

corpusTest("Ken's palette is the same loose and in his GRP, and is exported byte for byte", async () => {
  const file = readFileSync(corpus('levels/ken/PALETTE.DAT'));
  for (const source of ['levels/ken', 'levels/ken/stuff.dat']) {
    const palette = await loadPalette(corpus(source), diskLookup());
    expect(Buffer.compare(await exportPalette(palette, 'a.dat'), file)).toBe(0);
  }
});
