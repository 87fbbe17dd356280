import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import * as fbx from '../support/fbx-files.js';
import { boxShape, md3File, simple3ds, tga } from '../support/mesh-files.js';
import { plyOfShape } from '../support/ply-files.js';
import { markedKvx } from '../support/viewer.js';
import { routesOf } from '../support/viewer-routes.js';

const BOX = boxShape([0, 0, 0], [1, 1, 1]);
const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const MESH = simple3ds({ skin: 'skin.tga' }, BOX);

describe('drops', () => {
  function page() {
    const { get, post } = routesOf(workspace({ 'a.kvx': markedKvx() }), 'a.kvx');
    const drop = (files, selected) =>
      post('drop', { files: Object.entries(files).map(([name, bytes]) => ({ name, bytes })), selected });
    const colourOf = async ({ selected: id }) => {
      const { frames, palette } = await get('model', { id });
      const [index] = frames[0].mips[0].indices;
      return [...palette.colours.subarray(3 * index, 3 * index + 3)];
    };
    return { get, drop, colours: (...drops) => Promise.all(drops.map(colourOf)) };
  }

  test('meshes keep their own skins of one name, even if they have one name too', async () => {
    const { drop, colours } = page();
    const first = await drop({ 'a.3ds': MESH, 'skin.tga': tga(RED) });
    const second = await drop({ 'b.3ds': MESH, 'skin.tga': tga(GREEN) });
    const third = await drop({ 'a.3ds': MESH, 'skin.tga': tga(BLUE) });
    expect(await colours(first, second, third)).toEqual([RED, GREEN, BLUE]);
  });

  test('a skin may come before or after its mesh, and replaces only that of the mesh on show', async () => {
    const { drop, colours } = page();
    await drop({ 'skin.tga': tga(RED) });
    const [first, second] = [await drop({ 'a.3ds': MESH }), await drop({ 'b.3ds': MESH })];
    const skins = { 'textures/skin.tga': tga(GREEN), 'textures/Thumbs.db': Uint8Array.of(1) };
    expect(await drop(skins, second.selected)).toMatchObject({ meshes: ['b.3ds'], problems: [] });
    expect(await colours(first, second)).toEqual([RED, GREEN]);
    const third = await drop({ 'c.3ds': MESH, 'skin.tga': tga(GREEN) });
    await drop({ 'skin.tga': tga(BLUE) }, first.selected);
    expect(await colours(first, third)).toEqual([BLUE, GREEN]);
  });

  test('a mesh that is dropped again takes its own place, and keeps its skin', async () => {
    const { drop, colours } = page();
    const first = await drop({ 'a.3ds': MESH, 'skin.tga': tga(RED) });
    const again = await drop({ 'a.3ds': simple3ds({ skin: 'skin.tga' }, boxShape([0, 0, 0], [1, 1, 2])) });
    expect([again.selected, ...(await colours(again))]).toEqual([first.selected, RED]);
  });

  test('an FBX finds a skin that comes after it, and a PLY one that comes with it', async () => {
    const { drop, colours } = page();
    const paint = fbx.material('m', {}, ['DiffuseColor', fbx.texture('D:\\art\\skin.tga')]);
    const first = await drop({ 'a.fbx': fbx.fbxBinary([fbx.model('box', {}, fbx.geometry(BOX), paint)]) });
    await drop({ 'skin.tga': tga(RED) }, first.selected);
    const ply = plyOfShape(BOX, { format: 'binary_little_endian', comments: ['TextureFile scan.tga'] });
    const second = await drop({ 'b.ply': new Uint8Array(ply), 'scan.tga': tga(GREEN) });
    expect(await colours(first, second)).toEqual([RED, GREEN]);
  });

  test('a cut ZIP gives its own fault', async () => {
    const { problems } = await page().drop({ 'cut.zip': zipSync({ 'a.kvx': markedKvx() }).subarray(0, 200) });
    expect(problems).toMatchObject([
      { file: expect.stringMatching(/cut\.zip$/), message: expect.stringMatching(/damaged ZIP/) },
    ]);
  });
});

describe('a mesh is converted again', () => {
  const MD3 = md3File([{ name: 'box', shader: 'models/box/wood.tga', ...BOX }]);
  async function changesWith(files, ...names) {
    const folder = workspace({ 'game/models/box/box.md3': MD3, ...files });
    const { get, openModels } = routesOf(folder, 'game/models/box/box.md3');
    const changes = [];
    for (const name of names) {
      await get('model', { id: '0' });
      const revision = openModels.revisionOf('0');
      folder.write(`game/${name}`, tga(GREEN));
      openModels.refresh();
      changes.push(openModels.revisionOf('0') > revision);
    }
    return changes;
  }

  test('for its own files alone', async () => {
    const names = ['shot.tga', 'models/box/other.md3', 'models/box/wood.tga'];
    expect(await changesWith({ 'game/models/box/wood.tga': tga(RED) }, ...names)).toEqual([false, false, true]);
  });

  test('for any picture beside it while its skin is missing, and still not for a folder far above', async () => {
    expect(await changesWith({}, 'shot.tga', 'models/box/skin.tga')).toEqual([false, true]);
  });
});
