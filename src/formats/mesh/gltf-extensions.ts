// Which of glTF's extensions voxtool follows.

import type { GLTF } from '@gltf-transform/core';
import { VoxtoolError } from '../../core/errors.js';
import { DRACO } from './gltf-draco.js';
import { MESHOPT } from './gltf-meshopt.js';

const FOLLOWED = [
  DRACO,
  ...MESHOPT,
  'KHR_mesh_quantization',
  'KHR_texture_transform',
  'KHR_texture_basisu',
  'EXT_texture_webp',
];

/** These change only the lighting, or describe the file. */
const HARMLESS = /^KHR_(lights_punctual|materials_\w+|xmp\w*)$/;

const FEATURES = new Map([
  ['EXT_texture_avif', 'AVIF textures'],
  ['MSFT_texture_dds', 'DDS textures'],
  ['EXT_mesh_gpu_instancing', 'instanced copies'],
  ['KHR_gaussian_splatting', 'Gaussian splats'],
]);

const unknownAmong = (names: string[] = []): string[] =>
  names
    .filter((name) => !FOLLOWED.includes(name) && !HARMLESS.test(name))
    .map((name) => (FEATURES.has(name) ? `${FEATURES.get(name)} (${name})` : name));

/** Refuses, by name, what a file requires and voxtool lacks. */
export function checkExtensions({ extensionsRequired }: GLTF.IGLTF): void {
  const unknown = unknownAmong(extensionsRequired);
  if (unknown.length === 0) return;
  throw new VoxtoolError('unsupported', `it needs ${unknown.join(' and ')}, which voxtool does not read`, {
    hint: 'Export it again without that extension.',
  });
}
