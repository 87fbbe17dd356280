import type { GLTF } from '@gltf-transform/core';
import { damaged } from '../../core/errors.js';
import { checkLimit, LIMITS } from '../../core/limits.js';
import type { GltfFile } from './gltf-accessors.js';
import { accessorAt, readAttribute, widthOf } from './gltf-accessors.js';
import { readLater } from './gltf-errors.js';
import type { Channel, RigClip } from './rig.js';

const PROPERTIES: readonly Channel['property'][] = ['translation', 'rotation', 'scale', 'weights'];

const INTERPOLATIONS = new Map<string, Channel['interpolation']>([
  ['STEP', 'step'],
  ['LINEAR', 'linear'],
  ['CUBICSPLINE', 'cubic'],
]);

/** The file's animations. One without a name is called by its place, as `animation0`. */
export function readClips(file: GltfFile): RigClip[] {
  const { animations } = file.json;
  let isChecked = false;
  return (Array.isArray(animations) ? animations : []).map((animation, place) => {
    const name = String(animation?.name || `animation${place}`);
    const channels = (): Channel[] => {
      if (!isChecked) checkAnimationSize(file);
      isChecked = true;
      return readChannels(file, animation, name);
    };
    return { name, channels: () => readLater(channels) };
  });
}

/** Channels and morph targets may share an accessor, so the size of the file does not bound theirs. */
function checkAnimationSize(file: GltfFile): void {
  const { animations = [], meshes = [], nodes = [] } = file.json;
  const sum = <T>(items: T[] | undefined, countOf: (item: T) => number): number =>
    Array.isArray(items) ? items.reduce((total, item) => total + (item === null ? 0 : countOf(item)), 0) : 0;
  const numbersIn = (index: number | undefined): number => {
    const accessor = accessorAt(file, index);
    return accessor ? accessor.count * widthOf(accessor) : 0;
  };
  const keys = sum(animations, ({ channels, samplers }) =>
    sum(channels, ({ sampler }) => sum([samplers?.[sampler]?.input, samplers?.[sampler]?.output], numbersIn)),
  );
  checkLimit(keys, LIMITS.animationNumbers, 'numbers in clips', 'Export fewer clips to a file.');
  const ofMeshes = meshes.map((mesh) =>
    sum(mesh?.primitives, ({ targets }) => sum(targets, (target) => sum(Object.values(target), numbersIn))),
  );
  const morphs = sum(nodes, ({ mesh = -1 }) => ofMeshes[mesh] ?? 0);
  checkLimit(morphs, LIMITS.animationNumbers, 'numbers in morph targets', 'Export only the shape keys that move.');
}

function readChannels(file: GltfFile, animation: GLTF.IAnimation | null, clip: string): Channel[] {
  if (!Array.isArray(animation?.channels)) throw damaged('glTF', `the clip "${clip}" has no list of channels`);
  return animation.channels.flatMap((channel) => {
    const node = channel?.target?.node;
    const property = PROPERTIES.find((known) => known === channel?.target?.path);
    // Extensions animate other things, such as materials.
    if (node === undefined || !property) return [];
    const { input, output, interpolation: kind = 'LINEAR' } = animation.samplers?.[channel.sampler] ?? {};
    const interpolation = INTERPOLATIONS.get(kind);
    if (!interpolation) throw damaged('glTF', `the clip "${clip}" has the unknown interpolation "${kind}"`);
    const [times, values] = [input, output].map((index) => {
      const accessor = accessorAt(file, index);
      if (!accessor) throw damaged('glTF', `the clip "${clip}" has a channel without keys`);
      return readAttribute(file, accessor, widthOf(accessor), accessor.count);
    });
    return { node, property, interpolation, times, values };
  });
}
