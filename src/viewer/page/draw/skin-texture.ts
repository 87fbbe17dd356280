import { ClampToEdgeWrapping, DataTexture, LinearFilter, MirroredRepeatWrapping, RepeatWrapping } from 'three';
import type { Bitmap } from '../../../core/bitmap.js';
import type { Material } from '../../../core/mesh.js';

const WRAPPINGS = { repeat: RepeatWrapping, clamp: ClampToEdgeWrapping, mirror: MirroredRepeatWrapping };

/** A mesh's skin, or a lightmap, filtered smoothly. */
export function skinTexture(
  { rgba, width, height }: Bitmap,
  wrap: Material['wrap'] = ['repeat', 'repeat'],
): DataTexture {
  const [wrapS, wrapT] = wrap.map((kind) => WRAPPINGS[kind]);
  const settings = { wrapS, wrapT, magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true };
  return Object.assign(new DataTexture(rgba, width, height), settings);
}
