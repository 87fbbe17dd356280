import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { writeModel } from '../../src/assets/model-files.js';
import { readModelDef } from '../../src/formats/game/modeldef.js';
import { readBindings } from '../../src/mod/packs/index.js';
import { readPack } from '../../src/mod/project/draft/from-pack.js';
import { scan } from '../../src/viewer/server/scan.js';
import { bytesOf, entriesOf } from '../support/archives.js';
import { modelOf } from '../support/models.js';
import { BOX, brief, findingsIn, onDisk } from '../support/packs.js';
import { wadOf } from '../support/wad.js';

const CUT = BOX.subarray(0, 60);
const VOX = writeModel(
  modelOf([2, 2, 2], () => 1),
  { format: 'vox' },
);
const inPack = (files) => Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`pack/${name}`, bytes]));
const zipOf = (files) => zipSync(Object.fromEntries(entriesOf(files).map(({ name, bytes }) => [name, bytes])));
const findings = (files, options) => findingsIn(inPack(files), options);
const faults = async (files, options) =>
  (await findings(files, options)).map((each) => brief(each).replace('pack/', ''));

/** What `init` takes from a pack. */
function taken(files) {
  const { lookup, at } = onDisk(inPack(files));
  const { game, models, notes } = readPack(at('pack'), lookup);
  const short = (path) => path.slice(at('pack/').length);
  return {
    game,
    models: models.map(({ source, slots }) => `${source} ${slots.join(' ')}`),
    notes: notes.map(({ file, message }) => `${short(file)}: ${message}`),
  };
}

describe('a VOXELDEF', () => {
  test.each(['VOXELDEF.keys.txt', 'voxeldefs.txt', 'VoxelDef_keys', 'voxeldef.def'])(
    'may be called %s',
    async (name) => {
      const files = { [name]: 'BKEYA = "blue"\nRKEYA = "red"', 'voxels/blue.kvx': BOX };
      expect(await faults(files)).toEqual([`error missing-file ${name}:2`]);
      expect(taken(files)).toMatchObject({ game: 'doom', models: ['voxels/blue.kvx BKEYA'] });
    },
  );

  test.each([
    [[], { 'voxeldefs.bat': 'echo =', 'old.voxeldef': '=' }],
    [[], { 'VOXELDEF.more': '#region Keys and cards\nRKEYA = "blue"\n#endregion\n' }],
    [['warning no-entry keys/VOXELDEF'], { 'keys/VOXELDEF': 'RKEYA = "blue"' }],
    [['error not-kvx voxels/blue.vox'], { 'voxels/blue.vox': VOX }],
    [['error duplicate-tile VOXELDEF.z:1'], { 'VOXELDEF.z': 'BKEY = "red"', 'voxels/red.kvx': BOX }],
  ])('gives %j beside case %#', async (expected, more) => {
    expect(await faults({ VOXELDEF: 'BKEYA = "blue"', 'voxels/blue.kvx': BOX, ...more })).toEqual(expected);
  });

  test('that gives out a whole sprite takes the frames before it', () => {
    const files = { VOXELDEF: 'BKEYA = "a"\nBKEY = "b"', 'voxels/a.kvx': BOX, 'voxels/b.kvx': BOX };
    expect(taken({ ...files, 'voxels/BKEYB.kvx': BOX }).models).toEqual(['voxels/b.kvx BKEY']);
  });
});

test('a PK3 may have all in one folder only if GZDoom knows that for its top', async () => {
  const files = { 'keys/VOXELDEF': 'BKEYA = "blue"', 'keys/voxels/blue.kvx': BOX };
  expect(await faults({ 'a.pk3': zipOf(files) })).toEqual(['warning no-entry a.pk3']);
  const known = { ...files, 'keys/zscript.zs': '' };
  expect(await faults({ 'a.pk3': zipOf(known) })).toEqual([]);
  expect(await faults({ 'a.pk3': zipOf({ ...known, 'readme.txt': '' }) })).toEqual(['warning no-entry a.pk3']);
});

describe('a WAD', () => {
  const check = async (...lumps) => await findingsIn({ 'a.wad': wadOf(...lumps) }, { path: 'a.wad' });
  const list = ['VOXELDEF', 'BKEYA = "blue"'];

  test.each([
    [['error wad-markers a.wad/BLUE'], [list, ['BLUE', BOX]]],
    [['error wad-markers a.wad/BLUE'], [list, 'VX_START', 'VX_END', ['BLUE', BOX]]],
    [['error wad-markers a.wad/RKEYA'], [['RKEYA', BOX]]],
    [['error missing-file a.wad/VOXELDEF:1'], [list, ['BLUE', 'some text']]],
    [['error missing-file a.wad/VOXELDEF:1'], [list, ['VOXELDEF', '']]],
    [[], [list, 'VX_START', ['RKEYA', BOX], 'VX_END', 'VX_START', ['BLUE', BOX]]],
  ])('gives %j in case %#', async (expected, lumps) => expect((await check(...lumps)).map(brief)).toEqual(expected));

  test('is told which lump and which markers', async () => {
    expect((await check(['RKEYA', BOX]))[0].message).toMatch(/RKEYA .* VX_START and VX_END/);
  });

  test('is told so in the viewer too', () => {
    const { lookup, at } = onDisk({ 'a.wad': wadOf(['RKEYA', BOX]) });
    const { problems } = scan([at('a.wad')], lookup, { target: 'gzdoom' });
    expect(problems.map(({ message }) => message)).toContainEqual(expect.stringContaining('VX_START'));
  });

  test('at the top of a pack supplies it with the models between its markers', async () => {
    const pack = (...lumps) => faults({ VOXELDEF: 'RKEYA = "bkeya"', 'a.wad': wadOf(...lumps) });
    expect(await pack('VX_START', ['BKEYA', BOX], 'VX_END')).toEqual([]);
    expect(await pack(['BKEYA', BOX])).toEqual(['error missing-file VOXELDEF:1', 'error wad-markers a.wad/BKEYA']);
  });
});

describe('a MODELDEF', () => {
  const actor = (lines) => `Model BlueCard\n{\n${lines}\nFrameIndex BKEY AB 0 0\n}\n`;
  const CARD = 'Path "things"\nModel 0 "card.kvx"';
  const pack = (text, more) => ({ 'MODELDEF.keys.txt': text, 'things/card.kvx': BOX, ...more });

  test.each([
    ['Skin 0 "card.png"', { 'things/card.png': '' }],
    ['Skin 0 "card.png"', { 'things/card.tga': '' }],
    ['Skin 0 "skins/card.png"', { 'skins/card.png': '' }],
    ['Skin 0 "STARTAN3" SurfaceSkin 0 1 ""', {}],
    ['Path "meshes\\keys/"\nModel 1 "chain.md3"', { 'meshes/keys/chain.md3': 'IDP3' }],
    ['Scale 1 1.5 -.5 ; mirrored\nRotating Rotation-Speed 2', {}],
  ])('may have %j', async (lines, more) => expect(await faults(pack(actor(`${CARD}\n${lines}`), more))).toEqual([]));

  test.each([
    ['Model 1 "gone.kvx"', 'error missing-file'],
    ['Model 1 "gone.md3"', 'error missing-file'],
    ['Skin 0 "gone.png"', 'error missing-file'],
    ['SurfaceSkin 0 1 "gone.png"', 'error missing-file'],
    ['Path "other" Model 1 "card.kvx"', 'error missing-file'],
    ['Model "card.kvx"', 'error syntax'],
    ['Scale 1,5 1,5 1,5', 'error syntax'],
    ['Scael 1 1 1', 'warning unknown-option'],
  ])('with %j gives %s', async (line, expected) => {
    expect(await faults(pack(actor(`${CARD}\n${line}`)))).toEqual([`${expected} MODELDEF.keys.txt:5`]);
  });

  test('has its models opened, and leaves the others unused', async () => {
    const files = pack(actor(CARD), { 'things/card.kvx': CUT, 'things/old.kvx': BOX });
    expect(await faults(files)).toEqual(['error damaged things/card.kvx', 'warning unused-model things/old.kvx']);
  });

  test('is followed through its includes', async () => {
    const text = '#include "defs/keys.def"\n#include "more"';
    expect(await faults(pack(text, { 'defs/keys.def': actor(CARD), 'more.txt': '' }))).toEqual([]);
    expect(await faults(pack(text, { 'defs/keys.def': `${actor(CARD)}#include "defs/keys.def"` }))).toEqual([
      'error missing-file MODELDEF.keys.txt:2',
      'error include-cycle defs/keys.def:7',
    ]);
  });

  test('goes on after a block that is never closed', () => {
    const { models, findings } = readModelDef(bytesOf(`Model A { Model 0 "a.kvx"\n${actor(CARD)}`), 'MODELDEF');
    expect([models.map(({ folder, name }) => folder + name), findings.map(brief)]).toEqual([
      ['a.kvx', 'things/card.kvx'],
      ['error syntax MODELDEF:1'],
    ]);
  });

  test('binds frames for one actor, and is no model of a project', () => {
    const files = pack(actor(CARD), { VOXELDEF: 'BKEYA = "blue"', 'voxels/blue.kvx': BOX });
    const { lookup, at } = onDisk(files);
    const { bindings } = readBindings(at('MODELDEF.keys.txt'), lookup);
    expect(bindings.map(({ sprite, name, condition }) => `${sprite} ${name} ${condition}`)).toEqual([
      'BKEYA things/card.kvx actor BlueCard',
      'BKEYB things/card.kvx actor BlueCard',
    ]);
    expect(taken(files)).toMatchObject({
      models: ['voxels/blue.kvx BKEYA'],
      notes: [],
    });
  });
});

describe('filter/', () => {
  const KEY = 'BKEYA = "blue"';

  test.each([
    ['doom.id.doom1', 'doom.id.doom1', true],
    ['doom.id.doom1', 'doom.id', true],
    ['Doom.ID.Doom1', 'doom', true],
    ['doom.freedoom', 'game-doomchex', true],
    ['doom.doom1', 'doom.id.doom1', true],
    ['hexen', 'game-raven', true],
    ['doom.id', 'doom.id.doom1', true],
    ['doom.id.doom1', 'doom.id.doom2', false],
    ['doom.id.doom1', 'doom.i', false],
    ['heretic', 'game-doom', false],
  ])('lets a VOXELDEF in %s find a model in %s: %s', async (script, model, isFound) => {
    const files = { [`filter/${script}/VOXELDEF`]: KEY, [`filter/${model}/voxels/blue.kvx`]: BOX };
    expect(await faults(files)).toEqual(isFound ? [] : [`error missing-file filter/${script}/VOXELDEF:1`]);
  });

  test('adds to the top, and may take over its sprites and files', async () => {
    const files = { VOXELDEF: KEY, 'voxels/blue.kvx': BOX, 'filter/doom/voxels/blue.kvx': CUT };
    const more = { 'filter/heretic/VOXELDEF': 'BKEYA = "orb"', 'filter/heretic/voxels/orb.kvx': BOX };
    expect(await faults({ ...files, ...more })).toEqual(['error damaged filter/doom/voxels/blue.kvx']);
  });

  test('is named when only its games lack a file', async () => {
    const files = { VOXELDEF: KEY, 'filter/doom/voxels/blue.kvx': BOX };
    expect(await faults(files)).toEqual([]);
    expect(await findings({ ...files, 'filter/chex/notes.txt': '' })).toMatchObject([
      { severity: 'warning', message: '"blue" is missing in the games of filter/chex' },
    ]);
  });

  test('counts in an archive, below a folder of packs, and from a script within it', async () => {
    const files = { 'filter/doom/VOXELDEF': `${KEY}\nRKEYA = "red"`, 'voxels/blue.kvx': BOX };
    const missing = 'filter/doom/VOXELDEF:2';
    expect(await faults({ 'a.pk3': zipOf(files) })).toEqual([`error missing-file a.pk3/${missing}`]);
    for (const path of ['.', 'pack/filter/doom/VOXELDEF']) {
      expect(await faults(files, { path })).toEqual([`error missing-file ${missing}`]);
    }
  });

  test("adds to Raze's own DEF, and is nothing to EDuke32", async () => {
    const files = {
      'filter/duke.vacation/duke3d-raze.def': 'include beach.def',
      'filter/duke/beach.def': 'voxel ball.kvx { tile 1 }\nvoxel gone.kvx { tile 2 }',
      'filter/dukelike/ball.kvx': BOX,
    };
    const missing = 'error missing-file filter/duke/beach.def:2';
    expect(await faults(files)).toEqual([missing]);
    expect(await faults(files, { target: 'eduke32' })).toEqual(['warning no-entry pack']);
    expect(await faults({ ...files, 'duke3d-raze.def': 'voxel a.kvx { tile 1 }', 'a.kvx': BOX })).toEqual([missing]);
  });
});
