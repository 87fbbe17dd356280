import { expect, test } from 'vitest';
import { writeGrp } from '../../src/formats/archive/grp.js';
import { writeMap } from '../../src/formats/game/map.js';
import { workspace } from '../support/cli.js';
import { roomsInARow } from '../support/maps.js';
import { box, objOf } from '../support/meshes.js';

const door = () => roomsInARow([{}, { ceiling: 0 }, {}]);

test('bsp and info take a map inside an archive', () => {
  const w = workspace({ 'game.grp': writeGrp([{ name: 'E1.MAP', bytes: writeMap(door()) }]) });
  const { status, json } = w.run('bsp', 'game.grp/E1.MAP', '--vis', 'full', '--json');
  expect(status).toBe(0);
  expect(json).toMatchObject([{ faces: 12, openLeaves: 2, portals: 0, meanVisibleLeaves: 1, leak: null }]);
  expect(w.run('bsp', 'game.grp', '--open-doors', '--json').json[0].openLeaves).toBe(1);
  expect(w.run('info', 'game.grp/E1.MAP').stdout).toContain('Build map version 7, 3 sectors, 12 walls');
});

test("a leak exits 1, with its trail in the file's coordinates", () => {
  const w = workspace({ 'room.obj': objOf(box([10, 10, 10], [14, 14, 14]).slice(1)) });
  const { status, json, stderr } = w.run('bsp', 'room.obj', '--start', '13,11,11', '--json');
  expect([status, json[0].leak[0], json[0].leak[1]]).toEqual([1, [13, 11, 11], [expect.closeTo(9.9, 0), 12, 12]]);
  expect(stderr).toContain('room.obj: the level leaks');
});

test('a damaged map exits 1 and names the sector', () => {
  const map = door();
  map.sectors[2].wallCount = 99;
  const { status, stderr } = workspace({ 'bad.map': writeMap(map) }).run('bsp', 'bad.map');
  expect([status, stderr]).toEqual([1, expect.stringContaining('bad.map: damaged map file: sector 2 has 99 walls')]);
});
