import { damaged } from '../../core/errors.js';
import { forEachLine, parseDecimal, parseNumbers, splitKeyword } from './lines.js';

/** Polygons that share a material, and that all have or all lack texture coordinates. */
export interface FaceGroup {
  /** Empty for faces before any `usemtl`. */
  material: string;
  /** Their object and their group, where those are read. */
  names: string[];
  /** How many corners each polygon has. */
  sizes: number[];
  /** For each corner, from 0. */
  vertices: number[];
  uvs: number[];
  /** For each corner, where they are read. One without a normal has a number that leads to none. */
  normals: number[];
  smoothing: number[];
}

/** Normals and smoothing groups. A model can do without, so nothing that is wrong with them is an error. */
interface Shading {
  normals: number[];
  /** The bit of each group's name. There may be more groups than bits, but those that share one seldom meet. */
  bits: Map<string, number>;
  /** That of the group in use, or 0. */
  bit: number;
}

/** An OBJ as it is written. */
export interface ObjFile {
  positions: number[];
  uvs: number[];
  /** As written, for the vertices that have one. */
  colours: number[];
  libraries: string[];
  /** Present where they are to be read. */
  shading?: Shading;
  /** The material in use. */
  material: string;
  /** The object and the group in use, where they are to be read. Faces are then kept apart by them too. */
  names?: { o: string; g: string };
  groups: Map<string, FaceGroup>;
  /** The highest vertex and texture coordinate that a face uses, from 0, and where. They may be defined later. */
  highest: Record<'vertex' | 'texture coordinate', { index: number; line: number }>;
}

/** Reads the vertices and faces, and checks that each face has what it uses. */
export function parseObj(text: string, readsShading = false, readsNames = false): ObjFile {
  const highest = { vertex: { index: -1, line: 0 }, 'texture coordinate': { index: -1, line: 0 } };
  const file: ObjFile = {
    positions: [],
    uvs: [],
    colours: [],
    libraries: [],
    shading: readsShading ? { normals: [], bits: new Map(), bit: 0 } : undefined,
    material: '',
    names: readsNames ? { o: '', g: '' } : undefined,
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
  if (endsInMidFace(text)) throw damaged('OBJ', 'its last face is unfinished (truncated?)');
  for (const noun of ['vertex', 'texture coordinate'] as const) {
    const { index, line } = highest[noun];
    const count = countOf(noun, file);
    if (index >= count) throw damaged('OBJ', `a face uses ${noun} ${index + 1}, but there are only ${count}`, { line });
  }
  return file;
}

/** An OBJ states no counts, so a cut shows only if it leaves the last corner with fewer numbers than the first. */
function endsInMidFace(text: string): boolean {
  const [keyword, rest] = splitKeyword(
    text
      .slice(text.lastIndexOf('\n') + 1)
      .split('#')[0]
      .trim(),
  );
  const counts = rest.split(/\s+/).map((corner) => corner.split('/').filter(Boolean).length);
  return keyword === 'f' && !rest.endsWith('\\') && counts[counts.length - 1] < counts[0];
}

function parseLine(content: string, line: number, file: ObjFile): void {
  const [keyword, rest] = splitKeyword(content);
  if (keyword === 'usemtl') file.material = rest;
  else if (keyword === 'mtllib' && rest !== '') file.libraries.push(rest);
  else if (file.names && keyword === 'o') file.names = { o: rest, g: '' };
  else if (file.names && keyword === 'g') file.names.g = rest;
  else if (file.shading && (keyword === 'vn' || keyword === 's')) parseShading(keyword, rest, file.shading);
  if (keyword !== 'v' && keyword !== 'vt' && keyword !== 'f') return;
  const words = (rest.includes('#') ? rest.slice(0, rest.indexOf('#')).trim() : rest).split(/\s+/);
  if (keyword === 'f') parseFace(words, line, file);
  else if (keyword === 'vt') file.uvs.push(parseUv(words[0], line), parseUv(words[1], line));
  else {
    const values = parseNumbers(words, words.length >= 6 ? 6 : 3, 'OBJ', line);
    if (values.length === 6) {
      while (file.colours.length < file.positions.length) file.colours.push(Number.POSITIVE_INFINITY);
      file.colours.push(values[3], values[4], values[5]);
    }
    file.positions.push(values[0], values[1], values[2]);
  }
}

function parseShading(keyword: 'vn' | 's', rest: string, shading: Shading): void {
  const words = rest.split('#')[0].trim().split(/\s+/);
  if (keyword === 'vn') shading.normals.push(parseDecimal(words[0]), parseDecimal(words[1]), parseDecimal(words[2]));
  else if (/^(off|0|)$/i.test(words[0])) shading.bit = 0;
  else {
    shading.bit = shading.bits.get(words[0]) ?? 2 ** (shading.bits.size % 32);
    shading.bits.set(words[0], shading.bit);
  }
}

/** One that is left out is 0. So is the NaN or infinity that exporters print, as C does, for a face without area. */
function parseUv(word: string | undefined, line: number): number {
  const value = parseDecimal(word);
  if (Number.isFinite(value)) return value;
  return !word || /nan|inf/i.test(word) ? 0 : parseNumbers([word], 1, 'OBJ', line)[0];
}

/** Each corner is `vertex`, `vertex/uv`, `vertex/uv/normal` or `vertex//normal`. */
function parseFace(words: string[], line: number, file: ObjFile): void {
  if (words.length < 3) throw damaged('OBJ', 'a face has fewer than three corners (truncated?)', { line });
  const isMapped = file.uvs.length > 0 && words.every((word) => uvOf(word) !== '');
  const key = (isMapped ? '+' : '-') + file.material + (file.names ? `\n${file.names.o}\n${file.names.g}` : '');
  const group = file.groups.get(key) ?? {
    material: file.material,
    // One line may put faces in several groups.
    names: file.names ? [file.names.g, ...file.names.g.split(/\s+/), file.names.o] : [],
    sizes: [],
    vertices: [],
    uvs: [],
    normals: [],
    smoothing: [],
  };
  if (group.sizes.push(words.length) === 1) file.groups.set(key, group);
  for (const word of words) {
    group.vertices.push(parseIndex(beforeSlash(word), 'vertex', line, file));
    if (isMapped) group.uvs.push(parseIndex(uvOf(word), 'texture coordinate', line, file));
    if (!file.shading) continue;
    const written = Number(word.split('/')[2]);
    group.normals.push(written < 0 ? file.shading.normals.length / 3 + written : written - 1);
    group.smoothing.push(file.shading.bit);
  }
}

// These two spare `split`, which would make an array for every corner.
function beforeSlash(word: string): string {
  const slash = word.indexOf('/');
  return slash < 0 ? word : word.slice(0, slash);
}

function uvOf(word: string): string {
  const slash = word.indexOf('/');
  return slash < 0 ? '' : beforeSlash(word.slice(slash + 1));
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
