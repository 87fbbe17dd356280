import { BitGrid } from '../bit-grid';
import { Ints } from '../numbers';
import { cellAfter, cellBefore, lastCellOf, nearestCell, xOf, yOf, zOf } from './cells';
import { EdgeVisitor, walkEdges } from './edges';
import { PlacedMesh } from './place';
import { Shader } from './shader';
import { ShapeBuilder } from './shape-builder';

/** Adds the nearest cell wherever an edge passes between centres that are all air, which keeps thin rods unbroken. */
export function addRods(shape: ShapeBuilder, mesh: PlacedMesh, shader: Shader): void {
  const rods = new Rods(shape, mesh, shader);
  for (let triangle = 0; triangle < mesh.count; triangle++) rods.add(triangle);
}

class Rods implements EdgeVisitor {
  private readonly solid: BitGrid;
  private readonly lastCell: v128;

  constructor(
    private readonly shape: ShapeBuilder,
    private readonly mesh: PlacedMesh,
    private readonly shader: Shader,
  ) {
    this.solid = shape.solid;
    this.lastCell = lastCellOf(shape.solid);
  }

  /** All of a small triangle lies beside the same few centres, and one of them is nearly always solid. */
  add(triangle: i32): void {
    const mesh = this.mesh;
    if (this.anySolid(cellBefore(mesh.highCornerOf(triangle)), cellAfter(mesh.lowCornerOf(triangle)))) return;
    walkEdges(mesh, triangle, this);
  }

  visit(triangle: i32, point: v128): void {
    if (this.anySolid(cellBefore(point), cellAfter(point))) return;
    if (this.shader.hasHoles(triangle) && !this.shader.isOpaque(triangle, point)) return;
    const cell = nearestCell(this.solid, point);
    this.shape.add(xOf(cell), yOf(cell), zOf(cell));
  }

  /** Whether any cell is solid from `first` to `last`: at most two each way, which may reach outside the grid. */
  private anySolid(first: v128, last: v128): bool {
    const solid = this.solid;
    const from = i32x4.max_s(first, i32x4.splat(0));
    const span = i32x4.sub(i32x4.min_s(last, this.lastCell), from);
    if (i32x4.bitmask(span) & 0b111) return false;
    const stepX = xOf(span) * solid.depth * solid.words;
    const stepY = yOf(span) * solid.words;
    const column = solid.wordOf(xOf(from), yOf(from), 0);
    const top = zOf(from);
    const bottom = top + zOf(span);
    const upper = unionOfFour(solid.bits, column + (top >> 5), stepX, stepY) >> top;
    const lower = unionOfFour(solid.bits, column + (bottom >> 5), stepX, stepY) >> bottom;
    return ((upper | lower) & 1) !== 0;
  }
}

function unionOfFour(bits: Ints, at: i32, stepX: i32, stepY: i32): i32 {
  return bits[at] | bits[at + stepX] | bits[at + stepY] | bits[at + stepX + stepY];
}
