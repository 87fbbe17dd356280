import { BitGrid } from '../bit-grid';
import { above, below, Ints } from '../numbers';
import { EdgeVisitor, nearestCell, walkEdges } from './edges';
import { PlacedMesh, Reach } from './place';
import { Shader } from './shader';
import { ShapeBuilder } from './shape-builder';

/** Adds the nearest cell wherever an edge passes between centres that are all air, which keeps thin rods unbroken. */
export function addRods(shape: ShapeBuilder, mesh: PlacedMesh, shader: Shader): void {
  const visitor = new RodVisitor(shape, shader);
  const reach = new Reach(mesh);
  for (let triangle = 0; triangle < mesh.count; triangle++) {
    if (mayNeedRods(shape.solid, reach, triangle)) walkEdges(mesh, triangle, shader.point, visitor);
  }
}

/** All of a small triangle lies beside the same few centres, and one of them is nearly always solid. */
function mayNeedRods(solid: BitGrid, reach: Reach, triangle: i32): bool {
  reach.measure(triangle);
  return !anySolid(
    solid,
    i32x4.extract_lane(reach.high, 0) - 1,
    i32x4.extract_lane(reach.low, 0),
    i32x4.extract_lane(reach.high, 1) - 1,
    i32x4.extract_lane(reach.low, 1),
    i32x4.extract_lane(reach.high, 2) - 1,
    i32x4.extract_lane(reach.low, 2),
  );
}

class RodVisitor implements EdgeVisitor {
  constructor(
    private readonly shape: ShapeBuilder,
    private readonly shader: Shader,
  ) {}

  visit(triangle: i32): void {
    const solid = this.shape.solid;
    const x = this.shader.point[0];
    const y = this.shader.point[1];
    const z = this.shader.point[2];
    if (anySolid(solid, below(x), above(x), below(y), above(y), below(z), above(z))) return;
    if (this.shader.hasHoles(triangle) && !this.shader.isOpaque(triangle)) return;
    this.shape.add(nearestCell(x, solid.width), nearestCell(y, solid.depth), nearestCell(z, solid.height));
  }
}

/** Whether any cell is solid from the first to the last of each pair: at most two, which may reach outside the grid. */
function anySolid(solid: BitGrid, x0: i32, x1: i32, y0: i32, y1: i32, z0: i32, z1: i32): bool {
  const left = max(x0, 0);
  const right = min(x1, solid.width - 1);
  const back = max(y0, 0);
  const front = min(y1, solid.depth - 1);
  const top = max(z0, 0);
  const bottom = min(z1, solid.height - 1);
  if (((right - left) | (front - back) | (bottom - top)) < 0) return false;
  const stepX = (right - left) * solid.depth * solid.words;
  const stepY = (front - back) * solid.words;
  const upper = unionOfFour(solid.bits, solid.wordOf(left, back, top), stepX, stepY) >> top;
  const lower = unionOfFour(solid.bits, solid.wordOf(left, back, bottom), stepX, stepY) >> bottom;
  return ((upper | lower) & 1) !== 0;
}

function unionOfFour(bits: Ints, at: i32, stepX: i32, stepY: i32): i32 {
  return bits[at] | bits[at + stepX] | bits[at + stepY] | bits[at + stepX + stepY];
}
