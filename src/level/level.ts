import type { Box, Vec3 } from '../core/vec.js';

/*
 * Level space is right-handed with y up, in units of about Quake's size: a person is some 56 tall. Everything here is
 * plain data, so it can cross to and from a worker.
 */

/** A convex polygon: x, y, z for each corner, anticlockwise as seen from the front. Corners may lie in a line. */
export type Winding = number[];

/** Four numbers a plane: its unit normal, and its distance from the origin. Plane `p ^ 1` is plane `p` turned over. */
export type Planes = Float64Array;

/** Along each axis, a point in level space is `dot(axes[axis], filePoint - origin)`. The axes are at right angles. */
export interface Frame {
  origin: Vec3;
  axes: readonly [Vec3, Vec3, Vec3];
}

/** What a face was made from. A `sky` shows that surface of its sector, and a `seal` is never drawn. */
export type FaceSource =
  | { kind: 'floor' | 'ceiling'; sector: number }
  | { kind: 'wall'; sector: number; wall: number; part: WallPart }
  | { kind: 'sky'; sector: number; surface: 'floor' | 'ceiling' }
  | { kind: 'seal'; sector: number }
  | { kind: 'triangle'; triangle: number };

/** The whole of a wall with no neighbour, the step above or below an opening, or what fills the opening. */
export type WallPart = 'solid' | 'upper' | 'lower' | 'masked' | 'one-way';

/** A convex piece of the level's surface. */
export interface Face {
  points: Winding;
  plane: number;
  source: FaceSource;
  /** Whether it stops sight and light. */
  opaque: boolean;
  /** Whether it stops a walker. */
  solid: boolean;
  /** Detail neither splits the tree nor seals the level, and hides nothing from the PVS. */
  detail: boolean;
}

/** The air of a Build sector: inside `edges` on the plan by the even-odd rule, and in front of two planes. */
export interface SectorVolume {
  /** x, z of the start and x, z of the end, for each wall. */
  edges: number[];
  floor: number;
  ceiling: number;
  /** How far sight reaches. These differ from `floor` and `ceiling` where a neighbour's sky lies further out. */
  sightFloor: number;
  sightCeiling: number;
}

/** What the compiler takes. */
export interface Level {
  frame: Frame;
  planes: Planes;
  faces: Face[];
  /** A point this near a plane lies on it. */
  epsilon: number;
  /** Whether faces have a back, as a mesh's do. A Build map's are seen and felt from the front alone. */
  twoSided: boolean;
  /** A point in the open. Without it the compiler picks one. */
  start?: Vec3;
  /** A Build map says where its air is. In a mesh it is found by flooding. */
  sectors?: SectorVolume[];
  /** The pairs of Build sectors that share a volume. */
  overlaps: [number, number][];
}

/** A convex cell that sight can pass through. */
export interface Leaf {
  /** A point well inside. */
  centre: Vec3;
  /** The faces that bound it or lie in it. A face is listed by every leaf that it touches. */
  faces: number[];
  portals: number[];
}

/** The opening between two leaves, which lie in `front` of its plane and at the `back`. */
export interface Portal {
  points: Winding;
  plane: number;
  front: number;
  back: number;
}

/** The child of a node, or the leaf at a point, where there is only rock or the outside. */
export const SOLID = -1;

/** Turns a child below {@link SOLID} into its leaf's number, and back. `SOLID` stays as it is. */
export const leafOfChild = (child: number): number => -2 - child;

/** What the compiler gives. */
export interface CompiledLevel extends Pick<Level, 'frame' | 'planes' | 'epsilon' | 'twoSided' | 'overlaps'> {
  /** The faces that can be seen or felt from inside. They are whole: the tree does not cut them. */
  faces: Face[];
  bounds: Box;
  start: Vec3;
  /** Plane, front child and back child for each node. Node 0 is the root, and children come after their parents. */
  nodes: Int32Array;
  /** The least x, y, z and the greatest x, y, z of each leaf, and of the leaves under each node. */
  leafBounds: Float64Array;
  nodeBounds: Float64Array;
  /** The first `openLeaves` are air. The rest lie beyond a Build map's sky, where only sight goes. */
  leaves: Leaf[];
  openLeaves: number;
  portals: Portal[];
  /** For each leaf a row of whole words, with a bit for each leaf that it may see. A leaking level has none. */
  pvs?: Uint32Array;
  /** The shortest way from the start to the outside, in level space. */
  leak?: Vec3[];
}

/** Whether a face shows in the picture. */
export const isDrawn = (face: Face): boolean => face.source.kind !== 'seal';
