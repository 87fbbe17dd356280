// A scene of nodes that carry parts and that clips move, as glTF and FBX have it.

import type { Vec3 } from '../../core/vec.js';
import type { Affine } from './affine.js';
import type { Part } from './parts.js';

/** A turn as x, y, z and w. */
export type Quaternion = readonly [number, number, number, number];

/** A joint, an object or a group, as it was saved. It scales, then turns, then moves. */
export interface RigNode {
  /** It is empty if the file gives none. */
  name: string;
  /** A place in the rig's `nodes`, as is every other `node` here. */
  parent?: number;
  translation: Vec3;
  rotation: Quaternion;
  scale: Vec3;
  /** Stands in for those three, unless a clip sets one of them. */
  matrix?: Affine;
  /** How much of each morph its parts get. 1 is all of it. */
  weights?: readonly number[];
}

/** What a morph target adds to x, y and z of each vertex. */
export interface Morph {
  positions?: Float32Array;
  normals?: Float32Array;
  tangents?: Float32Array;
}

/** A node that vertices follow. `inverseBind` takes them from their part's space into the node's. */
export interface Joint {
  node: number;
  inverseBind: Affine;
}

/** How a part's vertices follow joints. A vertex without any weight stays where it is. */
export interface Binding {
  joints: readonly Joint[];
  /** Equally many places in `joints` for each vertex. */
  indices: ArrayLike<number>;
  /** A weight for each of those. They need not add up to 1. */
  weights: ArrayLike<number>;
}

/** A part in its own space. It gets the names of its node and of those above that, beside its own `names`. */
export interface RigPart extends Omit<Part, 'tangents'> {
  /** It follows this node, unless it has a binding. The weights of its morphs are the node's either way. */
  node: number;
  binding?: Binding;
  /** Each is read when it first has a weight. */
  morphs?: (() => Morph)[];
  /** x, y and z of the normal map's right for each vertex, and 1 or -1 for the side of its top. */
  tangents?: Float32Array;
}

/** A value over time. */
export interface Keys {
  /** `linear` turns along the shorter arc. `cubic` has three values to a key: slope in, value and slope out. */
  interpolation: 'step' | 'linear' | 'cubic';
  /** Seconds, rising. */
  times: ArrayLike<number>;
  /** The numbers of each key's value. For `weights` there is one for each morph. */
  values: ArrayLike<number>;
}

/** The keys of one property of one node. */
export interface Channel extends Keys {
  node: number;
  property: 'translation' | 'rotation' | 'scale' | 'weights';
}

/** A named movement. Its keys are read only if it is used, so a damaged clip spoils nothing else. */
export type RigClip = { name: string } & ({ channels(): Channel[] } | Movement);

/** What a clip does to the nodes. A format whose keys are no {@link Channel}s, as FBX's Euler angles, gives it itself. */
export interface Movement {
  /** In seconds. */
  span(): { start: number; end: number };
  nodesAt(time: number): RigNode[];
}

/** What `riggedMesh` takes. */
export interface Rig {
  /** The name of the file's format, for errors. */
  format: string;
  nodes: RigNode[];
  parts: RigPart[];
  clips: RigClip[];
}
