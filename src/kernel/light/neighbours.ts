import { BitGrid } from '../bit-grid';
import { lanesAt, plusTimes, setLanes } from '../lanes';
import { Bytes, Floats, Ints, zeros } from '../numbers';
import { blank, mark, release } from '../stack';
import { FACE_BITS, Planes } from './planes';
import { setVector, times, vectorAt } from './vectors';

/** The faces that look down an axis. The bit above each looks up it. */
const LOW_FACES = 0b010101;

/** For each voxel, itself and those of the 26 around it that lie on the same side of the model. */
export class Neighbours {
  /** Where each voxel's part of `voxels` starts and ends. `count` fills it up to a multiple of four. */
  readonly starts: Ints;
  readonly ends: Ints;
  readonly voxels: Ints;
  readonly count: i32;
  private readonly toFront: StaticArray<v128> = swizzlesToFront();

  constructor(box: BitGrid, cells: Ints, faces: Bytes) {
    const count = cells.length;
    this.count = count;
    this.starts = blank<i32>(count + 1);
    this.ends = blank<i32>(count);
    this.voxels = blank<i32>(28 * count + 1);
    this.starts[0] = 0;
    const top = mark();
    const planes = new Planes(box, cells, faces);
    planes.enter(0);
    for (let x = 0; x < box.width; x++) {
      planes.enter(x + 1);
      this.listPlane(planes, faces, x);
    }
    release(top);
  }

  /** Replaces each of the `vectors` by the mean of its neighbours', `passes` times. A part of a pass counts as such. */
  blur(vectors: Floats, passes: f32): void {
    const top = mark();
    // What fills up the lists names one more vector, which is zero.
    const before = blank<f32>(vectors.length + 4);
    setVector(before, this.count, f32x4.splat(0));
    for (let left = passes; left > 0; left -= 1) {
      memory.copy(changetype<usize>(before), changetype<usize>(vectors), 4 * vectors.length);
      const share = min<f32>(left, 1);
      for (let voxel = 0; voxel < this.count; voxel++) setVector(vectors, voxel, this.blurred(before, voxel, share));
    }
    release(top);
  }

  /** The same for `shares` that are mostly 0. Each of the others is handed to its neighbours, as it is one of theirs. */
  blurSparse(shares: Floats, passes: i32): void {
    const top = mark();
    for (let pass = 0; pass < passes; pass++) {
      const sums = zeros<f32>(this.count);
      for (let voxel = 0; voxel < this.count; voxel++) {
        if (shares[voxel] === 0) continue;
        for (let at = this.starts[voxel]; at < this.ends[voxel]; at++) sums[this.voxels[at]] += shares[voxel];
      }
      for (let voxel = 0; voxel < this.count; voxel++) {
        shares[voxel] = sums[voxel] * (1 / f32(this.ends[voxel] - this.starts[voxel]));
      }
      release(top);
    }
  }

  private blurred(vectors: Floats, voxel: i32, share: f32): v128 {
    const start = this.starts[voxel];
    const end = this.ends[voxel];
    const voxels = this.voxels;
    let sum = f32x4.splat(0);
    for (let at = start; at < end; at += 4) {
      sum = f32x4.add(f32x4.add(sum, vectorAt(vectors, voxels[at])), vectorAt(vectors, voxels[at + 1]));
      sum = f32x4.add(f32x4.add(sum, vectorAt(vectors, voxels[at + 2])), vectorAt(vectors, voxels[at + 3]));
    }
    return plusTimes(times(sum, share / f32(end - start)), 1 - share, vectorAt(vectors, voxel));
  }

  private listPlane(planes: Planes, faces: Bytes, x: i32): void {
    const voxels = this.voxels;
    const row = planes.row;
    const earlier = i32x4.splat(planes.firsts[max(x - 1, 0)] << FACE_BITS);
    for (let voxel = planes.firsts[x]; voxel < planes.firsts[x + 1]; voxel++) {
      const open = i32(faces[voxel]);
      const own = i32x4.splat(open);
      const opposite = i32x4.splat(((open & LOW_FACES) << 1) | ((open >> 1) & LOW_FACES));
      let end = this.starts[voxel];
      for (let nearX = x - 1; nearX <= x + 1; nearX++) {
        const above = planes.startOf(nearX) + planes.places[voxel] - 1;
        end = this.append(end, lanesAt(planes.entries, above - row), earlier, own, opposite);
        end = this.append(end, lanesAt(planes.entries, above), earlier, own, opposite);
        end = this.append(end, lanesAt(planes.entries, above + row), earlier, own, opposite);
      }
      setLanes(voxels, end, i32x4.splat(this.count));
      this.ends[voxel] = end;
      this.starts[voxel + 1] = (end + 3) & ~3;
    }
  }

  /** Lists those of the first three `entries` that are on the side of a voxel's `own` faces, and returns the new end. */
  @inline private append(end: i32, entries: v128, earlier: v128, own: v128, opposite: v128): i32 {
    const none = i32x4.splat(0);
    // Two voxels that share a face's direction are never on opposite sides.
    const isAcross = v128.andnot(i32x4.eq(v128.and(entries, own), none), i32x4.eq(v128.and(entries, opposite), none));
    const kept = i32x4.bitmask(v128.andnot(i32x4.gt_s(entries, earlier), isAcross)) & 0b111;
    setLanes(this.voxels, end, i8x16.swizzle(i32x4.shr_u(entries, FACE_BITS), this.toFront[kept]));
    return end + popcnt(kept);
  }
}

/** For each choice among three lanes, the bytes that bring those lanes to the front. */
function swizzlesToFront(): StaticArray<v128> {
  const bytes = zeros<i32>(4 * 8);
  for (let kept = 0; kept < 8; kept++) {
    for (let rest = kept, at = 4 * kept; rest !== 0; rest &= rest - 1)
      bytes[at++] = 0x03020100 + 0x04040404 * ctz(rest);
  }
  return changetype<StaticArray<v128>>(bytes);
}
