import { describe, expect, test } from 'vitest';
import { md4 } from '../../src/core/md4.js';
import { describeFile } from '../../src/node/describe/index.js';
import { infoOf, MAP, mapWith } from '../support/maphacks.js';
import { BOX, brief, faultsIn, findingsIn, onDisk } from '../support/packs.js';
import { standInGame } from '../support/stand-in-game.js';

const packOf = (mhk, { def = 'blood.def', info = infoOf() } = {}) => ({
  [`pack/${def}`]: `voxel "a.kvx" { tile 1 }\n${info}`,
  'pack/a.kvx': BOX,
  ...(mhk !== undefined && { 'pack/hacks/E1M1.mhk': mhk }),
});
const said = async (files, options) => (await findingsIn(files, options)).map((at) => `${brief(at)} ${at.message}`);

describe('a pack', () => {
  test('with a sound maphack has no fault', async () => {
    const files = { ...packOf('crc32 5\nsprite 2 angoff 256 // a pot\nsprite 0 mdposyoff 4'), 'pack/E1M1.MAP': MAP };
    expect(await faultsIn(files, { strict: true })).toEqual([]);
  });

  test('is warned of a missing maphack', async () => {
    expect(await faultsIn(packOf())).toEqual(['warning missing-file pack/blood.def:2']);
  });

  test("is not offered another map's in its place", async () => {
    const [{ hint }] = await findingsIn(packOf('', { info: infoOf() + infoOf('0'.repeat(32), 'E1M9') }));
    expect(hint).toMatch(/^Add the file/);
  });

  test('is warned of two mapinfos that disagree about one map', async () => {
    const info = `${infoOf()}${infoOf()}mapinfo { mapmd4 ${md4(MAP)} }`;
    expect(await said(packOf('', { info }))).toEqual([
      expect.stringMatching(/map-digest .*:4 .*blood.def:2 has the same/),
    ]);
  });

  test('hears of each kind of word once, with a count', async () => {
    const files = {
      ...packOf('sprite 0 mdposyoff 1\nsprite 1 mdposyoff 2\nsprite 1 mdposzoff 3\nsprite 2 angof 4\nsprite 2 roll 5', {
        info: infoOf() + infoOf('0'.repeat(32), 'E1M2'),
      }),
      'pack/hacks/E1M2.mhk': 'sprite 0 mdposyoff 1 #a pot',
    };
    expect(await said(files, { target: 'raze', strict: true })).toEqual([
      expect.stringMatching(/misread-by-port .*:1 Raze takes mdposyoff for mdposxoff.*\(3 lines in 2 files\)$/),
      expect.stringMatching(/misread-by-port .*:3 Raze takes mdposzoff/),
      expect.stringMatching(/unknown-statement .*:4 "angof"/),
      expect.stringMatching(/ignored-by-port .*:5 words for polygon models/),
      expect.stringMatching(/unknown-statement .*E1M2.mhk:1 # starts no comment/),
    ]);
    expect(await faultsIn(files)).toEqual(['warning unknown-statement pack/hacks/E1M1.mhk:4']);
  });

  test.each([
    ['\ufeffsprite 1 notmd', ['warning text-encoding pack/hacks/E1M1.mhk:1']],
    ['\ufeff// hacks\nsprite 1 notmd', []],
    ['angoff 5\nsprite 1 angoff 2.5', ['warning syntax pack/hacks/E1M1.mhk:1', 'warning syntax pack/hacks/E1M1.mhk:2']],
  ])('with %j', async (mhk, faults) => expect(await faultsIn(packOf(mhk))).toEqual(faults));

  test('hears once of no-break spaces', async () => {
    const found = await said(packOf('sprite\xa01\xa0notmd\nsprite\xa02\xa0notmd'));
    expect(found).toEqual([expect.stringMatching(/^warning syntax .*no-break space.*\(2 lines\)$/)]);
  });

  test('for VoidSW is told that they are idle there', async () => {
    const files = packOf('sprite 1 notmd', { def: 'sw.def' });
    expect(await said(files)).toEqual([
      expect.stringMatching(/^warning ignored-by-port pack.sw.def:2 VoidSW never loads maphacks, so they work in Raze/),
    ]);
    expect(await said(files, { target: 'raze' })).toEqual([]);
  });

  test('is warned of a digest that is none', async () => {
    expect(await faultsIn(packOf('', { info: infoOf('12ab') }))).toEqual(['warning map-digest pack/blood.def:2']);
  });
});

describe.each([
  ['in the mod', 'pack/e1m1.map', {}],
  ['named', 'maps/E1M1.MAP', { path: ['pack', 'maps/E1M1.MAP'] }],
  ['in the game', 'game/E1M1.MAP', { gameDir: 'game' }],
])('with the map %s', (_, place, options) => {
  const found = (map, info) =>
    said({ ...standInGame('blood'), ...packOf('sprite 2 notmd\nsprite 3 notmd', { info }), [place]: map }, options);

  test('a sprite that it lacks is found', async () => {
    expect(await found(MAP)).toEqual([expect.stringMatching(/sprite-number .*mhk:2 there is no sprite 3 .*3 sprites/)]);
  });

  test('so is another version, unless a second mapinfo is for that', async () => {
    const other = mapWith(4);
    expect(await found(other)).toEqual([expect.stringMatching(`map-digest pack/blood.def:2 .*${md4(other)}`)]);
    expect(await found(other, infoOf(md4(other)) + infoOf())).toEqual([]);
  });
});

test('a maphack by itself is checked against the map beside it', async () => {
  const files = { 'a.mhk': 'sprite 3 notmd', 'A.MAP': MAP };
  expect(await faultsIn(files, { path: 'a.mhk' })).toEqual(['warning sprite-number a.mhk:1']);
});

describe('a project', () => {
  const projectOf = (game, extras) => ({
    'voxtool.toml': `game = "${game}"\ntargets = ["eduke32", "raze"]\npalette = "a.kvx"\nincludes = "hacks.def"\n${extras}\n[[model]]\nsource = "a.kvx"\ntile = 2`,
    ...{ 'a.kvx': BOX, 'hacks.def': infoOf(), 'hacks/E1M1.mhk': 'sprite 1 mdposzoff 4' },
  });
  const about = async (files) => (await said(files, { path: 'voxtool.toml' })).filter((line) => /hack/.test(line));

  test('is warned of a maphack that its build would leave behind', async () => {
    expect(await about(projectOf('blood', ''))).toContain(
      'warning missing-file hacks.def:1 the maphack "hacks/E1M1.mhk" would not be packed',
    );
  });

  test("hears what each of its targets makes of them, VoidSW's from the build", async () => {
    expect(await about(projectOf('sw', 'extra-files = "hacks"'))).toEqual([
      expect.stringContaining('misread-by-port hacks/E1M1.mhk:1'),
      expect.stringContaining('project voxtool.toml VoidSW never loads maphacks'),
    ]);
  });
});

test("info lists a maphack's sprites, and gives a map's digest", async () => {
  const { lookup, at } = onDisk({ 'a.mhk': 'sprite 9 notmd\nsprite 2 angoff 5\nsprite 4 roll 1', 'a.map': MAP });
  expect((await describeFile(at('a.mhk'), lookup)).data).toEqual({
    format: 'mhk',
    words: { notmd: 1, angoff: 1, roll: 1 },
    sprites: [
      { sprite: 2, angoff: 5 },
      { sprite: 9, notmd: 1 },
    ],
  });
  expect((await describeFile(at('a.map'), lookup)).data.md4).toBe(md4(MAP));
});
