// From a greedy mesh in voxels to quads in a mesh format's axes, with the pivot at the origin and a voxel to the unit.

import type { MeshAxes } from '../core/mesh.js';
import { cross, direction, scale } from '../core/vec.js';
import type { IndexedModel } from '../core/voxel-model.js';
import type { Quads } from '../formats/mesh/write/quads.js';
import { type GreedyMesh, greedyMesh, QUAD_FIELDS, SPAN_AXES } from '../voxel/greedy.js';

/** A quad's corners along u and v, anticlockwise as seen from where u × v points. */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** For each side, whether u × v points into the model. */
const IS_INWARD = [true, false, false, true, true, false];

/** What can be seen of a model, with neighbouring faces of one colour merged. */
export function quadsOf(model: IndexedModel, { up, front }: MeshAxes): Quads {
  const { pivot, indexed } = model;
  const { quads, indices } = splitByColour(greedyMesh(model));
  const ways = [cross(direction(up), direction(front)), direction(front), scale(direction(up), -1)];
  const meshAxes = ways.map((way) => way.findIndex(Boolean));
  const signs = ways.map((way, axis) => way[meshAxes[axis]]);
  const count = quads.length / QUAD_FIELDS;
  const [positions, normals] = [new Float32Array(12 * count), new Float32Array(12 * count)];
  for (let vertex = 0; vertex < 4 * count; vertex++) {
    const at = QUAD_FIELDS * (vertex >> 2);
    const side = quads[at];
    const place = (axis: number, voxels: number): void => {
      positions[3 * vertex + meshAxes[axis]] = signs[axis] * (voxels - pivot[axis]);
    };
    place(side >> 1, quads[at + 1] + (side & 1));
    normals[3 * vertex + meshAxes[side >> 1]] = signs[side >> 1] * (side & 1 ? 1 : -1);
    for (const [span, isFar] of CORNERS[(IS_INWARD[side] ? -vertex : vertex) & 3].entries()) {
      place(SPAN_AXES[side >> 1][span], quads[at + 2 + span] + isFar * quads[at + 4 + span]);
    }
  }
  return { positions, normals, indices, colours: indexed.palette.colours };
}

/** The same mesh cut into rectangles of one colour, with the palette index of each. */
function splitByColour(mesh: GreedyMesh): { quads: Uint16Array; indices: Uint8Array } {
  const { width: pitch } = mesh.atlas;
  // Each face's index, until a rectangle takes it.
  const left = Int16Array.from(mesh.atlas.indices);
  const quads = new Uint16Array(QUAD_FIELDS * mesh.faces);
  const indices = new Uint8Array(mesh.faces);
  let count = 0;
  for (let at = 0; at < mesh.quads.length; at += QUAD_FIELDS) {
    const [side, layer, firstU, firstV, across, down, column, row] = mesh.quads.subarray(at, at + QUAD_FIELDS);
    for (let face = 0; face < across * down; face++) {
      const [u, v] = [face % across, Math.floor(face / across)];
      const start = (row + v) * pitch + column + u;
      const index = left[start];
      if (index < 0) continue;
      let [width, height] = [1, 0];
      while (u + width < across && left[start + width] === index) width++;
      for (; v + height < down; height++) {
        const line = left.subarray(start + height * pitch, start + height * pitch + width);
        if (line.some((other) => other !== index)) break;
        line.fill(-1);
      }
      quads.set([side, layer, firstU + u, firstV + v, width, height], QUAD_FIELDS * count);
      indices[count++] = index;
    }
  }
  return { quads: quads.slice(0, QUAD_FIELDS * count), indices: indices.slice(0, count) };
}
