import type { GLTF } from '@gltf-transform/core';
import type { Wrap } from '../../core/mesh.js';
import { clamp, type Vec3, vec3 } from '../../core/vec.js';
import { compose, rotation, scaling, translation } from './affine.js';
import { materialColour } from './colour-range.js';
import type { GltfFile } from './gltf-accessors.js';
import { bytesOfDataUri, pathOfUri } from './gltf-file.js';
import { findSkin } from './skin-search.js';
import type { MeshContext, PlacedMaterial, SkinImage, SourceMap, SourceMaterial } from './source.js';

/** A glTF material. Its placement acts on texture coordinates that start at the top left. */
export interface GltfMaterial extends PlacedMaterial {
  /** Which set of texture coordinates the skin uses. */
  uvSet: number;
  /** Set when its alpha mode makes all of it air. */
  invisible?: boolean;
}

/** KHR_texture_transform. */
interface TextureTransform {
  offset?: number[];
  rotation?: number;
  scale?: number[];
  texCoord?: number;
}

/** KHR_materials_pbrSpecularGlossiness, which older files have in place of a base colour. */
interface SpecularGlossiness {
  diffuseFactor?: number[];
  diffuseTexture?: GLTF.ITextureInfo;
}

/** KHR_materials_emissive_strength. */
interface EmissiveStrength {
  emissiveStrength?: number;
}

const WRAPS: Record<number, Wrap> = { 33071: 'clamp', 33648: 'mirror' };

/** Reads the material at `index` of the file's list. */
export function readGltfMaterial(
  definition: GLTF.IMaterial,
  index: number,
  file: GltfFile,
  context: MeshContext,
): GltfMaterial {
  const { factor, texture } = findPaint(definition);
  const { colour, hadByteColour } = materialColour(vec3((channel) => Number(factor[channel]) || 0));
  const { holes, isTranslucent, invisible } = readAlpha(definition, Math.min(factor[3] ?? 1, 1));
  const material: SourceMaterial = {
    name: String(definition.name ?? `material ${index}`),
    colour,
    hadByteColour,
    tint: colour,
    holes,
    isTranslucent,
    maps: context.surface && readMaps(definition, file, context),
  };
  if (!texture) return { material, uvSet: 0, invisible };
  const { image, wrap, placement, uvSet } = readTexture(texture, file, context);
  return { material: { ...material, skin: image, wrap }, placement, uvSet, invisible };
}

function readTexture(
  texture: GLTF.ITextureInfo,
  file: GltfFile,
  context: MeshContext,
): Required<Pick<SourceMap, 'image' | 'wrap' | 'placement' | 'uvSet'>> {
  const { source, sampler, extensions = {} } = file.json.textures?.[texture.index] ?? {};
  // Other kinds than PNG and JPEG hang on extensions. Decoding one that voxtool does not read fails, and names its kind.
  const others = [extensions.EXT_texture_webp, extensions.KHR_texture_basisu, ...Object.values(extensions)];
  const image = source ?? (others.find(Boolean) as Pick<GLTF.ITexture, 'source'> | undefined)?.source;
  const { wrapS = 0, wrapT = 0 } = file.json.samplers?.[sampler ?? -1] ?? {};
  const transform: TextureTransform = texture.extensions?.KHR_texture_transform ?? {};
  const { offset = [0, 0], rotation: angle = 0, scale = [1, 1], texCoord = texture.texCoord ?? 0 } = transform;
  return {
    image: findImage(image ?? -1, file, context),
    wrap: [WRAPS[wrapS] ?? 'repeat', WRAPS[wrapT] ?? 'repeat'],
    placement: compose(
      translation([offset[0], offset[1], 0]),
      rotation([0, 0, 1], -angle),
      scaling([scale[0], scale[1], 1]),
    ),
    uvSet: texCoord,
  };
}

/** An emissive texture without a factor gives off nothing, as the factor's default is black. */
function readMaps(definition: GLTF.IMaterial, file: GltfFile, context: MeshContext): SourceMaterial['maps'] {
  const { normals, emission } = context.surface ?? {};
  const { normalTexture, occlusionTexture, emissiveTexture, emissiveFactor, extensions } = definition;
  const mapOf = (factor: Vec3, texture?: GLTF.ITextureInfo): SourceMap => ({
    factor,
    ...(texture && readTexture(texture, file, context)),
  });
  const maps: SourceMaterial['maps'] = {};
  if (normals && normalTexture) {
    const { scale = 1 } = normalTexture;
    maps.normal = mapOf([scale, scale, 1], normalTexture);
  }
  if (normals && occlusionTexture) {
    const strength = clamp(occlusionTexture.strength ?? 1, 0, 1);
    maps.occlusion = mapOf([strength, strength, strength], occlusionTexture);
  }
  if (emission && emissiveFactor) {
    const { emissiveStrength = 1 }: EmissiveStrength = extensions?.KHR_materials_emissive_strength ?? {};
    maps.emission = mapOf(
      vec3((channel) => Math.max(emissiveFactor[channel] * emissiveStrength, 0)),
      emissiveTexture,
    );
  }
  return maps;
}

/** The base colour, or the emitted one for a material that has nothing else to show. */
function findPaint(definition: GLTF.IMaterial): { factor: number[]; texture?: GLTF.ITextureInfo } {
  const older: SpecularGlossiness = definition.extensions?.KHR_materials_pbrSpecularGlossiness ?? {};
  const { baseColorFactor, baseColorTexture } = definition.pbrMetallicRoughness ?? {};
  const factor = baseColorFactor ?? older.diffuseFactor ?? [1, 1, 1, 1];
  const { emissiveFactor, emissiveTexture } = definition;
  if (emissiveFactor && factor.slice(0, 3).every((value) => value === 0)) {
    return { factor: [...emissiveFactor, factor[3]], texture: emissiveTexture };
  }
  return { factor, texture: baseColorTexture ?? older.diffuseTexture };
}

/** A voxel cannot be translucent, so a blended material is solid but for the holes in its skin. */
function readAlpha(
  { alphaMode, alphaCutoff = 0.5 }: GLTF.IMaterial,
  alpha: number,
): Pick<SourceMaterial, 'holes' | 'isTranslucent'> & { invisible?: boolean } {
  if (alphaMode === 'BLEND') return { holes: 0.5, isTranslucent: alpha < 1, invisible: alpha === 0 };
  if (alphaMode === 'MASK' && alphaCutoff > 0) return { holes: alphaCutoff / alpha, invisible: alpha < alphaCutoff };
  return { holes: 'none' };
}

function findImage(index: number, { json, views }: GltfFile, context: MeshContext): SkinImage {
  const { uri, bufferView = -1, name = `image ${index}` } = json.images?.[index] ?? {};
  const bytes = uri === undefined ? (views[bufferView] ?? new Uint8Array()) : bytesOfDataUri(uri);
  return bytes ? { name: String(name), status: 'embedded', bytes } : findSkin(pathOfUri(uri ?? ''), context);
}
