import { isomorphicEncode } from '@exodus/bytes/encoding-lite.js';
import { type LinearRgb, srgbToLinear } from '../../core/colour.js';
import { damaged } from '../../core/errors.js';
import type { Wrap } from '../../core/mesh.js';
import { baseName, normalizePath, stemOf } from '../../core/paths.js';
import { scale, vec3 } from '../../core/vec.js';
import { type Affine, compose, rotation, scaling, translation } from './affine.js';
import { materialColour } from './colour-range.js';
import { about } from './fbx-nodes.js';
import { asText, childOf, type FbxValue, textIn } from './fbx-records.js';
import { type FbxObject, type FbxScene, linked, numberOf, propertyOf, vectorOf } from './fbx-scene.js';
import { eulerTurn } from './fbx-turns.js';
import { findSkin } from './skin-search.js';
import { type MeshContext, maskLayers, type SkinImage, type SourceMap, type SourceMaterial, WHITE } from './source.js';

/** The properties that take each kind of texture: FBX's own, and then those of 3ds Max's and Maya's newer materials. */
const SLOTS = {
  skin: /^DiffuseColor$|\|(base_color_map|baseColorMap|baseColor|TEX_color_map)$/,
  mask: /^Transparen(tColor|cyFactor)$|\|(cutout_map|opacity_map|AlphaMap|opacity)$/,
  normal: /^NormalMap$|\|(norm_map|normalMap|TEX_normal_map|normalCamera)$/,
  bump: /^Bump$|\|bump_map$/,
  occlusion: /\|(ao_map|ambientOcclusionMap|TEX_ao_map)$/,
  emission: /^EmissiveColor$|\|(emit_color_map|emission_color_map|emissionMap|TEX_emissive_map|emissionColor)$/,
};

/** Those newer materials state their colour in one of these, and may leave `DiffuseColor` at its default. */
const BASE_COLOURS = [
  '3dsMax|Parameters|base_color',
  '3dsMax|main|basecolor',
  '3dsMax|main|baseColor',
  'Maya|baseColor',
  'Maya|base_color',
];

/** How many textures deep an image is looked for, as under a layered texture or a colour correction. */
const MOST_NESTING = 4;

/** A texture, and the name of the set of texture coordinates that it uses. */
export interface FbxTexture extends Required<Pick<SourceMap, 'image' | 'wrap' | 'placement'>> {
  set: string;
}

/** A material, and the texture behind its skin and each of its maps. */
export interface FbxMaterial {
  material: SourceMaterial;
  textures: Partial<Record<'skin' | 'normal' | 'occlusion' | 'emission', FbxTexture>>;
}

/** What materials are read with. */
export interface MaterialContext extends MeshContext {
  scene: FbxScene;
  /** The images inside the file, by their videos and by their names. */
  embedded: Map<FbxObject | string, Uint8Array>;
  notes: Set<string>;
}

/** An image is stored once, in the first `Video` that has its name. */
export function readEmbedded({ objects }: FbxScene): MaterialContext['embedded'] {
  const images: MaterialContext['embedded'] = new Map();
  for (const video of objects.filter(({ type }) => type === 'Video')) {
    const bytes = contentOf(childOf(video.record, 'Content')?.values ?? []);
    if (bytes.length > 0) for (const key of [video, ...fileNamesOf(video)]) images.set(key, bytes);
  }
  return images;
}

/** Reads a `Material`. Its skin replaces its colour, and has holes only if a texture drives its transparency. */
export function readMaterial(object: FbxObject, context: MaterialContext): FbxMaterial {
  const textureIn = (slot: RegExp): FbxTexture | undefined => findTexture(object, slot, context);
  const { normals, emission: wantsEmission } = context.surface ?? {};
  const [skin, mask] = [SLOTS.skin, SLOTS.mask].map(textureIn);
  const [normal, bump, occlusion] = normals ? [SLOTS.normal, SLOTS.bump, SLOTS.occlusion].map(textureIn) : [];
  const emission = wantsEmission ? textureIn(SLOTS.emission) : undefined;
  const strength = context.scene.isFromBlender ? numberOf(object, 'BumpFactor', 1) : 1;
  const relief = normal ?? bump;
  const maps: SourceMaterial['maps'] = {
    ...(relief && { normal: { ...relief, factor: [strength, strength, 1], mayBeHeights: !normal } }),
    ...(occlusion && { occlusion: { ...occlusion, factor: WHITE } }),
    ...(wantsEmission && { emission: { ...emission, factor: emissionOf(object, emission, context) } }),
  };
  const colour = BASE_COLOURS.find((name) => propertyOf(object, name)) ?? 'DiffuseColor';
  const material: SourceMaterial = {
    name: object.name,
    ...colourOf(object, colour, 0.8, context),
    skin: skin?.image,
    layers: maskLayers(mask?.image, skin?.image),
    wrap: (skin ?? mask)?.wrap,
    holes: mask ? undefined : 'none',
    isTranslucent: !mask && opacityOf(object) < 1,
    maps: context.surface && maps,
  };
  return { material, textures: { skin: skin ?? mask, normal: relief, occlusion, emission } };
}

/** Programs disagree on the factor and the colour of transparency, so most also state what they come to. */
function opacityOf(object: FbxObject): number {
  const transparency = numberOf(object, 'TransparencyFactor', 0) * Math.max(...vectorOf(object, 'TransparentColor'));
  return numberOf(object, 'Opacity', 1 - transparency);
}

/** Blender writes colours as linear light, and other programs as they are displayed. */
function colourOf(
  object: FbxObject,
  property: string,
  otherwise: number,
  { scene }: MaterialContext,
): ReturnType<typeof materialColour> {
  const values = vectorOf(object, property, otherwise).map((value) => value || 0);
  return materialColour(values, scene.isFromBlender ? undefined : srgbToLinear);
}

function emissionOf(object: FbxObject, texture: FbxTexture | undefined, context: MaterialContext): LinearRgb {
  const colour = texture ? WHITE : colourOf(object, 'EmissiveColor', 0, context).colour;
  return scale(colour, numberOf(object, 'EmissiveFactor', 1));
}

function findTexture(material: FbxObject, slot: RegExp, context: MaterialContext): FbxTexture | undefined {
  let level = material.children.filter(({ property }) => slot.test(property)).map(({ object }) => object);
  level = level.filter(isTexture);
  if (level.length === 0) return undefined;
  for (let depth = 0; depth < MOST_NESTING; depth++) {
    const texture = level.find((object) => fileNamesOf(object).length > 0);
    if (texture && depth > 0)
      context.notes.add(`took only "${texture.name}" of a layered texture of "${material.name}"`);
    if (texture) return readTexture(texture, context);
    level = [...new Set(level.flatMap(({ children }) => children.map(({ object }) => object).filter(isTexture)))];
  }
  context.notes.add(`left out a texture of "${material.name}" that is no image`);
  return undefined;
}

const isTexture = ({ type }: FbxObject): boolean => type === 'Texture' || type === 'LayeredTexture';

function readTexture(texture: FbxObject, context: MaterialContext): FbxTexture {
  const wrapOf = (name: string): Wrap => (numberOf(texture, name, 0) === 1 ? 'clamp' : 'repeat');
  return {
    image: findImage(texture, context),
    wrap: [wrapOf('WrapModeU'), wrapOf('WrapModeV')],
    placement: placementOf(texture, context.scene),
    set: asText(propertyOf(texture, 'UVSet')?.[0]),
  };
}

/** Blender writes the opposite of its turn, in radians, and the inverse of its scale. */
function placementOf(texture: FbxObject, { isFromBlender }: FbxScene): Affine {
  const move = translation(vectorOf(texture, 'Translation'));
  const [angles, factors] = [vectorOf(texture, 'Rotation'), vectorOf(texture, 'Scaling', 1)];
  if (isFromBlender) return compose(move, rotation([0, 0, 1], -angles[2]), scaling(vec3((axis) => 1 / factors[axis])));
  return compose(
    move,
    about(vectorOf(texture, 'TextureRotationPivot'), eulerTurn(angles)),
    about(vectorOf(texture, 'TextureScalingPivot'), scaling(factors)),
  );
}

/**
 * A texture or a video names its image from the file's folder, and in full. For an image that was never a file,
 * Blender writes a folder there, the same for all, and only the video's own name tells them apart.
 */
function fileNamesOf(object: FbxObject): string[] {
  const names = ['RelativeFilename', 'FileName', 'Filename'].map((name) => textIn(object.record, name)).filter(Boolean);
  if (!/^\.$|\.fbm$/.test(names[0] ?? '')) return names;
  return (object.type === 'Video' ? [object] : linked(object.children, 'Video')).map(({ name }) => name);
}

/** Programs unpack a file's images into a folder called after it, so that is tried last. */
function findImage(texture: FbxObject, context: MaterialContext): SkinImage {
  const videos = linked(texture.children, 'Video');
  const names = [texture, ...videos].flatMap(fileNamesOf);
  const name = baseName(normalizePath(names[0]));
  const bytes = [...videos, ...names].map((one) => context.embedded.get(one)).find(Boolean);
  if (bytes) return { name, status: 'embedded', bytes };
  const images = [...new Set([...names, `${stemOf(context.path)}.fbm/${name}`])].map((one) => findSkin(one, context));
  const withStatus = (wanted: SkinImage['status']): SkinImage | undefined =>
    images.find(({ status }) => status === wanted);
  return withStatus('found') ?? withStatus('guessed') ?? images[0];
}

/** A text file has base64, in pieces that may each be padded. */
function contentOf(values: FbxValue[]): Uint8Array {
  if (values[0] instanceof Uint8Array) return values[0];
  const padded = values.map(asText).join('').split(/=+/);
  try {
    return isomorphicEncode(padded.map((piece) => atob(piece)).join(''));
  } catch {
    throw damaged('FBX', 'an embedded image is not in base64');
  }
}
