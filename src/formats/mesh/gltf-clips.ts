import type { GLTF } from '@gltf-transform/core';
import { damaged } from '../../core/errors.js';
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
  return (Array.isArray(animations) ? animations : []).map((animation, place) => {
    const name = String(animation?.name || `animation${place}`);
    return { name, channels: () => readLater(() => readChannels(file, animation, name)) };
  });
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
