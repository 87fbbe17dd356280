import { lanesAt, setLanes } from '../lanes';
import { Floats, Ints, PIECE, piecesOf } from '../numbers';
import { SharedLoop, share } from '../second-thread';
import { hasArea } from './place';

/** Widens `box`, its least x, y and z and then its greatest, to hold the triangles that have an area. */
export function widenToHold(box: Floats, positions: Floats, triangles: Ints): void {
  const own = new Widening(positions, triangles, lanesAt(box, 0), lanesAt(box, 3));
  const other = share(own, piecesOf(triangles.length / 3));
  // Adding 0 turns -0 into 0. Which of them came first depends on where the threads met.
  setLanes(box, 0, f32x4.add(f32x4.min(own.least, other.least), f32x4.splat(0)));
  setLanes(box, 3, f32x4.add(f32x4.max(own.most, other.most), f32x4.splat(0)));
}

class Widening implements SharedLoop {
  constructor(
    private readonly positions: Floats,
    private readonly triangles: Ints,
    public least: v128,
    public most: v128,
  ) {}

  doPiece(piece: i32): void {
    const positions = this.positions;
    const triangles = this.triangles;
    let least = this.least;
    let most = this.most;
    for (let corner = 3 * PIECE * piece, end = min(corner + 3 * PIECE, triangles.length); corner < end; corner++) {
      const point = lanesAt(positions, 3 * triangles[corner]);
      const isInside = (i32x4.bitmask(v128.and(f32x4.ge(point, least), f32x4.le(point, most))) & 0b111) === 0b111;
      if (isInside || !hasArea(positions, triangles, corner / 3)) continue;
      least = f32x4.min(least, point);
      most = f32x4.max(most, point);
    }
    this.least = least;
    this.most = most;
  }

  twin(): SharedLoop {
    return new Widening(this.positions, this.triangles, this.least, this.most);
  }
}
