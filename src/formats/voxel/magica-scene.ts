// MagicaVoxel's scene graph. Its axes are x to the right, y away from the viewer and z up.

import { ByteReader } from '../../core/byte-reader.js';
import { ByteWriter } from '../../core/byte-writer.js';
import { damaged } from '../../core/errors.js';
import { add, dot, type Vec3, vec3 } from '../../core/vec.js';
import { type Key, lengthOf, sample, type Track, trackOf } from './magica-keys.js';

/** The format's name in messages. */
export const MAGICA = 'MagicaVoxel';

/** Quarter turns and mirrors, as the rows of a matrix, and then a move in whole voxels. */
export interface Pose {
  rows: readonly Vec3[];
  move: Vec3;
}

/** A node of any kind: a transform has a pose and one child, a group has children, and a shape has a model. */
export interface SceneNode {
  id: number;
  name?: string;
  hidden: boolean;
  layer?: number;
  pose?: Track<Pose>;
  children: number[];
  model?: Track<number>;
}

/** A shape as the scene shows it in one frame. */
export interface Instance {
  model: number;
  pose: Pose;
  /** The length of its animation, which may be that of a group above it. */
  frames: number;
}

/** The pose that changes nothing. */
export const UNMOVED: Pose = { rows: [0, 1, 2].map((row) => vec3((axis) => Number(axis === row))), move: [0, 0, 0] };

/** Far more steps than any real scene takes to walk. One that needs more holds itself. */
const MAX_STEPS = 200_000;

/** Where a pose puts a point. */
export function applyPose({ rows, move }: Pose, point: Vec3): Vec3 {
  return add(
    move,
    vec3((row) => dot(rows[row], point)),
  );
}

/** Reads an `nTRN`, `nGRP` or `nSHP` chunk. */
export function readNode(kind: string, reader: ByteReader): SceneNode {
  const id = reader.i32();
  const attributes = readDictionary(reader);
  const node = { id, name: attributes.get('_name'), hidden: isHidden(attributes), children: [] };
  const loops = attributes.get('_loop') === '1';
  if (kind === 'nTRN') {
    const children = [reader.i32()];
    const layer = reader.skip(4).i32();
    const keys = readList(reader, (place) => readPoseKey(reader, place));
    return { ...node, children, layer, pose: trackOf(keys.length > 0 ? keys : [{ frame: 0, value: UNMOVED }], loops) };
  }
  if (kind === 'nGRP') return { ...node, children: readList(reader, () => reader.i32()) };
  const keys = readList(reader, (place) => ({ value: reader.i32(), frame: frameOf(readDictionary(reader), place) }));
  return { ...node, model: keys.length > 0 ? trackOf(keys, loops) : undefined };
}

/** Reads a `LAYR` chunk. */
export function readLayer(reader: ByteReader): { id: number; hidden: boolean } {
  return { id: reader.i32(), hidden: isHidden(readDictionary(reader)) };
}

/** The shapes that the editor shows in a frame, in the scene's order, and how many more it hides. Node 0 is the root. */
export function walkScene(
  nodes: SceneNode[],
  hiddenLayers: Set<number>,
  frame: number,
): { shown: Instance[]; hidden: number } {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const found = { shown: [] as Instance[], hidden: 0 };
  const waiting = [{ id: 0, pose: UNMOVED, hidden: false, frames: 1 }];
  let steps = 0;
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const node = byId.get(next.id);
    if (!node) throw damaged(MAGICA, `its scene lacks node ${next.id}`);
    steps += node.children.length;
    if (steps > MAX_STEPS) throw damaged(MAGICA, 'its scene holds itself');
    const pose = node.pose ? combinePoses(next.pose, poseAt(node.pose, frame)) : next.pose;
    const track = node.pose ?? node.model;
    const frames = Math.max(next.frames, track ? lengthOf(track) : 1);
    const hidden = next.hidden || node.hidden || (node.layer !== undefined && hiddenLayers.has(node.layer));
    for (const id of node.children.toReversed()) waiting.push({ id, pose, hidden, frames });
    if (!node.model) continue;
    if (hidden) found.hidden++;
    else found.shown.push({ model: sample(node.model, frame).value, pose, frames });
  }
  return found;
}

/** The chunks of the smallest scene that the editor takes: a root, a group, and model 0 under a named transform. */
export function sceneOfOneModel(name: string, move: Vec3): [kind: string, content: Uint8Array][] {
  const none = {};
  return [
    ['nTRN', encodeFields(0, none, 1, -1, -1, 1, none)],
    ['nGRP', encodeFields(1, none, 1, 2)],
    ['nTRN', encodeFields(2, { _name: name }, 3, -1, 0, 1, { _t: move.join(' ') })],
    ['nSHP', encodeFields(3, none, 1, 0, none)],
    ['LAYR', encodeFields(0, none, -1)],
  ];
}

/** A node's chunk with another name. */
export function renameNode(content: Uint8Array, name: string): Uint8Array {
  const reader = new ByteReader(content, MAGICA);
  const start = encodeFields(reader.i32(), { ...Object.fromEntries(readDictionary(reader)), _name: name });
  return new ByteWriter().bytes(start).bytes(reader.bytes(reader.remaining)).finish();
}

/** Numbers as i32, and dictionaries. */
function encodeFields(...fields: (number | Record<string, string>)[]): Uint8Array {
  const writer = new ByteWriter();
  for (const field of fields) {
    if (typeof field === 'number') writer.u32(field);
    else {
      writer.u32(Object.keys(field).length);
      for (const text of Object.entries(field).flat()) writer.u32(text.length).text(text);
    }
  }
  return writer.finish();
}

/** An i32 count of pairs of strings, each after its i32 length. */
function readDictionary(reader: ByteReader): Map<string, string> {
  const length = reader.count({ bytesEach: 8, of: 'attributes' });
  return new Map(Array.from({ length }, () => [reader.text(reader.i32()), reader.text(reader.i32())]));
}

function readList<Item>(reader: ByteReader, readItem: (place: number) => Item): Item[] {
  const length = reader.count({ bytesEach: 4, of: 'members of a node' });
  return Array.from({ length }, (_, place) => readItem(place));
}

/** A key that names no frame has that of its place in the list. */
function frameOf(attributes: Map<string, string>, place: number): number {
  const text = attributes.get('_f') ?? '';
  return /^\d{1,9}$/.test(text) ? Number(text) : place;
}

function isHidden(attributes: Map<string, string>): boolean {
  return attributes.get('_hidden') === '1';
}

/** In `_r`, bits 0-1 and 2-3 are the columns of the first two rows' ones, and bits 4-6 negate the three rows. */
function readPoseKey(reader: ByteReader, place: number): Key<Pose> {
  const frame = readDictionary(reader);
  const bits = Number(frame.get('_r') ?? 4);
  const [first, second] = [bits & 3, (bits >> 2) & 3];
  if (first === second || first > 2 || second > 2) throw reader.damaged(`${frame.get('_r')} is not a rotation`);
  const rows = [first, second, 3 - first - second].map((column, row) =>
    vec3((axis) => (axis === column ? 1 - 2 * ((bits >> (4 + row)) & 1) : 0)),
  );
  const parts = (frame.get('_t') ?? '0 0 0').trim().split(/\s+/);
  const move = vec3((axis) => Number(parts[axis]));
  if (!move.every((part) => part === (part | 0))) throw reader.damaged(`"${frame.get('_t')}" is not a position`);
  return { frame: frameOf(frame, place), value: { rows, move } };
}

/** Between two keys an object moves evenly, by whole voxels. It turns only at a key. */
function poseAt(track: Track<Pose>, frame: number): Pose {
  const { value, next, gone, span } = sample(track, frame);
  const move = vec3((axis) => Math.trunc((value.move[axis] * (span - gone) + next.move[axis] * gone) / span));
  return { rows: value.rows, move };
}

function combinePoses(outer: Pose, inner: Pose): Pose {
  const column = (axis: number): Vec3 => vec3((row) => inner.rows[row][axis]);
  return { rows: outer.rows.map((row) => vec3((axis) => dot(row, column(axis)))), move: applyPose(outer, inner.move) };
}
