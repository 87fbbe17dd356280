import { damaged } from '../../core/errors.js';
import type { MeshAxes } from '../../core/mesh.js';
import { once } from '../../core/once.js';
import { magnitude, type Vec3, vec3 } from '../../core/vec.js';
import { scaling } from './affine.js';
import { bringNearOrigin } from './far-mesh.js';
import { concatenate, joinDirections, stillMesh } from './parts.js';
import type { Movement, Rig, RigClip, RigNode, RigPart } from './rig.js';
import { checkChannel, nodesAt } from './rig-keys.js';
import { lineageOf, localOf, poseDirections, posePositions, type Stance, stanceOf } from './rig-pose.js';
import type { Clip, MeshSource } from './source.js';

/** Animators put a prop away by shrinking it to a hundredth or less. Files round that. */
const PUT_AWAY = 0.0101;

/** A mesh whose one frame is the pose in which the rig was saved, and which has the rig's clips. */
export function riggedMesh(axes: MeshAxes, stored: Rig, notes: string[] = []): MeshSource {
  const rig = { ...stored, parts: stored.parts.map((part) => ({ ...part, morphs: part.morphs?.map(once) })) };
  for (const part of rig.parts) checkBinding(part, rig.format);
  const rest = stanceOf(rig.nodes, rig.format);
  const placed = rig.parts.map((part) => ({ positions: posePositions(part, rest), corners: part.triangles }));
  const before = placed[0]?.positions.slice(0, 3);
  const farNotes = bringNearOrigin(placed);
  const shift = vec3((axis) => (farNotes.length > 0 ? placed[0].positions[axis] - before[axis] : 0));
  const namesOf = ({ node, names = [] }: RigPart): string[] => {
    const [own, ...above] = lineageOf(node, rig.nodes, rig.format).map((at) => rig.nodes[at].name);
    // Artists name the node, and leave its mesh as "Cube.003".
    return [own, ...names, ...above];
  };
  const parts = rig.parts.map((part, place) => ({
    ...part,
    tangents: undefined,
    ...poseDirections(part, rest),
    positions: new Float32Array(placed[place].positions),
    names: namesOf(part),
  }));
  return { ...stillMesh(axes, parts, [...farNotes, ...notes]), clips: rig.clips.map((one) => clipOf(one, rig, shift)) };
}

function checkBinding({ binding }: RigPart, format: string): void {
  if (!binding) return;
  const { joints, indices, weights } = binding;
  for (let i = 0; i < weights.length; i++) {
    if (weights[i] === 0 || joints[indices[i]]) continue;
    throw damaged(format, `a vertex uses joint ${indices[i]}, but there are only ${joints.length}`);
  }
}

function movementOf(clip: RigClip, rig: Rig): Movement {
  if (!('channels' in clip)) return clip;
  const channels = once(() => {
    const keyed = clip.channels().filter(({ times }) => times.length > 0);
    for (const channel of keyed) checkChannel(channel, clip.name, rig);
    return keyed;
  });
  return {
    span() {
      const end = channels().reduce((last, { times }) => Math.max(last, times[times.length - 1]), 0);
      return { start: channels().reduce((first, { times }) => Math.min(first, times[0]), end), end };
    },
    nodesAt: (time) => nodesAt(rig.nodes, channels(), time),
  };
}

function clipOf(clip: RigClip, rig: Rig, shift: Vec3): Clip {
  const movement = movementOf(clip, rig);
  const stanceAt = (time: number): Stance => stanceOf(withoutSpecks(movement.nodesAt(time), rig.nodes), rig.format);
  return {
    name: clip.name,
    span: movement.span,
    positions(time) {
      const stance = stanceAt(time);
      return concatenate(rig.parts.map((part) => shifted(posePositions(part, stance), shift)));
    },
    directions(time) {
      const stance = stanceAt(time);
      return joinDirections(rig.parts.map((part) => ({ positions: part.positions, ...poseDirections(part, stance) })));
    },
  };
}

/** A node that is put away shrinks to a point, as a voxel would be left in the air otherwise. */
function withoutSpecks(nodes: RigNode[], saved: RigNode[]): RigNode[] {
  const sizeOf = (node: RigNode): number =>
    Math.max(...(node.matrix?.slice(0, 3).map(magnitude) ?? node.scale.map(Math.abs)));
  return nodes.map((node, at) =>
    sizeOf(node) < PUT_AWAY * sizeOf(saved[at]) ? { ...node, matrix: scaling([0, 0, 0], localOf(node)[3]) } : node,
  );
}

function shifted(positions: Float64Array, shift: Vec3): Float32Array {
  return new Float32Array(shift.some(Boolean) ? positions.map((value, at) => value + shift[at % 3]) : positions);
}
