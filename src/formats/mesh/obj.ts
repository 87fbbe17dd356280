import { srgbToLinear } from '../../core/colour.js';
import { damaged } from '../../core/errors.js';
import { folderOf } from '../../core/paths.js';
import { IDENTITY, transformUvs } from './affine.js';
import { forEachLine, openingOf, parseDecimal, parseNumbers, splitKeyword, textOf } from './lines.js';
import { type Library, readLibraries } from './mtl.js';
import { checkTriangleCount, flipV, gather, type Part, sequence, stillMesh } from './parts.js';
import {
  type MeshContext,
  type MeshSource,
  NEUTRAL_GREY,
  NO_MATERIAL,
  type PlacedMaterial,
  VERTEX_COLOURED,
  Y_UP,
} from './source.js';

/** Polygons that share a material, and that all have or all lack texture coordinates. */
interface FaceGroup {
  /** Empty for faces before any `usemtl`. */
  material: string;
  /** How many corners each polygon has. */
  sizes: number[];
  /** For each corner, from 0. */
  vertices: number[];
  uvs: number[];
}

interface ObjFile {
  positions: number[];
  uvs: number[];
  /** As written, for the vertices that have one. */
  colours: number[];
  libraries: string[];
  /** The material in use. */
  material: string;
  groups: Map<string, FaceGroup>;
  /** The highest vertex and texture coordinate that a face uses, from 0, and where. They may be defined later. */
  highest: Record<'vertex' | 'texture coordinate', { index: number; line: number }>;
}

/** Whether the text has a vertex of an OBJ's. */
export const isObj = (bytes: Uint8Array): boolean => /^[ \t]*v([ \t]+[-+.\d][-+.,\de]*){3}/im.test(openingOf(bytes));

/** Wavefront OBJ with its MTL files. Points, lines and curves are passed over. */
export async function readObj(bytes: Uint8Array, context: MeshContext): Promise<MeshSource> {
  const { triangulate } = await import('./polygon.js');
  const file = parseObj(textOf(bytes));
  const groups = [...file.groups.values()];
  checkTriangleCount(groups.reduce((sum, { vertices, sizes }) => sum + vertices.length - 2 * sizes.length, 0));
  const colours = lightOfColours(file);
  const library = readLibraries(file.libraries, context);
  const parts = groups.map((group): Part => {
    const { material, placement = IDENTITY } = findMaterial(group.material, library, colours !== undefined, context);
    const vertices: number[] = [];
    const uvs: number[] = [];
    let first = 0;
    for (const size of group.sizes) {
      for (const corner of size === 3
        ? [0, 1, 2]
        : triangulate(group.vertices.slice(first, first + size), file.positions)) {
        vertices.push(group.vertices[first + corner]);
        if (group.uvs.length > 0) uvs.push(group.uvs[first + corner]);
      }
      first += size;
    }
    return {
      positions: gather(file.positions, 3, vertices),
      uvs: uvs.length > 0 ? flipV(transformUvs(placement, gather(file.uvs, 2, uvs))) : undefined,
      colours: colours && gather(colours, 3, vertices),
      triangles: sequence(vertices.length),
      material,
    };
  });
  return stillMesh(Y_UP, parts, [...new Set(library.notes)]);
}

function parseObj(text: string): ObjFile {
  const highest = { vertex: { index: -1, line: 0 }, 'texture coordinate': { index: -1, line: 0 } };
  const file: ObjFile = {
    positions: [],
    uvs: [],
    colours: [],
    libraries: [],
    material: '',
    groups: new Map(),
    highest,
  };
  let carried = '';
  forEachLine(text, (content, line) => {
    // A backslash at the end of a line carries it on.
    const goesOn = content.endsWith('\\') && !content.startsWith('#');
    if (!goesOn) parseLine(carried + content, line, file);
    carried = goesOn ? `${carried}${content.slice(0, -1)} ` : '';
  });
  for (const noun of ['vertex', 'texture coordinate'] as const) {
    const { index, line } = highest[noun];
    const count = countOf(noun, file);
    if (index >= count) throw damaged('OBJ', `a face uses ${noun} ${index + 1}, but there are only ${count}`, { line });
  }
  return file;
}

function parseLine(content: string, line: number, file: ObjFile): void {
  const [keyword, rest] = splitKeyword(content);
  if (keyword === 'usemtl') file.material = rest;
  else if (keyword === 'mtllib' && rest !== '') file.libraries.push(rest);
  if (keyword !== 'v' && keyword !== 'vt' && keyword !== 'f') return;
  const words = (rest.includes('#') ? rest.slice(0, rest.indexOf('#')).trim() : rest).split(/\s+/);
  if (keyword === 'f') parseFace(words, line, file);
  else if (keyword === 'vt') file.uvs.push(parseDecimal(words[0]) || 0, parseDecimal(words[1]) || 0);
  else {
    const values = parseNumbers(words, words.length >= 6 ? 6 : 3, 'OBJ', line);
    if (values.length === 6) {
      while (file.colours.length < file.positions.length) file.colours.push(Number.POSITIVE_INFINITY);
      file.colours.push(values[3], values[4], values[5]);
    }
    file.positions.push(values[0], values[1], values[2]);
  }
}

/** Each corner is `vertex`, `vertex/uv`, `vertex/uv/normal` or `vertex//normal`. */
function parseFace(words: string[], line: number, file: ObjFile): void {
  if (words.length < 3) throw damaged('OBJ', 'a face has fewer than three corners (truncated?)', { line });
  const corners = words.map((word) => word.split('/'));
  const isMapped = file.uvs.length > 0 && corners.every((corner) => corner[1]);
  const key = (isMapped ? '+' : '-') + file.material;
  const group = file.groups.get(key) ?? { material: file.material, sizes: [], vertices: [], uvs: [] };
  if (group.sizes.push(corners.length) === 1) file.groups.set(key, group);
  for (const corner of corners) {
    group.vertices.push(parseIndex(corner[0], 'vertex', line, file));
    if (isMapped) group.uvs.push(parseIndex(corner[1], 'texture coordinate', line, file));
  }
}

function countOf(noun: keyof ObjFile['highest'], file: ObjFile): number {
  return noun === 'vertex' ? file.positions.length / 3 : file.uvs.length / 2;
}

/** Numbers count from 1, and negative ones back from the latest. */
function parseIndex(word: string, noun: keyof ObjFile['highest'], line: number, file: ObjFile): number {
  const written = Number(word);
  const index = written < 0 ? countOf(noun, file) + written : written - 1;
  if (!Number.isInteger(index) || index < 0) {
    throw damaged('OBJ', `a face uses ${noun} "${word.slice(0, 40)}", which does not exist`, { line });
  }
  if (index > file.highest[noun].index) file.highest[noun] = { index, line };
  return index;
}

/** Vertex colours are sRGB, from 0 to 1 or from 0 to 255. A vertex without one is white. */
function lightOfColours({ colours, positions }: ObjFile): Float32Array | undefined {
  if (colours.length === 0) return undefined;
  const full = colours.some((value) => value >= 2 && Number.isFinite(value)) ? 255 : 1;
  const light = (i: number): number => srgbToLinear(Math.min(Math.max((colours[i] ?? full) / full, 0), 1));
  return new Float32Array(positions.length).map((_, i) => light(i));
}

/** A material whose library is lost counts as a missing skin, as the model would otherwise come out blank. */
function findMaterial(name: string, library: Library, hasColours: boolean, { path }: MeshContext): PlacedMaterial {
  const { materials, missing, notes } = library;
  const known =
    materials.get(name) ?? [...materials].find(([other]) => other.toLowerCase() === name.toLowerCase())?.[1];
  if (known) return known;
  if (hasColours) return { material: VERTEX_COLOURED };
  if (/^(|none|\(null\)|default)$/i.test(name)) return { material: NO_MATERIAL };
  if (missing.length > 0) {
    const skin = { name: missing[0], status: 'missing' as const, searched: [folderOf(path)] };
    return { material: { name, colour: NEUTRAL_GREY, skin } };
  }
  notes.push(`no MTL file defines the material "${name}", so it is grey`);
  return { material: { name, colour: NEUTRAL_GREY } };
}
