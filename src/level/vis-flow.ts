import { type Passages, VIS_EPSILON } from './passages.js';
import { PolygonBuffer } from './polygon-buffer.js';
import { Separators } from './separators.js';
import { Windows } from './windows.js';

/** All that a worker needs for full vis. */
export interface VisJob extends Passages {
  /** For each passage, the leaves that might be seen through it, as far as is known. */
  rows: Uint32Array;
}

/** A row for each passage of `batch`: the leaves that a straight line through it may reach. */
export function flowPortals(job: VisJob, batch: readonly number[]): Uint32Array {
  const rows = new Uint32Array(batch.length * job.words);
  const flow = new Flow(job);
  for (const [i, first] of batch.entries()) flow.from(first, rows.subarray(i * job.words, (i + 1) * job.words));
  return rows;
}

/**
 * Follows sight from one passage through the others. The chains of passages across a pillared hall are beyond counting,
 * so they are not followed one by one: each passage keeps one window round all that any chain shows of it, and is looked
 * through again when that grows. Merging chains in this way can only add leaves.
 */
class Flow {
  private readonly job: VisJob;
  private readonly windows: Windows;
  /** What can be seen through the first passage and the one in hand. */
  private readonly might: Uint32Array;
  private readonly separators = new Separators();
  private readonly source = new PolygonBuffer();
  private readonly pass = new PolygonBuffer();
  private readonly target = new PolygonBuffer();

  constructor(job: VisJob) {
    this.job = job;
    this.windows = new Windows(job.into.length);
    this.might = new Uint32Array(job.words);
  }

  /** Marks in `seen` the leaves that may be seen through `first`. */
  from(first: number, seen: Uint32Array): void {
    const { words, into, exits, firstExit, rows } = this.job;
    const { windows, might, separators, target } = this;
    windows.clear();
    seen[into[first] >> 5] |= 1 << into[first];
    for (let here: number | undefined = first; here !== undefined; here = windows.nextGrown()) {
      for (let word = 0; word < words; word++) might[word] = rows[first * words + word] & rows[here * words + word];
      let isAimed = false;
      for (let exit = firstExit[into[here]]; exit < firstExit[into[here] + 1]; exit++) {
        const next = exits[exit];
        if (next === (here ^ 1) || !this.promisesMore(next, seen)) continue;
        if (!isAimed) this.aim(first, here);
        isAimed = true;
        if (!this.load(target, next, first) || !separators.clip(target)) continue;
        windows.widen(next, target);
        seen[into[next] >> 5] |= 1 << into[next];
      }
    }
  }

  /** Whether a leaf that is not yet in `seen` might lie beyond `passage`. */
  private promisesMore(passage: number, seen: Uint32Array): boolean {
    const { words, into, rows } = this.job;
    const { might } = this;
    if (!(might[into[passage] >> 5] & (1 << into[passage]))) return false;
    for (let word = 0; word < words; word++) if (might[word] & rows[passage * words + word] & ~seen[word]) return true;
    return false;
  }

  /** Sets the separators to what `first` sees through the window of `here`. */
  private aim(first: number, here: number): void {
    const { source, pass, separators } = this;
    separators.clear();
    if (here === first || !this.load(source, first, here ^ 1) || !this.load(pass, here, first)) return;
    this.windows.crop(pass, here);
    separators.addRound(source, first, pass, this.job.planes, 1);
    separators.addRound(pass, here ^ 1, source, this.job.planes, -1);
  }

  /** Gives `polygon` the part of `passage` that lies beyond `other`, and returns whether there is any. */
  private load(polygon: PolygonBuffer, passage: number, other: number): boolean {
    const { points, firstPoint, planes } = this.job;
    polygon.load(points, firstPoint[passage >> 1], firstPoint[(passage >> 1) + 1]);
    return polygon.clip(planes, 4 * other, VIS_EPSILON);
  }
}
