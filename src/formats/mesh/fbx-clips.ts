// A clip is a stack of layers. In a layer, a curve node drives one property of an object, with a curve for each axis.
import { groupBy } from '../../core/lists.js';
import { once } from '../../core/once.js';
import { vec3 } from '../../core/vec.js';
import { readCurve } from './fbx-curves.js';
import type { PropertyReader } from './fbx-nodes.js';
import { numbersIn } from './fbx-records.js';
import { type FbxObject, type FbxScene, linked, numberOf, vectorOf } from './fbx-scene.js';
import type { Keys, RigClip, RigNode } from './rig.js';
import { valueAt } from './rig-keys.js';

/** The properties that change a mesh's shape or place. */
const POSING = /^(Lcl \w+|(Rotation|Scaling)(Offset|Pivot)|(Pre|Post)Rotation|DeformPercent)$/;

/** A property, and the curve node that drives it. */
interface Driven {
  object: FbxObject;
  property: string;
  driver: FbxObject;
}

/** The clips that move anything, each by its first such layer. `nodesOf` makes the rig's nodes from properties. */
export function readClips(
  scene: FbxScene,
  nodesOf: (read: PropertyReader) => RigNode[],
  notes: Set<string>,
): RigClip[] {
  const stacks = scene.objects
    .filter(({ type }) => type === 'AnimationStack')
    .map((stack) => ({ stack, layers: linked(stack.children, 'AnimationLayer').map(drivenBy).filter(isMoving) }))
    .filter(({ layers }) => layers.length > 0);
  const names = shortNames(stacks.map(({ stack }) => stack.name));
  return stacks.map(({ stack, layers }, place) => {
    if (layers.length > 1) notes.add(`took only the first animation layer of the clip "${names[place]}"`);
    const readerAt = once(() => readLayer(layers[0], scene));
    return {
      name: names[place],
      span: once(() => spanOf(stack, layers[0], scene)),
      nodesAt: (time: number) => nodesOf(readerAt()(time)),
    };
  });
}

function drivenBy(layer: FbxObject): Driven[] {
  return linked(layer.children, 'AnimationCurveNode').flatMap((driver) =>
    driver.parents.filter(({ property }) => POSING.test(property)).map((target) => ({ ...target, driver })),
  );
}

const curvesOf = ({ driver }: Driven): FbxObject[] => linked(driver.children, 'AnimationCurve');

const isMoving = (layer: Driven[]): boolean => layer.some((driven) => curvesOf(driven).length > 0);

/** Blender calls a clip `Armature|Walk`. The action's name will do, where no other clip has it. */
function shortNames(names: string[]): string[] {
  const actionOf = (name: string): string => name.slice(name.lastIndexOf('|') + 1);
  const byAction = groupBy(names, actionOf);
  return names.map((name) => (byAction.get(actionOf(name))?.length === 1 && actionOf(name)) || name);
}

/** The part of the stack's stated time that has keys. Maya states its whole timeline, however little of it is used. */
function spanOf(stack: FbxObject, layer: Driven[], { ticksPerSecond }: FbxScene): { start: number; end: number } {
  let [first, last] = [Infinity, -Infinity];
  for (const { record } of layer.flatMap(curvesOf)) {
    const times = numbersIn(record, 'KeyTime');
    if (times[0] < first) first = times[0];
    if (times[times.length - 1] > last) last = times[times.length - 1];
  }
  if (!Number.isFinite(last - first)) return { start: 0, end: 0 };
  const start = Math.max(first, numberOf(stack, 'LocalStart', 0));
  const end = Math.min(last, numberOf(stack, 'LocalStop', 0));
  const [from, to] = start < end ? [start, end] : [first, Math.max(first, last)];
  return { start: from / ticksPerSecond, end: to / ticksPerSecond };
}

/** An axis without keys has the value that its curve node states. */
function readLayer(layer: Driven[], { ticksPerSecond }: FbxScene): (time: number) => PropertyReader {
  const keysOf = ({ children }: FbxObject, name: string): Keys | undefined => {
    const curve = children.find(({ object, property }) => object.type === 'AnimationCurve' && property === name);
    return curve && readCurve(curve.object.record, ticksPerSecond);
  };
  const tracks = layer.map((driven) => {
    const names = driven.property === 'DeformPercent' ? ['d|DeformPercent'] : ['d|X', 'd|Y', 'd|Z'];
    return { ...driven, names, keys: names.map((name) => keysOf(driven.driver, name)) };
  });
  const byObject = groupBy(tracks, ({ object }): unknown => object);
  return (time) => (owner, name, otherwise) => {
    const saved = vectorOf(owner, name, otherwise);
    const track = byObject.get(owner)?.find(({ property }) => property === name);
    if (!track) return saved;
    return vec3((axis) => {
      const keys = track.keys[axis];
      return keys?.times.length ? valueAt(keys, time)[0] : numberOf(track.driver, track.names[axis], saved[axis]);
    });
  };
}
