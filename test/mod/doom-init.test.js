// A GZDoom pack moves over with all that its VOXELDEFs, names and filters say.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { initAndBuild } from '../support/moving-over.js';
import { onDisk } from '../support/packs.js';
import { builtProject } from '../support/projects.js';
import { boxKvx } from '../support/stand-in-game.js';
import { wadOf } from '../support/wad.js';

const [A, B, C] = [2, 3, 4].map((height) => boxKvx([2, 2, height], { pivot: [1, 1, height] }));
const built = (toml, files) => builtProject(onDisk({ 'voxtool.toml': toml, ...files }).at('voxtool.toml'));

test('all twelve options come through, with the bytes, the path and the comments', async () => {
  const { lines, zips, warnings, notes, text } = await initAndBuild({
    VOXELDEF: `// Kits, by Ann
MEDIA = "a" { Scale = 0.5 placedspin = 1 spin = -70 angleoffset = -22.5 xoffset = 1 yoffset = 2.25 zoffset = -3 } // Large
//ROCKA = "off"
STIMA = "b" { spin = 5 droppedspin = 0 OverridePalette pitchfrommomentum useactorpitch useactorroll }
CLIPA = "b" { placedspin = 169 droppedspin = 169 }`,
    'voxels/kits/a.kvx': A,
    'voxels/b': B,
  });
  expect(lines('gzdoom', 'VOXELDEF')).toEqual([
    '// Kits, by Ann',
    'MEDIA = "voxels/kits/a.kvx" { scale = 0.5 spin = -70 angleoffset = -22.5 xoffset = 1 yoffset = 2.25 zoffset = -3 } // Large',
    'STIMA = "voxels/b" { scale = 1.0 placedspin = 5 overridepalette pitchfrommomentum useactorpitch useactorroll }',
    'CLIPA = "voxels/b" { scale = 1.0 spin = 169 overridepalette }',
  ]);
  expect(zips.gzdoom).toMatchObject({ 'voxels/kits/a.kvx': A, 'voxels/b': B });
  expect(text).toContain('# ROCKA = "off"');
  expect([warnings, notes]).toEqual([[], []]);
});

test('the later script wins, a missing model takes nothing, and all other files come along', async () => {
  const { lines, zips, warnings } = await initAndBuild(
    {
      'VOXELDEF.a.txt': 'MEDIA STIMA = "a" {}',
      'voxeldef.b': 'MEDIA = "b" {}\nSTIMA = "gone" {}',
      MODELDEF: '',
      'sounds/x.ogg': 'x',
      ...{ 'voxels/a.kvx': A, 'voxels/b.kvx': B, 'voxels/ROCKA-35.kvx': C, 'voxels/WOMBA.kvx': C },
    },
    'voxeldef.b',
  );
  expect(lines('gzdoom', 'VOXELDEF')).toEqual([
    'ROCKA = "voxels/ROCKA-35.kvx" { scale = 1.0 spin = -70 }',
    'STIMA = "voxels/a.kvx" { scale = 1.0 }',
    'MEDIA = "voxels/b.kvx" { scale = 1.0 }',
  ]);
  expect(Object.keys(zips.gzdoom).slice(4)).toEqual(['MODELDEF', 'sounds/x.ogg', 'voxels/WOMBA.kvx']);
  expect(warnings).toEqual(['"gone" is missing, so it is left out']);
});

test('each filter has only what differs from the next wider one', async () => {
  const { lines, zips, toml } = await initAndBuild({
    VOXELDEF: 'MEDIA = "a" {}\nSTIMA = "blue" {}\nCLIPA = "a" {}',
    'filter/doom/VOXELDEF': 'MEDIA = "a" { scale = 2.0 }',
    'filter/doom/voxels/blue.kvx': B,
    'filter/doom.id/VOXELDEF': 'ROCKA = "blue" {}',
    'voxels/a.kvx': A,
  });
  expect(toml.group).toEqual({ doom: { filter: 'doom' }, 'doom-id': { filter: 'doom.id' } });
  expect(lines('gzdoom', 'VOXELDEF')).toEqual(['MEDIA CLIPA = "voxels/a.kvx" { scale = 1.0 }']);
  expect(lines('gzdoom', 'filter/doom/VOXELDEF')).toEqual([
    'STIMA = "voxels/blue.kvx" { scale = 1.0 }',
    'MEDIA = "voxels/a.kvx" { scale = 2.0 }',
  ]);
  const [narrow] = lines('gzdoom', 'filter/doom.id/VOXELDEF');
  expect([zips.gzdoom['filter/doom/voxels/blue.kvx'], zips.gzdoom[narrow.split('"')[1]]]).toEqual([B, B]);
});

test('a pack needs no VOXELDEF, and may be a WAD', async () => {
  const named = await initAndBuild({ 'voxels/MEDIA5.kvx': A, 'voxels/STIM.kvx': B });
  expect(named.lines('gzdoom', 'VOXELDEF')).toEqual([
    'MEDIA = "voxels/MEDIA5.kvx" { scale = 1.0 spin = 10 }',
    'STIM = "voxels/STIM.kvx" { scale = 1.0 }',
  ]);
  expect((await initAndBuild({ 'voxels/skull.kvx': A })).toml.game).toBe('blood');
  const lumps = { VOXELDEF: 'MEDIA = "kit" {}', DECORATE: '', VX_START: '', KIT: A, VX_END: '' };
  const wad = await initAndBuild({ 'mod.wad': wadOf(...Object.entries(lumps)) }, 'mod.wad');
  expect(wad.zips.gzdoom['voxels/KIT.kvx']).toEqual(A);
  expect(wad.warnings).toEqual(['"DECORATE" stays out of the mods, unless extra-files names it']);
});

test('each frame shows the model of the last entry that has it', async () => {
  const entry = fc.tuple(fc.constantFrom('MEDI', 'MEDIA', 'MEDI]', 'STIM', 'STIMB'), fc.constantFrom('a', 'b', 'c'));
  const shown = (entries) =>
    ['MEDIA', 'MEDIZ', 'MEDI]', 'STIMA', 'STIMB'].map(
      (frame) => entries.findLast(([sprites]) => sprites.split(' ').some((sprite) => frame.startsWith(sprite)))?.[1],
    );
  const holds = async (entries) => {
    const VOXELDEF = entries.map(([sprite, name]) => `${sprite} = "${name}" {}`).join('\n');
    const { lines } = await initAndBuild({ VOXELDEF, 'voxels/a.kvx': A, 'voxels/b.kvx': B, 'voxels/c.kvx': C });
    expect(shown(lines('gzdoom', 'VOXELDEF').map((line) => /(.*) = "voxels\/(.)/.exec(line).slice(1)))).toEqual(
      shown(entries),
    );
  };
  await fc.assert(fc.asyncProperty(fc.array(entry, { minLength: 1, maxLength: 6 }), holds), { seed: 1, numRuns: 12 });
});

test('a model that keeps its path neither takes a sprite in silence nor the name of a converted one', async () => {
  const { notes, lines } = await built(
    `name = "m"\ngame = "doom"\n[defaults]\nfallback = false\n[[list]]\nmodels = [
      { source = "voxels/skull.kvx", sprite = "ROCKA", as-is = true },
      { source = "voxels/media.kvx", sprite = "STIMA", as-is = true, spin-speed = 3, spin = false },
      { source = "c.kvx", sprite = "MEDIA" }]`,
    { 'voxels/skull.kvx': A, 'voxels/media.kvx': B, 'c.kvx': C },
  );
  expect(notes).toEqual([
    expect.stringContaining(':7: by its name, GZDoom shows voxels/skull.kvx on sprite SKULL too'),
  ]);
  expect(lines('gzdoom', 'VOXELDEF').slice(1)).toEqual([
    'STIMA = "voxels/media.kvx" { scale = 1.0 }',
    'MEDIA = "m-voxels/MEDIA.kvx" { scale = 1.0 }',
  ]);
});

test("a VOXELDEF's key is a mistake in a Build game", async () => {
  const toml = 'game = "sw"\npalette = "builtin"\n[[model]]\nsource = "a.kvx"\ntile = 1\nz-offset = 2';
  expect((await built(toml, { 'a.kvx': A })).mistakes).toEqual([
    'voxtool.toml:6: z-offset is for a VOXELDEF, which Shadow Warrior does not have',
  ]);
});
