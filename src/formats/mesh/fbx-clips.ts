// An FBX's clips: their names and lengths.
import { groupBy } from '../../core/lists.js';
import { once } from '../../core/once.js';
import { drivenBy, readLayers } from './fbx-layers.js';
import type { PropertyReader } from './fbx-nodes.js';
import { numbersIn } from './fbx-records.js';
import { type FbxObject, type FbxScene, linked, numberOf } from './fbx-scene.js';
import type { RigClip, RigNode } from './rig.js';

/** The clips that move anything. `nodesOf` makes the rig's nodes from properties. */
export function readClips(scene: FbxScene, nodesOf: (read: PropertyReader) => RigNode[]): RigClip[] {
  const stacks = scene.objects.filter((object) => object.type === 'AnimationStack' && curvesOf(object).length > 0);
  const names = shortNames(stacks.map(({ name }) => name));
  return stacks.map((stack, place) => {
    const readerAt = once(() => readLayers(stack, scene));
    return {
      name: names[place],
      span: once(() => spanOf(stack, scene)),
      nodesAt: (time: number) => nodesOf(readerAt()(time)),
    };
  });
}

/** Those that pose the mesh, and those of the layers' weights. */
function curvesOf(stack: FbxObject): FbxObject[] {
  const weights = linked(stack.children, 'AnimationLayer').flatMap(({ children }) =>
    children.filter(({ property }) => property === 'Weight').map(({ object }) => object),
  );
  const drivers = [...drivenBy(stack).map(({ driver }) => driver), ...weights];
  return drivers.flatMap(({ children }) => linked(children, 'AnimationCurve'));
}

/** Blender calls a clip `Armature|Walk`. The action's name will do, where no other clip has it. */
function shortNames(names: string[]): string[] {
  const actionOf = (name: string): string => name.slice(name.lastIndexOf('|') + 1);
  const byAction = groupBy(names, actionOf);
  return names.map((name) => (byAction.get(actionOf(name))?.length === 1 && actionOf(name)) || name);
}

/** The part of the stack's stated time that has keys. Maya states its whole timeline, however little of it is used. */
function spanOf(stack: FbxObject, { ticksPerSecond }: FbxScene): { start: number; end: number } {
  let [first, last] = [Infinity, -Infinity];
  for (const { record } of curvesOf(stack)) {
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
