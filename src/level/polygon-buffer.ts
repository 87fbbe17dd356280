/** A convex polygon that is clipped in place, for loops that must not allocate. */
export class PolygonBuffer {
  /** x, y, z for each corner, in the first `length` places. */
  points: Float64Array = new Float64Array(48);
  length = 0;
  private spare: Float64Array = new Float64Array(48);

  /** Becomes the polygon that runs from `start` to `end` in `points`. */
  load(points: ArrayLike<number>, start: number, end: number): void {
    this.length = end - start;
    if (this.points.length < this.length) this.points = new Float64Array(2 * this.length);
    for (let i = start; i < end; i++) this.points[i - start] = points[i];
  }

  /** Keeps what lies in front of the plane at `at` in `planes`. Returns false if nothing does by more than `epsilon`. */
  clip(planes: Float64Array, at: number, epsilon: number): boolean {
    const { points, length } = this;
    const a = planes[at];
    const b = planes[at + 1];
    const c = planes[at + 2];
    const d = planes[at + 3];
    let isBefore = false;
    let isBehind = false;
    for (let i = 0; i < length; i += 3) {
      const distance = a * points[i] + b * points[i + 1] + c * points[i + 2] - d;
      if (distance > epsilon) isBefore = true;
      else if (distance < -epsilon) isBehind = true;
    }
    if (!isBefore || !isBehind) return isBefore;

    if (this.spare.length < 2 * length) this.spare = new Float64Array(4 * length);
    const kept = this.spare;
    let count = 0;
    let last = length - 3;
    let before = a * points[last] + b * points[last + 1] + c * points[last + 2] - d;
    for (let i = 0; i < length; last = i, i += 3) {
      const here = a * points[i] + b * points[i + 1] + c * points[i + 2] - d;
      if ((before > epsilon && here < -epsilon) || (before < -epsilon && here > epsilon)) {
        const share = before / (before - here);
        for (let k = 0; k < 3; k++) kept[count++] = points[last + k] + share * (points[i + k] - points[last + k]);
      }
      if (here >= -epsilon) for (let k = 0; k < 3; k++) kept[count++] = points[i + k];
      before = here;
    }
    this.spare = points;
    this.points = kept;
    this.length = count;
    return true;
  }
}
