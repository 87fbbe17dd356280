import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { modelsFor } from '../../src/mod/project/for-target.js';
import { MODEL_KEYS, PROJECT_KEYS } from '../../src/mod/project/keys.js';
import { readProject } from '../../src/mod/project/read.js';
import { repository } from '../support/cli.js';
import { memoryLookup } from '../support/memory-lookup.js';

const FILES = { 'mod/meshes/crate.3ds': '', 'mod/meshes/tree.3ds': '', 'mod/skin.png': '', 'game/BLOOD.PAL': '' };
const HEAD = 'game = "blood"\npalette = "builtin"\n';
const MODEL = '[[model]]\nsource = "meshes/crate.3ds"\n';

const read = (text, options) => readProject('mod', memoryLookup({ ...FILES, 'mod/voxtool.toml': text }), options);
const mistakes = (text, options) => read(text, options).mistakes.map((m) => `${m.line}: ${m.message} | ${m.hint}`);

const FULL = `name = "crates"
game = "blood"                        # blood, duke3d, sw or doom
targets = ["eduke32", "raze", "dos"]
game-dir = "../game"
palette = "BLOOD.PAL"

[defaults]
height = 40
aspect = "build"
[defaults.dos]
spin = true

[[model]]
source = 'MESHES\\crate.3ds'
tile = [4000, "4010-4012"]
size = 64
skin = "skin.png"
draw-scale = 0.5
[model.raze]
pivot = [32, 32, 30.5]
scale = 2

[[model]]
source = "meshes/tree.3ds"  # Bäume
tile = 7000
dos.skip = true
`;

describe('a sound file', () => {
  test('finds its files in any letter case, and its palette in the game folder', () => {
    const { project, mistakes } = read(FULL);
    expect(mistakes).toEqual([]);
    expect(project).toMatchObject({ name: 'crates', gameDir: 'game', palette: 'game/BLOOD.PAL' });
    expect(modelsFor(project, 'eduke32')[0]).toMatchObject({
      line: 13,
      source: 'mod/meshes/crate.3ds',
      slots: [4000, 4010, 4011, 4012],
      drawScale: 0.5,
      fallback: true,
    });
  });

  test('later tables override earlier ones, and one way of giving the size replaces another', () => {
    const { project } = read(FULL);
    const shared = { aspect: 'build', skin: 'mod/skin.png' };
    expect(modelsFor(project, 'eduke32').map(({ options }) => options)).toEqual([
      { ...shared, size: 64 },
      { aspect: 'build', height: 40 },
    ]);
    expect(modelsFor(project, 'raze')[0].options).toEqual({ ...shared, scale: 2, pivot: [32, 32, 30.5] });
    expect(modelsFor(project, 'dos').map(({ spin }) => spin)).toEqual([true]);
  });

  test.each([
    ['a BOM and CRLF', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
    ['tabs and no last newline', (text) => text.replaceAll(' = ', '\t=\t').trimEnd()],
  ])('reads the same with %s', (_, save) => {
    expect(read(save(FULL))).toEqual(read(FULL));
  });

  test('a version 1 file that Notepad saved as ANSI keeps every letter', () => {
    const text = `name = "caf\xe9 \x80"\n${HEAD}[[model]]\nsource = "b\xe4r.3ds"\ntile = 1`;
    const files = { 'voxtool.toml': Buffer.from(text, 'latin1'), 'bär.3ds': '', 'bör.3ds': '' };
    const { name, models } = readProject('', memoryLookup(files)).project;
    expect([name, models[0].settings.source]).toEqual(['café €', 'bär.3ds']);
  });

  test('takes its name and targets from its folder and game', () => {
    expect(read(`${HEAD}${MODEL}tile = 1`).project).toMatchObject({ name: 'mod', targets: ['eduke32', 'raze'] });
    expect(read(`game = "doom"\n${MODEL}sprite = "media"`).project.targets).toEqual(['gzdoom']);
  });

  test("the environment's game folder counts only for its own game", () => {
    const options = { usualGameDir: 'game' };
    expect(read(`game = "blood"\n${MODEL}tile = 1`, options).project.palette).toBe('game/BLOOD.PAL');
    expect(mistakes(`game = "sw"\n${MODEL}tile = 1`, options)).toEqual([expect.stringContaining('palette')]);
  });

  test('the manual lists every key', () => {
    const manual = readFileSync(repository('docs/project-file.md'), 'utf8');
    expect(Object.keys({ ...PROJECT_KEYS, ...MODEL_KEYS }).filter((key) => !manual.includes(`\`${key}\``))).toEqual([]);
  });
});

describe('mistakes', () => {
  test('all come in one run, each once and at its line', () => {
    const text = `${HEAD}targets = ["eduke32", "raze"]
[[model]]
source = "mehses/crat.3ds"
tile = 10
drawscale = 2
[[model]]
source = "meshes\\tree.3ds"
tile = 10
spin = True
[[model]]
sorce = "meshes/tree.3ds"
tile = 40000
[model.raez]
size = 3
`;
    expect(mistakes(text)).toEqual([
      expect.stringMatching(/^5: cannot find the source.*Did you mean "meshes\/crate.3ds"/),
      expect.stringMatching(/^7: unknown key "drawscale".*Did you mean "draw-scale"/),
      expect.stringMatching(/^9: a backslash.*forward slashes/),
      expect.stringMatching(/^10: tile 10 is used twice: .* on line 6/),
      expect.stringMatching(/^11: not valid TOML.*lower case/),
      expect.stringMatching(/^13: unknown key "sorce".*Did you mean "source"/),
      expect.stringMatching(/^14: tile 40000 is out of range.*30463/),
      expect.stringMatching(/^15: unknown key "raez".*Did you mean "raze"/),
    ]);
    expect(read(text).mistakes.every(({ file, code }) => file === 'mod/voxtool.toml' && code !== 'usage')).toBe(true);
  });

  test.each([
    ['tile = 1\nsize = 4\nheight = 4', /^7: size and height do not go together/],
    ['tile = 1\nsize = "64"', /^6: size must be a whole number.*size = 64/],
    ['tile = 1\ndraw-scale = nan', /^6: draw-scale must be/],
    ['tile = 1\npivot = "centre"', /^6: pivot must be.*Did you mean "center"/],
    ['tile = 1\npivot = [1, 2]', /^6: pivot must be three numbers/],
    ['tile = 1\npivot = "tile"', /^6: .*needs the game's tiles/],
    ['tile = 1\nrotate = true', /^6: unknown key.*"spin"/],
    ['tile = 1\nconstructor = 1', /^6: unknown key "constructor"/],
    ['tile = 1\nname = "x"', /^6: unknown key.*top of the file/],
    ['tile = 1\nanimate = "forward"', /^6: there are no frames/],
    ['tile = 1\nframes = "all"\nsplit = true', /^7: frames and split/],
    ['tile = 1\ntile = 2', /^6: not valid TOML.*\[\[model\]\]/],
    ['tile = 0517', /^5: not valid TOML.*zeros/],
    ['tile =\u00a01', /^5: not valid TOML.*special space/],
    ['tile = -1', /^5: tile -1 is out of range/],
    ['tile = "9-3"', /^5: tile must be/],
    ['tile = 30460\nframes = "0-9"', /^5: 10 frames or parts from tile 30460 run out of range/],
    [`tile = 1\nframes = "0-3"\n${MODEL}tile = 4`, /^9: tile 4 is used twice.*4 frames/],
    ['sprite = "MEDIA"', /^5: Blood has tiles, not sprites/],
    ['', /^3: the model has no tile/],
    ['tile = 1\npivot = [1, 2,\nsize = 3', /not valid TOML/],
  ])('in a model: %j', (text, expected) => {
    expect(mistakes(HEAD + MODEL + text)).toEqual([expect.stringMatching(expected)]);
  });

  test.each([
    ['version = 2\nfuture = 1', /^1: the project file is version 2.*newer voxtool/],
    ['palette = "builtin"', /^1: the project names no game/],
    ['game = "duke"\npalette = "builtin"', /^1: game must be.*Did you mean "duke3d"/],
    ['game = "blood"', /^1: the models need the game's palette/],
    ['game = "duke3d"\npalette = "builtin"\ntargets = ["dos"]', /^3: Duke Nukem 3D has no voxels in DOS/],
    [`${HEAD}targets = ["gzdoom"]`, /^3: the gzdoom target does not run Blood/],
    [`${HEAD}targets = ["nblood"]`, /^3: targets must be.*Did you mean "eduke32"/],
    [`${HEAD}targets = ["dos"]`, /^3: .*needs game-dir/],
    ['game = "blood"\ngame-dir = "nowhere"', /^2: cannot find the game folder/],
    [`${HEAD}extra-files = ["../game/BLOOD.PAL"]`, /^3: .*cannot be a name in an archive/],
    [`${HEAD}[defaults]\ntile = 2`, /^4: tile cannot have a default/],
  ])('at the top: %j', (text, expected) => {
    expect(mistakes(`${text}\n${MODEL}tile = 1`)).toEqual([expect.stringMatching(expected)]);
  });

  test.each(['"C:\\Games\\Blood"', '"C:\\temp\\blood"', '"..\\game\\"', '"C:\\Users\\me"'])(
    '%s names its cause',
    (path) => {
      expect(mistakes(`game = "blood"\ngame-dir = ${path}\n${MODEL}tile = 1`)[0]).toMatch(/^2: a backslash/);
    },
  );

  test('escaped backslashes are none', () => {
    expect(mistakes(`game = "blood"\ngame-dir = "..\\\\game"\n${MODEL}tile = 1`)).toEqual([]);
  });

  test('a tile may be in range for the ports and not for DOS', () => {
    const text = `game = "blood"\ngame-dir = "../game"\n${MODEL}tile = 6144`;
    expect(mistakes(text)).toEqual([]);
    expect(mistakes(text, { targets: ['dos'] })).toEqual([expect.stringMatching(/^5: .*6143/)]);
  });

  test('a whole sprite clashes with one of its frames, and its name cannot hold syntax', () => {
    expect(
      mistakes(`game = "doom"\n${MODEL}sprite = "MEDI"\n${MODEL}sprite = "MEDIB"\n${MODEL}sprite = 'A" ='`),
    ).toEqual([expect.stringMatching(/^7: sprite MEDIB is used twice/), expect.stringMatching(/^10: sprite must be/)]);
  });

  test('any damage gives a project or mistakes with lines', () => {
    const edits = fc.array(fc.tuple(fc.nat(FULL.length), fc.nat(12), fc.constantFrom('', ...'[]"\'\\=.\n{0#')), {
      maxLength: 4,
    });
    const damage = (text, [at, length, added]) => text.slice(0, at) + added + text.slice(at + length);
    const holds = (changes) => {
      const { project, mistakes } = read(changes.reduce(damage, FULL));
      return project ? mistakes.length === 0 : mistakes.length > 0 && mistakes.every(({ line, hint }) => line && hint);
    };
    fc.assert(fc.property(edits, holds), { seed: 6, numRuns: 500 });
  });
});

test('an axis and a pivot may be spelt as on the command line', () => {
  const { project } = read(`${HEAD}${MODEL}tile = 1\nup = "+Z"\npivot = "-3, 0,0.5"`);
  expect(modelsFor(project, 'raze')[0].options).toEqual({ up: 'z', pivot: [-3, 0, 0.5] });
  for (const pivot of ['1,2', '1,,3', '1,2,z']) {
    expect(mistakes(`${HEAD}${MODEL}tile = 1\npivot = "${pivot}"`)).toEqual([expect.stringMatching(/^6: pivot must/)]);
  }
});

test('a file of another kind gets one message, and a project may have any name', () => {
  const lookup = memoryLookup({
    ...FILES,
    'a.def': 'voxel a { tile 1 }\n'.repeat(9),
    'mod/a.txt': `${HEAD}${MODEL}tile = 1`,
  });
  expect(readProject('a.def', lookup).mistakes).toMatchObject([
    { file: 'a.def', message: 'this is not a project file' },
  ]);
  expect(readProject('mod/a.txt', lookup).mistakes).toEqual([]);
});

test('adddef is refused without a def-name', () => {
  expect(mistakes(`adddef = true\n${HEAD}${MODEL}tile = 1`)).toEqual([
    expect.stringMatching(/^1: adddef needs a def-name/),
  ]);
});
