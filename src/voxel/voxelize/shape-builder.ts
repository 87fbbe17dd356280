import { type BitGrid, getBit, setBit } from '../../core/bit-grid.js';
import { fillEnclosed, markFilled } from '../../core/flood.js';
import { isAirWhole, neighbourhood } from '../topology.js';

/** Adds cells to a shape that encloses no air, and floods it again only if one of them may have shut some in. */
export class ShapeBuilder {
  readonly solid: BitGrid;
  private mayEnclose = false;

  /** It takes `solid` over. */
  constructor(solid: BitGrid) {
    this.solid = solid;
  }

  add(x: number, y: number, z: number): void {
    const { solid } = this;
    if (getBit(solid, x, y, z)) return;
    this.mayEnclose ||= !isAirWhole(neighbourhood(solid, x, y, z));
    setBit(solid, x, y, z);
  }

  /** Adds cells that are listed as x, y and z. */
  addAll(cells: readonly number[]): void {
    for (let at = 0; at < cells.length; at += 3) this.add(cells[at], cells[at + 1], cells[at + 2]);
  }

  /** The shape, with whatever it encloses made solid. */
  finish(): BitGrid {
    return this.mayEnclose ? fillEnclosed(this.solid) : markFilled(this.solid);
  }
}
