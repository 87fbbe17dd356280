import { lanesAt, setLanes } from './lanes';
import { Bytes, Floats, Ints } from './numbers';
import { blank } from './stack';

/** A normal and three corners, as floats, and a u16 that may hold a colour. */
const TRIANGLE_BYTES = 50;
const HASH_BITS = 15;

/** The corners of a binary STL as vertices, a piece at a time. Sharing those that were seen lately leaves about a sixth. */
export class StlCorners {
  private count: i32 = 0;
  /** For each hash, the x, y and z of its latest vertex, and then that one's number. */
  private readonly recent: Ints = blank<i32>(4 << HASH_BITS).fill(-1);

  /**
   * Numbers the corners of `count` triangles in `corners`, and puts the new vertices into `positions`. Returns how many, or
   * -1 at a triangle that has a colour, since its corners must be its own.
   */
  addPiece(stored: Bytes, count: i32, corners: Ints, positions: Floats): i32 {
    const recent = this.recent;
    const first = this.count;
    let next = first;
    for (let triangle = 0; triangle < count; triangle++) {
      const start = triangle * TRIANGLE_BYTES;
      if (i32(stored[start + 49]) > 127) return -1;
      for (let corner = 0; corner < 3; corner++) {
        const point = lanesAt(stored, start + 12 + 12 * corner);
        const slot = 4 * hashOf(point);
        const seen = lanesAt(recent, slot);
        let vertex = recent[slot + 3];
        if ((i32x4.bitmask(i32x4.eq(seen, point)) & 0b111) !== 0b111 || vertex < 0) {
          vertex = next++;
          setLanes(recent, slot, i32x4.replace_lane(point, 3, vertex));
          setLanes(positions, 3 * (vertex - first), point);
        }
        corners[3 * triangle + corner] = vertex;
      }
    }
    this.count = next;
    return next - first;
  }
}

/** Multiplying alone would leave each sign in the top bit, and the opposite points of a round shape would clash. */
function hashOf(point: v128): i32 {
  const folded = v128.xor(point, i32x4.shr_u(point, 15));
  const mixed = i32x4.mul(folded, i32x4(0x2545f491, 0x61c88647, 0x1b873593, 0));
  return (
    (i32x4.extract_lane(mixed, 0) ^ i32x4.extract_lane(mixed, 1) ^ i32x4.extract_lane(mixed, 2)) >>> (32 - HASH_BITS)
  );
}
