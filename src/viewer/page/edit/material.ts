// How the Edit tab draws voxels: in the game's flat colours, with aids that can be turned on.

import { ShaderMaterial, type Texture, Vector3, Vector4 } from 'three';
import type { Vec3 } from '../../../core/vec.js';
import { VOXEL_GLSL } from '../draw/voxel-material.js';

/** A dab and its images in three mirrors. */
export const MOST_DABS = 8;

/** What all chunks share. Places are in cells. */
export interface AidUniforms {
  shades: { value: Texture | null };
  /** 1 to shade each side by the way that it faces. */
  relief: { value: number };
  /** The middle and the radius of a ball in which the sides are shaded anyway. */
  focus: { value: Vector4 };
  /** 1 to draw a line round each face. */
  edges: { value: number };
  selectionMin: { value: Vector3 };
  selectionMax: { value: Vector3 };
  /** The middle of each round dab, and the square of its radius, which is negative if it is not there. */
  balls: { value: Vector4[] };
}

/** Uniforms with every aid off. */
export function aidUniforms(): AidUniforms {
  return {
    shades: { value: null },
    relief: { value: 0 },
    focus: { value: new Vector4() },
    edges: { value: 0 },
    selectionMin: { value: new Vector3() },
    selectionMax: { value: new Vector3() },
    balls: { value: Array.from({ length: MOST_DABS }, () => new Vector4(0, 0, 0, -1)) },
  };
}

const VARYINGS = `
  varying vec3 vPlace;
  flat varying vec3 vFacing;
`;

const VERTEX = `${VOXEL_GLSL.vertexHead} ${VARYINGS}
  uniform vec3 corner;
  void main() {
    ${VOXEL_GLSL.vertexBody}
    vFacing = vec3(normal.x, normal.z, -normal.y);
    vPlace = corner + vec3(position.x, position.z, -position.y) - 0.5 * vFacing;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(transformed, 1.0);
  }`;

const FRAGMENT = `${VOXEL_GLSL.fragmentHead} ${VARYINGS}
  uniform float relief;
  uniform vec4 focus;
  uniform float edges;
  uniform vec3 selectionMin;
  uniform vec3 selectionMax;
  uniform vec4 balls[${MOST_DABS}];

  void main() {
    vec3 colour = voxelColour().rgb;
    float light = dot(max(vFacing, 0.0), vec3(0.7, 0.86, 0.5)) + dot(max(-vFacing, 0.0), vec3(0.62, 0.78, 1.0));
    float nearness = clamp((focus.w - distance(vPlace, focus.xyz)) / 4.0, 0.0, 1.0);
    colour = mix(colour, (colour + 0.06) * light, max(relief, nearness));

    // The lines fade out before they would be closer than three pixels.
    vec2 pixel = max(fwidth(vTexel), 1e-5);
    vec2 away = (0.5 - abs(fract(vTexel) - 0.5)) / pixel;
    float line = (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.2, 0.35, max(pixel.x, pixel.y)));
    vec3 ink = vec3(step(dot(colour, vec3(0.3, 0.6, 0.1)), 0.18));
    colour = mix(colour, ink, 0.35 * line * edges);

    if (all(greaterThan(vPlace, selectionMin)) && all(lessThan(vPlace, selectionMax))) {
      colour = mix(colour, vec3(0.35, 0.7, 1.0), 0.3);
    }
    bool isCovered = false;
    for (int i = 0; i < ${MOST_DABS}; i++) {
      vec3 way = floor(vPlace) + 0.5 - balls[i].xyz;
      isCovered = isCovered || dot(way, way) <= balls[i].w;
    }
    gl_FragColor = vec4(isCovered ? mix(colour, vec3(1.0), 0.15) : colour, 1.0);
  }`;

/** The material of the chunk whose first cell is `corner`. Its `atlas` is to be set. */
export function chunkMaterial(shared: AidUniforms, corner: Vec3): ShaderMaterial {
  const own = {
    atlas: { value: null },
    corner: { value: new Vector3(...corner) },
    shade: { value: 0 },
    shadePerDepth: { value: 0 },
  };
  return new ShaderMaterial({ uniforms: { ...shared, ...own }, vertexShader: VERTEX, fragmentShader: FRAGMENT });
}
