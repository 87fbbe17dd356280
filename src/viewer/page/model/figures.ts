// The things that stand on the floor, as three.js draws them. `scene.ts` puts them in their places.

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DataTexture,
  DoubleSide,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PlaneGeometry,
  ShaderMaterial,
  SRGBColorSpace,
  type Texture,
} from 'three';
import type { Material } from '../../../core/mesh.js';
import { TRANSPARENT_INDEX } from '../../../core/palette.js';
import type { PreviewSprite, SourceMesh } from '../../shared/protocol.js';
import { INDEX_AT_GLSL, indexTexture, SHADED_COLOUR_GLSL, shadeTexture } from '../draw/indexed-colour.js';
import { skinTexture } from '../draw/skin-texture.js';
import { Uploads } from '../draw/uploads.js';
import { flatVoxelMaterial, litVoxelMaterial, voxelGeometry } from '../draw/voxel-material.js';
import type { LoadedModel, MeshedMip } from '../models.js';

/** One mip of a model at a time. Its origin is the grid's corner. */
export class VoxelFigure {
  readonly mesh = new Mesh();
  readonly uploads = new Uploads();
  private readonly uniforms = {
    atlas: { value: new DataTexture() as Texture },
    shades: { value: new DataTexture() as Texture },
    shade: { value: 0 },
    shadePerDepth: { value: 0 },
  };
  private readonly flat = flatVoxelMaterial(this.uniforms);
  private readonly lit = litVoxelMaterial(this.uniforms);

  /** Shows a mip of `model`. */
  show({ palette }: LoadedModel, { buffers }: MeshedMip, look: { shade: number; isStudio: boolean }): void {
    this.uniforms.atlas.value = this.uploads.of(buffers.atlas, () => indexTexture(buffers.atlas));
    this.uniforms.shades.value = this.uploads.of(palette, () => shadeTexture(palette));
    this.uniforms.shade.value = look.shade;
    this.mesh.geometry = this.uploads.of(buffers, () => voxelGeometry(buffers));
    this.mesh.material = look.isStudio ? this.lit : this.flat;
    this.mesh.castShadow = this.mesh.receiveShadow = true;
  }
}

/** A fallback sprite, as a square of side 1 whose origin is its top left corner. */
export class SpriteFigure {
  private readonly material = new ShaderMaterial({
    uniforms: { tile: { value: null }, shades: { value: null }, shade: { value: 0 }, opacity: { value: 1 } },
    transparent: true,
    vertexShader: `
      varying vec2 vPlace;
      void main() {
        vPlace = vec2(position.x, -position.y);
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `${SHADED_COLOUR_GLSL} ${INDEX_AT_GLSL}
      uniform sampler2D tile;
      uniform float shade;
      uniform float opacity;
      varying vec2 vPlace;
      void main() {
        int index = indexAt(tile, ivec2(clamp(vPlace, 0.0, 0.9999) * vec2(textureSize(tile, 0))));
        if (index == ${TRANSPARENT_INDEX}) discard;
        gl_FragColor = vec4(shadedColour(index, shade), opacity);
      }`,
  });
  readonly mesh = new Mesh(new PlaneGeometry().translate(0.5, -0.5, 0), this.material);
  readonly uploads = new Uploads();

  /** Shows a sprite of `model`. One that lies over the model is seen through, and hidden by nothing. */
  show(
    { palette }: Pick<LoadedModel, 'palette'>,
    sprite: PreviewSprite,
    { shade, isOver }: { shade: number; isOver: boolean },
  ): void {
    const { uniforms } = this.material;
    uniforms.tile.value = this.uploads.of(sprite, () => indexTexture(sprite));
    uniforms.shades.value = this.uploads.of(palette, () => shadeTexture(palette));
    uniforms.shade.value = shade;
    uniforms.opacity.value = isOver ? 0.6 : 1;
    this.material.depthTest = !isOver;
    this.mesh.renderOrder = isOver ? 2 : -1;
  }
}

/** The mesh that a model was made from, in its own skins. Its origin is the middle of its box's bottom. */
export class SourceFigure {
  readonly mesh: Mesh = new Mesh();
  readonly uploads = new Uploads();

  /** Shows one pose. Like the voxels, it is lit only in the studio. */
  show(source: SourceMesh, { frame, isStudio }: { frame: number; isStudio: boolean }): void {
    const positions = source.poses[frame % source.poses.length];
    this.mesh.geometry = this.uploads.of(positions, () => sourceGeometry(source, positions));
    this.mesh.material = source.materials.map((material) => {
      const look = { ...this.lookOf(material), vertexColors: source.colours !== undefined, side: DoubleSide };
      return isStudio
        ? this.uploads.of(material.colour, () => new MeshLambertMaterial({ ...look, flatShading: true }))
        : this.uploads.of(material, () => new MeshBasicMaterial(look));
    });
    this.mesh.castShadow = true;
  }

  private lookOf({ colour, skin, wrap, alphaCutoff = 0 }: Material): object {
    const map = skin
      ? this.uploads.of(skin, () => Object.assign(skinTexture(skin, wrap), { colorSpace: SRGBColorSpace }))
      : null;
    return { color: new Color(...colour), map, alphaTest: alphaCutoff };
  }
}

function sourceGeometry({ uvs, colours, triangles, runs }: SourceMesh, positions: Float32Array): BufferGeometry {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(triangles, 1));
  if (uvs) geometry.setAttribute('uv', new BufferAttribute(uvs, 2));
  if (colours) geometry.setAttribute('color', new BufferAttribute(colours, 3));
  let start = 0;
  for (const [material, count] of runs.entries()) {
    geometry.addGroup(3 * start, 3 * count, material);
    start += count;
  }
  return geometry;
}
