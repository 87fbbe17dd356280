import { expect, test } from 'vitest';
import { ascText, cornersOf, faceColours, load, TRIANGLE } from '../../support/mesh-files.js';

const SHAPE = {
  ...TRIANGLE,
  points: [
    [0.5, -6.25, 0],
    [4, 0, 1e-7],
    [0, 2, 1],
  ],
};
const TEXT = ascText(SHAPE, ['r255g128b0a0']);
const LIGHT = 'Named object: "Light01"\nDirect light\nPosition:  X:90 Y:90 Z:90\n';

test.each([
  ['plain', TEXT],
  [
    'paged',
    `Ambient light color: Red=0.3\n\n${LIGHT}${TEXT.replace(/^(Vertex 2|Material)/gm, '\n\f   Page 2\n\n\n$1')}${LIGHT}`,
  ],
  ['decimal commas', TEXT.replace(/(\d)\.(\d)/g, '$1,$2').replaceAll('\n', '\r\n')],
  ['single spaces', `\n${TEXT.replace(/ +/g, ' ').trimEnd()}`],
  ['tabs and capitals', TEXT.replace(/ +/g, '\t').toUpperCase()],
  ['UTF-16', new Uint8Array(Buffer.from(`\ufeff${TEXT}`, 'utf16le'))],
])('reads the dialect: %s', async (_, text) => {
  const { mesh, format } = await load({ 'model.txt': text });
  expect(format).toBe('ASC');
  expect(cornersOf(mesh).flat()).toEqual([0.5, -6.25, 0, 4, 0, 0, 0, 2, 1]);
  expect(cornersOf(mesh, 'uvs').flat()).toEqual([0, 1, 1, 1, 0, 0.25]);
  expect(faceColours(mesh)).toEqual([[255, 128, 0]]);
});

test('each object counts its own vertices, and a material belongs to the face before it', async () => {
  const second = {
    points: [
      [7, 7, 7],
      [8, 7, 7],
      [7, 8, 7],
    ],
    faces: [[0, 1, 2]],
  };
  const { mesh } = await load({ 'a.asc': TEXT + ascText(second) });
  expect(cornersOf(mesh).slice(3)).toEqual(second.points);
  expect(faceColours(mesh).map(String)).toEqual(['255,128,0', '200,200,200']);
});

test('takes colours from words in names, and says which names have none', async () => {
  const names = ['CYANMETAL', 'LIGHT_BLUE', 'DarkRed', 'TEXTURED'];
  const { mesh, notes } = await load({ 'a.asc': ascText({ ...TRIANGLE, faces: names.map(() => [0, 1, 2]) }, names) });
  expect(faceColours(mesh).map(String)).toEqual(['40,180,180', '157,172,227', '100,20,20', '200,200,200']);
  expect(notes).toEqual(['ASC stores no colours, so these materials are grey: TEXTURED']);
});

test.each([
  [TEXT.slice(0, TEXT.indexOf('Face list')), 'should have 3 vertices and 1 face, but has 3 and 0', 2],
  [TEXT.replace('X: 4', 'X: 1.#QNAN'), 'X is "1.#QNAN", not a finite number', 6],
  [TEXT.replace(' C:2', ''), 'C is missing', 9],
  ['ncols 4\nnrows 6\n', 'no "Tri-mesh" line', undefined],
])('names the fault and its line: %#', async (text, cause, line) => {
  await expect(load({ 'a.asc': text })).rejects.toMatchObject({ message: expect.stringContaining(cause), line });
});

const FACE = 'Face 1: A:0 B:1 C:2 AB:1 BC:1 CA:1';
const TWO_FACES = `${TEXT.replace(/Faces: *1/, 'Faces: 2').trimEnd()}\n`;

test.each([
  'Face 1: A:0 B:1 C:2',
  'Face 1: A:0 B:1 C:2 AB:1 BC:1 CA:',
  `${FACE}\nMate`,
  `${FACE}\nMaterial:"r25`,
  `${FACE}\n\nNamed ob`,
  `${FACE}\n\nNamed object: "next"\n`,
])('refuses a file whose counts are met, but which ends in %j', async (end) => {
  await expect(load({ 'a.asc': TWO_FACES + end })).rejects.toThrow('its last line is unfinished');
  expect((await load({ 'a.asc': TWO_FACES + FACE })).mesh.triangles).toHaveLength(6);
});
