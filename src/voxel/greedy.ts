// Greedy meshing. Colour takes no part in the merge: it goes into a texture, so a flat side is one quad however painted.

import { type Surface, visibleSurface } from '../core/surface.js';
import type { Vec3 } from '../core/vec.js';
import type { IndexedModel } from '../core/voxel-model.js';

/** The numbers that describe one quad in {@link GreedyMesh.quads}. */
export const QUAD_FIELDS = 8;

/** For the axis that a quad faces along, the two axes that span it: u and v. */
export const SPAN_AXES = [
  [1, 2],
  [0, 2],
  [0, 1],
] as const;

/** The outside of a model as rectangles. */
export interface GreedyMesh {
  /**
   * For each quad: its side (the number of its `FACE` bit), the layer of its voxels along that axis, its first u and v,
   * its length along u and v, and the column and row at which its voxels start in the atlas.
   */
  quads: Uint16Array;
  /** The palette index of every face, row by row. A quad's u runs across and its v down. */
  atlas: { width: number; height: number; indices: Uint8Array };
  /** The voxel faces that the quads cover, which is how many quads there would be without merging. */
  faces: number;
}

/** The surface of a grid of `size`, with the palette index of each of its cells. */
export interface PaintedSurface extends Surface {
  size: Vec3;
  indices: Uint8Array;
}

/** The quads so far, and their palette indices one quad after the other, each with v running fastest. */
interface Merged {
  quads: Uint16Array;
  quadCount: number;
  indices: Uint8Array;
  faceCount: number;
}

/** Covers each face that can be seen from outside exactly once. */
export function greedyMesh(whole: IndexedModel): GreedyMesh {
  const { model, faces } = visibleSurface(whole);
  return meshOfFaces({ size: model.size, cells: model.cells, indices: model.indexed.indices, faces });
}

/** Covers each of the given faces exactly once. */
export function meshOfFaces(surface: PaintedSurface): GreedyMesh {
  const { faces } = surface;
  let total = 0;
  for (let i = 0; i < faces.length; i++) for (let bits = faces[i]; bits !== 0; bits &= bits - 1) total++;
  const merged = {
    quads: new Uint16Array(QUAD_FIELDS * total),
    quadCount: 0,
    indices: new Uint8Array(total),
    faceCount: 0,
  };
  const places = placesOf(surface);
  for (let side = 0; side < 6; side++) mergeSide(surface, places, side, merged);
  const quads = merged.quads.slice(0, QUAD_FIELDS * merged.quadCount);
  return { quads, atlas: packAtlas(quads, merged.indices), faces: total };
}

/** The x, the y and the z of each cell. */
function placesOf({ size: [, depth, height], cells }: PaintedSurface): Uint16Array[] {
  const [xs, ys, zs] = [0, 1, 2].map(() => new Uint16Array(cells.length));
  for (let i = 0; i < cells.length; i++) {
    const column = (cells[i] / height) | 0;
    xs[i] = column / depth;
    ys[i] = column % depth;
    zs[i] = cells[i] - column * height;
  }
  return [xs, ys, zs];
}

function mergeSide(
  { size, cells, indices, faces }: PaintedSurface,
  places: Uint16Array[],
  side: number,
  merged: Merged,
): void {
  const axis = side >> 1;
  const [uAxis, vAxis] = SPAN_AXES[axis];
  const [layers, us, vs] = [places[axis], places[uAxis], places[vAxis]];

  // A counting sort by layer, which leaves each layer's voxels in order of u and then v.
  const starts = new Uint32Array(size[axis] + 1);
  for (let i = 0; i < cells.length; i++) if (faces[i] & (1 << side)) starts[layers[i] + 1]++;
  for (let layer = 0; layer < size[axis]; layer++) starts[layer + 1] += starts[layer];
  const sorted = new Uint32Array(starts[size[axis]]);
  const next = starts.slice();
  for (let i = 0; i < cells.length; i++) if (faces[i] & (1 << side)) sorted[next[layers[i]]++] = i;

  // Each face's index plus one. The spare row and column stay 0, and stop a quad at the edge.
  const pitch = size[vAxis] + 1;
  const mask = new Uint16Array((size[uAxis] + 1) * pitch);
  for (let layer = 0; layer < size[axis]; layer++) {
    const end = starts[layer + 1];
    for (let i = starts[layer]; i < end; i++) mask[us[sorted[i]] * pitch + vs[sorted[i]]] = indices[sorted[i]] + 1;
    for (let i = starts[layer]; i < end; i++) {
      const u = us[sorted[i]];
      const v = vs[sorted[i]];
      if (mask[u * pitch + v] === 0) continue;
      const at = QUAD_FIELDS * merged.quadCount++;
      merged.quads[at] = side;
      merged.quads[at + 1] = layer;
      merged.quads[at + 2] = u;
      merged.quads[at + 3] = v;
      takeRectangle(mask, u * pitch + v, pitch, merged, at);
    }
  }
}

/** Grows a rectangle from `corner` along v and then along u, and moves it from the mask into the quad at `at`. */
function takeRectangle(mask: Uint16Array, corner: number, pitch: number, merged: Merged, at: number): void {
  let height = 1;
  while (mask[corner + height] !== 0) height++;
  let width = 0;
  for (let start = corner; isFilled(mask, start, height); start += pitch, width++) {
    for (let cell = start; cell < start + height; cell++) {
      merged.indices[merged.faceCount++] = mask[cell] - 1;
      mask[cell] = 0;
    }
  }
  merged.quads[at + 4] = width;
  merged.quads[at + 5] = height;
}

function isFilled(mask: Uint16Array, start: number, length: number): boolean {
  for (let cell = start; cell < start + length; cell++) if (mask[cell] === 0) return false;
  return true;
}

/** Lays the quads on shelves, tallest first, notes each one's place in it, and paints them there. */
function packAtlas(quads: Uint16Array, faceIndices: Uint8Array): GreedyMesh['atlas'] {
  const places = new Uint32Array(quads.length / QUAD_FIELDS).map((_, quad) => QUAD_FIELDS * quad);
  const width = places.reduce(
    (most, at) => Math.max(most, quads[at + 4]),
    Math.ceil(Math.sqrt(faceIndices.length)) + 1,
  );
  let [column, row, height] = [0, 0, 1];
  // A quad's height and place make one number, as numbers are sorted far faster without a function to compare them.
  const order = new Float64Array(places).map((at) => (0xffff - quads[at + 5]) * 2 ** 32 + at).sort();
  for (let i = 0; i < order.length; i++) {
    const at = order[i] >>> 0;
    if (column + quads[at + 4] > width) [column, row] = [0, height];
    quads[at + 6] = column;
    quads[at + 7] = row;
    column += quads[at + 4];
    height = Math.max(height, row + quads[at + 5]);
  }

  const indices = new Uint8Array(width * height);
  let face = 0;
  for (const at of places) {
    const corner = quads[at + 7] * width + quads[at + 6];
    for (let u = 0; u < quads[at + 4]; u++) {
      for (let v = 0; v < quads[at + 5]; v++) indices[corner + v * width + u] = faceIndices[face++];
    }
  }
  return { width, height, indices };
}
