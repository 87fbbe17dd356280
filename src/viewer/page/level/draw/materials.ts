// The shaders of a level. They write sRGB as it is, so that a pixel is exactly a colour of the palette.

import { DoubleSide, FrontSide, ShaderMaterial, type Texture } from 'three';
import { INDEX_AT_GLSL, SHADED_COLOUR_GLSL } from '../../draw/indexed-colour.js';

/** What all materials of a level share. Each is a three.js uniform. */
export type SharedUniforms = {
  lightmap: { value: Texture | null };
  isLit: { value: boolean };
  /** The camera's angle in turns, and its pitch in radians. */
  gaze: { value: [number, number] };
};

/** A tile and its colours. `shades` has `shadeRows` rows for each palette swap. */
export type TileUniforms = {
  indices: { value: Texture };
  shades: { value: Texture };
  shadeRows: { value: number };
};

/** What a material of a Build map draws. */
export interface MaterialSpec {
  kind: 'surface' | 'sky' | 'sprite';
  hasHoles: boolean;
  isTranslucent: boolean;
}

/** A sprite is drawn up to this much nearer than it is, in level space, to win over the wall or floor that it lies on. */
export const SPRITE_LEAD = 1;

const VARYINGS = `
  varying vec2 vTexel;
  varying vec4 vLightUvs;
  varying vec3 vPlace;
`;

const vertexShader = (toneKind: string): string => `${VARYINGS}
  ${toneKind} vec4 vTone;
  attribute vec2 texel;
  attribute vec4 tone;
  attribute vec4 lightUvs;
  void main() {
    vTexel = texel;
    vTone = tone;
    vLightUvs = lightUvs;
    vPlace = (modelViewMatrix * vec4(position, 1.0)).xyz;
    gl_Position = projectionMatrix * vec4(vPlace, 1.0);
  }
`;

const LIGHT = `
  uniform sampler2D lightmap;
  uniform bool isLit;
  vec3 light() {
    return isLit ? 2.0 * texture(lightmap, gl_FrontFacing ? vLightUvs.xy : vLightUvs.zw).rgb : vec3(1.0);
  }
`;

const TILE_HEAD = `${VARYINGS} ${LIGHT} ${SHADED_COLOUR_GLSL} ${INDEX_AT_GLSL}
  flat varying vec4 vTone;
  uniform sampler2D indices;
  uniform float shadeRows;
  uniform vec2 gaze;
  uniform mat4 projectionMatrix;
  vec2 size() { return vec2(textureSize(indices, 0)); }
  int wrapped(vec2 texel) { return indexAt(indices, ivec2(mod(floor(texel) + 0.5, size()))); }
  vec4 paint(int index, float shade) {
    #ifdef HOLES
      if (index == 255) discard;
    #endif
    float row = clamp(shade - vTone.y * vPlace.z, 0.0, shadeRows - 1.0);
    return vec4(shadedColour(index, vTone.z + floor(row)), vTone.w);
  }
`;

const TILE_BODIES: Record<MaterialSpec['kind'], string> = {
  surface: `gl_FragColor = paint(wrapped(vTexel), vTone.x) * vec4(light(), 1.0);`,
  sprite: `
    gl_FragColor = paint(indexAt(indices, ivec2(clamp(vTexel, vec2(0.0), size() - 0.5))), vTone.x);
    float lead = min(0.1 + 0.001 * length(vPlace), ${SPRITE_LEAD.toFixed(1)});
    vec4 nearer = projectionMatrix * vec4(vPlace - lead * normalize(vPlace), 1.0);
    gl_FragDepth = 0.5 + 0.5 * nearer.z / nearer.w;`,
  // Build lays the sky flat on the screen: an eighth of a turn and 128 rows to the focal length. It cannot look
  // straight up, so where a level gaze never gets, the last row goes on.
  sky: `
    vec2 screen = vPlace.xy / -vPlace.z;
    float reach = max(96.0, size().y / 2.0 - 0.5);
    float rows = clamp(128.0 * (screen.y + gaze.y), -reach, reach);
    gl_FragColor = paint(wrapped(vec2((gaze.x + screen.x / 8.0) * size().x, vTexel.y - rows)), vTone.x);`,
};

/** Draws a tile through the shade table. */
export function tileMaterial(
  { kind, hasHoles, isTranslucent }: MaterialSpec,
  uniforms: SharedUniforms & TileUniforms,
): ShaderMaterial {
  return new ShaderMaterial({
    uniforms,
    defines: hasHoles ? { HOLES: '' } : {},
    vertexShader: vertexShader('flat varying'),
    fragmentShader: `${TILE_HEAD} void main() { ${TILE_BODIES[kind]} }`,
    side: kind === 'sprite' ? DoubleSide : FrontSide,
    transparent: isTranslucent,
    depthWrite: !isTranslucent,
  });
}

/** Draws a mesh's skin times its colour. Texels whose alpha is below `cutoff` are holes. */
export function skinMaterial(skin: Texture, cutoff: number, shared: SharedUniforms): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { ...shared, skin: { value: skin }, cutoff: { value: cutoff } },
    vertexShader: vertexShader('varying'),
    fragmentShader: `${VARYINGS} ${LIGHT}
      varying vec4 vTone;
      uniform sampler2D skin;
      uniform float cutoff;
      void main() {
        vec4 texel = texture(skin, vTexel);
        if (texel.a < cutoff) discard;
        gl_FragColor = vec4(texel.rgb * vTone.rgb * (isLit ? light() : vec3(vTone.a)), 1.0);
      }`,
    side: DoubleSide,
  });
}
