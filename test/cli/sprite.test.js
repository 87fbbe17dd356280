import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { writeModel } from '../../src/assets/model-files.js';
import { writeGrp } from '../../src/formats/archive/grp.js';
import { workspace } from '../support/cli.js';
import { modelOf, TEST_PALETTE } from '../support/models.js';
import { decode } from '../support/pictures.js';

const STEP = writeModel(
  modelOf([2, 1, 2], (x, _, z) => (x > z ? undefined : 10 + x + 2 * z), { pivot: [0, 0, 2] }),
  { format: 'kvx' },
);

test.each([
  [[], 'step.gif'],
  [['-o', 'out/a.PNG'], 'out/a.PNG'],
  [['--format', 'pcx'], 'step.pcx'],
])("sprite %j writes the model's indices to %s", async (flags, name) => {
  const w = workspace({ 'step.kvx': STEP });
  const { status, json } = w.run('sprite', 'step.kvx', '--json', ...flags);
  expect([status, json]).toMatchObject([0, [{ file: 'step.kvx', width: 2, height: 2, offset: [-1, 1] }]]);
  expect((await decode(w.read(name))).indexed).toEqual({
    indices: Uint8Array.of(10, 255, 12, 13),
    palette: TEST_PALETTE,
  });
});

test('a rotation set is numbered from the front, and a turntable loops', () => {
  const w = workspace({ 'step.kvx': STEP });
  w.run('sprite', 'step.kvx', '--angles', 5, '-o', 'set');
  expect(w.files('set')).toEqual([0, 1, 2, 3, 4].map((view) => `step-${view}.gif`));
  w.run('sprite', 'step.kvx', '--turntable');
  const gif = new GifReader(w.read('step-turntable.gif'));
  expect([gif.numFrames(), gif.loopCount(), gif.frameInfo(1).disposal]).toEqual([36, 0, 2]);
});

test('a sheet shows the good models of an archive, and reports the bad', async () => {
  const files = { 'A.KVX': STEP, 'B.KVX': STEP.subarray(0, 40), 'C.KVX': STEP };
  const w = workspace({ 'mod.grp': writeGrp(Object.entries(files).map(([name, bytes]) => ({ name, bytes }))) });
  const { status, stderr, json } = w.run('sprite', 'mod.grp', '--sheet', '--json');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/B\.KVX: damaged/)]);
  const { width, height } = await decode(w.read('mod-sheet.png'));
  expect(json).toMatchObject([{ output: 'mod-sheet.png', width, height, files: { length: 2 } }]);
});

test.each([['--angles 3'], ['-o a.jpg'], ['--turntable -o a.png'], ['--sheet --turntable'], ['--format pcx -o a.gif']])(
  'sprite %s is wrong usage',
  (flags) => {
    const w = workspace({ 'step.kvx': STEP });
    expect([w.run('sprite', 'step.kvx', ...flags.split(' ')).status, w.files()]).toEqual([2, ['step.kvx']]);
  },
);
