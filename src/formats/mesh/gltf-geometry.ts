import type { Accessor, Node, Primitive, Skin } from '@gltf-transform/core';
import { damaged } from '../../core/errors.js';
import { vec3 } from '../../core/vec.js';
import { type Affine, compose, IDENTITY, transformPrecisely } from './affine.js';
import { checkIndices, sequence } from './parts.js';

const MODE = { triangles: 4, strip: 5, fan: 6 } as const;

/** Where each node stands in the world. */
export type WorldOf = (node: Node) => Affine;

/** The change of coordinates that sixteen numbers give, column by column. */
export function affineOf(matrix: ArrayLike<number>): Affine {
  const column = (start: number): Affine[0] => vec3((row) => matrix[start + row]);
  return [column(0), column(4), column(8), column(12)];
}

/** The first `width` components of each of `count` elements, as the numbers that they stand for. */
export function readAttribute(accessor: Accessor, width: number, count: number): Float32Array {
  if (accessor.getCount() < count || accessor.getElementSize() < width) {
    throw damaged('glTF', 'an attribute has too few values for its vertices');
  }
  const values = new Float32Array(count * width);
  const element: number[] = [];
  for (let i = 0; i < count; i++) {
    accessor.getElement(i, element);
    for (let k = 0; k < width; k++) values[i * width + k] = element[k];
  }
  return values;
}

/** Three vertex numbers for each triangle of a list, a strip or a fan. Points and lines have none. */
export function readTriangles(primitive: Primitive, vertexCount: number): Uint32Array {
  const mode = primitive.getMode();
  if (mode < MODE.triangles) return new Uint32Array();
  const stored = primitive.getIndices()?.getArray();
  const indices = stored ? new Uint32Array(stored) : sequence(vertexCount);
  checkIndices(indices, vertexCount, 'glTF');
  if (mode === MODE.triangles) return indices.subarray(0, indices.length - (indices.length % 3));
  const triangles = new Uint32Array(Math.max(indices.length - 2, 0) * 3);
  for (let i = 2, at = 0; i < indices.length; i++) {
    triangles[at++] = indices[mode === MODE.fan ? 0 : i - 2];
    triangles[at++] = indices[i - 1];
    triangles[at++] = indices[i];
  }
  return triangles;
}

/** The vertices in the world: morphed by the default weights, and then moved by their joints or else by their node. */
export function posePositions(primitive: Primitive, stored: Accessor, node: Node, worldOf: WorldOf): Float64Array {
  const count = stored.getCount();
  const positions = readAttribute(stored, 3, count);
  const weights = node.getWeights().length > 0 ? node.getWeights() : (node.getMesh()?.getWeights() ?? []);
  for (const [index, target] of primitive.listTargets().entries()) {
    const morph = target.getAttribute('POSITION');
    if (!morph || !weights[index]) continue;
    const steps = readAttribute(morph, 3, count);
    for (let i = 0; i < steps.length; i++) positions[i] += steps[i] * weights[index];
  }
  const skin = node.getSkin();
  if (skin && primitive.getAttribute('JOINTS_0')) return followJoints(positions, primitive, jointsOf(skin, worldOf));
  return transformPrecisely(worldOf(node), positions);
}

function jointsOf(skin: Skin, worldOf: WorldOf): Affine[] {
  const bindings = skin.getInverseBindMatrices();
  return skin
    .listJoints()
    .map((joint, index) => compose(worldOf(joint), bindings ? affineOf(bindings.getElement(index, [])) : IDENTITY));
}

/** Each vertex goes to the weighted mean of where its joints, four to a set, take it. */
function followJoints(points: Float32Array, primitive: Primitive, joints: Affine[]): Float64Array {
  const count = points.length / 3;
  const sums = new Float64Array(points.length);
  const totals = new Float64Array(count);
  for (let set = 0; ; set++) {
    const attributes = [`JOINTS_${set}`, `WEIGHTS_${set}`].flatMap((name) => primitive.getAttribute(name) ?? []);
    if (attributes.length < 2) break;
    const [numbers, weights] = attributes.map((accessor) => readAttribute(accessor, 4, count));
    for (let i = 0; i < weights.length; i++) {
      if (weights[i] === 0) continue;
      const joint = joints[numbers[i]];
      if (!joint) throw damaged('glTF', `a vertex uses joint ${numbers[i]}, but there are only ${joints.length}`);
      const at = (i >> 2) * 3;
      totals[i >> 2] += weights[i];
      for (let k = 0; k < 3; k++) {
        const moved = points[at] * joint[0][k] + points[at + 1] * joint[1][k] + points[at + 2] * joint[2][k];
        sums[at + k] += (moved + joint[3][k]) * weights[i];
      }
    }
  }
  return sums.map((sum, i) => (totals[(i / 3) | 0] > 0 ? sum / totals[(i / 3) | 0] : points[i]));
}
