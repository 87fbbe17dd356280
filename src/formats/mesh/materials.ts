import type { Bitmap } from '../../core/bitmap.js';
import { VoxtoolError } from '../../core/errors.js';
import { groupBy } from '../../core/lists.js';
import type { Material } from '../../core/mesh.js';
import { option } from '../../core/option-names.js';
import { extensionOf, folderOf } from '../../core/paths.js';
import { isImageName } from '../image/index.js';
import { withMaps } from './maps.js';
import { addLayer, clearDarkTexels, decodeImage, keyOfImage, transparency } from './skin-pixels.js';
import { type MeshContext, type SkinImage, type SkinShrinker, type SourceMaterial, WHITE } from './source.js';

/** The way out when a skin cannot be had. */
export const MISSING_SKIN_HINT = `Supply the image with ${option('skin')}, or pass ${option('allowMissingSkins')} to use the material's colour.`;

/** Ends the note of a skin that could not be had. */
export const WITHOUT_SKIN = 'going on without it';

const WHITE_TEXEL: Bitmap = { width: 1, height: 1, rgba: Uint8Array.of(255, 255, 255, 255) };

/** Every image that a material uses, its skin first. */
export function imagesOf({ skin, layers = [] }: SourceMaterial): SkinImage[] {
  return [...(skin ? [skin] : []), ...layers.map(({ image }) => image)];
}

/**
 * Decodes the materials' skins, each once. The notes tell of skins that were guessed or done without. The error for a
 * missing skin also tells of `skinProblems`, which may be its cause.
 */
export async function loadMaterials(
  sources: SourceMaterial[],
  context: MeshContext,
  skinProblems: readonly string[] = [],
  shrink?: SkinShrinker,
): Promise<{ materials: Material[]; notes: string[] }> {
  const home = context.lookup.isFolder(context.path) ? context.path : folderOf(context.path);
  const images = sources.flatMap(imagesOf);
  const missing = [
    ...new Set(images.flatMap((image) => (image.status === 'missing' ? describeMissing(image, home) : []))),
  ];
  if (missing.length > 0 && !context.allowMissingSkins) {
    throw new VoxtoolError('missing', [...missing, ...skinProblems].join('; '), { hint: MISSING_SKIN_HINT });
  }
  const notes = new Set(missing.map((problem) => `${problem}; ${WITHOUT_SKIN}`));
  for (const image of images) {
    if (image.status !== 'guessed') continue;
    notes.add(image.name ? `took ${image.path} for the skin "${image.name}"` : `took ${image.path} for the skin`);
  }
  const pixels = new Map<string | Uint8Array | undefined, Bitmap | undefined>();
  const uses = groupBy(images, keyOfImage);
  const materials: Material[] = [];
  for (const [place, source] of sources.entries()) {
    const own = imagesOf(source);
    for (const image of own) {
      if (!pixels.has(keyOfImage(image))) pixels.set(keyOfImage(image), await decode(image, context, notes));
    }
    const { name, colour, unmapped, selfLit, holes } = source;
    const whole = unmapped ? { name, colour } : paint(source, (image) => pixels.get(keyOfImage(image)), context.alpha);
    // A skin that is also a light, or whose alpha is yet to be judged, is needed whole.
    const isNeededWhole =
      selfLit || holes === 'disputed' || own.some((image) => uses.get(keyOfImage(image))?.length !== 1);
    materials.push(shrink && uses.size > 1 && !isNeededWhole ? shrink(whole, place) : whole);
    if (materials[place] !== whole) for (const image of own) pixels.delete(keyOfImage(image));
  }
  for (const { name, unmapped, skin } of sources) {
    if (unmapped && skin) notes.add(`faces of "${name}" have no texture coordinates, so they take its colour`);
  }
  const mapped = context.surface ? await withMaps(materials, sources, context, pixels) : { materials, notes: [] };
  return {
    materials: mapped.materials,
    notes: [...notes, ...doubtsAbout(sources, materials, context), ...mapped.notes],
  };
}

/** Notes on the materials that could have been meant another way. */
function doubtsAbout(sources: SourceMaterial[], materials: Material[], { alpha = 'auto' }: MeshContext): string[] {
  const noteOn = (doubt: string, applies: (source: SourceMaterial, skin?: Bitmap) => unknown): string[] => {
    const names = sources.filter((source, place) => applies(source, materials[place].skin)).map(({ name }) => name);
    return names.length > 0 ? [`${doubt}: ${[...new Set(names)].join(', ')}`] : [];
  };
  return [
    ...noteOn(
      `translucent materials become solid (${option('hide')} leaves one out)`,
      ({ isTranslucent }) => isTranslucent && alpha !== 'ignore',
    ),
    ...noteOn(
      'read colours as 0 to 255, not 0 to 1',
      ({ hadByteColour, tint }, skin) => hadByteColour && (tint || !skin),
    ),
    ...noteOn(
      `transparent texels stay solid, as in Quake 3 (${option('alpha', 'cutout')} makes them holes)`,
      ({ holes }, skin) => alpha === 'auto' && holes === 'disputed' && skin && transparency(skin, 0.5) === 'some',
    ),
  ];
}

/** The model's folder is named once, and the other places from there, as paths into an archive are long. */
function describeMissing({ name, searched }: { name: string; searched: string[] }, home: string): string {
  const fromHome = (folder: string): string => {
    if (folder.startsWith(`${home}/`)) return folder.slice(home.length + 1);
    const parent = folderOf(home);
    return parent !== '' && folder.startsWith(`${parent}/`) ? `..${folder.slice(parent.length)}` : folder;
  };
  const places = [`in ${home || 'the current folder'}`];
  if (extensionOf(name) === 'mtl') return `cannot find the material library "${name}" (looked ${places[0]})`;
  const others = searched.filter((folder) => folder !== home).map(fromHome);
  if (others.length > 0) places.push(`from there in ${others.join(', ')}`);
  if (/^\w[^:]*[\\/]/.test(name)) places.push('along that path from each folder above and any PK3 of its game');
  if (home !== '' && isImageName(name)) places.push('from the current folder');
  const problem = name ? `cannot find the skin "${name}"` : 'it names no skin, and no image is clearly its own';
  return `${problem} (looked ${places.join(', and ')})`;
}

async function decode(image: SkinImage, context: MeshContext, notes: Set<string>): Promise<Bitmap | undefined> {
  if (image.status === 'missing') return undefined;
  try {
    return await decodeImage(image, context.lookup);
  } catch (error) {
    if (!(error instanceof VoxtoolError)) throw error;
    const problem = `cannot read the skin ${image.status === 'embedded' ? `"${image.name}"` : image.path}: ${error.message}`;
    if (!context.allowMissingSkins) throw new VoxtoolError(error.code, problem, { hint: MISSING_SKIN_HINT });
    notes.add(`${problem}; ${WITHOUT_SKIN}`);
    return undefined;
  }
}

function paint(
  source: SourceMaterial,
  pixelsOf: (image: SkinImage) => Bitmap | undefined,
  alpha: MeshContext['alpha'] = 'auto',
): Material {
  const { name, wrap, holes, layers = [] } = source;
  let skin = source.skin && pixelsOf(source.skin);
  const colour = skin ? (source.tint ?? WHITE) : source.colour;
  for (const layer of layers) {
    const image = pixelsOf(layer.image);
    if (image) skin = addLayer(skin ?? WHITE_TEXEL, image, layer);
  }
  if (!skin) return { name, colour };
  if (alpha === 'ignore' || (alpha === 'auto' && (holes === 'none' || holes === 'disputed')))
    return { name, colour, skin, wrap };
  if (holes === 'dark') skin = clearDarkTexels(skin, colour);
  const cutoff = typeof holes === 'number' ? holes : 0.5;
  const clear = transparency(skin, cutoff);
  // An alpha channel that is empty throughout was most likely never painted.
  const cuts = clear === 'some' || (clear === 'all' && (alpha === 'cutout' || holes === 'dark'));
  return { name, colour, skin, wrap, alphaCutoff: cuts ? cutoff : undefined };
}
