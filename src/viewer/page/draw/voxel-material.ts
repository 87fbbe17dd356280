import { BufferAttribute, BufferGeometry, MeshLambertMaterial, ShaderMaterial, type Texture } from 'three';
import { INDEX_AT_GLSL, SHADED_COLOUR_GLSL } from './indexed-colour.js';
import type { VoxelBuffers } from './voxel-buffers.js';

/** What colours a model's voxels. Each is a three.js uniform, so materials may share it and it may change. */
export type VoxelUniforms = {
  /** The `indexTexture` of the buffers' atlas. */
  atlas: { value: Texture };
  /** A `shadeTexture`. */
  shades: { value: Texture };
  /** The row of the shade table at the camera. */
  shade: { value: number };
  /** The rows that each unit of depth along the gaze adds to it. */
  shadePerDepth: { value: number };
};

const VERTEX_HEAD = `
  attribute vec2 texel;
  attribute vec4 bounds;
  varying vec2 vTexel;
  flat varying vec4 vBounds;
  varying float vDepth;

  // Pinholes open where one quad's corner meets the middle of another's edge. So each grows by 1/5000 of the picture.
  vec3 grownPosition() {
    vec2 outwards = 2.0 * step(bounds.zw + 0.5, texel) - 1.0;
    vec3 u = normal.x == 0.0 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
    vec3 v = normal.y == 0.0 ? vec3(0.0, -1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    float w = (projectionMatrix * modelViewMatrix * vec4(position, 1.0)).w;
    float voxelsInPicture = 2.0 * abs(w / projectionMatrix[1][1]) / length(modelViewMatrix[1].xyz);
    return position + min(voxelsInPicture / 5000.0, 0.25) * (outwards.x * u + outwards.y * v);
  }
`;

const VERTEX_BODY = `
  vTexel = texel;
  vBounds = bounds;
  vec3 transformed = grownPosition();
  vDepth = -(modelViewMatrix * vec4(position, 1.0)).z;
`;

const FRAGMENT_HEAD = `
  ${SHADED_COLOUR_GLSL}
  ${INDEX_AT_GLSL}
  uniform sampler2D atlas;
  uniform float shade;
  uniform float shadePerDepth;
  varying vec2 vTexel;
  flat varying vec4 vBounds;
  varying float vDepth;
  vec4 voxelColour() {
    int index = indexAt(atlas, ivec2(clamp(floor(vTexel), vBounds.xy, vBounds.zw)));
    return vec4(shadedColour(index, shade + shadePerDepth * vDepth), 1.0);
  }
`;

/** The GLSL of these materials, for one that draws more. The fragment's has `voxelColour()`. */
export const VOXEL_GLSL = { vertexHead: VERTEX_HEAD, vertexBody: VERTEX_BODY, fragmentHead: FRAGMENT_HEAD };

/** The geometry of a meshed model. Any number of meshes may share it. */
export function voxelGeometry({ positions, normals, texels, bounds, triangles }: VoxelBuffers): BufferGeometry {
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('normal', new BufferAttribute(normals, 3, true))
    .setAttribute('texel', new BufferAttribute(texels, 2))
    .setAttribute('bounds', new BufferAttribute(bounds, 4))
    .setIndex(new BufferAttribute(triangles, 1));
}

/** Draws voxels as Build does: in exact palette colours, the same on every side. */
export function flatVoxelMaterial(uniforms: VoxelUniforms): ShaderMaterial {
  return new ShaderMaterial({
    uniforms,
    vertexShader: `${VERTEX_HEAD}
      void main() {
        ${VERTEX_BODY}
        gl_Position = projectionMatrix * modelViewMatrix * vec4(transformed, 1.0);
      }`,
    fragmentShader: `${FRAGMENT_HEAD}
      void main() { gl_FragColor = voxelColour(); }`,
  });
}

/** Draws the same colours under the scene's lights, shadows and fog. */
export function litVoxelMaterial(uniforms: VoxelUniforms): MeshLambertMaterial {
  const material = new MeshLambertMaterial();
  material.onBeforeCompile = (shader): void => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = VERTEX_HEAD + shader.vertexShader.replace('#include <begin_vertex>', VERTEX_BODY);
    shader.fragmentShader =
      FRAGMENT_HEAD +
      shader.fragmentShader.replace('#include <map_fragment>', 'diffuseColor = sRGBTransferEOTF(voxelColour());');
  };
  return material;
}
