import type { Wrap } from '../../core/mesh.js';
import { clamp } from '../../core/vec.js';
import { averageBox, type Level, type Texture } from './texture.js';

/**
 * Each slot has eight numbers for u and then for v, in texels of its level: the value at the first corner, the steps to
 * the other two, the change in a voxel, the least and most on the triangle, and the fence that a box must stay within.
 */
const NUMBERS = 16;

/** A part of a texel that only rounding would reach. A box about this small takes the one texel that it lies in. */
const SLIVER = 1e-3;

/** In voxels across. */
const SMALL_TRIANGLE = 16;

/** Where some triangles lie on their skins, and at which level of detail. */
export class SkinMap {
  private readonly numbers: Float64Array;
  private readonly levels: Level[];
  /** Left, top, right and bottom. */
  private readonly box = new Float64Array(4);

  constructor(slots: number) {
    this.numbers = new Float64Array(NUMBERS * slots);
    this.levels = new Array(slots);
  }

  /** Says how u (part 0) or v (part 1) runs over a triangle, and at what `rate` for each voxel. */
  setAxis(slot: number, part: number, first: number, toB: number, toC: number, rate: number): void {
    const { numbers } = this;
    const at = NUMBERS * slot + 8 * part;
    numbers[at] = first;
    numbers[at + 1] = toB;
    numbers[at + 2] = toC;
    numbers[at + 3] = rate;
    numbers[at + 4] = first + Math.min(0, toB, toC);
    numbers[at + 5] = first + Math.max(0, toB, toC);
  }

  /** Finishes a slot whose axes have been set. */
  setTexture(slot: number, texture: Texture): void {
    const { numbers } = this;
    const at = NUMBERS * slot;
    const rateU = numbers[at + 3];
    const rateV = numbers[at + 11];
    const voxels = Math.min((numbers[at + 5] - numbers[at + 4]) / rateU, (numbers[at + 13] - numbers[at + 12]) / rateV);
    // A fence draws back to whole texels, which would take much of a small triangle. So that gets a finer level.
    const detail = voxels > 1 && voxels < SMALL_TRIANGLE ? 2 : 1;
    const level = texture.levelFor(rateU / detail, rateV / detail);
    this.levels[slot] = level;
    this.toTexels(at, level.width, texture.width);
    this.toTexels(at + 8, level.height, texture.height);
  }

  /** Writes the colour and opacity around a point with these corner weights, in a box of `halves` of a voxel. */
  sample(
    slot: number,
    second: number,
    third: number,
    halves: number,
    wrap: readonly [Wrap, Wrap],
    colour: Float32Array,
  ): void {
    const { numbers, box } = this;
    for (let part = 0, at = NUMBERS * slot; part < 2; part++, at += 8) {
      const value = numbers[at] + second * numbers[at + 1] + third * numbers[at + 2];
      const centre = clamp(value, numbers[at + 4], numbers[at + 5]);
      const reach = 0.25 * halves * numbers[at + 3];
      const from = clamp(centre - reach, numbers[at + 6], numbers[at + 7] - SLIVER);
      const to = clamp(centre + reach, from, numbers[at + 7]);
      const isPoint = to - from < 2 * SLIVER;
      box[part] = isPoint ? Math.floor(from) : from;
      box[part + 2] = isPoint ? box[part] + 1 : to;
    }
    averageBox(this.levels[slot], box, wrap, colour);
    const share = colour[3] > 0 ? 1 / colour[3] : 0;
    colour[0] *= share;
    colour[1] *= share;
    colour[2] *= share;
  }

  private toTexels(at: number, texels: number, finest: number): void {
    const { numbers } = this;
    for (let i = at; i < at + 6; i++) numbers[i] *= texels;
    let least = numbers[at + 4];
    let most = numbers[at + 5];
    if (most - least <= numbers[at + 3] + SLIVER) {
      // A triangle smaller than a voxel must stand for its neighbours too.
      least = Number.NEGATIVE_INFINITY;
      most = Number.POSITIVE_INFINITY;
    } else if (texels < finest) {
      // What lies beside a triangle's part of the skin belongs elsewhere, and a coarse texel across the fence would
      // bring it in. Halving an odd side also blurs each texel a little into the next.
      const margin = finest % texels === 0 ? -SLIVER : 0.5;
      const first = Math.ceil(least + margin);
      const last = Math.floor(most - margin);
      least = first < last ? first : least;
      most = first < last ? last : most;
    }
    numbers[at + 6] = least;
    numbers[at + 7] = most;
  }
}
