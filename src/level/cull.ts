import { type CompiledLevel, isDrawn, leafOfChild, SOLID } from './level.js';
import { createPortalView, narrowThroughPortals, type PortalView } from './portal-view.js';
import { leafAt, leafSees } from './queries.js';

/** Which stages of culling run. */
export interface CullStages {
  pvs: boolean;
  frustum: boolean;
  portals: boolean;
}

/** What {@link cull} left of the last frame, and its scratch space. */
export interface Culler {
  readonly level: CompiledLevel;
  /** 1 for each face and each leaf that is left. */
  readonly faceVisible: Uint8Array;
  readonly leafVisible: Uint8Array;
  /** The drawn faces in the level, and those left after each stage. */
  readonly counts: { all: number; pvs: number; frustum: number; portals: number };
  readonly scratch: { drawn: Uint8Array; kept: Uint8Array; stack: Int32Array; sides: Float64Array; view: PortalView };
}

/** Allocates all that culling a level needs. */
export function createCuller(level: CompiledLevel): Culler {
  const drawn = Uint8Array.from(level.faces, (face) => (isDrawn(face) ? 1 : 0));
  const all = drawn.reduce((sum, one) => sum + one, 0);
  return {
    level,
    faceVisible: new Uint8Array(drawn.length),
    leafVisible: new Uint8Array(level.leaves.length),
    counts: { all, pvs: all, frustum: all, portals: all },
    scratch: {
      drawn,
      kept: new Uint8Array(level.leaves.length),
      stack: new Int32Array(level.nodes.length / 3 + 1),
      sides: new Float64Array(16),
      view: createPortalView(level),
    },
  };
}

/**
 * Finds the leaves and faces that a camera may see. `viewProjection` is a perspective matrix from level space, column by
 * column as WebGL has it. A camera outside the level sees everything.
 */
export function cull(
  culler: Culler,
  eye: ArrayLike<number>,
  viewProjection: ArrayLike<number>,
  stages: CullStages,
): void {
  const { level, leafVisible, counts, scratch } = culler;
  const home = leafAt(level, eye);
  const isInside = home !== SOLID;
  findSides(viewProjection, scratch.sides);

  for (let leaf = 0; leaf < leafVisible.length; leaf++) {
    leafVisible[leaf] = !stages.pvs || leafSees(level, home, leaf) ? 1 : 0;
  }
  counts.pvs = gatherFaces(culler);
  if (isInside && stages.frustum) keepInFrustum(culler);
  counts.frustum = gatherFaces(culler);
  if (isInside && stages.portals) {
    narrowThroughPortals(scratch.view, home, eye, viewProjection, scratch.sides, leafVisible);
  }
  counts.portals = gatherFaces(culler);
}

/** Whether a thing that touches these leaves may be seen. One that touches none, being in rock, always may. */
export function anyLeafVisible({ leafVisible }: Culler, leaves: readonly number[]): boolean {
  for (let i = 0; i < leaves.length; i++) if (leafVisible[leaves[i]]) return true;
  return leaves.length === 0;
}

/** The frustum's four sides, facing in. They meet at the eye, so nothing behind it is inside them all. */
function findSides(matrix: ArrayLike<number>, sides: Float64Array): void {
  for (let side = 0; side < 4; side++) {
    for (let column = 0; column < 4; column++) {
      const value = matrix[4 * column + 3] + (side & 1 ? -1 : 1) * matrix[4 * column + (side >> 1)];
      sides[4 * side + column] = column < 3 ? value : -value;
    }
  }
}

/** Walks down the tree, leaving out each node whose box lies outside the frustum. */
function keepInFrustum({ level: { nodes, nodeBounds, leafBounds }, leafVisible, scratch }: Culler): void {
  const { kept, stack, sides } = scratch;
  kept.fill(0);
  stack[0] = 0;
  for (let count = 1; count > 0; ) {
    const child = stack[--count];
    if (child >= 0 && meetsFrustum(nodeBounds, 6 * child, sides)) {
      stack[count++] = nodes[3 * child + 1];
      stack[count++] = nodes[3 * child + 2];
    } else if (child < SOLID) {
      const leaf = leafOfChild(child);
      if (leafVisible[leaf] && meetsFrustum(leafBounds, 6 * leaf, sides)) kept[leaf] = 1;
    }
  }
  leafVisible.set(kept);
}

function meetsFrustum(boxes: Float64Array, at: number, sides: Float64Array): boolean {
  if (boxes[at] > boxes[at + 3]) return false;
  for (let side = 0; side < 16; side += 4) {
    let furthest = 0;
    for (let axis = 0; axis < 3; axis++) {
      furthest += sides[side + axis] * boxes[at + axis + (sides[side + axis] > 0 ? 3 : 0)];
    }
    if (furthest < sides[side + 3]) return false;
  }
  return true;
}

/** Marks the drawn faces of the leaves that are left, and counts them. */
function gatherFaces({ level, leafVisible, faceVisible, scratch }: Culler): number {
  faceVisible.fill(0);
  let count = 0;
  for (let leaf = 0; leaf < leafVisible.length; leaf++) {
    if (!leafVisible[leaf]) continue;
    const own = level.leaves[leaf].faces;
    for (let i = 0; i < own.length; i++) {
      if (faceVisible[own[i]] || !scratch.drawn[own[i]]) continue;
      faceVisible[own[i]] = 1;
      count++;
    }
  }
  return count;
}
