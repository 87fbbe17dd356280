import { expect, test } from 'vitest';
import { readModel } from '../../src/assets/model-files.js';
import { readArchive } from '../../src/formats/archive/memory.js';
import { convert } from '../../src/operations/convert/index.js';
import { workspace } from '../support/cli.js';
import { ANIMATED_VOX, dots, moved, shape, voxOf } from '../support/magica-files.js';
import { memoryLookup } from '../support/memory-lookup.js';

const modelsOf = async (bytes, options) => (await convert('a.vox', memoryLookup({ 'a.vox': bytes }), options)).models;

/** For each frame, the x and the index of each voxel. The scenes are one voxel deep and tall. */
const rowsOf = async (bytes, options = { frames: 'all' }) =>
  (await modelsOf(bytes, options)).map(({ model: { cells, indexed } }) =>
    Array.from(cells, (x, i) => `${x}:${indexed.indices[i]}`).join(' '),
  );

const THREE = [dots(1), dots(2), dots(3)];
const STILL = moved([{}]);
const SLIDE = voxOf([dots(1)], moved([{ _f: 0 }, { _f: 3, _t: '7 0 0' }]), shape([[0, 0]]));

test("a shape's model holds until its next key, whatever their order in the file", async () => {
  const bytes = voxOf(
    THREE,
    STILL,
    shape([
      [3, 2],
      [0, 0],
      [2, 1],
    ]),
  );
  expect(await rowsOf(bytes)).toEqual(['0:0', '0:0', '0:1', '0:2']);
});

test('the models of a file without a scene are its frames', async () => {
  expect(await rowsOf(voxOf(THREE), { frames: '1-2' })).toEqual(['0:1', '0:2']);
});

test('a transform moves evenly between its keys, on one grid with one pivot', async () => {
  expect(await rowsOf(SLIDE)).toEqual(['0:0', '2:0', '4:0', '7:0']);
  const models = await modelsOf(SLIDE, { frames: 'all', scale: 2 });
  expect(models.map(({ frame, model }) => `${frame} ${model.size} ${model.pivot}`)).toEqual(
    [0, 1, 2, 3].map((frame) => `${frame} 16,2,2 8,1,1`),
  );
});

test('a transform turns at its key, and not before', async () => {
  const mirrored = moved([{ _f: 0 }, { _f: 2, _r: 20 }]);
  expect(await rowsOf(voxOf([dots(1, 2)], mirrored, shape([[0, 0]])))).toEqual(['0:0 1:1', '0:0 1:1', '0:1 1:0']);
});

test('a short track repeats if it loops, and else holds', async () => {
  const scene = (loop) =>
    voxOf(
      THREE,
      moved([{ _f: 0 }, { _f: 3 }]),
      shape(
        [
          [0, 0],
          [1, 1],
        ],
        { _loop: loop },
      ),
    );
  expect(await rowsOf(scene(1))).toEqual(['0:0', '0:1', '0:0', '0:1']);
  expect(await rowsOf(scene(0))).toEqual(['0:0', '0:1', '0:1', '0:1']);
});

test('a named pivot keeps its place in the world, whichever frame is taken', async () => {
  const bytes = voxOf([dots(1)], moved([{ _f: 0 }, { _f: 1, _t: '7 0 0' }], { _name: 'pivot 0 0 0' }), shape([[0, 0]]));
  const pivotsOf = async (options) => (await modelsOf(bytes, options)).map(({ model }) => model.pivot[0]);
  expect([await pivotsOf({ frames: 'all' }), await pivotsOf({ frame: 1 })]).toEqual([[0, 0], [-7]]);
});

test('frames that are left out get a note, and chosen ones do not', async () => {
  expect(readModel(SLIDE).notes).toEqual([expect.stringContaining('took the first frame of 4')]);
  expect((await convert('a.vox', memoryLookup({ 'a.vox': SLIDE }), { frame: 2 })).notes).toEqual([]);
});

test.each([
  ['there is no frame 4', SLIDE, '2-4'],
  ['there are no voxels in frame 1', voxOf([dots(1), dots(0)]), 'all'],
  ["frames are more than voxtool's limit", voxOf(THREE, moved([{ _f: 0 }, { _f: 9e8 }]), shape([[0, 0]])), 'all'],
  ['cells in all its frames', voxOf(THREE, moved([{ _f: 0 }, { _f: 9, _t: '999 999 999' }]), shape([[0, 0]])), 'all'],
])('refuses: %s', async (cause, bytes, frames) => {
  await expect(modelsOf(bytes, { frames })).rejects.toThrow(cause);
});

test('info lists the frames, and a project puts them on a run of tiles', () => {
  const project = 'name = "m"\ngame = "blood"\npalette = "builtin"\ntargets = ["eduke32"]\n';
  const model = '[[model]]\nsource = "a.vox"\ntile = 5000\nframes = "all"\nanimate = "forward"\n';
  const folder = workspace({ 'a.vox': ANIMATED_VOX, 'voxtool.toml': project + model });
  expect(folder.run('info', 'a.vox', '--json').json[0].frames).toBe(3);
  expect(folder.run('build').status).toBe(0);
  const members = readArchive(folder.read('dist/eduke32/m.zip'), 'm.zip');
  expect(members.filter(({ name }) => name.endsWith('.kvx'))).toHaveLength(3);
});
