import type { Bitmap } from './bitmap.js';
import type { LinearRgb } from './colour.js';
import type { SignedAxis } from './vec.js';

/** Which of a mesh's own axes points up, and which way its front faces. Every mesh is right-handed. */
export interface MeshAxes {
  up: SignedAxis;
  front: SignedAxis;
}

/** What a skin shows outside 0 to 1. */
export type Wrap = 'repeat' | 'clamp' | 'mirror';

/** How a surface looks. Its colour is `colour` × the skin × the vertex colours. */
export interface Material {
  name: string;
  /** White, where the format lets a skin replace the colour. */
  colour: LinearRgb;
  skin?: Bitmap;
  /** Along u and v. Both repeat unless stated. */
  wrap?: readonly [Wrap, Wrap];
  /** The skin is air where its alpha, from 0 to 1, is below this. Without it alpha is ignored. */
  alphaCutoff?: number;
}

/** Triangles in one pose, in the file's own axes and units. Winding means nothing. */
export interface Mesh {
  axes: MeshAxes;
  /** x, y, z for each vertex. */
  positions: Float32Array;
  /** u, v for each vertex, from the skin's top left. */
  uvs?: Float32Array;
  /** Linear red, green, blue for each vertex. */
  colours?: Float32Array;
  /** Three vertex numbers for each triangle. */
  triangles: Uint32Array;
  /** For each triangle, its place in `materials`. */
  triangleMaterials: Uint16Array;
  materials: Material[];
}
