import { expect, test } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { writeModel } from '../../src/assets/model-files.js';
import { readKvx } from '../../src/formats/voxel/kvx.js';
import { modelFromKvx } from '../../src/formats/voxel/kvx-model.js';
import { workspace } from '../support/cli.js';
import { modelOf } from '../support/models.js';
import { decode } from '../support/pictures.js';

const palette = builtinPalette();
const cube = (indexAt) => writeModel(modelOf([8, 8, 8], indexAt, { palette }), { format: 'kvx' });
const WALNUT_CUBE = cube((x) => 68 + x);

function indicesOfMips(bytes) {
  const kvx = readKvx(bytes);
  return kvx.mips.flatMap((_, level) => [...modelFromKvx(kvx, level).indexed.indices]);
}

test.each([
  'palette --palette builtin',
  'convert --palette builtin --size 5',
  'convert --palette builtin --light soft',
  'convert',
])('%s keeps what --avoid names out of every mip', (line) => {
  const [command, ...flags] = line.split(' ');
  const w = workspace({ 'cube.kvx': WALNUT_CUBE });
  expect(w.run(command, 'cube.kvx', ...flags, '--avoid', '64-79,224', '-o', 'out.kvx').status).toBe(0);
  expect(indicesOfMips(w.read('out.kvx')).filter((index) => index >= 64 && index <= 79)).toEqual([]);
});

test.each([
  ['79-64', /rising ranges from 0 to 255/],
  ['1,,2', /rising ranges/],
  ['256', /rising ranges/],
  ['0-254', /--avoid leaves no colour/],
])('--avoid %s is refused', (ranges, message) => {
  const w = workspace({ 'cube.kvx': WALNUT_CUBE });
  const { status, stderr } = w.run('palette', 'cube.kvx', '--palette', 'builtin', '--avoid', ranges);
  expect([status > 0, stderr]).toEqual([true, expect.stringMatching(message)]);
});

test('a flat sheet shows all faces in the colour of their voxel', async () => {
  const w = workspace({ 'red.kvx': cube(() => 114) });
  const redsOf = async (name, ...flags) => {
    w.run('sprite', 'red.kvx', '--sheet', '-o', name, ...flags);
    const { rgba } = await decode(w.read(name));
    return new Set(rgba.filter((red, at) => at % 4 === 0 && red > 2 * rgba[at + 1]));
  };
  expect((await redsOf('lit.png')).size).toBe(3);
  expect([...(await redsOf('flat.png', '--flat'))]).toEqual([palette.colours[3 * 114]]);
});
