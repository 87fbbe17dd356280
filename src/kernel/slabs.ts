import { Bytes, Ints } from './numbers';
import { blank } from './stack';

/**
 * Writes a surface as the slabs of a KVX, and notes in `ends` where each column's stop. For each of its `cells` there
 * are its open faces and its palette index. Voxels that touch in a column share a slab, and its cull bits.
 */
export function writeSlabs(cells: Ints, faces: Bytes, indices: Bytes, height: i32, ends: Ints): Bytes {
  const slabs = blank<u8>(4 * cells.length);
  for (let column = 0, next = 0, length = 0; column < ends.length; column++) {
    const top = column * height;
    for (let slab = 0, follower = -1; next < cells.length && cells[next] < top + height; next++) {
      if (cells[next] !== follower) {
        slab = length;
        slabs[slab] = u8(cells[next] - top);
        slabs[slab + 1] = slabs[slab + 2] = 0;
        length += 3;
      }
      follower = cells[next] + 1;
      slabs[slab + 1]++;
      slabs[slab + 2] |= faces[next];
      slabs[length++] = indices[next];
    }
    ends[column] = length;
  }
  return slabs;
}
