// A clip is a stack of layers. In a layer, a curve node drives one property of an object, with a curve for each axis.
import { groupBy } from '../../core/lists.js';
import { once } from '../../core/once.js';
import { type Vec3, vec3 } from '../../core/vec.js';
import { type FbxCurve, readCurve } from './fbx-curves.js';
import type { FbxPose } from './fbx-nodes.js';
import { numbersIn } from './fbx-records.js';
import { type FbxObject, type FbxScene, linked, numberOf, vectorOf } from './fbx-scene.js';
import type { RigClip, RigNode } from './rig.js';

/** The properties that change a mesh's shape or place. */
const POSING = /^(Lcl \w+|(Rotation|Scaling)(Offset|Pivot)|(Pre|Post)Rotation|DeformPercent)$/;

/** Keys that are at most this many seconds apart are the frames of a baked or captured movement. */
const LONGEST_FRAME = 1 / 11;

/** A property, and the curve node that drives it. */
interface Driven {
  object: FbxObject;
  property: string;
  driver: FbxObject;
}

/** A property over time. */
interface Track extends Driven {
  curves: (FbxCurve | undefined)[];
  at(time: number, saved: Vec3): Vec3;
}

/** The clips that move anything, each by its first such layer. `nodesOf` makes the rig's nodes from properties. */
export function readClips(scene: FbxScene, nodesOf: (pose: FbxPose) => RigNode[], notes: Set<string>): RigClip[] {
  const stacks = scene.objects
    .filter(({ type }) => type === 'AnimationStack')
    .map((stack) => ({ stack, layers: linked(stack.children, 'AnimationLayer').map(drivenBy).filter(isMoving) }))
    .filter(({ layers }) => layers.length > 0);
  const names = shortNames(stacks.map(({ stack }) => stack.name));
  return stacks.map(({ stack, layers }, place) => {
    if (layers.length > 1) notes.add(`took only the first animation layer of the clip "${names[place]}"`);
    const poseAt = once(() => readLayer(layers[0], scene));
    return {
      name: names[place],
      span: once(() => spanOf(stack, layers[0], scene)),
      nodesAt: (time: number) => nodesOf(poseAt()(time)),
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

function readLayer(layer: Driven[], scene: FbxScene): (time: number) => FbxPose {
  const tracks = groupBy(
    layer.map((driven) => readTrack(driven, scene)),
    ({ object }): unknown => object,
  );
  const trackOf = (owner: unknown, name: string): Track | undefined =>
    tracks.get(owner)?.find(({ property }) => property === name);
  return (time) => ({
    read(owner, name, otherwise) {
      const saved = vectorOf(owner, name, otherwise);
      return trackOf(owner, name)?.at(time, saved) ?? saved;
    },
    bakedTurnOf(model) {
      const track = trackOf(model, 'Lcl Rotation');
      const frame = track && frameAround(track, time);
      if (!frame) return undefined;
      const [from, to] = frame.map((end) => track.at(end, vectorOf(model, 'Lcl Rotation')));
      return { from, to, share: (time - frame[0]) / (frame[1] - frame[0]) };
    },
  });
}

/** An axis without keys has the value that its curve node states. */
function readTrack(driven: Driven, { ticksPerSecond }: FbxScene): Track {
  const { driver } = driven;
  const names = driven.property === 'DeformPercent' ? ['d|DeformPercent'] : ['d|X', 'd|Y', 'd|Z'];
  const curves = names.map((name) => {
    const curve = driver.children.find(({ object, property }) => object.type === 'AnimationCurve' && property === name);
    return curve && readCurve(curve.object.record, ticksPerSecond);
  });
  const at = (time: number, saved: Vec3): Vec3 =>
    vec3((axis) => curves[axis]?.at(time) ?? numberOf(driver, names[axis], saved[axis]));
  return { ...driven, curves, at };
}

/** The times of the keys on either side, if they are a frame apart and no axis moves in steps there. */
function frameAround({ curves }: Track, time: number): [number, number] | undefined {
  const stretches = curves.flatMap((curve) => curve?.stretchAt(time) ?? []);
  const start = Math.max(...stretches.map((stretch) => stretch.start));
  const end = Math.min(...stretches.map((stretch) => stretch.end));
  return end - start <= LONGEST_FRAME && !stretches.some(({ isStep }) => isStep) ? [start, end] : undefined;
}
