import { chmodSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readModel, writeModel } from '../../src/assets/model-files.js';
import { setKv6Pivot } from '../../src/formats/voxel/kv6.js';
import { readKvx, writeKvx } from '../../src/formats/voxel/kvx.js';
import { workspace } from '../support/cli.js';
import { join, u32 } from '../support/mesh-files.js';
import { modelOf } from '../support/models.js';
import { markedKvx, RED } from '../support/viewer.js';
import { routesOf } from '../support/viewer-routes.js';

const inFormat = (format) => writeModel(readModel(markedKvx()).model, { format });
const blockOf = (...size) =>
  writeModel(
    modelOf(size, () => RED),
    { format: 'kvx' },
  );

function kvxWithOwnMipPivots() {
  const kvx = readKvx(markedKvx());
  const mips = kvx.mips.map((mip, level) => (level ? { ...mip, pivot: mip.pivot.map((part) => part + level) } : mip));
  return writeKvx({ ...kvx, mips });
}

/** One voxel and no scene, so a pivot adds chunks to it. */
function voxWithoutScene() {
  const chunk = (id, body, children = join()) =>
    join(Buffer.from(id), u32(body.length, children.length), body, children);
  const model = join(chunk('SIZE', u32(1, 1, 1)), chunk('XYZI', join(u32(1), Uint8Array.of(0, 0, 0, 1))));
  return join(Buffer.from('VOX '), u32(150), chunk('MAIN', join(), model));
}

test.each([
  ['mips.kvx', kvxWithOwnMipPivots()],
  ['between-steps.kv6', setKv6Pivot(inFormat('kv6'), [5.1, 3.3, 4.7])],
  ['bare.vox', voxWithoutScene()],
])('saving the first pivot again gives the bytes of %s back', async (name, bytes) => {
  const folder = workspace({ [name]: bytes });
  const { get, post } = routesOf(folder, name);
  let { frames, checksum } = await get('model', { id: '0' });
  for (const pivot of [
    [7.25, 3, 4],
    [-1 / 256, 0, 9],
  ]) {
    checksum = post('pivot', { id: '0', pivot, checksum });
    expect(readModel(folder.read(name), name).model.pivot).toEqual(pivot);
  }
  post('pivot', { id: '0', pivot: frames[0].mips[0].pivot, checksum });
  expect(folder.read(name)).toEqual(bytes);
});

test('a save after someone else has changed the file keeps their change', () => {
  const folder = workspace({ 'a.kvx': markedKvx() });
  const { post } = routesOf(folder, 'a.kvx');
  post('pivot', { id: '0', pivot: [1, 1, 1] });
  folder.write('a.kvx', blockOf(2, 2, 2));
  post('pivot', { id: '0', pivot: [5, 3, 4] });
  expect(readModel(folder.read('a.kvx')).model).toMatchObject({ size: [2, 2, 2], pivot: [5, 3, 4] });
});

test.each(['kvx', 'kv6', 'vox', 'slab6-vox'])('a copy of a %s has the palette that is shown', async (format) => {
  const name = `a.${format.slice(-3)}`;
  const { get, post } = routesOf(workspace({ 'mod.zip': zipSync({ [name]: inFormat(format) }) }), 'mod.zip');
  const query = { id: '0', palette: 'builtin' };
  const { frames, palette } = await get('model', query);
  const copy = await post('copy', { ...query, pivot: [1, 2, 3] });
  const { indexed, pivot } = readModel(copy.bytes, copy.name).model;
  expect([...indexed.indices]).not.toContain(RED);
  expect([indexed.indices, indexed.palette.colours, pivot]).toEqual([
    frames[0].mips[0].indices,
    palette.colours,
    [1, 2, 3],
  ]);
});

test('a SLAB6 VOX is offered as a KVX', async () => {
  const { get, post } = routesOf(workspace({ 'a.vox': inFormat('slab6-vox') }), 'a.vox');
  expect((await get('model', { id: '0' })).readOnly).toMatch(/copy is a KVX.*SLAB6 VOX has no pivot/);
  const { name, bytes } = await post('copy', { id: '0', pivot: [1, 2, 3] });
  expect([name, readModel(bytes)]).toMatchObject(['a.kvx', { format: 'kvx', model: { pivot: [1, 2, 3] } }]);
});

test('a read-only file, or frame, is known to be one until its mark is cleared', async () => {
  const folder = workspace({ 'run00.kvx': markedKvx(), 'run01.kvx': markedKvx() });
  chmodSync(folder.path('run01.kvx'), 0o444);
  const { get, post, openModels } = routesOf(folder, '.');
  const run = { id: '0', animation: 'run00.kvx to run01.kvx' };
  const advice = 'run01.kvx is read-only. Clear that mark to save into it.';
  expect((await get('model', { id: '0' })).readOnly).toBeUndefined();
  expect((await get('model', run)).readOnly).toBe(advice);
  expect(() => post('pivot', { ...run, pivot: [0, 0, 0] })).toThrow(expect.objectContaining({ hint: advice }));

  const revision = openModels.revisionOf('0');
  chmodSync(folder.path('run01.kvx'), 0o644);
  openModels.refresh();
  expect(openModels.revisionOf('0')).toBe(revision + 1);
  expect((await get('model', run)).readOnly).toBeUndefined();
});

test('files that are named after their tiles are frames only while their boxes are alike', async () => {
  const folder = workspace({
    '0010.kvx': blockOf(20, 2, 9),
    '0011.kvx': blockOf(10, 10, 10),
    '0012.kvx': blockOf(10, 9, 11),
    '0013.kvx': blockOf(3, 3, 20),
    'boom00.kvx': blockOf(2, 2, 2),
    'boom01.kvx': blockOf(9, 9, 9),
  });
  const { get, post } = routesOf(folder, '.');
  const previews = await Promise.all(get('catalogue').models.map(({ id }) => get('model', { id })));
  const [tiles, boom] = ['0011.kvx to 0012.kvx', 'boom00.kvx to boom01.kvx'];
  expect(previews.map(({ animations }) => animations)).toEqual([[], [tiles], [tiles], [], [boom], [boom]]);
  post('pivot', { id: '2', animation: tiles, pivot: [6, 5, 5] });
  const xOf = (tile) => readModel(folder.read(`00${tile}.kvx`)).model.pivot[0];
  expect([10, 11, 12, 13].map(xOf)).toEqual([10, 6, 6, 1.5]);
});
