import { damaged } from '../../core/errors.js';
import type { Winding } from '../level.js';

/** A wall on the plan, from its northern end. */
interface Edge {
  x: number;
  top: number;
  bottom: number;
  /** The change in x for each unit of z. */
  slant: number;
}

/** A convex piece that grows southwards: x, z for each corner down either side, and the edges that it now follows. */
interface Piece {
  sides: [number[], number[]];
  edges: [Edge, Edge];
}

const TOUCHING = 1e-7;

/** Real sectors have a few crossing walls at most. Each one adds a row of pieces. */
const MOST_CROSSINGS = 1000;

const xAt = (edge: Edge, z: number): number => edge.x + edge.slant * (z - edge.top);

/**
 * Cuts a sector's outline into convex pieces at height 0, facing up. A line sweeps the plan from north to south and
 * pairs the walls by the even-odd rule, which copes with holes, spikes and walls that cross.
 */
export function convexPieces(outline: readonly number[], sector: number): Winding[] {
  const waiting = edgesOf(outline).sort((a, b) => b.top - a.top);
  const stops = [...new Set(waiting.flatMap(({ top, bottom }) => [top, bottom]))].sort((a, b) => b - a);
  const pieces: Piece[] = [];
  let growing: Piece[] = [];
  let active: Edge[] = [];
  let crossings = 0;
  for (let top = stops.pop() ?? 0; stops.length > 0; ) {
    active = active.filter(({ bottom }) => bottom > top);
    while (waiting.at(-1)?.top === top) active.push(waiting.pop() as Edge);
    const bottom = sortAndFindCrossing(active, top, stops[stops.length - 1]);
    if (bottom === stops.at(-1)) stops.pop();
    else if (++crossings > MOST_CROSSINGS) {
      throw damaged('map', `the walls of sector ${sector} cross each other over ${MOST_CROSSINGS} times`);
    }
    growing = addRow(pieces, growing, active, top, bottom);
    top = bottom;
  }
  return pieces.map(windingOf);
}

/** Whether x, z lies inside an outline. A point on a wall between two sectors is in exactly one of them. */
export function encloses(outline: readonly number[], x: number, z: number): boolean {
  let inside = false;
  for (let i = 0; i < outline.length; i += 4) {
    if (outline[i + 1] > z === outline[i + 3] > z) continue;
    const [north, south] = outline[i + 1] < outline[i + 3] ? [i, i + 2] : [i + 2, i];
    const along = (z - outline[north + 1]) / (outline[south + 1] - outline[north + 1]);
    if (x < outline[north] + along * (outline[south] - outline[north])) inside = !inside;
  }
  return inside;
}

function edgesOf(outline: readonly number[]): Edge[] {
  const edges: Edge[] = [];
  for (let i = 0; i < outline.length; i += 4) {
    const [x0, z0, x1, z1] = outline.slice(i, i + 4);
    if (z0 === z1) continue;
    edges.push({ x: z0 < z1 ? x0 : x1, top: Math.min(z0, z1), bottom: Math.max(z0, z1), slant: (x1 - x0) / (z1 - z0) });
  }
  return edges;
}

/** Sorts the edges from west to east just below `top`, and returns how far that order holds on the way to `bottom`. */
function sortAndFindCrossing(edges: Edge[], top: number, bottom: number): number {
  const probe = top + Math.min(1e-5, (bottom - top) / 2);
  edges.sort((a, b) => xAt(a, probe) - xAt(b, probe));
  let end = bottom;
  for (let i = 1; i < edges.length; i++) {
    const [west, east] = [edges[i - 1], edges[i]];
    if (xAt(west, end) <= xAt(east, end) + TOUCHING) continue;
    end = probe + (xAt(east, probe) - xAt(west, probe)) / (west.slant - east.slant);
  }
  return end;
}

/** Adds a row of trapezoids, each to the piece above it if that stays convex. Returns the pieces that reach `bottom`. */
function addRow(pieces: Piece[], above: Piece[], active: Edge[], top: number, bottom: number): Piece[] {
  const row: Piece[] = [];
  let candidate = 0;
  for (let i = 0; i + 1 < active.length; i += 2) {
    const edges: [Edge, Edge] = [active[i], active[i + 1]];
    const [west, east] = edges;
    if (xAt(east, (top + bottom) / 2) - xAt(west, (top + bottom) / 2) < TOUCHING) continue;
    while (candidate < above.length && xAt(above[candidate].edges[0], top) < xAt(west, top) - TOUCHING) candidate++;
    let piece = above[candidate];
    if (piece && staysConvex(piece, edges, top)) {
      candidate++;
      for (const side of [0, 1]) if (piece.edges[side].slant === edges[side].slant) piece.sides[side].length -= 2;
    } else {
      piece = {
        edges,
        sides: [
          [xAt(west, top), top],
          [xAt(east, top), top],
        ],
      };
      pieces.push(piece);
    }
    piece.edges = edges;
    for (const side of [0, 1]) piece.sides[side].push(xAt(edges[side], bottom), bottom);
    row.push(piece);
  }
  return row;
}

function staysConvex(piece: Piece, next: [Edge, Edge], z: number): boolean {
  const joins = next.every((edge, side) => Math.abs(xAt(edge, z) - xAt(piece.edges[side], z)) < TOUCHING);
  return joins && next[0].slant >= piece.edges[0].slant && next[1].slant <= piece.edges[1].slant;
}

function windingOf({ sides: [west, east] }: Piece): Winding {
  const points: Winding = [];
  for (let i = 0; i < west.length; i += 2) points.push(west[i], 0, west[i + 1]);
  for (let i = east.length - 2; i >= 0; i -= 2) {
    const end = i === 0 ? 0 : west.length - 2;
    const comesToAPoint = east[i + 1] === west[end + 1] && east[i] - west[end] < TOUCHING;
    if (!comesToAPoint) points.push(east[i], 0, east[i + 1]);
  }
  return points;
}
