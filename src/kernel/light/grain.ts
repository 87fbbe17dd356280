import { BitGrid, CellCursor } from '../bit-grid';
import { clamp, Floats, Ints } from '../numbers';
import { grainStrength, noiseAt } from '../ramps/grain';

/** Gives true colours the grain that a palette's ramps would. It is anchored at the cell `origin`. */
export function addGrain(lightness: Floats, grid: BitGrid, cells: Ints, grain: f32, origin: Ints): void {
  const cursor = new CellCursor(grid);
  for (let voxel = 0; voxel < cells.length; voxel++) {
    cursor.moveTo(cells[voxel]);
    const noise = noiseAt(cursor.x - origin[0], cursor.y - origin[1], cursor.z - origin[2]);
    const strength = grainStrength(grain, lightness[voxel], 0, 0);
    lightness[voxel] = clamp<f32>(lightness[voxel] + noise * strength, 0, 1);
  }
}
