import { BitGrid, CellCursor } from '../bit-grid';
import { byteOf, lightOf } from '../colour';
import { Bytes, Floats, Ints } from '../numbers';
import { NearestColour } from './nearest-colour';

/** Swaps some voxels to the entry on the far side of their colour, so that an area averages to the right light. */
export class Dither {
  /** `indices` has the nearest entry for each of `colours`, and is changed. */
  constructor(
    private readonly nearest: NearestColour,
    private readonly colours: Floats,
    private readonly indices: Bytes,
  ) {}

  /** The voxels are the `cells` of `grid`, and the pattern starts at the cell (x, y, z). */
  apply(grid: BitGrid, cells: Ints, x: i32, y: i32, z: i32): void {
    const cursor = new CellCursor(grid);
    for (let voxel = 0; voxel < cells.length; voxel++) {
      cursor.moveTo(cells[voxel]);
      this.applyTo(voxel, orderedThreshold(cursor.x - x, cursor.y - y, cursor.z - z));
    }
  }

  private applyTo(voxel: i32, threshold: f64): void {
    const near = i32(this.indices[voxel]);
    let far = near;
    for (let reach = 1; reach <= 8 && far === near; reach *= 2) {
      far = this.nearest.ofRgb(
        this.beyond(voxel, 0, reach),
        this.beyond(voxel, 1, reach),
        this.beyond(voxel, 2, reach),
      );
    }
    let along: f64 = 0;
    let span: f64 = 0;
    let miss: f64 = 0;
    for (let part = 0; part < 3; part++) {
      const step = this.light(far, part) - this.light(near, part);
      const error = this.colours[3 * voxel + part] - this.light(near, part);
      along += step * error;
      miss += error * error;
      span += step * step;
    }
    // An entry of another hue would show as specks, and mend less than half of the error.
    if (2 * along * along >= span * miss && along > threshold * span) this.indices[voxel] = u8(far);
  }

  /** One part of the colour that lies `reach` times as far past the voxel's as its entry falls short. */
  private beyond(voxel: i32, part: i32, reach: i32): i32 {
    const wanted: f64 = this.colours[3 * voxel + part];
    return byteOf(wanted + (wanted - this.light(this.indices[voxel], part)) * reach);
  }

  private light(index: i32, part: i32): f64 {
    return lightOf(this.nearest.palette[3 * index + part]);
  }
}

/**
 * A threshold from 0 to 1 that depends on position alone, so that frames agree. A Bayer matrix cannot be even on the
 * faces along all three axes at once; this lattice of 16 levels is.
 */
function orderedThreshold(x: i32, y: i32, z: i32): f64 {
  return (f64((7 * x + 11 * y + 3 * z) & 15) + 0.5) / 16;
}
