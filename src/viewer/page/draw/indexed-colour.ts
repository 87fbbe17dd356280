// Colour as Build makes it: an index goes through a row of the shade table, and then through the palette.

import { DataTexture, RedFormat } from 'three';
import type { Palette } from '../../../core/palette.js';

/** GLSL: `shadedColour(index, shade)` gives sRGB, to be written out as it is. `shades` is a {@link shadeTexture}. */
export const SHADED_COLOUR_GLSL = `
  uniform sampler2D shades;
  vec3 shadedColour(int index, float shade) {
    int row = clamp(int(floor(shade)), 0, textureSize(shades, 0).y - 1);
    return texelFetch(shades, ivec2(index, row), 0).rgb;
  }
`;

/** GLSL: `indexAt(texture, texel)` reads an {@link indexTexture}. */
export const INDEX_AT_GLSL = `
  int indexAt(sampler2D indices, ivec2 texel) {
    return int(texelFetch(indices, texel, 0).r * 255.0 + 0.5);
  }
`;

/** The colour of each index (across) at each shade (down). */
export function shadeTexture({ colours, shades }: Palette & { shades: Uint8Array }): DataTexture {
  const rgba = new Uint8Array(4 * shades.length).fill(255);
  for (let i = 0; i < shades.length; i++) {
    for (let part = 0; part < 3; part++) rgba[4 * i + part] = colours[3 * shades[i] + part];
  }
  const texture = new DataTexture(rgba, 256, shades.length / 256);
  texture.needsUpdate = true;
  return texture;
}

/** A picture of palette indices, with its first row at texel row 0. */
export function indexTexture(picture: { width: number; height: number; indices: Uint8Array }): DataTexture {
  const texture = new DataTexture(picture.indices, picture.width, picture.height, RedFormat);
  texture.needsUpdate = true;
  return texture;
}

/** A palette entry as `#rrggbb`. */
export function hexOf({ colours }: Palette, index: number): string {
  return `#${[0, 1, 2].map((part) => colours[3 * index + part].toString(16).padStart(2, '0')).join('')}`;
}
