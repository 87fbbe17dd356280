// A material's normal, occlusion and emission maps. None of them is needed, so what goes wrong with one is a note.
import type { Bitmap } from '../../core/bitmap.js';
import type { LinearRgb } from '../../core/colour.js';
import { asBadInput } from '../../core/errors.js';
import { MAP_KINDS, type MapKind, type Material, type SurfaceMap } from '../../core/mesh.js';
import { scale } from '../../core/vec.js';
import { addLayer, decodeImage, keyOfImage } from './skin-pixels.js';
import type { MeshContext, SkinImage, SourceMap, SourceMaterial } from './source.js';

const BLACK_TEXEL: Bitmap = { width: 1, height: 1, rgba: Uint8Array.of(0, 0, 0, 255) };

/** Far brighter than white, yet the kernel can add up a voxel's texels in 32 bits. */
const MOST_FACTOR = 2 ** 20;

/** Reads an image, or notes why not. */
type ImageReader = (image: SkinImage, kind: MapKind) => Promise<Bitmap | undefined>;

/**
 * The materials with the maps that the `surface` option asks for. `pixels` has the images that are decoded already, and
 * gets the others.
 */
export async function withMaps(
  materials: Material[],
  sources: SourceMaterial[],
  context: MeshContext,
  pixels: Map<ReturnType<typeof keyOfImage>, Bitmap | undefined>,
): Promise<{ materials: Material[]; notes: string[] }> {
  const notes = new Set<string>();
  const read: ImageReader = async (image, kind) => {
    const key = keyOfImage(image);
    const title = `the ${kind} map "${image.name}"`;
    if (image.status === 'missing') notes.add(`cannot find ${title}; going on without it`);
    if (image.status === 'guessed') notes.add(`took ${image.path} for ${title}`);
    try {
      if (!pixels.has(key)) pixels.set(key, await decodeImage(image, context.lookup));
    } catch (error) {
      notes.add(`cannot read ${title}: ${asBadInput(error).message}; going on without it`);
    }
    return pixels.get(key);
  };
  const mapped: Material[] = [];
  for (const [place, source] of sources.entries()) {
    const maps: Material['maps'] = {};
    for (const kind of MAP_KINDS) {
      const wanted = source.maps?.[kind];
      const map = wanted && (await loadMap(wanted, kind, source, read));
      if (map?.image && wanted?.mayBeHeights && !isNormalMap(map.image)) {
        notes.add(`left out the bump map "${wanted.image?.name}", as it is no normal map`);
      } else if (map) maps[kind] = map;
    }
    if (source.selfLit && context.surface?.emission) maps.emission = ownLight(materials[place], source.selfLit);
    mapped.push(Object.keys(maps).length > 0 ? { ...materials[place], maps } : materials[place]);
  }
  if (!hasDefaultEmission(mapped, sources)) return { materials: mapped, notes: [...notes] };
  notes.add("every material gives off the same grey, which is an exporter's default, so none glows");
  const unlit = mapped.map((material) => ({ ...material, maps: { ...material.maps, emission: undefined } }));
  return { materials: unlit, notes: [...notes] };
}

/** A map whose image cannot be had is left out, as its factor alone would make the whole material glow. */
async function loadMap(
  { factor: stated, image: wanted, layers, wrap }: SourceMap,
  kind: MapKind,
  { unmapped }: SourceMaterial,
  read: ImageReader,
): Promise<SurfaceMap | undefined> {
  if (!stated.every(Number.isFinite) || !stated.some((part) => part > 0)) return undefined;
  const factor = scale(stated, Math.min(1, MOST_FACTOR / Math.max(...stated)));
  if (!wanted && !layers) return { factor };
  if (unmapped) return undefined;
  let image = wanted && (await read(wanted, kind));
  for (const layer of layers ?? []) {
    const top = await read(layer.image, kind);
    if (top) image = addLayer(image ?? BLACK_TEXEL, top, layer);
  }
  return image && { factor, image, wrap };
}

function ownLight({ colour, skin, wrap }: Material, share: number): SurfaceMap {
  return { factor: scale(colour, share), image: skin, wrap };
}

/** A normal map is mostly light blue, where heights are grey. Exporters also name the skin itself as a bump map. */
function isNormalMap({ rgba }: Bitmap): boolean {
  const step = 4 * (2 * Math.floor(rgba.length / 32768) + 1);
  let [votes, count] = [0, 0];
  for (let at = 0; at < rgba.length; at += step, count++) {
    const [x, y, z] = [rgba[at] / 127.5 - 1, rgba[at + 1] / 127.5 - 1, rgba[at + 2] / 127.5 - 1];
    const isGrey = Math.abs(z - x) + Math.abs(z - y) < 0.2;
    if (!isGrey && z > 0.3 && Math.abs(x * x + y * y + z * z - 1) < 0.4) votes++;
  }
  // The unused parts of an atlas may be black.
  return votes > count / 4;
}

/** One plain grey on every material would only wash the model out, unless that is itself a plain grey lamp. */
function hasDefaultEmission(materials: Material[], sources: SourceMaterial[]): boolean {
  const level = materials[0].maps?.emission?.factor[0];
  const isGrey = ([red, green, blue]: LinearRgb): boolean => red === green && green === blue;
  const hasLevel = ({ maps: { emission } = {} }: Material): boolean =>
    emission !== undefined && !emission.image && isGrey(emission.factor) && emission.factor[0] === level;
  const isPainted = ({ skin, colour }: Material): boolean =>
    skin !== undefined || !isGrey(colour) || colour[0] !== materials[0].colour[0];
  return materials.every(hasLevel) && materials.some(isPainted) && !sources.some(({ selfLit }) => selfLit);
}
