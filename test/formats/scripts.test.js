import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits.js';
import { readDef } from '../../src/formats/game/def.js';
import { readSwVoxFil } from '../../src/formats/game/swvoxfil.js';
import { readVoxelDef } from '../../src/formats/game/voxeldef.js';
import { memoryLookup } from '../support/memory-lookup.js';
import { seededRandom } from '../support/models.js';

const bytesOf = (text) => (typeof text === 'string' ? new TextEncoder().encode(text) : text);
const def = (text, dialect, others) => readDef('a.def', memoryLookup({ 'a.def': text, ...others }), { dialect });
const voxelDef = (text) => readVoxelDef(bytesOf(text), 'VOXELDEF');
const swVoxFil = (text) => readSwVoxFil(bytesOf(text), 'SWVOXFIL.TXT');
const faults = ({ findings }) => findings.map(({ severity, code, line }) => `${severity} ${code} ${line}`);
const tilesOf = ({ voxels }) => voxels.map(({ name, tiles }) => `${name} ${tiles.map((t) => `${t.first}-${t.last}`)}`);

const DEF = `// Props
define CRATE 0500
#define LAMP 0x20
VOXEL "kvx/my crate.kvx" { tile crate scale 0.5 rotate notrans }
voxel lamp.kvx
{
  /* two
     lines */ tile0 LAMP tile1 34
  ifmatch { size 8 16 crc32 -1 } tile 40
}
definevoxel "old.kvx"
definevoxeltiles 7 9
tilefromtexture 500 { file "crate.png" xoff -3 yoffset 4 alphacut 128 extra 7 ifcrc 0xffffffff }
dummytilerange 10 12 64 32
rffdefineid "chair" "KVX" 40 "SYSTEM"
`;
const VOXELDEF = `// Pickups
MEDIA stim = "medkit" { scale = 0.5 spin = -70 AngleOffset=90 overridepalette }
; Another kind of comment
bon1a="voxels/potion.kvx"
VILEZ VILE[ = "vile" {}
`;
const SWVOXFIL = '# Stock\n1803 0 medkit.kvx # heals\n\n\t1804\t1\tarmor.kvx\n';

describe('DEF', () => {
  test('voxels, tiles and resources come with their lines', () => {
    const read = def(DEF);
    expect(read.findings).toEqual([]);
    expect(tilesOf(read)).toEqual(['kvx/my crate.kvx 500-500', 'lamp.kvx 32-34,40-40', 'old.kvx 7-9']);
    expect(read.voxels[0]).toMatchObject({ file: 'a.def', line: 4, scale: 0.5, spin: true });
    expect(read.voxels[1].tiles.map(({ line, condition }) => [line, condition])).toEqual([
      [8, undefined],
      [9, 'crc32 4294967295 size 8 16'],
    ]);
    expect(read.tiles).toMatchObject([
      {
        first: 500,
        picture: { name: 'crate.png' },
        xOffset: -3,
        yOffset: 4,
        view: 'spin',
        condition: 'crc32 4294967295',
      },
      { first: 10, last: 12, blank: [64, 32], view: 'single' },
    ]);
    expect(read.resources).toMatchObject([{ name: 'chair.KVX', id: 40, line: 15 }]);
  });

  test.each(['eduke32', 'raze'])('%s: statements about other things raise no alarm and hide no voxel', (dialect) => {
    const read = def(
      `includedefault
      define SKY 80
      texture 5 { pal 0 { file "voxel" nocompress} glow {file "b.png"}}
      model "a.md3"
      {
        scale 2 skin { pal 0 file "a.png" }
        frame { name "x" tile0 1 tile1 2 }
      }
      definetint 1 255 255 255 0 voxel "a.kvx" { tile 1 }
      defineskybox
        SKY 0 0
        "a.png" b.png "c.png"
      echo "voxel"
      mapinfo { mapmd4 266F7E5D mapfile "E1M1.MAP" }
      2dcol 1 2 3 4
      noautoload
      voxel "b.kvx" {tile 2 }`,
      dialect,
    );
    expect(read.findings).toEqual([]);
    expect(tilesOf(read)).toEqual(['a.kvx 1-1', 'b.kvx 2-2']);
  });

  test.each([
    ['voxel "a.kvx" { tile 1', 'error syntax 1'],
    ['voxel "a.kvx" tile 1', 'error syntax 1'],
    ['voxel "a.kvx" { tile one }', 'error syntax 1'],
    ['voxel "a.kvx" { tile 1.5 }', 'error syntax 1'],
    ['voxel "a.kvx" { tile }', 'error syntax 1'],
    ['voxel "a.kvx" { tile 1 scale 0,5 }', 'error syntax 1'],
    ['voxel "a.kvx" { tile 1 scale = 2 }', 'error syntax 1'],
    ['voxel "a.kvx" { tile 1 scale 0 }', 'error bad-value 1'],
    ['voxel "a.kvx" { tile1 5 }', 'error syntax 1'],
    ['voxel "a.kvx" { tile0 5 }', 'error syntax 1'],
    ['voxel "a.kvx" { tile0 5 tile1 3 }', 'warning tile-range 1'],
    ['voxel "a.kvx" { tile 30704 }', 'error tile-range 1'],
    ['voxel "a.kvx" { tile -1 }', 'error tile-range 1'],
    ['voxel "a.kvx" { }', 'error no-tile 1'],
    ['voxel "a.kvx" { tile 1 spin 70 }', 'warning unknown-option 1'],
    ['voxle "a.kvx" { tile 1 }', 'error unknown-statement 1'],
    ['frobnicate 1 { a b }', 'warning unknown-statement 1'],
    ['definevoxeltiles 1 2', 'error syntax 1'],
    ['tilefromtexture 1 { file "a.png" xoffset 200 }', 'warning bad-value 1'],
    ['include', 'error syntax 1'],
    ['}', 'warning syntax 1'],
  ])('%s is one fault, and the next line is still read', (line, expected) => {
    for (const dialect of ['eduke32', 'raze']) {
      const read = def(`${line}\nvoxel "b.kvx" { tile 9 }`, dialect);
      expect(faults(read)).toEqual([expected]);
      expect(tilesOf(read).at(-1)).toBe('b.kvx 9-9');
    }
  });

  test('what is never closed is reported where it opens', () => {
    expect(faults(def('\nvoxel "a.kvx { tile 1 }'))[0]).toBe('error syntax 2');
    expect(faults(def('\n/* off\nvoxel "a.kvx" { tile 1 }'))).toEqual(['warning open-comment 2']);
    expect(faults(def('\ntexture 1 { pal 0 {\n}'))).toEqual(['error syntax 2']);
  });

  test.each([
    'voxel "a.kvx" { tile 1}',
    'voxel "a.kvx"{ tile 1 }',
    'voxel"a.kvx" { tile 1 }',
    'voxel "a.kvx" { tile 1 }voxel "b.kvx" { tile 2 }',
    'voxel "kvx//a.kvx" { tile 1 }',
    'voxel "a.kvx" { tile 1 ; why\n}',
  ])('only Raze takes %s', (text) => {
    expect(faults(def(text, 'eduke32'))[0]).toMatch(/^(error syntax|warning unknown-option) 1$/);
    expect(faults(def(text, 'raze'))).toEqual([]);
  });

  test('only EDuke32 takes artfile', () => {
    const text = 'artfile { file "a.art" tile 20 }';
    expect(def(text, 'eduke32')).toMatchObject({ tiles: [{ kind: 'art', name: 'a.art', first: 20 }], findings: [] });
    expect(faults(def(text, 'raze'))).toEqual(['error syntax 1']);
  });

  test('includes count from the top, and share their names', () => {
    const read = def('include DEF\\b.def\nvoxel a.kvx { tile N }\ninclude gone.def', 'eduke32', {
      'def/b.def': '#include "def/c.def"',
      'def/c.def': 'define N 3\nvoxel c.kvx { tile 4 }',
    });
    expect(read.files).toEqual(['a.def', 'def/b.def', 'def/c.def']);
    expect(read.voxels).toMatchObject([{ file: 'def/c.def', line: 2 }, { tiles: [{ first: 3 }] }]);
    expect(read.includes.map(({ path }) => path)).toEqual(['def/b.def', 'def/c.def', undefined]);
  });

  test('an include cycle is named', () => {
    const { findings } = def('include b.def', 'eduke32', { 'b.def': 'include c.def', 'c.def': '\ninclude B.DEF' });
    expect(findings).toMatchObject([{ code: 'include-cycle', file: 'c.def', line: 2 }]);
    expect(findings[0].message).toContain('b.def → c.def → b.def');
  });

  test('includes stop at the limit, and a file that is included twice is read once', () => {
    const chain = Array.from({ length: 40 }, (_, i) => [`${i}.def`, `include ${i + 1}.def include ${i + 1}.def`]);
    const deep = def('include 0.def', 'eduke32', Object.fromEntries(chain));
    expect(deep.files).toHaveLength(LIMITS.includeDepth + 1);
    expect(deep.findings[0].code).toBe('include-depth');
    const twice = def('include b.def\ninclude b.def', 'eduke32', { 'b.def': 'voxel a.kvx { tile 1 }' });
    expect(faults(twice)).toEqual(['warning included-twice 2']);
  });

  test('a byte order mark matters only where it spoils a statement in EDuke32', () => {
    expect(faults(def('\ufeffinclude b.def', 'eduke32'))).toEqual(['warning text-encoding 1']);
    expect(faults(def('\ufeff// A comment\ninclude b.def', 'eduke32'))).toEqual([]);
    expect(faults(def('\ufeffinclude b.def', 'raze'))).toEqual([]);
  });
});

describe('VOXELDEF', () => {
  test('entries come with their sprites, options and lines', () => {
    const { entries, findings } = voxelDef(VOXELDEF);
    expect(findings).toEqual([]);
    expect(entries).toMatchObject([
      { sprites: ['MEDIA', 'STIM'], name: 'medkit', line: 2 },
      { sprites: ['BON1A'], name: 'voxels/potion.kvx', line: 4 },
      { sprites: ['VILEZ', 'VILE['], name: 'vile', line: 5 },
    ]);
    expect(entries[0].options).toEqual({ scale: 0.5, spin: -70, angleoffset: 90, overridepalette: true });
  });

  test.each([
    ['MEDI = "a" { scale = 1 }', 'error syntax 1'],
    ['MEDI = "a" { scale 1.0 }', 'error syntax 1'],
    ['MEDI = "a" { spin = 7.5 }', 'error syntax 1'],
    ['MEDI = "a" { spin = 7; }', 'error syntax 1'],
    ['MEDI = "a" { overridepalette = 1 }', 'error syntax 1'],
    ['MEDI = "a" { spin = 7', 'error syntax 1'],
    ['MEDI = a', 'error syntax 1'],
    ['MEDI "a" { spin = 7 }', 'error syntax 1'],
    ['= "a"', 'error syntax 1'],
    ['#include "more.txt"', 'error syntax 1'],
    ['MEDIKIT = "a"', 'error sprite-name 1'],
    ['MEDI0 = "a"', 'error sprite-name 1'],
    ['MEDI = "a" { sacle = 1.0 }', 'warning unknown-option 1'],
  ])('%s is one fault, and the next line is still read', (line, expected) => {
    const read = voxelDef(`${line}\nSTIM = "b"`);
    expect(faults(read)).toEqual([expected]);
    expect(read.entries.at(-1)).toMatchObject({ sprites: ['STIM'], name: 'b' });
  });
});

describe('SWVOXFIL.TXT', () => {
  test('each line gives a tile, an id and a name', () => {
    expect(swVoxFil(`${SWVOXFIL}# Added by voxtool\n9 2 new.kvx`)).toMatchObject({
      findings: [],
      voxels: [
        { tile: 1803, id: 0, name: 'medkit.kvx', line: 2, isStock: true },
        { tile: 1804, id: 1, name: 'armor.kvx', line: 4, isStock: true },
        { tile: 9, id: 2, name: 'new.kvx', line: 6, isStock: false },
      ],
    });
  });

  test.each(['1', '1 2', '1 a.kvx', 'x 2 a.kvx', '1 2 "a.kvx"', '1 2 my model.kvx', '// why', '-1 2 a.kvx'])(
    '%s is rejected',
    (line) => expect(faults(swVoxFil(`\n${line}\n5 6 b.kvx`))).toEqual(['error syntax 2']),
  );
});

describe.each([
  ['DEF', DEF, (text) => def(text)],
  ['VOXELDEF', VOXELDEF, voxelDef],
  ['SWVOXFIL.TXT', SWVOXFIL, swVoxFil],
])('%s', (_, text, read) => {
  // A DEF's statements keep the text as it was written.
  const content = (saved) => ({ ...read(saved), findings: undefined, statements: undefined });

  test('reads the same however it was saved', () => {
    const utf16 = new Uint8Array(Buffer.from(`\ufeff${text}`, 'utf16le'));
    for (const saved of [text.replaceAll('\n', '\r\n'), `\ufeff${text}`, text.trimEnd(), `${text}\x1a`, utf16]) {
      expect(content(saved)).toEqual(content(text));
    }
    expect(faults(read(utf16))).toEqual(['warning text-encoding 1']);
  });

  test('a no-break space is named', () => {
    const spoilt = text.replace(/ (?="|0 m)/, '\xa0');
    expect(content(spoilt)).toEqual(content(text));
    expect(read(spoilt).findings).toMatchObject([{ severity: 'error', message: expect.stringContaining('no-break') }]);
  });

  test('never throws, and puts every finding on a line of the file', () => {
    const random = seededRandom(6);
    const pieces = ['{', '}', '"', '=', '/*', '\n', ' ', '\0', ';', '#', ' voxel ', ' constructor ', '__proto__', ''];
    const pick = (count) => Math.floor(random() * count);
    for (let round = 0; round < 200; round++) {
      let broken = text;
      for (let edit = 0; edit < 4; edit++) {
        const at = pick(broken.length);
        broken = broken.slice(0, at) + pieces[pick(pieces.length)] + broken.slice(at + pick(8));
      }
      for (const { line } of read(broken).findings) expect(line).toBeLessThanOrEqual(broken.split('\n').length);
    }
  });
});
