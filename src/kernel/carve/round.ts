// Two outlines leave each level a set of rectangles. Limbs and bodies are more like the ellipses within those.

import { BitGrid } from '../bit-grid';
import { clamp, Floats, zeros } from '../numbers';
import { mark, release } from '../stack';
import { Shorts } from './paths';

/** Votes against a cell begin at this square of its distance from the middle, and outweigh the hull's at about 1.1. */
const CORNER: f32 = 0.85;

/** Takes from the `votes` of the cells of level `z` of `hull` that lie outside the ellipses. */
export function voteForRounding(hull: BitGrid, z: i32, votes: Shorts): void {
  const start = mark();
  const across = new Spans(hull.width);
  const along = new Spans(hull.depth);
  for (let x = 0; x < hull.width; x++) {
    for (let y = 0; y < hull.depth; y++) {
      if (hull.has(x, y, z)) across.shares[x] = along.shares[y] = 1;
    }
  }
  across.measure();
  along.measure();
  for (let x = 0; x < hull.width; x++) {
    for (let y = 0; y < hull.depth; y++) {
      if (!hull.has(x, y, z)) continue;
      // What is narrow in one view, as an arm is beside the chest, is taken to be narrow in the other too.
      const squared = across.squares[x] / sqrt(along.shares[y]) + along.squares[y] / sqrt(across.shares[x]);
      votes[(x * hull.depth + y) * hull.height + z] += i16(i32(clamp<f32>(CORNER - squared, -0.6, 0) * 200));
    }
  }
  release(start);
}

/** The stretches that a level fills along one axis. */
class Spans {
  /** For each place, the length of its span over that of the longest. Before `measure`, any but 0 means filled. */
  readonly shares: Floats;
  /** For each place, the square of its distance from its span's middle, which is 1 at the ends. */
  readonly squares: Floats;

  constructor(length: i32) {
    this.shares = zeros<f32>(length);
    this.squares = zeros<f32>(length);
  }

  measure(): void {
    const shares = this.shares;
    let longest: f32 = 1;
    for (let first = 0, end = 0; first < shares.length; first = ++end) {
      while (end < shares.length && shares[end] > 0) end++;
      const length = f32(end - first);
      longest = max(longest, length);
      for (let at = first; at < end; at++) {
        const off = (f32(at - first) + 0.5 - length / 2) / (length / 2);
        this.squares[at] = off * off;
        shares[at] = length;
      }
    }
    for (let at = 0; at < shares.length; at++) shares[at] /= longest;
  }
}
