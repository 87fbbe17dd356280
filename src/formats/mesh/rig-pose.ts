// From the state of a rig's nodes to the vertices of its parts.

import { damaged } from '../../core/errors.js';
import { cross, scale, vec3 } from '../../core/vec.js';
import { type Affine, compose, forNormals, forTangents, IDENTITY, transformPrecisely } from './affine.js';
import type { Part } from './parts.js';
import type { Binding, Joint, Morph, RigNode, RigPart } from './rig.js';

/** A rig's nodes at one time. */
export interface Stance {
  nodes: readonly RigNode[];
  /** Where a node stands in the world. */
  worldOf(node: number): Affine;
}

/** What a joint or a node does to one kind of value. */
type Effect = (affine: Affine) => Affine;

/** A node and those above it, from the node up. */
export function lineageOf(node: number, nodes: readonly RigNode[], format: string): number[] {
  const lineage: number[] = [];
  for (let at: number | undefined = node; at !== undefined; at = nodes[at].parent) {
    if (lineage.push(at) > nodes.length) throw damaged(format, 'a node is its own parent');
  }
  return lineage;
}

/** Places each node when it is first asked for. */
export function stanceOf(nodes: readonly RigNode[], format: string): Stance {
  const placed: Affine[] = [];
  function worldOf(node: number): Affine {
    placed[node] ??= lineageOf(node, nodes, format).reduceRight((above, at) => {
      placed[at] ??= compose(above, localOf(nodes[at]));
      return placed[at];
    }, IDENTITY);
    return placed[node];
  }
  return { nodes, worldOf };
}

/** Where a node stands in its parent. */
export function localOf({ matrix, translation, rotation: [x, y, z, w], scale: factors }: RigNode): Affine {
  return (
    matrix ?? [
      scale([1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)], factors[0]),
      scale([2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)], factors[1]),
      scale([2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)], factors[2]),
      translation,
    ]
  );
}

/** The vertices in the world: morphed, and then moved by their joints or else by their node. */
export function posePositions(part: RigPart, stance: Stance): Float64Array {
  return moved(morphed(part.positions, 'positions', part, stance), (affine) => affine, part, stance);
}

/** The normals and tangents, posed likewise. */
export function poseDirections(part: RigPart, stance: Stance): Pick<Part, 'normals' | 'tangents'> {
  if (!part.normals) return { tangents: undefined };
  const own = morphed(part.normals, 'normals', part, stance);
  const normals = new Float32Array(moved(own, forNormals, part, stance));
  const signed = part.tangents;
  if (!signed) return { normals };

  const stored = own.map((_, at) => signed[at + Math.floor(at / 3)]);
  const rights = morphed(stored, 'tangents', part, stance);
  const tops = new Float32Array(own.length);
  for (let vertex = 0; vertex < own.length / 3; vertex++) {
    const [normal, right] = [own, rights].map((values) => vec3((axis) => values[3 * vertex + axis]));
    tops.set(scale(cross(normal, right), signed[4 * vertex + 3]), 3 * vertex);
  }
  const posed = [rights, tops].map((values) => moved(values, forTangents, part, stance));
  const tangents = new Float32Array(2 * own.length).map(
    (_, at) => posed[at % 6 < 3 ? 0 : 1][3 * Math.floor(at / 6) + (at % 3)],
  );
  return { normals, tangents };
}

function morphed(
  stored: Float32Array,
  kind: keyof Morph,
  { node, morphs = [] }: RigPart,
  stance: Stance,
): Float32Array {
  const { weights = [] } = stance.nodes[node];
  const values = morphs.length > 0 ? stored.slice() : stored;
  for (const [index, read] of morphs.entries()) {
    const steps = weights[index] ? read()[kind] : undefined;
    if (steps) for (let i = 0; i < values.length; i++) values[i] += steps[i] * weights[index];
  }
  return values;
}

function moved(values: Float32Array, effectOf: Effect, { node, binding }: RigPart, { worldOf }: Stance): Float64Array {
  if (!binding) return transformPrecisely(effectOf(worldOf(node)), values);
  return followJoints(values, binding, (joint) => effectOf(compose(worldOf(joint.node), joint.inverseBind)));
}

/** Each vertex goes to the weighted mean of where its joints take it. */
function followJoints(points: Float32Array, binding: Binding, placeOf: (joint: Joint) => Affine): Float64Array {
  const { joints, indices, weights } = binding;
  const each = (3 * weights.length) / points.length;
  const places: Float64Array[] = [];
  const posed = new Float64Array(points);
  for (let at = 0, first = 0; at < points.length; at += 3, first += each) {
    let total = 0;
    let x = 0;
    let y = 0;
    let z = 0;
    for (let i = first; i < first + each; i++) {
      const weight = weights[i];
      if (weight === 0) continue;
      places[indices[i]] ??= new Float64Array(placeOf(joints[indices[i]]).flat());
      const m = places[indices[i]];
      total += weight;
      x += (points[at] * m[0] + points[at + 1] * m[3] + points[at + 2] * m[6] + m[9]) * weight;
      y += (points[at] * m[1] + points[at + 1] * m[4] + points[at + 2] * m[7] + m[10]) * weight;
      z += (points[at] * m[2] + points[at + 1] * m[5] + points[at + 2] * m[8] + m[11]) * weight;
    }
    if (!(total > 0)) continue;
    posed[at] = x / total;
    posed[at + 1] = y / total;
    posed[at + 2] = z / total;
  }
  return posed;
}
