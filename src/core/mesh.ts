import type { Bitmap } from './bitmap.js';
import type { LinearRgb } from './colour.js';
import type { SignedAxis, Vec3 } from './vec.js';

/** Which of a mesh's own axes points up, and which way its front faces. Every mesh is right-handed. */
export interface MeshAxes {
  up: SignedAxis;
  front: SignedAxis;
}

/** What a skin shows outside 0 to 1. */
export type Wrap = 'repeat' | 'clamp' | 'mirror';

/** A picture on a surface. */
export interface Skin extends Bitmap {
  /** Set if it stands for a larger one, of which it is a halving. */
  isHalving?: boolean;
}

/** What a material may say of its surface beyond colour. */
export const MAP_KINDS = ['normal', 'occlusion', 'emission'] as const;

/** One of {@link MAP_KINDS}. */
export type MapKind = (typeof MAP_KINDS)[number];

/** A map of such a kind. A normal map's green points to its top, and of an occlusion map only the red counts. */
export interface SurfaceMap {
  /** A normal map's scale along x, y and z, an occlusion map's strength, or the linear colour that is given off. */
  factor: Vec3;
  /** Only emission does without. */
  image?: Skin;
  wrap?: readonly [Wrap, Wrap];
}

/** In place of smoothing groups: the face is smooth with those that it meets at a small angle. */
export const BY_ANGLE = 0xffffffff;

/** How a surface looks. Its colour is `colour` × the skin × the vertex colours. */
export interface Material {
  name: string;
  /** White, where the format lets a skin replace the colour. */
  colour: LinearRgb;
  skin?: Skin;
  /** Along u and v. Both repeat unless stated. */
  wrap?: readonly [Wrap, Wrap];
  /** The skin is air where its alpha, from 0 to 1, is below this. Without it alpha is ignored. */
  alphaCutoff?: number;
  maps?: Partial<Record<MapKind, SurfaceMap>>;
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
  /**
   * x, y, z for each vertex, of any length, and pointing in or out. Zeros or an empty array leave it to
   * `smoothing`. A mesh has them only if its voxels are to have normals.
   */
  normals?: Float32Array;
  /** For each vertex, a bit for each smoothing group that its face is in. Without it all are {@link BY_ANGLE}. */
  smoothing?: Uint32Array;
  /** For each vertex, the directions of its normal map's right and top. Zeros leave it to the texture coordinates. */
  tangents?: Float32Array;
  /** The texture coordinates of maps that do not share `uvs`. */
  mapUvs?: Partial<Record<MapKind, Float32Array>>;
  /** Three vertex numbers for each triangle. */
  triangles: Uint32Array;
  /** For each triangle, its place in `materials`. */
  triangleMaterials: Uint16Array;
  materials: Material[];
}
