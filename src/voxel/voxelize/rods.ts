import type { BitGrid } from '../../core/bit-grid.js';
import { type EdgeVisitor, nearestCell, walkEdges } from './edges.js';
import { type PlacedMesh, Reach } from './place.js';
import type { Shader } from './shader.js';
import type { ShapeBuilder } from './shape-builder.js';

/** Adds the nearest cell wherever an edge passes between centres that are all air, which keeps thin rods unbroken. */
export function addRods(shape: ShapeBuilder, placed: PlacedMesh, shader: Shader): void {
  const { solid } = shape;
  const visitor = new RodVisitor(shape, shader);
  const reach = new Reach(placed);
  const { low, high } = reach;
  const count = placed.mesh.triangles.length / 3;
  for (let triangle = 0; triangle < count; triangle++) {
    reach.measure(triangle);
    // All of a small triangle lies beside the same few centres, and one of them is nearly always solid.
    if (!anySolid(solid, high[0] - 1, low[0], high[1] - 1, low[1], high[2] - 1, low[2]))
      walkEdges(placed, triangle, visitor);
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
    const x = ((point[0] + 1) | 0) - 1;
    const y = ((point[1] + 1) | 0) - 1;
    const z = ((point[2] + 1) | 0) - 1;
    if (anySolid(shape.solid, x, x < point[0] ? x + 1 : x, y, y < point[1] ? y + 1 : y, z, z < point[2] ? z + 1 : z))
      return;
    if (this.shader.hasHoles(triangle) && !this.shader.isOpaque(triangle)) return;
    shape.add(nearestCell(point[0], size[0]), nearestCell(point[1], size[1]), nearestCell(point[2], size[2]));
  }
}

/** Whether any cell is solid from the first to the last of each pair. The box may reach outside the grid. */
function anySolid(
  { size, words, bits }: BitGrid,
  x0: number,
  x1: number,
  y0: number,
  y1: number,
  z0: number,
  z1: number,
): boolean {
  for (let x = Math.max(x0, 0); x <= x1 && x < size[0]; x++) {
    for (let y = Math.max(y0, 0); y <= y1 && y < size[1]; y++) {
      const start = (x * size[1] + y) * words;
      for (let z = Math.max(z0, 0); z <= z1 && z < size[2]; z++) if ((bits[start + (z >> 5)] >> z) & 1) return true;
    }
  }
  return false;
}
