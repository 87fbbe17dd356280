import { type Passages, VIS_EPSILON } from './passages.js';
import { PolygonBuffer } from './polygon-buffer.js';
import { Separators } from './separators.js';

/** All that a worker needs for full vis. */
export interface VisJob extends Passages {
  /** For each passage, the leaves that might be seen through it, as far as is known. */
  rows: Uint32Array;
}

/** One leaf along a chain of passages. */
interface Link {
  /** The passage that led here, and the next of this leaf's exits to try. */
  passage: number;
  exit: number;
  /** What is left of the first passage, and of the latest, for a line that goes through the whole chain. */
  source: PolygonBuffer;
  pass: PolygonBuffer;
  /** Between those two. They are found when an exit first needs them. */
  separators: Separators;
  isSeparated: boolean;
  /** The leaves that every passage of the chain might see. */
  might: Uint32Array;
}

/**
 * The chains through an open field are beyond counting. Once this many from one source have come through a passage,
 * it is searched a last time as if all of it could be seen, which covers every other chain and can only add leaves.
 */
const MOST_CHAINS = 24;

/** A row for each passage of `batch`: the leaves that a straight line through it can reach. */
export function flowPortals(job: VisJob, batch: readonly number[]): Uint32Array {
  const rows = new Uint32Array(batch.length * job.words);
  const chain: Link[] = [];
  const backwards = new Separators();
  for (const [i, first] of batch.entries()) {
    flow(job, first, rows.subarray(i * job.words, (i + 1) * job.words), chain, backwards);
  }
  return rows;
}

function flow(job: VisJob, first: number, seen: Uint32Array, chain: Link[], backwards: Separators): void {
  const { words, into, exits, firstExit, rows, points, firstPoint } = job;
  const chains = new Uint8Array(into.length);
  const root = linkAt(chain, 0, words);
  root.source.load(points, firstPoint[first >> 1], firstPoint[(first >> 1) + 1]);
  root.might.set(rows.subarray(first * words, (first + 1) * words));
  enter(job, root, first, seen);

  for (let depth = 0; depth >= 0; ) {
    const link = chain[depth];
    if (link.exit === firstExit[into[link.passage] + 1]) {
      depth--;
      continue;
    }
    const passage = exits[link.exit++];
    const leaf = into[passage];
    if (!(link.might[leaf >> 5] & (1 << leaf)) || chains[passage] > MOST_CHAINS || passage === (link.passage ^ 1))
      continue;
    const next = linkAt(chain, depth + 1, words);
    let unseen = 0;
    for (let word = 0; word < words; word++) {
      next.might[word] = link.might[word] & rows[passage * words + word];
      unseen |= next.might[word] & ~seen[word];
    }
    if (unseen === 0 || !narrow(job, first, link, passage, next, backwards)) continue;
    if (++chains[passage] > MOST_CHAINS) widen(job, first, passage, next);
    // A line never comes back to a convex leaf.
    next.might[leaf >> 5] &= ~(1 << leaf);
    enter(job, next, passage, seen);
    depth++;
  }
}

/** Gives `next` what is left of the source and of `passage` for a line through both. Returns whether there is one. */
function narrow(job: VisJob, first: number, link: Link, passage: number, next: Link, backwards: Separators): boolean {
  const { points, firstPoint, planes } = job;
  next.pass.load(points, firstPoint[passage >> 1], firstPoint[(passage >> 1) + 1]);
  if (!next.pass.clip(planes, 4 * first, VIS_EPSILON)) return false;
  next.source.load(link.source.points, 0, link.source.length);
  if (!next.source.clip(planes, 4 * (passage ^ 1), VIS_EPSILON)) return false;
  if (link.passage === first) return true;

  if (!link.isSeparated) link.separators.find(link.source, link.pass);
  link.isSeparated = true;
  if (!link.separators.clip(next.pass)) return false;
  backwards.find(next.pass, link.pass);
  return backwards.clip(next.source);
}

/** Makes `link` forget the chain that led from `first` to `passage`. */
function widen({ points, firstPoint, planes, rows, words }: VisJob, first: number, passage: number, link: Link): void {
  link.source.load(points, firstPoint[first >> 1], firstPoint[(first >> 1) + 1]);
  link.source.clip(planes, 4 * (passage ^ 1), VIS_EPSILON);
  link.pass.load(points, firstPoint[passage >> 1], firstPoint[(passage >> 1) + 1]);
  link.pass.clip(planes, 4 * first, VIS_EPSILON);
  for (let word = 0; word < words; word++) link.might[word] = rows[first * words + word] & rows[passage * words + word];
}

function enter({ into, firstExit }: VisJob, link: Link, passage: number, seen: Uint32Array): void {
  const leaf = into[passage];
  seen[leaf >> 5] |= 1 << leaf;
  link.passage = passage;
  link.exit = firstExit[leaf];
  link.isSeparated = false;
}

function linkAt(chain: Link[], depth: number, words: number): Link {
  chain[depth] ??= {
    passage: 0,
    exit: 0,
    source: new PolygonBuffer(),
    pass: new PolygonBuffer(),
    separators: new Separators(),
    isSeparated: false,
    might: new Uint32Array(words),
  };
  return chain[depth];
}
