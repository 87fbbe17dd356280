import type { PolygonBuffer } from './polygon-buffer.js';

/** A window is made this much too large, and more each time that it grows, so that it can grow only a few times. */
const [FIRST_SLACK, SLACK_GROWTH] = [1, 4];

/** For each passage, a box round the parts of it that have been seen, and a queue of those whose boxes have grown. */
export class Windows {
  /** Least x, y, z and -greatest x, y, z. */
  private readonly boxes: Float64Array;
  /** It is 0 for a passage that has no window yet. */
  private readonly slacks: Float64Array;
  private readonly isQueued: Uint8Array;
  private readonly queue: number[] = [];
  private head = 0;
  private readonly side = new Float64Array(4);

  constructor(passages: number) {
    this.boxes = new Float64Array(6 * passages);
    this.slacks = new Float64Array(passages);
    this.isQueued = new Uint8Array(passages);
  }

  /** Forgets every window. */
  clear(): void {
    for (const passage of this.queue) this.slacks[passage] = this.isQueued[passage] = 0;
    this.queue.length = this.head = 0;
  }

  /** Makes the window of `passage` hold `polygon`, and queues the passage unless it did already. */
  widen(passage: number, { points, length }: PolygonBuffer): void {
    const { boxes, slacks } = this;
    const at = 6 * passage;
    if (slacks[passage] === 0) {
      boxes.fill(Infinity, at, at + 6);
      slacks[passage] = FIRST_SLACK;
    }
    let grew = false;
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity;
      let most = -Infinity;
      for (let i = axis; i < length; i += 3) {
        if (points[i] < least) least = points[i];
        if (points[i] > most) most = points[i];
      }
      grew ||= least < boxes[at + axis] || -most < boxes[at + 3 + axis];
      if (least < boxes[at + axis]) boxes[at + axis] = least - slacks[passage];
      if (-most < boxes[at + 3 + axis]) boxes[at + 3 + axis] = -most - slacks[passage];
    }
    if (!grew || this.isQueued[passage]) return;
    this.isQueued[passage] = 1;
    this.queue.push(passage);
  }

  /** Takes the next passage off the queue. */
  nextGrown(): number | undefined {
    if (this.head === this.queue.length) return undefined;
    const passage = this.queue[this.head++];
    this.isQueued[passage] = 0;
    this.slacks[passage] *= SLACK_GROWTH;
    return passage;
  }

  /** Cuts `polygon` down to the window of `passage`. */
  crop(polygon: PolygonBuffer, passage: number): void {
    const { side } = this;
    for (let face = 0; face < 6; face++) {
      side[face % 3] = face < 3 ? 1 : -1;
      side[3] = this.boxes[6 * passage + face];
      polygon.clip(side, 0, 0);
      side[face % 3] = 0;
    }
  }
}
