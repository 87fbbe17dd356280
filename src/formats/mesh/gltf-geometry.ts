import type { Accessor, Node, Primitive, Skin } from '@gltf-transform/core';
import { damaged } from '../../core/errors.js';
import { cross, scale, vec3 } from '../../core/vec.js';
import { type Affine, compose, forNormals, forTangents, IDENTITY, transformPrecisely } from './affine.js';
import { checkIndices, type Part, sequence } from './parts.js';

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
  if (!covers(accessor, width, count)) throw damaged('glTF', 'an attribute has too few values for its vertices');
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
  const positions = morphed(readAttribute(stored, 3, stored.getCount()), 'POSITION', primitive, node);
  return moved(positions, (affine) => affine, primitive, node, worldOf);
}

/** The normals and tangents of `count` vertices, posed likewise. Any that do not fit the vertices are left out. */
export function poseDirections(
  primitive: Primitive,
  count: number,
  node: Node,
  worldOf: WorldOf,
  wantsTangents: boolean,
): Pick<Part, 'normals' | 'tangents'> {
  const [storedNormals, storedTangents] = [primitive.getAttribute('NORMAL'), primitive.getAttribute('TANGENT')];
  if (!covers(storedNormals, 3, count)) return {};
  const own = morphed(readAttribute(storedNormals, 3, count), 'NORMAL', primitive, node);
  const normals = new Float32Array(moved(own, forNormals, primitive, node, worldOf));
  if (!wantsTangents || !covers(storedTangents, 4, count)) return { normals };

  const signed = readAttribute(storedTangents, 4, count);
  const rights = morphed(readAttribute(storedTangents, 3, count), 'TANGENT', primitive, node);
  const tops = new Float32Array(3 * count);
  for (let vertex = 0; vertex < count; vertex++) {
    const [normal, right] = [own, rights].map((values) => vec3((axis) => values[3 * vertex + axis]));
    tops.set(scale(cross(normal, right), signed[4 * vertex + 3]), 3 * vertex);
  }
  const posed = [rights, tops].map((values) => moved(values, forTangents, primitive, node, worldOf));
  const tangents = new Float32Array(6 * count).map(
    (_, at) => posed[at % 6 < 3 ? 0 : 1][3 * Math.floor(at / 6) + (at % 3)],
  );
  return { normals, tangents };
}

/** Whether there is an accessor, with at least `width` components for each of `count` vertices. */
export function covers(accessor: Accessor | null, width: number, count: number): accessor is Accessor {
  return accessor !== null && accessor.getCount() >= count && accessor.getElementSize() >= width;
}

/** Adds the morph targets of an attribute to `values`, in place. */
function morphed(values: Float32Array, attribute: string, primitive: Primitive, node: Node): Float32Array {
  const count = values.length / 3;
  const weights = node.getWeights().length > 0 ? node.getWeights() : (node.getMesh()?.getWeights() ?? []);
  for (const [index, target] of primitive.listTargets().entries()) {
    const morph = target.getAttribute(attribute);
    if (!morph || !weights[index] || (attribute !== 'POSITION' && !covers(morph, 3, count))) continue;
    const steps = readAttribute(morph, 3, count);
    for (let i = 0; i < steps.length; i++) values[i] += steps[i] * weights[index];
  }
  return values;
}

/** `effectOf` tells what a joint or a node does to this kind of value. */
function moved(
  values: Float32Array,
  effectOf: (affine: Affine) => Affine,
  primitive: Primitive,
  node: Node,
  worldOf: WorldOf,
): Float64Array {
  const skin = node.getSkin();
  return skin && primitive.getAttribute('JOINTS_0')
    ? followJoints(values, primitive, jointsOf(skin, worldOf).map(effectOf))
    : transformPrecisely(effectOf(worldOf(node)), values);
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
        const turned = points[at] * joint[0][k] + points[at + 1] * joint[1][k] + points[at + 2] * joint[2][k];
        sums[at + k] += (turned + joint[3][k]) * weights[i];
      }
    }
  }
  return sums.map((sum, i) => (totals[(i / 3) | 0] > 0 ? sum / totals[(i / 3) | 0] : points[i]));
}
