import { win32 } from 'node:path';
import { describe, expect, test } from 'vitest';
import { globMatcher } from '../../src/core/glob.js';
import { folderOf } from '../../src/core/paths.js';
import { gameRoots } from '../../src/formats/mesh/game-roots.js';
import { mayClashWithSuffixes, planOutputs } from '../../src/node/disk/output-plan.js';
import { absolutePath, isWithin, shownLike, shownPath } from '../../src/node/disk/user-paths.js';

const WINDOWS = { path: win32, cwd: 'C:\\My Mods\\blood' };
const input = (path, more = {}) => ({ path, root: folderOf(path), ...more });
const plan = (inputs, placement) => planOutputs(inputs, { currentFolder: 'C:/here', ...placement });

describe('on Windows', () => {
  test.each([
    ['kvx\\Stühle.KVX', 'C:/My Mods/blood/kvx/Stühle.KVX'],
    ['..\\a/b\\', 'C:/My Mods/a/b'],
    ['\\top', 'C:/top'],
    ['D:\\', 'D:/'],
    ['C:a.kvx', 'C:/My Mods/blood/a.kvx'],
    ['\\\\server\\share\\a.kvx', '//server/share/a.kvx'],
    ['\\\\?\\D:\\long\\a.kvx', 'D:/long/a.kvx'],
    ['\\\\?\\UNC\\server\\share\\a.kvx', '//server/share/a.kvx'],
  ])('%s is %s', (typed, absolute) => {
    expect(absolutePath(typed, WINDOWS)).toBe(absolute);
  });

  test('paths are shown with backslashes', () => {
    expect(shownPath('c:/my mods/blood/kvx/a.kvx', WINDOWS)).toBe('kvx\\a.kvx');
    expect(shownPath('C:/Games/a.kvx', WINDOWS)).toBe('C:\\Games\\a.kvx');
    expect(shownPath('D:/a.kvx', WINDOWS)).toBe('D:\\a.kvx');
    expect(shownLike('..\\x', 'C:/My Mods/x/a.kvx', WINDOWS)).toBe('..\\x\\a.kvx');
    expect(shownLike('C:\\My Mods', 'C:/My Mods/blood/a.kvx', WINDOWS)).toBe('C:\\My Mods\\blood\\a.kvx');
  });

  test('a folder holds what is below it in any letter case, and not its longer namesake', () => {
    const paths = ['c:/games/BLOOD/a', 'C:/Games/Blood', 'C:/Games/Blood2/a'];
    expect(paths.map((path) => isWithin(path, 'C:/Games/Blood'))).toEqual([true, true, false]);
  });

  test('a share is a root, so that no search above a model calls on another server', () => {
    expect(['//nas/mods/a', '//nas/mods', 'C:/a', 'C:/'].map(folderOf)).toEqual([
      '//nas/mods',
      '//nas/mods',
      'C:/',
      'C:/',
    ]);
    const lookup = { find: () => undefined };
    expect(gameRoots({ path: '//nas/mods/md3/a.md3', lookup })).toEqual(['//nas/mods/md3', '//nas/mods']);
  });

  test('outputs go beside their inputs, at a root and on a share too', () => {
    const inputs = ['C:/CRATE.3DS', '//server/share/A.KVX'].map((path) => input(path));
    expect(plan(inputs, { extension: 'kvx' })).toEqual(['C:/CRATE.kvx', '//server/share/A.KVX']);
    expect(plan(inputs, { subfolder: 'halved' })).toEqual(['C:/halved/CRATE.3DS', '//server/share/halved/A.KVX']);
  });

  test.each([
    [
      ['C:/m/a/x', 'c:/M/b/y'],
      ['E:/out/a/x', 'E:/out/b/y'],
    ],
    [
      ['C:/x', 'C:/b/y'],
      ['E:/out/x', 'E:/out/b/y'],
    ],
    [
      ['C:/a/x', 'D:/b/y', '//server/share/z'],
      ['E:/out/x', 'E:/out/y', 'E:/out/z'],
    ],
  ])('%j keep their layout below their common folder, if they have one', (paths, outputs) => {
    expect(
      plan(
        paths.map((path) => input(path)),
        { outputFolder: 'E:/out' },
      ),
    ).toEqual(outputs);
  });
});

test("members' outputs go into the current folder, and never below the name of an archive", () => {
  const [a, b] = ['a', 'b'].map((name) => input(`C:/here/${name}.pk3/m/x.md3`, { archive: `C:/here/${name}.pk3` }));
  expect(plan([a], { extension: 'kvx' })).toEqual(['C:/here/x.kvx']);
  expect(plan([a, b], { extension: 'kvx' })).toEqual(['C:/here/a/m/x.kvx', 'C:/here/b/m/x.kvx']);
});

test('only names that start alike in one folder can meet through a suffix', () => {
  expect(mayClashWithSuffixes(['/m/walk.kvx', '/m/run.kvx', '/m/WALK0.kvx', '/m/run/a.kvx'])).toEqual([0, 2]);
});

test.each([
  ['*.kvx', 'A.KVX', 'a/b.kvx'],
  ['**\\b?.kvx', 'x/y/b1.kvx', 'x/b.kvx'],
  ['**/a', 'a', 'ba'],
  ['*.{kvx,kv6}', 'a.kv6', 'a.vox'],
  ['[a-c][!0-9]', 'Bx', 'b1'],
  ['[z-a]', '-', 'b'],
  ['vox**', 'voxels/a/b.kvx', 'a/vox'],
  ['vox**/b.kvx', 'voxels/a/b.kvx', 'voxels/ab.kvx'],
  ['!{1..3}|*', '!{1..3}|.kvx', '2.kvx'],
  ['*', '.hidden', 'a/b'],
  ['', '', 'a'],
  ['a (1)+[.kvx', 'a (1)+[.kvx', 'a 1[.kvx'],
])('the glob %s matches %s and not %s', (glob, yes, no) => {
  expect([yes, no].map(globMatcher(glob))).toEqual([true, false]);
});
