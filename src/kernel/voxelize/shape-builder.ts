import { BitGrid } from '../bit-grid';
import { fillEnclosed } from '../flood';
import { isAirWhole, neighbourhood } from '../topology';

/** Adds cells to a shape that encloses no air, and floods it again only if one of them may have shut some in. */
export class ShapeBuilder {
  private mayEnclose: bool = false;

  constructor(readonly solid: BitGrid) {}

  add(x: i32, y: i32, z: i32): void {
    const solid = this.solid;
    if (solid.has(x, y, z)) return;
    if (!this.mayEnclose) this.mayEnclose = !isAirWhole(neighbourhood(solid, x, y, z));
    solid.set(x, y, z);
  }

  /** The shape, with whatever it encloses made solid. */
  finish(): BitGrid {
    return this.mayEnclose ? fillEnclosed(this.solid) : this.solid;
  }
}
