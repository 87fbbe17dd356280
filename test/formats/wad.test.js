import { expect, test } from 'vitest';
import { voxelLumpNames } from '../../src/formats/archive/wad.js';

test.each([
  ['no markers', 'A B', ''],
  ['one run', 'A VX_START B C VX_END D', 'B C'],
  ['two runs', 'VX_START A VX_END B VX_START C VX_END D', 'A C'],
  ['a run without an end', 'A VX_START B C', 'B C'],
  ['an end without a start', 'A VX_END B VX_END C VX_START D VX_END', 'D'],
  ['two starts', 'VX_START A VX_START B VX_END C', 'A B'],
  ['two ends', 'VX_START A VX_END B VX_END C', 'A B'],
  ['markers in lower case', 'vx_start a vx_end b', 'a'],
])("a WAD's voxels with %s", (_, names, voxels) => {
  expect(voxelLumpNames(names.split(' ')).join(' ')).toBe(voxels);
});
