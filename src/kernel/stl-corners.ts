import { lanesAt, longAt, setLanes } from './lanes';
import { Bytes, Floats, Ints } from './numbers';
import { claimPiece, offer, SharedLoop, withdraw } from './second-thread';
import { blank } from './stack';

/** A normal and three corners, as floats, and a u16 that may hold a colour. */
const TRIANGLE_BYTES = 50;
const HASH_BITS = 14;

/** The corners of a binary STL as vertices, a piece at a time. Sharing those that were seen lately leaves about a sixth. */
export class StlCorners implements SharedLoop {
  private count: i32 = 0;
  /** For each hash, two numbers: the bits of its latest vertex's x and y, and those of its z below the vertex's number. */
  private readonly recent: StaticArray<i64> = blank<i64>(2 << HASH_BITS).fill(-1);

  private stored: Bytes = blank<u8>(0);
  private length: i32 = 0;
  private corners: Ints = blank<i32>(0);
  private positions: Floats = blank<f32>(0);
  private added: i32 = 0;

  /**
   * Starts to number the corners of `count` triangles in `corners`, and to put the new vertices into `positions`. A second
   * thread does that while the host reads on.
   */
  start(stored: Bytes, count: i32, corners: Ints, positions: Floats): void {
    this.stored = stored;
    this.length = count;
    this.corners = corners;
    this.positions = positions;
    offer(this, 1, 1);
  }

  /** Returns how many vertices are new, or -1 at a triangle that has a colour, since its corners must be its own. */
  finish(): i32 {
    if (claimPiece()) this.doPiece(0);
    withdraw();
    return this.added;
  }

  doPiece(_piece: i32): void {
    this.added = this.weld(this.stored, this.length, this.corners, this.positions);
  }

  twin(): SharedLoop {
    return this;
  }

  private weld(stored: Bytes, count: i32, corners: Ints, positions: Floats): i32 {
    const recent = this.recent;
    const first = this.count;
    let next = first;
    for (let triangle = 0; triangle < count; triangle++) {
      const start = triangle * TRIANGLE_BYTES;
      if (i32(stored[start + 49]) > 127) return -1;
      for (let corner = 0, at = start + 12; corner < 3; corner++, at += 12) {
        const xy = longAt(stored, at);
        const z = longAt(stored, at + 4) >>> 32;
        const slot = 2 * hashOf(xy, z);
        const latest = recent[slot + 1];
        let vertex = i32(latest >> 32);
        if (recent[slot] !== xy || i32(latest) !== i32(z) || vertex < 0) {
          vertex = next++;
          recent[slot] = xy;
          recent[slot + 1] = (i64(vertex) << 32) | z;
          setLanes(positions, 3 * (vertex - first), lanesAt(stored, at));
        }
        corners[3 * triangle + corner] = vertex;
      }
    }
    this.count = next;
    return next - first;
  }
}

/** No two signs may end up in the same bit alone, or the opposite points of a round shape would clash. */
function hashOf(xy: i64, z: i64): i32 {
  const factor = (i64(0x61c88647) << 32) | 0x2545f491;
  return i32(((rotl<i64>(xy, 11) + z * 0x1b873593) * factor) >>> (64 - HASH_BITS));
}
