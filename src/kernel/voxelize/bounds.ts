import { Floats, Ints, zeros } from '../numbers';
import { hasArea } from './place';

/** Widens `box`, its least x, y and z and then its greatest, to hold the triangles that have an area. */
export function widenToHold(box: Floats, positions: Floats, triangles: Ints): void {
  const isHeld = zeros<u8>(positions.length / 3);
  for (let corner = 0; corner < triangles.length; corner++) {
    const vertex = triangles[corner];
    if (isHeld[vertex] || !hasArea(positions, triangles, corner / 3)) continue;
    isHeld[vertex] = 1;
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = min(box[axis], positions[3 * vertex + axis]);
      box[3 + axis] = max(box[3 + axis], positions[3 * vertex + axis]);
    }
  }
}
