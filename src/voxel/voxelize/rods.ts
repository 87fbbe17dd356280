import type { BitGrid } from '../../core/bit-grid.js';
import { inPieces } from '../../core/pieces.js';
import { type EdgeVisitor, nearestCell, walkEdges } from './edges.js';
import { greater, lesser, type PlacedMesh, Reach } from './place.js';
import type { Shader } from './shader.js';
import type { ShapeBuilder } from './shape-builder.js';

/** Adds the nearest cell wherever an edge passes between centres that are all air, which keeps thin rods unbroken. */
export function addRods(shape: ShapeBuilder, placed: PlacedMesh, shader: Shader): void {
  const visitor = new RodVisitor(shape, shader);
  const reach = new Reach(placed);
  inPieces(placed.triangles.length / 3, (from, to) => addSome(shape.solid, placed, from, to, reach, visitor));
}

function addSome(
  solid: BitGrid,
  placed: PlacedMesh,
  from: number,
  to: number,
  reach: Reach,
  visitor: RodVisitor,
): void {
  for (let triangle = from; triangle < to; triangle++) {
    reach.measure(triangle);
    const { lowX, lowY, lowZ, highX, highY, highZ } = reach;
    // All of a small triangle lies beside the same few centres, and one of them is nearly always solid.
    if (!anySolid(solid, highX - 1, lowX, highY - 1, lowY, highZ - 1, lowZ)) walkEdges(placed, triangle, visitor);
  }
}

class RodVisitor implements EdgeVisitor {
  readonly point: Float64Array;
  private readonly shape: ShapeBuilder;
  private readonly shader: Shader;

  constructor(shape: ShapeBuilder, shader: Shader) {
    this.point = shader.point;
    this.shape = shape;
    this.shader = shader;
  }

  visit(triangle: number): void {
    const { point, shape } = this;
    const { size } = shape.solid;
    const x = point[0];
    const y = point[1];
    const z = point[2];
    if (anySolid(shape.solid, below(x), above(x), below(y), above(y), below(z), above(z))) return;
    if (this.shader.hasHoles(triangle) && !this.shader.isOpaque(triangle)) return;
    shape.add(nearestCell(x, size[0]), nearestCell(y, size[1]), nearestCell(z, size[2]));
  }
}

function below(place: number): number {
  return Math.floor(place) | 0;
}

function above(place: number): number {
  return Math.ceil(place) | 0;
}

/** Whether any cell is solid from the first to the last of each pair: at most two, which may reach outside the grid. */
function anySolid(
  { size, words, bits }: BitGrid,
  x0: number,
  x1: number,
  y0: number,
  y1: number,
  z0: number,
  z1: number,
): boolean {
  const left = greater(x0, 0);
  const right = lesser(x1, size[0] - 1);
  const back = greater(y0, 0);
  const front = lesser(y1, size[1] - 1);
  const top = greater(z0, 0);
  const bottom = lesser(z1, size[2] - 1);
  if (((right - left) | (front - back) | (bottom - top)) < 0) return false;
  const first = (left * size[1] + back) * words;
  const stepX = (right - left) * size[1] * words;
  const stepY = (front - back) * words;
  const upper = unionOfFour(bits, first + (top >> 5), stepX, stepY) >> top;
  const lower = unionOfFour(bits, first + (bottom >> 5), stepX, stepY) >> bottom;
  return ((upper | lower) & 1) !== 0;
}

function unionOfFour(bits: Int32Array, at: number, stepX: number, stepY: number): number {
  return bits[at] | bits[at + stepX] | bits[at + stepY] | bits[at + stepX + stepY];
}
