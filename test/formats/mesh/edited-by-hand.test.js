import { expect, test } from 'vitest';
import { cornersOf, faceColours, glbFile, load, objText, TRIANGLE } from '../../support/mesh-files.js';

const BODY = objText(TRIANGLE);
const MTL = 'newmtl Material #1\nKd 0 0 1\nnewmtl Material #2\nKd 1 0 0\n';

test.each(['Material\u00a0#2', 'material  #2', '"Material #2"', 'Material #2 # the lid'])(
  'usemtl %s finds its material',
  async (name) => {
    const { mesh, notes } = await load({ 'a.obj': `mtllib b.mtl # paints\nusemtl ${name}\n${BODY}`, 'b.mtl': MTL });

    expect([faceColours(mesh), notes]).toEqual([[[255, 0, 0]], []]);
  },
);

test('an MTL file that no face uses gets a note', async () => {
  const { notes } = await load({ 'a.obj': `mtllib b.mtl\n${BODY}`, 'b.mtl': MTL });

  expect(notes).toEqual([expect.stringContaining('no "usemtl" line')]);
});

test('a texture coordinate may be NaN or left out, but not mistyped', async () => {
  const withFirstUv = (text) => load({ 'a.obj': BODY.replace('vt 0 0', `vt ${text}`) });

  expect(cornersOf((await withFirstUv('-nan(ind) 0.25')).mesh, 'uvs')[0]).toEqual([0, 0.75]);
  expect(cornersOf((await withFirstUv('0.5')).mesh, 'uvs')[0]).toEqual([0.5, 1]);
  await expect(withFirstUv('0.5, 0.25')).rejects.toMatchObject({ message: expect.stringContaining('"0.5,"'), line: 4 });
});

test('a glTF with a slip in its JSON is not called truncated', async () => {
  await expect(load({ 'a.gltf': '{"asset": {"version": "2.0"},}' })).rejects.toThrow(/not valid JSON: .*position 29/);
  await expect(load({ 'a.gltf': '{"asset": {"vers' })).rejects.toThrow(/truncated/);
});

test.each([null, '2'])('a glTF node that is moved by %j is refused', async (value) => {
  const bytes = glbFile(TRIANGLE, { nodes: [{ mesh: 0, translation: [1, value, 3] }] });

  await expect(load({ 'a.glb': bytes })).rejects.toThrow(/translation of node 0/);
});
