// A clip is a stack of layers. In a layer, a curve node drives one property of an object, with a curve for each axis.
import { groupBy } from '../../core/lists.js';
import { clamp, type Vec3, vec3 } from '../../core/vec.js';
import { type FbxCurve, readCurve } from './fbx-curves.js';
import type { PropertyReader } from './fbx-nodes.js';
import { type FbxObject, type FbxScene, linked, numberOf, vectorOf } from './fbx-scene.js';
import { addTurn, mixTurns, orderOf } from './fbx-turns.js';

/** The properties that change a mesh's shape or place. */
const POSING = /^(Lcl \w+|(Rotation|Scaling)(Offset|Pivot)|(Pre|Post)Rotation|DeformPercent)$/;

/** Keys that are at most this many seconds apart are the frames of a baked or captured movement. */
const LONGEST_FRAME = 1 / 11;

/** Angles that change by fewer degrees than this in a frame follow their curves. */
const LARGEST_STEP = 5;

/** The values of a layer's `BlendMode`. The last is an override that lets those below through by its weight. */
const BLEND = { additive: 0, override: 1, passthrough: 2 };

/** A property, and the curve node that drives it in a layer. */
export interface Driven {
  object: FbxObject;
  property: string;
  driver: FbxObject;
  layer: FbxObject;
}

/** A value at some time. What has no keys, and is not stated by the curve node, is `otherwise`. */
type Track = (time: number, otherwise: Vec3) => Vec3;

/** What the layers of a stack drive, from the bottom up, but for those that are muted. */
export function drivenBy(stack: FbxObject): Driven[] {
  const layers = linked(stack.children, 'AnimationLayer').filter((layer) => !numberOf(layer, 'Mute', 0));
  return layers.flatMap((layer) =>
    linked(layer.children, 'AnimationCurveNode').flatMap((driver) =>
      driver.parents.filter(({ property }) => POSING.test(property)).map((target) => ({ ...target, driver, layer })),
    ),
  );
}

/** The properties at each time of a stack's clip. */
export function readLayers(stack: FbxObject, scene: FbxScene): (time: number) => PropertyReader {
  const [base, ...upper] = linked(stack.children, 'AnimationLayer');
  const weights = new Map(upper.map((layer) => [layer, readWeight(layer, scene)]));
  const tracks = drivenBy(stack).map((driven) => ({ ...driven, track: readTrack(driven, scene) }));
  const byObject = groupBy(tracks, ({ object }): unknown => object);
  return (time) => (owner, name, otherwise) => {
    let value = vectorOf(owner, name, otherwise);
    for (const { track, ...driven } of byObject.get(owner)?.filter(({ property }) => property === name) ?? []) {
      const own = track(time, value);
      value = driven.layer === base ? own : blend(value, own, weights.get(driven.layer)?.(time) ?? 1, driven);
    }
    return value;
  };
}

function readWeight(layer: FbxObject, scene: FbxScene): (time: number) => number {
  const saved = numberOf(layer, 'Weight', 100);
  const driver = layer.children.find(({ property }) => property === 'Weight')?.object;
  const curve = driver && curveOf(driver, 'd|Weight', scene);
  return (time) => clamp((curve?.at(time) ?? saved) / 100, 0, 1);
}

/** A layer's turns and scales act as wholes, or else number by number as its other properties do. */
function blend(below: Vec3, own: Vec3, weight: number, { object, property, layer }: Driven): Vec3 {
  const mode = numberOf(layer, 'BlendMode', BLEND.additive);
  if (mode === BLEND.override) return own;
  const isAdded = mode === BLEND.additive;
  const kept = isAdded ? 1 : 1 - weight;
  if (property === 'Lcl Rotation' && !numberOf(layer, 'RotationAccumulationMode', 0)) {
    return (isAdded ? addTurn : mixTurns)(below, own, weight, orderOf(object));
  }
  if (property === 'Lcl Scaling' && !numberOf(layer, 'ScaleAccumulationMode', 0)) {
    return vec3((axis) => power(below[axis], kept) * power(own[axis], weight));
  }
  return vec3((axis) => below[axis] * kept + own[axis] * weight);
}

const power = (factor: number, share: number): number =>
  share === 0 ? 1 : Math.sign(factor) * Math.abs(factor) ** share;

function curveOf({ children }: FbxObject, name: string, { ticksPerSecond }: FbxScene): FbxCurve | undefined {
  const curve = children.find(({ object, property }) => object.type === 'AnimationCurve' && property === name);
  return curve && readCurve(curve.object.record, ticksPerSecond);
}

/** Baked angles may jump by 180° or 360° from one frame to the next while the joint hardly moves, so turns are mixed. */
function readTrack({ object, property, driver }: Driven, scene: FbxScene): Track {
  const names = property === 'DeformPercent' ? ['d|DeformPercent'] : ['d|X', 'd|Y', 'd|Z'];
  const curves = names.map((name) => curveOf(driver, name, scene));
  const byAxis: Track = (time, otherwise) =>
    vec3((axis) => curves[axis]?.at(time) ?? numberOf(driver, names[axis], otherwise[axis]));
  if (property !== 'Lcl Rotation') return byAxis;
  return (time, otherwise) => {
    const frame = frameAround(curves, time);
    if (!frame) return byAxis(time, otherwise);
    const [from, to] = frame.map((end) => byAxis(end, otherwise));
    if (from.every((angle, axis) => Math.abs(to[axis] - angle) < LARGEST_STEP)) return byAxis(time, otherwise);
    return mixTurns(from, to, (time - frame[0]) / (frame[1] - frame[0]), orderOf(object));
  };
}

/** The times of the keys on either side, if they are a frame apart and no axis moves in steps there. */
function frameAround(curves: (FbxCurve | undefined)[], time: number): [number, number] | undefined {
  const stretches = curves.flatMap((curve) => curve?.stretchAt(time) ?? []);
  const start = Math.max(...stretches.map((stretch) => stretch.start));
  const end = Math.min(...stretches.map((stretch) => stretch.end));
  return end - start <= LONGEST_FRAME && !stretches.some(({ isStep }) => isStep) ? [start, end] : undefined;
}
