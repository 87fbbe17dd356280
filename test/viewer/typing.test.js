import { expect, test } from 'vitest';
import { pressShortcut } from '../../src/viewer/page/level/keys.js';
import { createLevelStore } from '../../src/viewer/page/level/state.js';
import { shortcutKey } from '../../src/viewer/page/shell/keyboard.js';
import { searchModels } from '../../src/viewer/page/shell/search.js';
import { typedNumber } from '../../src/viewer/page/shell/typed-number.js';

const MODELS = [
  ['121_can.kvx', 'props', 121],
  ['210_dukeburger.kvx', 'props', 210],
  ['statue.kvx', 'dukes', 2100],
  ['21_pistol.kvx', 'guns', 21],
  ['1405_duke.kvx', 'guns', 1405],
].map(([name, folder, tile], id) => ({ id: String(id), name, folder: `mods/duke/${folder}`, uses: [{ tile }] }));
const tilesFor = (query) => searchModels(MODELS, query).map(({ uses }) => uses[0].tile);

test('a search gives exact matches first, and passes over the folders that all models share', () => {
  expect(tilesFor('tile 21')).toEqual([21, 121, 210, 2100]);
  expect(tilesFor(' 21 ')).toEqual([21, 121, 210, 2100]);
  expect(tilesFor('DUKE')).toEqual([1405, 210, 2100]);
  expect(tilesFor('guns')).toEqual([21, 1405]);
  expect(tilesFor('')).toEqual([121, 210, 2100, 21, 1405]);
});

test('a number may have a decimal comma, and half-typed text is none', () => {
  expect(['12,5', '12.5', ' -,5 ', '3.', '+7'].map(typedNumber)).toEqual([12.5, 12.5, -0.5, 3, 7]);
  for (const text of ['', '-', ',', '1,2,3', '1 2', '0x10', '4a']) expect(typedNumber(text)).toBeUndefined();
});

test('a shortcut goes by its letter, or by its place on a keyboard without Latin letters', () => {
  const keys = [
    ['Z', 'KeyZ'],
    ['z', 'KeyY'],
    ['я', 'KeyZ'],
    [';', 'KeyZ'],
    ['1', 'Digit1'],
  ];
  expect(keys.map(([key, code]) => shortcutKey({ key, code }))).toEqual(['z', 'z', 'z', ';', '1']);
});

test("the level's shortcuts work on a Russian keyboard too", () => {
  const store = createLevelStore({ isAnimated: false });
  const steps = [];
  const press = (event) => pressShortcut(event, store, { visit: (step) => steps.push(step) });
  expect(press({ key: 'а', code: 'KeyF' })).toBe(true);
  press({ key: 'Т', code: 'KeyN', shiftKey: true });
  expect([store.state.isFlying, steps]).toEqual([true, [-1]]);
});
