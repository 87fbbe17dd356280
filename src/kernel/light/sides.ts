import { plusTimes } from '../lanes';
import { Floats, Ints, zeros } from '../numbers';
import { blank } from '../stack';
import { Form } from './form';
import { Fours, newFours, setInFours } from './fours';
import { vectorAt } from './vectors';

/** Where light is taken: before each voxel, and behind each that is part of a sheet. */
export class Sides {
  count: i32 = 0;
  readonly points: Fours;
  readonly normals: Fours;
  /** The light that each has got, and that which it would have if nothing stood in the way. */
  readonly reached: Floats;
  readonly unhindered: Floats;
  /** Where those two go in the result of `gatherLight`. */
  readonly places: Ints;

  constructor(form: Form, lift: f32) {
    let count = form.count;
    for (let voxel = 0; voxel < form.count; voxel++) count += i32(form.sheets[voxel] > 0);
    this.points = newFours(count);
    this.normals = newFours(count);
    this.reached = zeros<f32>(count);
    this.unhindered = zeros<f32>(count);
    this.places = blank<i32>(count);
    for (let voxel = 0; voxel < form.count; voxel++) {
      const point = vectorAt(form.points, voxel);
      const normal = vectorAt(form.normals, voxel);
      this.add(plusTimes(point, lift, normal), normal, 4 * voxel);
      if (form.sheets[voxel] > 0) this.add(plusTimes(point, -lift, normal), f32x4.neg(normal), 4 * voxel + 2);
    }
  }

  private add(point: v128, normal: v128, place: i32): void {
    const side = this.count++;
    setInFours(this.points, side, point);
    setInFours(this.normals, side, normal);
    this.places[side] = place;
  }
}
