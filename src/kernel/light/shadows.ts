import { lanesAt, plusTimes } from '../lanes';
import { Floats, zeros } from '../numbers';
import { blank, mark, release } from '../stack';
import { Form } from './form';
import { sumOf, vectorAt } from './vectors';

/** A light is three unit vectors and its strength from either end, each number for four lights in a row. */
const FLOATS_OF_FOUR = 4 * (9 + 2);

/**
 * For each voxel, the light that reaches it and the light that would if nothing stood in the way, and then the same for
 * the back of a sheet. `lights` shine along an axis each, and are tested against depth maps whose texels are `texel` wide.
 */
export function gatherLight(form: Form, lights: Floats, texel: f32): Floats {
  const sums = zeros<f32>(4 * form.count);
  const top = mark();
  const maps = new DepthMaps(form, texel);
  for (let at = 0; at < lights.length; at += FLOATS_OF_FOUR) {
    maps.aim(lights, at);
    for (let from = 0; from < form.count; from += RUN) maps.draw(from, min(from + RUN, form.count));
    for (let from = 0; from < form.count; from += RUN) maps.gather(from, min(from + RUN, form.count), sums);
  }
  release(top);
  return sums;
}

/** The voxels of one call. */
const RUN = 256;

/** One direction for each of four lights, with a lane for each. */
class FourVectors {
  x: v128 = f32x4.splat(0);
  y: v128 = f32x4.splat(0);
  z: v128 = f32x4.splat(0);

  read(numbers: Floats, at: i32, factor: f32): void {
    this.x = f32x4.mul(lanesAt(numbers, at), f32x4.splat(factor));
    this.y = f32x4.mul(lanesAt(numbers, at + 4), f32x4.splat(factor));
    this.z = f32x4.mul(lanesAt(numbers, at + 8), f32x4.splat(factor));
  }

  @inline dot(vector: v128): v128 {
    const x = f32x4.mul(this.x, v128.shuffle<f32>(vector, vector, 0, 0, 0, 0));
    const y = f32x4.mul(this.y, v128.shuffle<f32>(vector, vector, 1, 1, 1, 1));
    return f32x4.add(f32x4.add(x, y), f32x4.mul(this.z, v128.shuffle<f32>(vector, vector, 2, 2, 2, 2)));
  }
}

/** How far a model reaches towards either end of four lights' axes. */
class DepthMaps {
  private readonly along: FourVectors = new FourVectors();
  private readonly across: FourVectors = new FourVectors();
  private readonly down: FourVectors = new FourVectors();
  private ahead: v128 = f32x4.splat(0);
  private behind: v128 = f32x4.splat(0);
  /** Light is taken this far out along the normal, so that a surface's own steps cast no shadow on it. */
  private readonly lift: f32;
  /** Added to each depth, so that 0 is an empty texel. */
  private readonly far: f32;
  private readonly side: i32;
  /** For each texel of each map, the depth towards one end and towards the other. */
  private readonly depths: Floats;

  constructor(
    private readonly form: Form,
    private readonly texel: f32,
  ) {
    const lift: f32 = 0.4 + 0.8 * texel;
    const side = 2 * i32((form.radius + lift) / texel) + 5;
    this.lift = lift;
    this.far = form.radius + 2 * lift;
    this.side = side;
    this.depths = blank<f32>(4 * 2 * side * side);
  }

  /** Empties the maps, and turns them to the four lights at `at`. */
  aim(lights: Floats, at: i32): void {
    memory.fill(changetype<usize>(this.depths), 0, 4 * this.depths.length);
    this.along.read(lights, at, 1);
    this.across.read(lights, at + 12, 1 / this.texel);
    this.down.read(lights, at + 24, 1 / this.texel);
    this.ahead = lanesAt(lights, at + 36);
    this.behind = lanesAt(lights, at + 40);
  }

  draw(from: i32, to: i32): void {
    const far = f32x4.splat(this.far);
    for (let voxel = from; voxel < to; voxel++) {
      const point = vectorAt(this.form.points, voxel);
      const places = this.placesOf(point);
      const depth = this.along.dot(point);
      const ahead = f32x4.add(far, depth);
      const behind = f32x4.sub(far, depth);
      const first = v128.shuffle<f32>(ahead, behind, 0, 4, 1, 5);
      const second = v128.shuffle<f32>(ahead, behind, 2, 6, 3, 7);
      this.raise(i32x4.extract_lane(places, 0), first);
      this.raise(i32x4.extract_lane(places, 1), v128.shuffle<f32>(first, first, 2, 3, 2, 3));
      this.raise(i32x4.extract_lane(places, 2), second);
      this.raise(i32x4.extract_lane(places, 3), v128.shuffle<f32>(second, second, 2, 3, 2, 3));
    }
  }

  gather(from: i32, to: i32, sums: Floats): void {
    const form = this.form;
    for (let voxel = from; voxel < to; voxel++) {
      const point = vectorAt(form.points, voxel);
      const normal = vectorAt(form.normals, voxel);
      this.gatherSide(point, normal, sums, 4 * voxel);
      if (form.sheets[voxel] > 0) this.gatherSide(point, f32x4.neg(normal), sums, 4 * voxel + 2);
    }
  }

  @inline private gatherSide(middle: v128, normal: v128, sums: Floats, at: i32): void {
    const point = plusTimes(middle, this.lift, normal);
    const places = this.placesOf(point);
    const first = this.depthsAt(i32x4.extract_lane(places, 0), i32x4.extract_lane(places, 1));
    const second = this.depthsAt(i32x4.extract_lane(places, 2), i32x4.extract_lane(places, 3));
    const facing = this.along.dot(normal);
    const isAhead = f32x4.gt(facing, f32x4.splat(0));
    const depth = this.along.dot(point);
    const over = v128.bitselect(
      f32x4.sub(v128.shuffle<f32>(first, second, 0, 2, 4, 6), depth),
      f32x4.add(v128.shuffle<f32>(first, second, 1, 3, 5, 7), depth),
      isAhead,
    );
    const light = f32x4.mul(v128.bitselect(this.ahead, this.behind, isAhead), f32x4.abs(facing));
    sums[at] += sumOf(unblocked(light, f32x4.sub(over, f32x4.splat(this.far))));
    sums[at + 1] += sumOf(light);
  }

  /** Where in `depths` a point falls in each map. */
  @inline private placesOf(point: v128): v128 {
    const side = this.side;
    // Adding 2²³ leaves the nearest whole number in a float's low bits.
    const middle = f32x4.splat(f32(side >> 1) + 8388608);
    const low = i32x4.splat(0xffff);
    const column = v128.and(f32x4.add(this.across.dot(point), middle), low);
    const row = v128.and(f32x4.add(this.down.dot(point), middle), low);
    const texels = i32x4.add(i32x4.mul(row, i32x4.splat(side)), column);
    return i32x4.add(i32x4.shl(texels, 3), i32x4(0, 2, 4, 6));
  }

  @inline private addressOf(place: i32): usize {
    assert(u32(place) < u32(this.depths.length));
    return changetype<usize>(this.depths) + 4 * usize(place);
  }

  @inline private raise(place: i32, pair: v128): void {
    const address = this.addressOf(place);
    v128.store64_lane(address, f32x4.pmax(v128.load64_zero(address), pair), 0);
  }

  @inline private depthsAt(first: i32, second: i32): v128 {
    return v128.load64_lane(this.addressOf(second), v128.load64_zero(this.addressOf(first)), 1);
  }
}

/** What is left of `light` behind something that stands `over` cells nearer to it. */
function unblocked(light: v128, over: v128): v128 {
  const open = f32x4.sub(f32x4.splat(1), over);
  return f32x4.mul(light, f32x4.pmin(f32x4.pmax(open, f32x4.splat(0)), f32x4.splat(1)));
}
