import { type LinearRgb, srgbToLinear } from '../../core/colour.js';
import { inFile, VoxtoolError } from '../../core/errors.js';
import { hasLostLetters } from '../../core/find-files.js';
import type { Wrap } from '../../core/mesh.js';
import { baseName, normalizePath, stemOf } from '../../core/paths.js';
import { vec3 } from '../../core/vec.js';
import { type Affine, scaling } from './affine.js';
import { materialColour } from './colour-range.js';
import { forEachLine, parseDecimal, parseNumbers, splitKeyword, textOf, unquote, withoutComment } from './lines.js';
import { findBeside, findSkin } from './skin-search.js';
import {
  type MeshContext,
  maskLayers,
  NEUTRAL_GREY,
  type PlacedMaterial,
  type SkinImage,
  type SourceMap,
  WHITE,
} from './source.js';

/** One option before a map's file name: numbers, or one word. */
const MAP_OPTION = /^-(?:(o|s|t|mm)((?:\s+[-+]?[\d.,]+(?:e[-+]?\d+)?(?=\s)){1,3})|([a-z]+)\s+(\S+))\s+/i;

/** Blender writes its normal maps as bump maps. */
const NORMAL_MAPS = /^(norm|map_kn|bump|map_bump)$/;

/** The materials of an OBJ's libraries, by name. */
export interface MaterialLibrary {
  materials: Map<string, PlacedMaterial>;
  /** The libraries that could not be found. */
  missing: string[];
  notes: string[];
}

interface TextureMap {
  file: string;
  placement: Affine;
  wrap?: readonly [Wrap, Wrap];
  /** How strong a bump map is. */
  strength: number;
}

/** Reads the MTL files that an OBJ's `mtllib` lines name. An OBJ with no such line may have one of its own name. */
export function readLibraries(lines: string[], context: MeshContext): MaterialLibrary {
  const library: MaterialLibrary = { materials: new Map(), missing: [], notes: [] };
  const find = (name: string): string | undefined =>
    findBeside(normalizePath(name), context) ?? findBeside(baseName(name), context);
  const own = `${stemOf(context.path)}.mtl`;
  for (const line of new Set(lines.length === 0 && find(own) ? [own] : lines.map(withoutComment))) {
    // A line names one file, perhaps with spaces in its name, or several.
    for (const name of find(unquote(line)) ? [unquote(line)] : line.split(/(?<=\.mtl"?)\s+/i).map(unquote)) {
      const path = find(name) ?? find(own);
      if (path === undefined) library.missing.push(name);
      else inFile(path, () => readMtl({ ...context, path }, context, library.materials));
      if (path !== undefined && !find(name)) library.notes.push(`took ${path} for the materials "${name}"`);
    }
  }
  return library;
}

function readMtl(file: MeshContext, model: MeshContext, materials: Map<string, PlacedMaterial>): void {
  const text = textOf(file.lookup.read(file.path));
  // Blender writes colours as linear light, and other programs as they are displayed.
  const toLight = /^\s*#\s*blender/i.test(text) ? (value: number): number => value : srgbToLinear;
  const findMap = ({ file: name }: TextureMap): SkinImage => {
    const image = findSkin(name, file);
    return image.status === 'missing' ? findSkin(name, model) : image;
  };
  const names = new Set<string>();
  const sourceOf = (map: TextureMap): Omit<SourceMap, 'factor'> => ({
    image: findMap(map),
    placement: map.placement,
    wrap: map.wrap,
  });
  const { normals, emission } = model.surface ?? {};
  let current: PlacedMaterial | undefined;
  forEachLine(text, (content, line) => {
    const [keyword, rest] = splitKeyword(content);
    if (keyword === 'newmtl') {
      if (hasLostLetters(rest) && names.has(rest)) {
        const message = `it is not saved as UTF-8, so two of its materials are both read as "${rest}"`;
        throw new VoxtoolError('unsupported', message, { hint: 'Save it and the OBJ as UTF-8.', line });
      }
      names.add(rest);
      current = { material: { name: rest, colour: NEUTRAL_GREY } };
      materials.set(rest, current);
    }
    if (!current || rest === '') return;
    const { material } = current;
    if (keyword === 'kd' && !/^(spectral|xyz)/i.test(rest)) {
      const words = rest.split('#')[0].trim().split(/\s+/);
      const values = parseNumbers(words, words.length === 1 ? 1 : 3, 'MTL', line);
      const rgb = vec3((channel) => values[channel] ?? values[0]);
      Object.assign(material, materialColour(rgb, toLight));
    } else if (keyword === 'd') {
      material.isTranslucent = parseDecimal(withoutComment(rest)) < 1;
    } else if (keyword === 'map_kd' || keyword === 'map_d') {
      const map = parseMap(rest);
      if (keyword === 'map_kd') material.skin = findMap(map);
      const mask = keyword === 'map_d' ? findMap(map) : material.layers?.[0].image;
      material.layers = maskLayers(mask, material.skin);
      if (keyword === 'map_d' && material.skin) return;
      material.wrap = map.wrap;
      current.placement = map.placement;
    } else if (normals && NORMAL_MAPS.test(keyword)) {
      const map = parseMap(rest);
      const mayBeHeights = keyword.endsWith('bump');
      if (mayBeHeights && material.maps?.normal?.mayBeHeights === false) return;
      material.maps = {
        ...material.maps,
        normal: { ...sourceOf(map), factor: [map.strength, map.strength, 1], mayBeHeights },
      };
    } else if (emission && (keyword === 'ke' || keyword === 'map_ke')) {
      const stated = keyword === 'ke' ? { factor: parseEmission(rest, toLight) } : sourceOf(parseMap(rest));
      const map: SourceMap = { factor: [0, 0, 0], ...material.maps?.emission, ...stated };
      // Exporters write a black colour beside a map, which they mean to replace it.
      const factor = map.image && !map.factor.some((part) => part > 0) ? WHITE : map.factor;
      material.maps = { ...material.maps, emission: { ...map, factor } };
    }
  });
}

/** It may be brighter than white. What is no number is black. */
function parseEmission(text: string, toLight: (value: number) => number): LinearRgb {
  const values = withoutComment(text)
    .split(/\s+/)
    .map((word) => Math.max(parseDecimal(word) || 0, 0));
  const peak = Math.max(1, ...values.slice(0, 3));
  return vec3((channel) => peak * toLight((values[channel] ?? values[0]) / peak));
}

/** Options such as `-s 2 2 1`, and then a file name, which may have spaces. */
function parseMap(text: string): TextureMap {
  const options = new Map<string, string[]>();
  let rest = text;
  for (let found = MAP_OPTION.exec(rest); found; found = MAP_OPTION.exec(rest)) {
    options.set((found[1] ?? found[3]).toLowerCase(), (found[2] ?? found[4]).trim().split(/\s+/));
    rest = rest.slice(found[0].length);
  }
  const value = (option: string, axis: number): number => parseDecimal(options.get(option)?.[axis]);
  return {
    file: unquote(withoutComment(rest)),
    placement: scaling([value('s', 0) || 1, value('s', 1) || 1, 1], [value('o', 0) || 0, value('o', 1) || 0, 0]),
    wrap: options.get('clamp')?.[0].toLowerCase() === 'on' ? ['clamp', 'clamp'] : undefined,
    strength: Number.isFinite(value('bm', 0)) ? value('bm', 0) : 1,
  };
}
