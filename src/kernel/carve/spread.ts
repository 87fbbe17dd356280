import { Bytes, copyOf, Floats, Ints } from '../numbers';
import { blank } from '../stack';
import { Surface } from '../surface';
import { HOLE } from './view';

/**
 * Gives each voxel whose index is `HOLE` the most typical of its neighbours' indices, ring by ring. Highlights and
 * fullbrights are not typical, so they stay where they were drawn and leave no streaks.
 */
export function spreadColours(surface: Surface, indices: Bytes, lab: Floats, glows: Bytes): void {
  new Spread(surface, indices, lab, glows).run();
}

class Spread {
  /** The voxels around the one that was looked at last. */
  private readonly around: Ints = blank<i32>(27);
  private readonly queue: Ints;
  private readonly isQueued: Bytes;
  private queued: i32 = 0;

  constructor(
    private readonly surface: Surface,
    private readonly indices: Bytes,
    private readonly lab: Floats,
    private readonly glows: Bytes,
  ) {
    this.queue = blank<i32>(indices.length);
    this.isQueued = blank<u8>(indices.length).fill(0);
  }

  run(): void {
    const indices = this.indices;
    const chosen = copyOf(indices);
    for (let voxel = 0; voxel < indices.length; voxel++) {
      if (indices[voxel] === HOLE && this.typical(this.findAround(voxel)) !== HOLE) this.enqueue(voxel);
    }
    for (let first = 0, end = this.queued; first < end; first = end, end = this.queued) {
      for (let at = first; at < end; at++) chosen[at] = u8(this.visit(this.queue[at]));
      for (let at = first; at < end; at++) indices[this.queue[at]] = chosen[at];
    }
  }

  /** Queues the blank neighbours of a voxel, and returns its index. */
  private visit(voxel: i32): i32 {
    const count = this.findAround(voxel);
    for (let i = 0; i < count; i++) if (this.indices[this.around[i]] === HOLE) this.enqueue(this.around[i]);
    return this.typical(count);
  }

  private enqueue(voxel: i32): void {
    if (this.isQueued[voxel] === 0) this.queue[this.queued++] = voxel;
    this.isQueued[voxel] = 1;
  }

  private findAround(voxel: i32): i32 {
    const solid = this.surface.solid;
    const column = this.surface.cells[voxel] / solid.height;
    const z = this.surface.cells[voxel] - column * solid.height;
    let count = 0;
    for (let side = 0; side < 9; side++) {
      const beside = column + (side / 3 - 1) * solid.depth + (side % 3) - 1;
      const end = this.surface.countThrough(beside, z + 1);
      for (let other = this.surface.countBefore(beside, z - 1); other < end; other++) this.around[count++] = other;
    }
    return count;
  }

  /** Of the indices of the first `count` of `around`, the nearest to the rest. It glows only if they all do. */
  private typical(count: i32): i32 {
    let best = HOLE;
    let least: f32 = Infinity;
    for (let i = 0; i < count; i++) {
      const index = i32(this.indices[this.around[i]]);
      if (index === HOLE || index === best) continue;
      let sum: f32 = this.glows[index] !== 0 ? 100 : 0;
      for (let other = 0; other < count; other++) sum += this.distance(index, this.indices[this.around[other]]);
      if (sum >= least) continue;
      least = sum;
      best = index;
    }
    return best;
  }

  private distance(index: i32, other: i32): f32 {
    if (other === HOLE) return 0;
    let sum: f32 = 0;
    for (let part = 0; part < 3; part++) sum += abs(this.lab[3 * index + part] - this.lab[3 * other + part]);
    return sum;
  }
}
