import { lanesAt, setLanes } from '../lanes';
import { Floats, Ints, PIECE } from '../numbers';
import { hasArea } from './place';

/** Widens `box`, its least x, y and z and then its greatest, to hold the triangles that have an area. */
export function widenToHold(box: Floats, positions: Floats, triangles: Ints): void {
  for (let first = 0; first < triangles.length; first += 3 * PIECE) widenByPiece(box, positions, triangles, first);
}

function widenByPiece(box: Floats, positions: Floats, triangles: Ints, first: i32): void {
  let least = lanesAt(box, 0);
  let most = lanesAt(box, 3);
  for (let corner = first, end = min(first + 3 * PIECE, triangles.length); corner < end; corner++) {
    const point = lanesAt(positions, 3 * triangles[corner]);
    const isInside = (i32x4.bitmask(v128.and(f32x4.ge(point, least), f32x4.le(point, most))) & 0b111) === 0b111;
    if (isInside || !hasArea(positions, triangles, corner / 3)) continue;
    least = f32x4.min(least, point);
    most = f32x4.max(most, point);
  }
  setLanes(box, 0, least);
  setLanes(box, 3, most);
}
