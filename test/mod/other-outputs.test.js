// Refreshed Supply, BuildLauncher and XMAPEDIT: what a build writes, what `init` takes, and the drift that `check` finds.

import { strFromU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { bytesOf } from '../support/archives.js';
import { initAndBuild } from '../support/moving-over.js';
import { brief, findingsIn, onDisk } from '../support/packs.js';
import { builtProject } from '../support/projects.js';
import { boxKvx } from '../support/stand-in-game.js';

const [A, B] = [3, 5].map((height) => boxKvx([4, 2, height], { pivot: [1, 2, 0] }));
const MODELS = { 'v/a.kvx': A, 'v/b.kvx': B };
const LIST = 'defs/extraVoxels.txt';
const HEAD = 'name = "m"\ngame = "blood"\npalette = "v/a.kvx"\n';
const AS_IS = '[defaults]\nas-is = true\nfallback = false\n';
const built = (toml, files) => builtProject(onDisk({ 'voxtool.toml': toml, ...MODELS, ...files }).at('voxtool.toml'));

/** A KVX with these 256ths in bytes 16 to 27. */
function pivoted(kvx, ...steps) {
  const copy = kvx.slice();
  copy.set(new Uint8Array(Int32Array.from(steps).buffer), 16);
  return copy;
}

describe('refreshed-supply', () => {
  test('gets a stored ZIP with a line for each tile, its own pivots, and level hacks', async () => {
    const { lines, zips, outputs, notes } = await built(
      `${HEAD}targets = ["refreshed-supply"]\nincludes = ["maps.def"]\nextra-files = ["h", "readme.txt"]\n${AS_IS}[[list]]\nmodels = [
        { source = "v/a.kvx", tile = "1-2", spin = true, note = "Urn" },
        { source = "v/a.kvx", tile = 3, on-wall = true },
        { source = "v/b.kvx", tile = 4, refreshed-supply.pivot = [1, -0.5, 2], draw-scale = 2 }]`,
      {
        'maps.def': 'mapinfo { mapfile "e1m1.map" mhkfile "h/one.mhk" }',
        'h/one.mhk': 'crc32 77\nsprite 1 angoff 512\nsprite 2 notmd\nsprite 3 mdposyoff -25 mdposzoff 16',
        'readme.txt': 'Hi',
      },
    );
    expect(lines('refreshed-supply', LIST)).toEqual([
      'Voxel 1 { filename "v/a.kvx" rotate TRUE } // Urn',
      'Voxel 2 { filename "v/a.kvx" rotate TRUE } // Urn',
      'Voxel 3 { filename "m/a-2.kvx" }',
      'Voxel 4 { filename "v/b.kvx" }',
    ]);
    expect(zips['refreshed-supply']).toEqual({
      [LIST]: expect.anything(),
      'defs/levelHacks/E1M1.txt': bytesOf('0\r\nsprite 2 novoxel\r\nsprite 3 mdyoff -25\r\nsprite 3 mdzoff 16\r\n'),
      'v/a.kvx': pivoted(A, 512, 256, 384),
      'm/a-2.kvx': pivoted(A, 512, 0, 384),
      'v/b.kvx': pivoted(B, 256, -128, 512),
      'readme.txt': bytesOf('Hi'),
    });
    const [{ name, bytes }] = outputs['refreshed-supply'].files;
    expect([name, unzipSync(bytes, { filter: ({ compression }) => compression !== 0 })]).toEqual(['m.kpf', {}]);
    expect(notes).toEqual([expect.stringContaining('is not known to scale a model')]);
  });

  const DEFS = {
    ...MODELS,
    'blood.def': 'voxel v/a.kvx { tile0 1 tile1 4 }\nvoxel v/b.kvx { tile 5 }',
    'more.def': 'voxel v/b.kvx { tile 9 }',
  };

  test("init takes each way in which a pack's KPF differs from its DEFs", async () => {
    const list = [
      [1, 'a'],
      [2, 'wall'],
      [4, 'b'],
      [5, 'b" rotate TRUE "'],
      [7, 'b'],
      [9, 'b'],
    ];
    const kpf = {
      [LIST]: bytesOf(
        list.map(([tile, name]) => `Voxel ${tile} { filename "${name.replace(/\w+/, '$&.kvx')}" }`).join('\n'),
      ),
      'a.kvx': pivoted(A, 512, 256, 384),
      'wall.kvx': pivoted(A, 512, 0, 384),
      'b.kvx': pivoted(B, 128, 0, -256),
    };
    const { lines, zips, warnings, notes } = await initAndBuild({ ...DEFS, 'old.kpf': zipSync(kpf) });
    const shown = lines('refreshed-supply', LIST).map((line) => [
      parseInt(line.slice(6), 10),
      zips['refreshed-supply'][line.split('"')[1]],
      line.includes('rotate'),
    ]);
    expect(shown.sort(([a], [b]) => a - b)).toEqual(
      list.map(([tile, name]) => [tile, kpf[`${/\w+/.exec(name)}.kvx`], tile === 5]),
    );
    expect(lines('eduke32', 'blood.def').join()).not.toMatch(/tile 7|tile 9|rotate/);
    expect([warnings, notes]).toEqual([[], []]);
  });

  test('a script that makes a KPF turns the target on, with a warning', async () => {
    const { toml, warnings } = await initAndBuild({ ...DEFS, 'make.ps1': 'Add-Content defs/extraVoxels.txt' });
    expect(toml.targets).toContain('refreshed-supply');
    expect(warnings[0]).toContain('"make.ps1" makes files for Refreshed Supply, and is not read');
  });

  test('check reads a KPF', async () => {
    const list =
      'Voxel 1 { filename "v/a.kvx" }\nVoxel 2 { filename "v/c.kvx" }\nVoxel { }\n//Voxel 3 { filename "v/b.kvx" }';
    const found = await findingsIn({ 'm.kpf': zipSync({ ...MODELS, [LIST]: bytesOf(list) }) }, { path: 'm.kpf' });
    expect(found.map(brief)).toEqual([`error missing-file m.kpf/${LIST}:2`, `warning syntax m.kpf/${LIST}:3`]);
  });
});

describe('addon.json and MODELS.INI', () => {
  const mod = { type: 'Mod', game: { name: 'Blood' }, author: 'Ann', version: '2.1' };
  const main = {
    ...mod,
    id: 'urns',
    title: 'Urns "2"',
    description: 'One\nTwo',
    incompatibles: { addons: [{ id: 'x' }] },
  };
  const extra = {
    ...mod,
    id: 'more',
    title: 'More',
    def_modules: ['more.def'],
    dependencies: { addons: [{ id: 'urns' }] },
  };

  test('come through init and build', async () => {
    const { outputs, lines, warnings } = await initAndBuild({
      ...MODELS,
      'blood.def': 'voxel v/a.kvx { ifmatch { size 1 1 } tile 2 rotate }\nvoxel v/b.kvx { tile 1 }',
      'more.def': 'voxel v/b.kvx { tile 9 }',
      'addon.json': `\ufeff${JSON.stringify({ ...main, def_modules: ['blood.def'], rts: 'x' })}`,
      'addon_more.json': JSON.stringify(extra),
      'addon_bad.json': '{',
      'MODELS.INI': '[Default]\nTile7=autoload\\v\\a.kvx',
    });
    const launcher = unzipSync(outputs.raze.files[1].bytes);
    const [first, second] = ['addon.json', 'addon_more.json'].map((name) => JSON.parse(strFromU8(launcher[name])));
    expect([first, second]).toEqual([{ ...main, def_modules: [expect.stringMatching(/_voxels\.def$/)] }, extra]);
    expect(Object.keys(launcher).filter((name) => name.endsWith('.def'))).toEqual([first.def_modules[0], 'more.def']);
    expect(strFromU8(launcher[first.def_modules[0]])).toContain('voxel "v/a.kvx" { tile 2 rotate }');
    expect(lines('eduke32', 'MODELS.INI').slice(2)).toEqual([
      '[Default]',
      'Tile1=autoload\\v\\b.kvx',
      'Tile2=*autoload\\v\\a.kvx',
    ]);
    expect(warnings.map((warning) => warning.split('"')[1])).toEqual(['rts', 'autoload\\v\\a.kvx', 'addon_bad.json']);
  });

  test('stay out of a project whose targets do not write them', async () => {
    const files = { ...MODELS, 'blood.def': 'voxel v/a.kvx { tile 1 }', 'addon.json': JSON.stringify(main) };
    const { toml, mistakes } = await initAndBuild(files, '', { targets: ['eduke32'] });
    expect([toml.title, toml['addon-id'], mistakes]).toEqual([main.title, undefined, []]);
  });

  test.each([
    ['game = "sw"\nmodels-ini = true', 'XMAPEDIT is not for Shadow Warrior'],
    ['game = "sw"\naddon-id = "a"\ntargets = ["eduke32"]', 'no target writes the files for BuildLauncher'],
    ['game = "sw"\naddon-needs = ["a"]', 'addon-needs needs an addon-id'],
  ])('%j is a mistake', async (head, message) => {
    const { mistakes } = await built(`${head}\npalette = "builtin"\n[[model]]\nsource = "v/a.kvx"\ntile = 1`);
    expect(mistakes).toEqual([`voxtool.toml:2: ${message}`]);
  });
});

describe('drift', () => {
  const found = async (files, options) => {
    const pack = Object.entries({ ...MODELS, ...files }).map(([name, bytes]) => [`pack/${name}`, bytes]);
    const all = await findingsIn(Object.fromEntries(pack), options);
    const wanted = all.filter(({ code, file }) => code === 'port-drift' || /\.ini$/i.test(file));
    return wanted.map((each) => `${brief(each).replace('pack/', '')} ${each.message}`);
  };

  test('is told once for each kind and port', async () => {
    const files = {
      'blood.def': 'voxel v/a.kvx { tile0 1 tile1 300 }',
      'blood-raze.def': 'include blood.def',
      'copy.kvx': A,
      'bloodgdx.def':
        'voxel copy.kvx { tile 1 rotate }\nvoxel v/b.kvx { tile 2 }\nvoxel v/a.kvx { tile 3 scale 2 }\nvoxel v/a.kvx { tile 400 }',
    };
    const warnings = [
      'warning port-drift bloodgdx.def it lacks what blood.def has on 297 tiles: 4-300',
      'warning port-drift bloodgdx.def:2 it has another model than blood.def on tile 2',
      'warning port-drift bloodgdx.def:3 it has another scale than blood.def on tile 3',
      'warning port-drift bloodgdx.def:4 blood.def lacks what this has on tile 400',
    ];
    expect(await found(files)).toEqual(warnings);
    expect((await found(files, { strict: true })).slice(4)).toEqual([expect.stringContaining('in the spin of tile 1')]);
  });

  test.each(['eduke32', 'raze', 'buildgdx'])(
    'is not what each port does for an add-on, seen from %s',
    async (target) => {
      const files = {
        'duke3d.def':
          'voxel v/a.kvx { ifmatch { size 1 1 } tile 1 }\nvoxel v/b.kvx { ifmatch { size 2 2 } tile0 1 tile1 2 }',
        'duke3d-raze.def': 'voxel v/a.kvx { tile 1 }',
        'filter/duke.vacation/duke3d-raze.def': 'include sea.def',
        'dukegdx.def': 'voxel v/a.kvx { tile 1 }\nincludeif vacation.grp sea.def',
        'sea.def': 'voxel v/b.kvx { tile0 1 tile1 2 }',
      };
      expect(await found(files, { target })).toEqual([]);
    },
  );

  test("covers MODELS.INI, whose paths start at the game's folder", async () => {
    const ini = [
      '; Tile9=x',
      '# Tile8=x',
      'tile1 = *autoload\\V\\A.KVX',
      'Tile2=autoload\\v\\gone.kvx',
      'Tile3=autoload\\x.kvx',
    ];
    const files = {
      'blood.def': 'voxel v/a.kvx { tile0 1 tile1 5 }',
      'models.ini': [...ini, 'Tile4=autoload\\v\\a.kvx', 'Tile4=autoload\\v\\b.kvx', 'Tile 8'].join('\r\n'),
    };
    expect(await found(files)).toEqual([
      'warning port-drift models.ini it lacks what blood.def has on tile 5',
      'warning missing-file models.ini:4 the model "autoload\\v\\gone.kvx" is missing, as is that of tile 3',
      expect.stringMatching(/^warning duplicate-tile models.ini:7 tile 4 already has/),
      'warning port-drift models.ini:7 it has another model than blood.def on tile 4',
      'warning syntax models.ini:8 "Tile 8" names no model',
    ]);
  });
});
