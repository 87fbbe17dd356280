// Corner `3 * triangle + k` also stands for the edge from it to the triangle's next corner.

import { fourthOf } from '../colour';
import { setTriple } from '../lanes';
import { Bytes, clamp, Floats, Ints, zeros } from '../numbers';
import { blank } from '../stack';
import { DrawnMesh, dot, times, unit } from './directions';
import { PlacedMesh } from './place';

/** As in `core/mesh.ts`. */
const BY_ANGLE = -1;

/** The cosine of 40 degrees. A pipe of ten sides is round, and a chamfer keeps its edges. */
const CREASE: f32 = 0.766;

/** Faces that meet at a smaller cosine lie back to back, and stay apart even in one smoothing group. */
const FOLD: f32 = -0.9;

/** A heap of faces on one edge would make the search for a partner slow, so only this many wait for one. */
const MOST_WAITING = 8;

/**
 * In a mesh of more triangles than this, those that fit in `SMALL` voxels each way stay flat, as a voxel averages several
 * anyway. In a lighter one that would save little, and a face could change between frames.
 */
const DENSE = 50000;
const SMALL: f32 = 2;

/** Makes normals: each corner gets the mean of the faces around its point that no sharp edge parts from it. */
export class Smoother {
  /** For each corner, a number that all corners on its point share. */
  private readonly points: Ints;
  /** For each edge, the one that it is smoothly joined to plus one, or 0. */
  private readonly partners: Ints;
  /** For each corner, whether it has its normal. */
  private readonly isDone: Bytes;
  /** The corners around one point. Those of faces that are wound the other way have their bits inverted. */
  private readonly fan: Ints;
  private fanSize: i32 = 0;

  constructor(
    private readonly mesh: DrawnMesh,
    private readonly faces: StaticArray<v128>,
    private readonly smoothing: Ints,
  ) {
    const corners = 3 * faces.length;
    this.points = blank<i32>(corners);
    this.partners = zeros<i32>(corners);
    this.isDone = zeros<u8>(corners);
    this.fan = blank<i32>(corners);
  }

  /** Writes x, y and z for each corner. */
  write(normals: Floats): void {
    const isDone = this.isDone;
    let left = isDone.length;
    for (let triangle = 0; triangle < this.faces.length; triangle++) if (this.writeIfFlat(triangle, normals)) left -= 3;
    const table = tableFor(left);
    for (let corner = 0; corner < isDone.length; corner++) {
      if (!isDone[corner]) this.points[corner] = firstOnPoint(this.mesh.placed, corner, table);
    }
    table.fill(0);
    for (let edge = 0; edge < isDone.length; edge++) if (!isDone[edge]) this.pair(edge, table);
    for (let corner = 0; corner < isDone.length; corner++) if (!isDone[corner]) this.writeFan(corner, normals);
  }

  /** Gives a triangle its own normal if it needs no smoothing, and tells whether it did. */
  private writeIfFlat(triangle: i32, normals: Floats): bool {
    const face = this.faces[triangle];
    if (fourthOf(face) > 0 && !(this.faces.length > DENSE && this.isSmall(triangle))) return false;
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      setTriple(normals, 3 * corner, face);
      this.isDone[corner] = 1;
    }
    return true;
  }

  private isSmall(triangle: i32): bool {
    const mesh = this.mesh.placed;
    const sides = f32x4.sub(mesh.highCornerOf(triangle), mesh.lowCornerOf(triangle));
    return (i32x4.bitmask(f32x4.gt(sides, f32x4.splat(SMALL))) & 0b111) === 0;
  }

  /** Joins an edge to one that waits on the same two points, or else leaves it waiting. */
  private pair(edge: i32, waiting: Ints): void {
    const from = this.points[edge];
    const to = this.points[nextOf(edge)];
    let slot = slotOf(min(from, to), max(from, to), 0, waiting);
    for (let passed = 0; waiting[slot] !== 0; slot = (slot + 1) & (waiting.length - 1)) {
      const other = waiting[slot] - 1;
      const isSameWay = this.points[other] === from && this.points[nextOf(other)] === to;
      if (!isSameWay && !(this.points[other] === to && this.points[nextOf(other)] === from)) continue;
      if (this.partners[other] === 0 && this.isSmooth(edge / 3, other / 3, isSameWay)) {
        this.partners[other] = edge + 1;
        this.partners[edge] = other + 1;
        return;
      }
      if (++passed === MOST_WAITING) return;
    }
    waiting[slot] = edge + 1;
  }

  /** Two faces that run along their edge in the same way are wound against each other. */
  private isSmooth(triangle: i32, other: i32, isSameWay: bool): bool {
    const cosine = dot(this.faces[triangle], this.faces[other]) * (isSameWay ? -1 : 1);
    const own = this.groupsOf(triangle);
    const others = this.groupsOf(other);
    return own === BY_ANGLE || others === BY_ANGLE ? cosine > CREASE : (own & others) !== 0 && cosine > FOLD;
  }

  private groupsOf(triangle: i32): i32 {
    return this.smoothing.length > 0 ? this.smoothing[this.mesh.placed.triangles[3 * triangle]] : BY_ANGLE;
  }

  private writeFan(first: i32, normals: Floats): void {
    this.fanSize = 0;
    let sum = this.join(first, false);
    sum = f32x4.add(sum, this.walk(first, first));
    sum = unit(f32x4.add(sum, this.walk(first, previousOf(first))));
    for (let i = 0; i < this.fanSize; i++) {
      const entry = this.fan[i];
      setTriple(normals, 3 * (entry < 0 ? ~entry : entry), times(entry < 0 ? -1 : 1, sum));
    }
  }

  /** Goes round the point of a corner, setting out across `edge`, and sums the faces that it joins to the fan. */
  private walk(first: i32, edge: i32): v128 {
    let sum = f32x4.splat(0);
    for (let isReversed = false; this.partners[edge] !== 0; ) {
      const entry = this.partners[edge] - 1;
      const corner = this.points[entry] === this.points[first] ? entry : nextOf(entry);
      if (this.isDone[corner]) break;
      if (this.points[entry] === this.points[edge]) isReversed = !isReversed;
      sum = f32x4.add(sum, this.join(corner, isReversed));
      edge = corner === entry ? previousOf(corner) : corner;
    }
    return sum;
  }

  /**
   * Adds a corner to the fan, and returns its face's share of the normal. That goes by its angle, so that it does not
   * matter how a quad was cut, and by its area, so that a wall stays flat beside a rounded edge.
   */
  private join(corner: i32, isReversed: bool): v128 {
    this.isDone[corner] = 1;
    this.fan[this.fanSize++] = isReversed ? ~corner : corner;
    const triangle = corner / 3;
    const own = corner - 3 * triangle;
    const toNext = unit(this.mesh.edge(triangle, own, nextOf(own)));
    const angle = Mathf.acos(clamp<f32>(dot(toNext, unit(this.mesh.edge(triangle, own, previousOf(own)))), -1, 1));
    const face = this.faces[triangle];
    return times(angle * fourthOf(face) * (isReversed ? -1 : 1), face);
  }
}

function nextOf(corner: i32): i32 {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}

function previousOf(corner: i32): i32 {
  return corner % 3 === 0 ? corner + 2 : corner - 1;
}

/** The first corner that was `seen` on the point of this one. Points have snapped, so they are equal or well apart. */
function firstOnPoint(mesh: PlacedMesh, corner: i32, seen: Ints): i32 {
  const bits = changetype<Ints>(mesh.points);
  const at = 3 * mesh.triangles[corner];
  let slot = slotOf(bits[at], bits[at + 1], bits[at + 2], seen);
  for (; seen[slot] !== 0; slot = (slot + 1) & (seen.length - 1)) {
    const other = 3 * mesh.triangles[seen[slot] - 1];
    if (bits[other] === bits[at] && bits[other + 1] === bits[at + 1] && bits[other + 2] === bits[at + 2]) {
      return seen[slot] - 1;
    }
  }
  seen[slot] = corner + 1;
  return corner;
}

/** A hash table with room for `count` numbers, which it holds plus one. */
function tableFor(count: i32): Ints {
  return zeros<i32>(1 << (32 - clz(count + (count >> 2) + 1)));
}

function slotOf(a: i32, b: i32, c: i32, table: Ints): i32 {
  const spread: i32 = 0x61c88647;
  return ((rotl(rotl(a * spread, 15) ^ (b * spread), 15) ^ c) * spread) >>> (clz(table.length) + 1);
}
