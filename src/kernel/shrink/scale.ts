import { Ints } from '../numbers';
import { blank } from '../stack';

/** How the fine cells of one axis fall into coarse ones. */
export class AxisScale {
  /** For each fine cell, its coarse one. */
  readonly coarseOf: Ints;
  /** For each coarse cell its first fine one, and then the number of fine ones. */
  readonly starts: Ints;

  constructor(
    fine: i32,
    readonly coarse: i32,
    readonly factor: f64,
  ) {
    const coarseOf = blank<i32>(fine);
    const starts = blank<i32>(coarse + 1).fill(fine);
    for (let cell = fine - 1; cell >= 0; cell--) {
      coarseOf[cell] = i32((f64(cell) + 0.5) / factor);
      starts[coarseOf[cell]] = cell;
    }
    this.coarseOf = coarseOf;
    this.starts = starts;
  }
}

/** The same for all three axes. */
export class Scale {
  readonly isHalving: bool;

  constructor(
    readonly x: AxisScale,
    readonly y: AxisScale,
    readonly z: AxisScale,
  ) {
    this.isHalving = x.factor === 2 && y.factor === 2 && z.factor === 2;
  }
}
