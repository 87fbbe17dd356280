import { type GreedyMesh, QUAD_FIELDS, SPAN_AXES } from '../../../voxel/greedy.js';

/**
 * A meshed model as the graphics card takes it, with four vertices to a quad. It is in three.js's axes, in voxels from
 * the grid's corner: the voxel point (x, y, z) is at (x, -z, y).
 */
export interface VoxelBuffers extends Pick<GreedyMesh, 'atlas' | 'faces'> {
  quads: number;
  positions: Float32Array;
  normals: Int8Array;
  /** Each vertex's column and row in the atlas. */
  texels: Uint16Array;
  /** The first and last column and row of each vertex's quad in the atlas, so that no neighbour bleeds in. */
  bounds: Uint16Array;
  triangles: Uint32Array;
}

/** For each voxel axis, the axis of three.js along which it runs, and which way. */
const SCENE_AXIS = [0, 2, 1];
const SCENE_SIGN = [1, 1, -1];

/** The corners of a quad's two triangles, for the sides whose u × v points outwards and for the others. */
const WINDINGS = [
  [0, 1, 3, 0, 3, 2],
  [0, 3, 1, 0, 2, 3],
];
const WINDING_OF_SIDE = [1, 0, 0, 1, 1, 0];

/** The corners of the two triangles of a quad on `side`. Bit 0 of a corner is its far end along u, and bit 1 along v. */
export const windingOf = (side: number): number[] => WINDINGS[WINDING_OF_SIDE[side]];

/** Indexed triangles for the quads of a greedy mesh. */
export function voxelBuffers({ quads, atlas, faces }: GreedyMesh): VoxelBuffers {
  const count = quads.length / QUAD_FIELDS;
  const positions = new Float32Array(12 * count);
  const normals = new Int8Array(12 * count);
  const texels = new Uint16Array(8 * count);
  const bounds = new Uint16Array(16 * count);
  const triangles = new Uint32Array(6 * count);
  const place = (vertex: number, axis: number, value: number): void => {
    positions[3 * vertex + SCENE_AXIS[axis]] = SCENE_SIGN[axis] * value;
  };

  for (let quad = 0, at = 0; quad < count; quad++, at += QUAD_FIELDS) {
    const side = quads[at];
    const axis = side >> 1;
    for (let corner = 0, vertex = 4 * quad; corner < 4; corner++, vertex++) {
      place(vertex, axis, quads[at + 1] + (side & 1));
      normals[3 * vertex + SCENE_AXIS[axis]] = SCENE_SIGN[axis] * (side & 1 ? 127 : -127);
      for (let span = 0; span < 2; span++) {
        const length = quads[at + 4 + span];
        const isFar = (corner >> span) & 1;
        place(vertex, SPAN_AXES[axis][span], quads[at + 2 + span] + isFar * length);
        texels[2 * vertex + span] = quads[at + 6 + span] + isFar * length;
        bounds[4 * vertex + span] = quads[at + 6 + span];
        bounds[4 * vertex + 2 + span] = quads[at + 6 + span] + length - 1;
      }
    }
    for (let i = 0; i < 6; i++) triangles[6 * quad + i] = 4 * quad + windingOf(side)[i];
  }
  return { quads: count, faces, atlas, positions, normals, texels, bounds, triangles };
}
