import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writePicture } from '../../src/library/index.js';
import { repository, workspace } from '../support/cli.js';
import { TEST_PALETTE } from '../support/models.js';
import { STOCK, standInGame } from '../support/stand-in-game.js';

const JUG = readFileSync(repository('samples/jug.png'));

test("a game's tiles are one batch, whose models stay out of the game's folder", () => {
  const w = workspace(standInGame('blood'));
  const { status, json } = w.run(
    'sculpt',
    '--game-dir',
    'game',
    '--tile',
    `${STOCK.plain}-${STOCK.fiveViews}`,
    '--json',
  );
  expect(status).toBe(0);
  expect(json[0]).toMatchObject({ output: 'tile0010.kvx', shape: 'inflate', size: [16, expect.any(Number), 24] });
  expect(json.at(-1)).toMatchObject({ output: 'tile0030.kvx', shape: 'carve' });
  expect(w.files().filter((name) => name.endsWith('.kvx'))).toEqual(json.map(({ output }) => output));
});

test('a bad picture in a folder is named, and the others are made', () => {
  const w = workspace({ 'in/a.png': JUG, 'in/b.png': JUG.subarray(0, 60), 'in/more/c.png': JUG });
  const { status, stderr } = w.run('sculpt', 'in', '--shape', 'extrude', '-o', 'out');
  expect([status, w.files('out')]).toEqual([1, ['a.kvx', 'more/c.kvx']]);
  expect(stderr).toMatch(/in[\\/]b\.png: damaged PNG/);
});

test("an indexed picture's palette is questioned for a Build game, unless a palette is named", async () => {
  const picture = { width: 1, height: 1, indices: Uint8Array.of(7), offset: [0, 0] };
  const w = workspace({ 'a.gif': await writePicture(picture, { format: 'gif', palette: TEST_PALETTE }) });
  expect(w.run('sculpt', 'a.gif').stderr).toContain("its picture's palette");
  expect(w.run('sculpt', 'a.gif', '--palette', 'a.gif', '--dry-run').stderr).not.toContain('palette');
});

test('views of which one is missing make no model', () => {
  const w = workspace({ 'front.png': JUG });
  const { status, stderr } = w.run('sculpt', 'front.png', 'side.png');
  expect([status, w.files()]).toEqual([1, ['front.png']]);
  expect(stderr).toContain('side.png: no such file');
});
