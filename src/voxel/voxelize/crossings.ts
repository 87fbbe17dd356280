import { type BitGrid, emptyGrid, setBit } from '../../core/bit-grid.js';
import { add } from '../../core/vec.js';
import type { PlacedMesh } from './place.js';
import { Projection, rowAxisOf, spanAxisOf } from './projection.js';
import type { Shader } from './shader.js';

/**
 * Where the mesh passes between neighbouring cell centres, for each axis. A bit stands for the gap between its cell
 * and the one before, so these grids are one cell larger each way than the model's.
 */
export interface Crossings {
  walls: BitGrid[];
  /** The walls that lie in the cell before, and not in the bit's own. */
  earlier: BitGrid[];
}

/** Finds where lines through the cell centres meet the triangles, which count as wider by `margin` voxels. */
export function findCrossings(placed: PlacedMesh, shader: Shader, margin = 0): Crossings {
  const { size, faces } = placed;
  const padded = add(size, [1, 1, 1]);
  const walls = size.map(() => emptyGrid(padded));
  const earlier = size.map(() => emptyGrid(padded));
  const view = new Projection(placed, 1, margin);

  function cross(axis: number, hasHoles: boolean): void {
    const side = size[axis];
    for (let row = view.firstRow; row <= view.lastRow; row++) {
      for (let sample = view.openRow(row); sample <= view.last; sample++) {
        const depth = view.depthAt(sample);
        if (hasHoles) {
          shader.point[axis] = depth;
          shader.point[rowAxisOf(axis)] = row;
          shader.point[spanAxisOf(axis)] = sample;
          if (!shader.isOpaque()) continue;
        }
        const after = (depth + 1) | 0;
        const x = axis === 0 ? after : row;
        const y = axis === 0 ? row : axis === 1 ? after : sample;
        const z = axis === 2 ? after : sample;
        setBit(walls[axis], x, y, z);
        if (after === side || (after > 0 && after - depth > 0.5)) setBit(earlier[axis], x, y, z);
      }
    }
  }

  for (let i = 0; i < faces.length; i++) {
    const hasHoles = shader.hasHoles(faces[i]);
    if (hasHoles) shader.select(faces[i]);
    for (let axis = 0; axis < 3; axis++) if (view.look(faces[i], axis)) cross(axis, hasHoles);
  }
  return { walls, earlier };
}
