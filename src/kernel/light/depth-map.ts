import { lanesAt, setLanes } from '../lanes';
import { Floats, PIECE } from '../numbers';
import { blank } from '../stack';
import { Fours, fourAt, newFours } from './fours';
import { Sides } from './sides';

/** Four of this byte are a depth far beyond any model. */
const EMPTY: u8 = 0xfe;

/** Where four points fall in a map. A pair is the depth towards one end of the axis and towards the other. */
@unmanaged
class Hits {
  firstPairs!: v128;
  lastPairs!: v128;
  /** The address of each one's texel. */
  first!: usize;
  second!: usize;
  third!: usize;
  fourth!: usize;
}

/** How far a model reaches towards either end of a light's axis. It takes points a piece at a time. */
export class DepthMap {
  /** The light's axis, and the steps across and down the map, each four times. */
  private readonly axes: Fours = newFours(12);
  /** What the cosine to the axis is multiplied by, for the light from either end. */
  private ahead: v128 = f32x4.splat(0);
  private behind: v128 = f32x4.splat(0);
  private readonly side: i32;
  /** A pair for each texel. */
  private readonly texels: Floats;
  private readonly hits: Floats = blank<f32>(3 * PIECE);

  /** No point is further from the middle than `radius`. */
  constructor(
    radius: f32,
    private readonly texel: f32,
  ) {
    const side = 2 * i32(radius / texel) + 5;
    this.side = side;
    this.texels = blank<f32>(2 * side * side);
  }

  /** Empties the map, and turns it to the light at `at`. */
  aim(lights: Floats, at: i32): void {
    memory.fill(changetype<usize>(this.texels), EMPTY, 4 * this.texels.length);
    fourAt(this.axes, 0).fill(lights, at, 1);
    fourAt(this.axes, 4).fill(lights, at + 3, 1 / this.texel);
    fourAt(this.axes, 8).fill(lights, at + 6, 1 / this.texel);
    this.ahead = f32x4.splat(lights[at + 9]);
    this.behind = f32x4.splat(-lights[at + 10]);
  }

  drawPiece(points: Fours, from: i32, to: i32): void {
    this.project(points, from, to);
    const list = this.hits;
    for (let at = 0; at < to - from; at += 4) {
      const hits = hitsAt(list, at);
      const firstPairs = hits.firstPairs;
      const lastPairs = hits.lastPairs;
      raise(hits.first, firstPairs);
      raise(hits.second, v128.shuffle<f32>(firstPairs, firstPairs, 2, 3, 2, 3));
      raise(hits.third, lastPairs);
      raise(hits.fourth, v128.shuffle<f32>(lastPairs, lastPairs, 2, 3, 2, 3));
    }
  }

  gatherPiece(sides: Sides, from: i32, to: i32): void {
    this.project(sides.points, from, to);
    const normals = sides.normals;
    const reached = sides.reached;
    const unhindered = sides.unhindered;
    const list = this.hits;
    const along = fourAt(this.axes, 0);
    for (let at = from; at < to; at += 4) {
      const hits = hitsAt(list, at - from);
      const normal = fourAt(normals, at);
      const facing = along.dot(normal.x, normal.y, normal.z);
      const first = f32x4.sub(pairsAt(hits.first, hits.second), hits.firstPairs);
      const last = f32x4.sub(pairsAt(hits.third, hits.fourth), hits.lastPairs);
      const isBehind = i32x4.shr_s(facing, 31);
      const over = v128.bitselect(
        v128.shuffle<f32>(first, last, 1, 3, 5, 7),
        v128.shuffle<f32>(first, last, 0, 2, 4, 6),
        isBehind,
      );
      const light = f32x4.pmax(f32x4.mul(facing, this.ahead), f32x4.mul(facing, this.behind));
      setLanes(reached, at, f32x4.add(lanesAt(reached, at), unblocked(light, over)));
      setLanes(unhindered, at, f32x4.add(lanesAt(unhindered, at), light));
    }
  }

  /** This is a loop of its own, so that those which go to the texels need not wait for their addresses. */
  private project(points: Fours, from: i32, to: i32): void {
    const list = this.hits;
    const along = fourAt(this.axes, 0);
    const across = fourAt(this.axes, 4);
    const down = fourAt(this.axes, 8);
    const side = i32x4.splat(this.side);
    // Adding 2²³ leaves the nearest whole number in a float's low bits.
    const middle = f32x4.splat(f32(this.side >> 1) + 8388608);
    const low = i32x4.splat(0xffff);
    const origin = i32x4.splat(changetype<i32>(this.texels));
    for (let at = from; at < to; at += 4) {
      const four = fourAt(points, at);
      const x = four.x;
      const y = four.y;
      const z = four.z;
      const column = v128.and(f32x4.add(across.dot(x, y, z), middle), low);
      const row = v128.and(f32x4.add(down.dot(x, y, z), middle), low);
      const addresses = i32x4.add(origin, i32x4.shl(i32x4.add(i32x4.mul(row, side), column), 3));
      const depth = along.dot(x, y, z);
      const opposite = f32x4.sub(f32x4.splat(0), depth);
      const hits = hitsAt(list, at - from);
      hits.firstPairs = v128.shuffle<f32>(depth, opposite, 0, 4, 1, 5);
      hits.lastPairs = v128.shuffle<f32>(depth, opposite, 2, 6, 3, 7);
      v128.store(changetype<usize>(hits), addresses, offsetof<Hits>('first'));
      if (!ASC_NO_ASSERT) assert(this.holds(addresses));
    }
  }

  private holds(addresses: v128): bool {
    const offsets = i32x4.sub(addresses, i32x4.splat(changetype<i32>(this.texels)));
    return i32x4.all_true(i32x4.lt_u(offsets, i32x4.splat(4 * this.texels.length)));
  }
}

function hitsAt(list: Floats, at: i32): Hits {
  return changetype<Hits>(fourAt(list, at));
}

/** Raises the depths of a texel to the first two of `pair`. */
function raise(texel: usize, pair: v128): void {
  v128.store64_lane(texel, f32x4.pmax(v128.load64_zero(texel), pair), 0);
}

function pairsAt(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

/** What is left of `light` behind something that stands `over` cells nearer to it. */
function unblocked(light: v128, over: v128): v128 {
  const open = f32x4.sub(light, f32x4.mul(light, f32x4.pmax(over, f32x4.splat(0))));
  return f32x4.pmax(open, f32x4.splat(0));
}
