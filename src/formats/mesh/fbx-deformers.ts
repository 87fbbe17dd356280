// What bends an FBX mesh: a skin, with a cluster of weighted vertices for each joint, and blend shapes.

import { damaged } from '../../core/errors.js';
import { checkLimit, LIMITS } from '../../core/limits.js';
import { clamp } from '../../core/vec.js';
import { type Affine, affineOf, compose, IDENTITY } from './affine.js';
import type { PropertyReader } from './fbx-nodes.js';
import { childOf, numbersIn } from './fbx-records.js';
import { type FbxObject, linked } from './fbx-scene.js';
import { gather } from './parts.js';
import type { Binding, Joint, Morph } from './rig.js';

/** A vertex follows no more joints than this, the strongest first. */
const MOST_JOINTS = 32;

/** A slider, and the shapes through which it passes at rising percentages. Most have one, at 100. */
export interface ShapeChannel {
  channel: FbxObject;
  shapes: FbxObject[];
  stops: number[];
}

/** The skin of a mesh. */
export interface FbxSkin {
  joints: Joint[];
  /** For each vertex that has any, its joints' places and their weights. */
  pulls: { joint: number; weight: number }[][];
}

/** The skin of a geometry, if it has one. `nodeOf` has the place of each model in the rig. */
export function readSkin(
  geometry: FbxObject,
  vertexCount: number,
  nodeOf: Map<FbxObject, number>,
): FbxSkin | undefined {
  const clusters = linked(linked(geometry.children, 'Deformer', 'Skin').at(0)?.children ?? [], 'Deformer', 'Cluster');
  const skin: FbxSkin = { joints: [], pulls: [] };
  for (const { record, children } of clusters) {
    const node = nodeOf.get(linked(children, 'Model')[0]);
    const [indices, weights, matrix] = ['Indexes', 'Weights', 'Transform'].map((name) => numbersIn(record, name));
    if (node === undefined || indices.length === 0) continue;
    if (weights.length < indices.length || matrix.length < 16)
      throw damaged('FBX', 'a joint lacks weights or its place');
    const joint = skin.joints.push({ node, inverseBind: affineOf(matrix) }) - 1;
    for (let i = 0; i < indices.length; i++) {
      if (!(weights[i] > 0 && indices[i] < vertexCount)) continue;
      skin.pulls[indices[i]] ??= [];
      skin.pulls[indices[i]].push({ joint, weight: weights[i] });
    }
  }
  for (const pulls of skin.pulls) if (pulls?.length > MOST_JOINTS) pulls.sort((a, b) => b.weight - a.weight);
  return skin.joints.length > 0 ? skin : undefined;
}

/** How some `vertices` follow the joints that {@link placeJoints} gives. */
export function bind({ joints, pulls }: FbxSkin, vertices: number[]): Omit<Binding, 'joints'> {
  const unbound = [{ joint: joints.length, weight: 1 }];
  const most = vertices.reduce((count, vertex) => Math.max(count, pulls[vertex]?.length ?? 1), 1);
  const each = Math.min(most, MOST_JOINTS);
  const indices = new Uint32Array(each * vertices.length);
  const weights = new Float32Array(each * vertices.length);
  for (let at = 0; at < vertices.length; at++) {
    const own = pulls[vertices[at]] ?? unbound;
    for (let k = 0; k < own.length && k < each; k++) {
      indices[each * at + k] = own[k].joint;
      weights[each * at + k] = own[k].weight;
    }
  }
  return { indices, weights };
}

/** The joints of a mesh that stands at `place` in its model. The last, `node`, takes the vertices that have none. */
export function placeJoints({ joints }: FbxSkin, node: number, place: Affine): Joint[] {
  const placed = joints.map((joint) => ({ ...joint, inverseBind: compose(joint.inverseBind, place) }));
  return [...placed, { node, inverseBind: IDENTITY }];
}

/** The blend shapes of a geometry. */
export function readShapeChannels(geometry: FbxObject): ShapeChannel[] {
  return linked(geometry.children, 'Deformer', 'BlendShape')
    .flatMap(({ children }) => linked(children, 'Deformer', 'BlendShapeChannel'))
    .map((channel) => {
      const shapes = linked(channel.children, 'Geometry', 'Shape');
      const stated = shapes.length > 1 ? numbersIn(channel.record, 'FullWeights') : [];
      return { channel, shapes, stops: shapes.map((_, at) => stated[at] ?? (100 * (at + 1)) / shapes.length) };
    });
}

/** How many numbers a file's morphs have taken. A shape stores only the vertices that it moves, and a morph has all. */
export interface MorphTally {
  numbers: number;
}

/** A morph for each shape, on some `vertices` of a mesh that has `vertexCount`. */
export function morphsOf(
  channels: ShapeChannel[],
  vertices: number[],
  vertexCount: number,
  tally: MorphTally,
): (() => Morph)[] {
  const morphOf = (shape: FbxObject, { channel, shapes }: ShapeChannel): Morph => {
    const indices = numbersIn(shape.record, 'Indexes');
    // Blender keeps the weights of a shape's vertex group here.
    const shares = shapes.length === 1 ? numbersIn(channel.record, 'FullWeights') : [];
    const [positions, normals] = ['Vertices', 'Normals'].map((name) => {
      const steps = numbersIn(shape.record, name);
      if (steps.length === 0) return undefined;
      tally.numbers += 3 * vertices.length;
      checkLimit(tally.numbers, LIMITS.animationNumbers, 'numbers in blend shapes', 'Apply or remove some of them.');
      const all = new Float32Array(3 * vertexCount);
      for (let i = 0; i < steps.length; i++) {
        const at = Math.floor(i / 3);
        all[3 * indices[at] + (i % 3)] = steps[i] * (shares.length === indices.length ? shares[at] / 100 : 1);
      }
      return gather(all, 3, vertices);
    });
    return { positions, normals };
  };
  return channels.flatMap((channel) => channel.shapes.map((shape) => () => morphOf(shape, channel)));
}

/** The weight of each of those morphs. */
export function morphWeights(channels: ShapeChannel[], read: PropertyReader): number[] {
  return channels.flatMap(({ channel, stops }) => {
    const saved = Number(childOf(channel.record, 'DeformPercent')?.values[0] ?? 0);
    return weightsAt(read(channel, 'DeformPercent', saved)[0], stops);
  });
}

/** The two shapes on either side of `percent` share it. The mesh itself is a shape at 0, and the ends run on. */
function weightsAt(percent: number, stops: number[]): number[] {
  const all = [...new Set([0, ...stops])].sort((a, b) => a - b);
  const next = clamp(all.filter((stop) => stop < percent).length, 1, all.length - 1);
  const [from, to] = [all[next - 1], all[next]];
  const share = (percent - from) / (to - from) || 0;
  return stops.map((stop) => Number(stop === to) * share + Number(stop === from) * (1 - share));
}
