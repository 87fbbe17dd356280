// Where a maphack is saved, and what is left alone.
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { filesBelow } from '../../src/core/find-files.js';
import { md4 } from '../../src/core/md4.js';
import { buildMod } from '../../src/mod/build/index.js';
import { withListed } from '../../src/mod/project/edit.js';
import { readProject } from '../../src/mod/project/read.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import { maphackRoutes } from '../../src/viewer/server/maphack-routes.js';
import { OpenModels } from '../../src/viewer/server/open-models.js';
import { bytesOf } from '../support/archives.js';
import { infoOf, MAP, mapWith } from '../support/maphacks.js';
import { BOX, onDisk } from '../support/packs.js';
import { standInGame } from '../support/stand-in-game.js';

const VOXEL = 'voxel "a.kvx" { tile 9 }\n';
const TURN = new Map([[1, { angoff: 256 }]]);
const blockOf = (name) => `\nmapinfo {\n  mapfile "E1M1.MAP"\n  mapmd4  ${md4(MAP)}\n  mhkfile "${name}"\n}\n`;

/** The routes for `mod`. `save` gives the text of each file that it changed. */
function opened(files, { operand = 'mod', gameDir } = {}) {
  const { at, root } = onDisk({ 'E1M1.MAP': MAP, 'mod/a.kvx': BOX, ...files });
  const options = { operands: [at(operand)], map: at('E1M1.MAP'), gameDir: gameDir && at(gameDir) };
  const { get, post } = maphackRoutes(new OpenModels(options));
  const texts = () =>
    filesBelow(root, diskLookup()).map((path) => [path.slice(root.length + 1), readFileSync(path, 'latin1')]);
  const save = (request) => {
    const before = new Map(texts());
    if (post.maphack({ changes: TURN, ...request }) === null) return null;
    return Object.fromEntries(texts().filter(([name, text]) => before.get(name) !== text));
  };
  return { at, save, get: (port) => get.maphack({ port }) };
}

describe('in a pack', () => {
  test('a maphack that is there gets one line, whatever its encoding', () => {
    const hack = Buffer.from('// caf\xe9\r\nsprite 0 notmd\r\n', 'latin1');
    const { save } = opened({ 'mod/blood.def': VOXEL + infoOf(), 'mod/HACKS/e1m1.MHK': hack });
    expect(save()).toEqual({ 'mod/HACKS/e1m1.MHK': `${hack.toString('latin1')}sprite 1 angoff 256\r\n` });
  });

  test("a new one is named in each port's own DEF, and only once", () => {
    const { save } = opened({ 'mod/blood.def': VOXEL, 'mod/blood-raze.def': VOXEL });
    const def = VOXEL + blockOf('maphacks/E1M1.mhk');
    const hack = 'sprite 1 angoff 256\r\n';
    expect(save()).toEqual({ 'mod/blood.def': def, 'mod/blood-raze.def': def, 'mod/maphacks/E1M1.mhk': hack });
    expect(save({ port: 'raze', changes: new Map([[1, { angoff: 0 }]]) })).toEqual({ 'mod/maphacks/E1M1.mhk': '' });
  });

  test("or in the list that the ports share, beside another version's maphack", () => {
    const [entry, list] = [`${VOXEL}include list.def\n`, infoOf(md4(mapWith(4)))];
    const files = { 'mod/blood.def': entry, 'mod/blood-raze.def': entry, 'mod/list.def': list };
    const { get, save } = opened({ ...files, 'mod/hacks/E1M1.mhk': 'sprite 3 notmd' });
    const name = `hacks/E1M1-${md4(MAP).slice(0, 8)}.mhk`;
    expect(get()).toMatchObject({ isForOtherVersion: true, alsoChanges: ['list.def'] });
    expect(save()).toEqual({ 'mod/list.def': list + blockOf(name), [`mod/${name}`]: 'sprite 1 angoff 256\r\n' });
  });

  test("a port that lacks it is given the other ports' file, and no second one", () => {
    const files = { 'mod/blood.def': VOXEL + infoOf(), 'mod/bloodgdx.def': VOXEL, 'mod/hacks/E1M1.mhk': '// old\n' };
    const { get, save } = opened(files);
    expect([get('eduke32').isIdle, get('buildgdx-classic').isIdle]).toEqual([false, true]);
    expect(save({ port: 'buildgdx' })).toEqual({
      'mod/bloodgdx.def': VOXEL + blockOf('hacks/E1M1.mhk'),
      'mod/hacks/E1M1.mhk': '// old\nsprite 1 angoff 256\n',
    });
    expect(get('buildgdx').isIdle).toBe(false);
  });

  test.each([
    ['mapinfo {\r\n  mapmd4 MD4 // }\r\n  //mhkfile "later"\r\n@}\r\n// MD4 }', '  mhkfile "maphacks/E1M1.mhk"\r\n'],
    ['mapinfo { mapmd4 "MD4" maptitle "\xe9 }" @} mapinfo { }', 'mhkfile "maphacks/E1M1.mhk" '],
  ])('a mapinfo that names no maphack gets it, and no rival: %j', (info, added) => {
    const def = VOXEL + info.replaceAll('MD4', md4(MAP).toUpperCase());
    const { save } = opened({ 'mod/blood.def': bytesOf(def.replace('@', '')) });
    expect(save()['mod/blood.def']).toBe(def.replace('@', added));
  });

  test('a file that a mapinfo names is made if it is missing', () => {
    expect(Object.keys(opened({ 'mod/blood.def': VOXEL + infoOf() }).save())).toEqual(['mod/hacks/E1M1.mhk']);
  });

  test("the maphack of the map's own name goes before a mapinfo's, and VoidSW has neither", () => {
    const hacks = { 'mod/hacks/E1M1.mhk': 'sprite 0 notmd', 'mod/e1m1.mhk': 'sprite 2 notmd' };
    const { get } = opened({ 'mod/sw.def': VOXEL + infoOf(), ...hacks });
    expect(get('raze').bytes).toSatisfy((bytes) => String(Buffer.from(bytes)) === 'sprite 2 notmd');
    expect(get('eduke32').bytes).toHaveLength(0);
  });

  test.each(['mod/hacks/E1M1.mhk', 'E1M1.MAP'])('nothing is written unasked once %s has changed', (name) => {
    const def = VOXEL + infoOf() + infoOf(md4(mapWith(4)));
    const { at, get, save } = opened({ 'mod/blood.def': def, 'mod/hacks/E1M1.mhk': '// old\n' });
    const { checksum } = get();
    writeFileSync(at(name), name.endsWith('MAP') ? mapWith(4) : '// new\n');
    expect(save({ checksum })).toBeNull();
    expect(save()['mod/hacks/E1M1.mhk']).toBe(`// ${name.endsWith('MAP') ? 'old' : 'new'}\nsprite 1 angoff 256\n`);
  });

  test.each([
    ['a sprite that the map lacks', VOXEL, new Map([[3, { angoff: 1 }]]), 'no sprite 3'],
    ['a value that is no number', VOXEL, new Map([[1, { angoff: '1\nsprite 2' }]]), 'no sprite 1 that can take'],
    ['a DEF that ends in an open comment', `${VOXEL}/* off`, TURN, 'left open'],
  ])('%s is refused, and no file is left behind', (_, def, changes, message) => {
    const { at, save } = opened({ 'mod/blood.def': def });
    expect(() => save({ changes })).toThrow(message);
    expect(diskLookup().list(at('mod'))).toEqual(['a.kvx', 'blood.def']);
  });
});

describe('nothing is written', () => {
  const zipOf = (def) => ({ 'mod.zip': zipSync({ 'blood.def': bytesOf(def), 'a.kvx': BOX }) });
  const inGame = { ...standInGame('blood'), 'game/mod/blood.def': VOXEL, 'game/mod/a.kvx': BOX };

  test.each([
    ['into an archive', zipOf(VOXEL), { operand: 'mod.zip' }, 'in an archive'],
    ['into an archive that lacks the file', zipOf(VOXEL + infoOf()), { operand: 'mod.zip' }, 'in an archive'],
    ['into the game folder', inGame, { operand: 'game/mod', gameDir: 'game' }, 'in the game folder'],
    ['into a file that is no MHK', { 'mod/blood.def': VOXEL + infoOf().replace(/hacks.*mhk/, 'a.kvx') }, {}, 'in .mhk'],
    ['among loose models', {}, {}, 'No folder with a DEF'],
  ])('%s', (_, files, options, cause) => {
    const { get, save } = opened(files, options);
    expect(get().readOnly).toMatch(new RegExp(`${cause}.* A copy called E1M1.mhk works`));
    expect(save).toThrow('cannot be changed here');
  });

  test('if the DEF that must name it is read-only', () => {
    const { at, get } = opened({ 'mod/blood.def': VOXEL });
    chmodSync(at('mod/blood.def'), 0o444);
    expect(get().readOnly).toContain('blood.def is read-only');
  });
});

describe('in a project', () => {
  test.each(['mod', 'mod/voxtool.toml'])('opened as %s, the build carries it to every port', async (operand) => {
    const toml = '# mine\ngame = "duke3d"\npalette = "a.kvx"\n\n[[model]]\nsource = "a.kvx"\ntile = 9\n';
    const { at, get, save } = opened({ 'mod/voxtool.toml': toml }, { operand });
    const keys = 'extra-files = ["maphacks/E1M1.mhk"]\nincludes = ["maphacks/maphacks.def"]\n';
    expect(get().alsoChanges).toEqual(['maphacks.def', 'voxtool.toml']);
    expect(save()['mod/voxtool.toml']).toBe(toml.replace('palette', `${keys}palette`));
    expect(get().alsoChanges).toEqual([]);

    const lookup = diskLookup();
    const { targets } = await buildMod(readProject(at('mod'), lookup).project, lookup);
    expect(targets.length).toBeGreaterThan(1);
    for (const { output } of targets) {
      const files = Object.entries(unzipSync(output.files[0].bytes));
      const textOf = (pattern) => String(Buffer.from(files.find(([name]) => pattern.test(name))[1]));
      expect(textOf(/^duke.*def$/)).toContain('include "maphacks/maphacks.def"');
      expect(textOf(/maphacks\.def$/)).toContain('mhkfile "maphacks/E1M1.mhk"');
      expect(textOf(/^maphacks.E1M1\.mhk$/)).toBe('sprite 1 angoff 256\r\n');
    }
  });

  test('a project that carries the folder already is left alone', () => {
    const toml = 'game = "blood"\npalette = "a.kvx"\nincludes = ["hacks/list.def"]\nextra-files = ["hacks"]\n';
    const model = '[[model]]\nsource = "a.kvx"\ntile = 9\n';
    const { get } = opened({ 'mod/voxtool.toml': toml + model, 'mod/hacks/list.def': infoOf('0'.repeat(32), 'E1M2') });
    expect(get().alsoChanges).toEqual(['list.def']);
  });

  test('a list that only some targets include is left to them', () => {
    const head = 'game = "duke3d"\nsource-dir = "../old"\ntargets = ["raze", "buildgdx"]\nextra-files = ["maphacks"]\n';
    const toml = `${head}raze.includes = ["maphacks/maphacks.def"]\npalette = "a.kvx"\n[[model]]\nsource = "a.kvx"\ntile = 9\n`;
    const old = { 'old/a.kvx': BOX, 'old/maphacks/maphacks.def': infoOf('0'.repeat(32), 'E1M2') };
    const { get, save } = opened({ 'mod/voxtool.toml': toml, ...old });
    expect(get('raze').alsoChanges).toEqual(['maphacks-2.def', 'voxtool.toml']);
    expect(Object.keys(save({ port: 'raze' }))).toContain('old/hacks/E1M1.mhk');
    for (const port of ['raze', 'buildgdx']) expect(get(port)).toMatchObject({ alsoChanges: [], isIdle: false });
  });

  test.each([
    ['includes = "a.def" # mine', 'includes = ["d/b.def", "a.def"] # mine'],
    ['includes = [ ]', 'includes = ["d/b.def"]'],
    ["\ufeffincludes=['a.def']", `\ufeffincludes=["d/b.def", 'a.def']`],
    ['includes = [\r\n  "a.def", # one\r\n]', 'includes = [\r\n  "d/b.def",\r\n  "a.def", # one\r\n]'],
    ['\ufeff# includes = []\n[[model]]', '\ufeffincludes = ["d/b.def"]\n# includes = []\n[[model]]'],
    ['includes = ["./D/"]', 'includes = ["./D/"]'],
  ])('a list is added to as it is written: %j', (before, after) => {
    expect(String(Buffer.from(withListed(Buffer.from(before), 'includes', 'd/b.def')))).toBe(after);
  });
});
