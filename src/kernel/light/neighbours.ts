import { CellCursor } from '../bit-grid';
import { copyOf, Floats, Ints } from '../numbers';
import { blank, mark, release } from '../stack';
import { Surface } from '../surface';
import { setVector, times, vectorAt } from './vectors';

/** The faces that look down an axis. The bit above each looks up it. */
const LOW_FACES = 0b010101;

/** For each voxel, itself and those of the 26 around it that lie on the same side of the model. */
export class Neighbours {
  /** Where each voxel's part of `voxels` starts, and where the last one's ends. */
  readonly starts: Ints;
  readonly voxels: Ints;
  readonly count: i32;

  constructor(private readonly surface: Surface) {
    const count = surface.cells.length;
    this.count = count;
    this.starts = blank<i32>(count + 1);
    this.voxels = blank<i32>(27 * count + 1);
    this.starts[0] = 0;
    const cursor = new CellCursor(surface.grid);
    for (let voxel = 0; voxel < count; voxel++) {
      cursor.moveTo(surface.cells[voxel]);
      this.list(voxel, cursor.x, cursor.y, cursor.z);
    }
  }

  /** Replaces each of the `vectors` by the mean of its neighbours', `passes` times. A part of a pass counts as such. */
  blur(vectors: Floats, passes: f32): void {
    const top = mark();
    for (let left = passes; left > 0; left -= 1) {
      const before = copyOf(vectors);
      const share = min<f32>(left, 1);
      for (let voxel = 0; voxel < this.count; voxel++) setVector(vectors, voxel, this.blurred(before, voxel, share));
      release(top);
    }
  }

  private blurred(vectors: Floats, voxel: i32, share: f32): v128 {
    const start = this.starts[voxel];
    const end = this.starts[voxel + 1];
    const voxels = this.voxels;
    let sum = f32x4.splat(0);
    for (let at = start; at < end; at++) sum = f32x4.add(sum, vectorAt(vectors, voxels[at]));
    return f32x4.add(times(sum, share / f32(end - start)), times(vectorAt(vectors, voxel), 1 - share));
  }

  private list(voxel: i32, x: i32, y: i32, z: i32): void {
    const surface = this.surface;
    const grid = surface.grid;
    const faces = surface.faces;
    const voxels = this.voxels;
    const own = i32(faces[voxel]);
    const opposite = ((own & LOW_FACES) << 1) | ((own >> 1) & LOW_FACES);
    const top = max(z - 1, 0);
    const bottom = min(z + 1, grid.height - 1);
    let end = this.starts[voxel];
    for (let nearX = max(x - 1, 0); nearX <= min(x + 1, grid.width - 1); nearX++) {
      for (let nearY = max(y - 1, 0); nearY <= min(y + 1, grid.depth - 1); nearY++) {
        const column = nearX * grid.depth + nearY;
        const last = surface.countThrough(column, bottom);
        for (let other = surface.countBefore(column, top); other < last; other++) {
          const theirs = i32(faces[other]);
          voxels[end] = other;
          // Two voxels that share a face's direction are never on opposite sides.
          end += i32((theirs & own) !== 0) | i32((theirs & opposite) === 0);
        }
      }
    }
    this.starts[voxel + 1] = end;
  }
}
