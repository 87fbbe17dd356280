import { LIGHT_OF_BYTE, srgbToLinear } from '../../core/colour.js';
import { damaged } from '../../core/errors.js';
import { plural } from '../../core/text.js';
import { clamp } from '../../core/vec.js';
import { bringNearOrigin } from './far-mesh.js';
import { unquote } from './lines.js';
import {
  checkIndices,
  checkTriangleCount,
  flipV,
  gather,
  groupCorners,
  type Part,
  sequence,
  stillMesh,
} from './parts.js';
import { type PlyColumn, type PlyElement, type PlyFile, readPlyFile } from './ply-file.js';
import { triangulate } from './polygon.js';
import { findSkin } from './skin-search.js';
import {
  type MeshContext,
  type MeshSource,
  NO_MATERIAL,
  type SourceMaterial,
  VERTEX_COLOURED,
  Z_UP,
} from './source.js';

/** The names that exporters give the properties of each attribute. */
const COLOUR_NAMES = ['red green blue', 'diffuse_red diffuse_green diffuse_blue', 'r g b'];
const UV_NAMES = ['s t', 'u v', 'texture_u texture_v', 'texture_s texture_t'];

const TRIANGLE = [0, 1, 2];

/** Three numbers for each triangle. */
interface Triangles {
  vertices: Uint32Array;
  /** The place of each corner among the corners of all faces. */
  corners: Uint32Array;
  faces: Uint32Array;
}

/** An attribute, and which of its records each corner of a triangle takes. */
interface Attribute {
  values: ArrayLike<number>;
  by: keyof Triangles;
}

interface Attributes {
  positions: Float64Array;
  normals?: Float64Array;
  uvs?: Attribute;
  colours?: Attribute;
}

/** PLY, as text or binary in either byte order. It states no axes, so it is taken to have Blender's. */
export function readPly(bytes: Uint8Array, context: MeshContext): MeshSource {
  const file = readPlyFile(bytes);
  const [vertex, face] = ['vertex', 'face'].map((name) => file.elements.get(name));
  const positions = interleave(findColumns(vertex, ['x y z']));
  if (!vertex || !positions) throw damaged('PLY', 'its header lists no vertices with x, y and z');
  if (!face) return stillMesh(Z_UP, []);
  const triangles = readTriangles(face, positions);
  const notes = [...bringNearOrigin([{ positions, corners: triangles.vertices }]), ...notesOnRest(file)];
  const uvs = readUvs(vertex, face);
  if (!uvs) notes.push(...file.textures.map((name) => `it has no texture coordinates, so "${name}" is not used`));
  const skins = uvs ? file.textures.map((name) => skinMaterial(unquote(name), context)) : [];
  const colours = chooseColours(vertex, face, skins.length > 0, notes);
  const normals = context.surface?.normals ? interleave(findColumns(vertex, ['nx ny nz'])) : undefined;
  const attributes = { positions, normals, uvs, colours };
  const numbers = face.columns.get('texnumber')?.values;
  if (skins.length < 2 || !numbers) {
    const material = skins.at(0) ?? (colours ? VERTEX_COLOURED : NO_MATERIAL);
    return stillMesh(Z_UP, [partOf(attributes, triangles, material)], notes);
  }
  const parts = splitBySkin(triangles, (i) => skins[numbers[i]] ?? NO_MATERIAL);
  return stillMesh(
    Z_UP,
    parts.map(([material, own]) => partOf(attributes, own, material, false)),
    notes,
  );
}

/** Corners get vertices of their own where an attribute belongs to faces, or where other parts use the same ones. */
function partOf(attributes: Attributes, triangles: Triangles, material: SourceMaterial, isWhole = true): Part {
  const { positions, normals, uvs, colours } = attributes;
  const isShared = isWhole && [uvs, colours].every((attribute) => !attribute || attribute.by === 'vertices');
  const take = ({ values, by }: Attribute, width: number): Float32Array =>
    isShared ? new Float32Array(values) : gather(values, width, triangles[by]);
  return {
    positions: take({ values: positions, by: 'vertices' }, 3),
    normals: normals && take({ values: normals, by: 'vertices' }, 3),
    uvs: uvs && flipV(take(uvs, 2)),
    colours: colours && take(colours, 3),
    triangles: isShared ? triangles.vertices : sequence(triangles.vertices.length),
    material,
  };
}

function splitBySkin(all: Triangles, skinOfFace: (face: number) => SourceMaterial): [SourceMaterial, Triangles][] {
  const groups = groupCorners(sequence(all.faces.length), (triangle) => skinOfFace(all.faces[3 * triangle]));
  return [...groups].map(([material, picked]) => {
    const take = (by: keyof Triangles): Uint32Array => Uint32Array.from(picked, (at) => all[by][at]);
    return [material, { vertices: take('vertices'), corners: take('corners'), faces: take('faces') }];
  });
}

/** The columns of the first set of names that the element has all of. */
function findColumns(element: PlyElement | undefined, sets: string[]): PlyColumn[] | undefined {
  const found = sets.map((names) => names.split(' ').map((name) => element?.columns.get(name)));
  return found.find((columns): columns is PlyColumn[] => columns.every((column) => column && !column.ends));
}

function interleave(columns: PlyColumn[] | undefined): Float64Array | undefined {
  if (!columns) return undefined;
  const all = new Float64Array(columns.length * columns[0].values.length);
  for (const [k, { values }] of columns.entries()) {
    for (let i = 0; i < values.length; i++) all[i * columns.length + k] = values[i];
  }
  return all;
}

const cornerList = ({ columns }: PlyElement): PlyColumn | undefined =>
  columns.get('vertex_indices') ?? columns.get('vertex_index');

function readTriangles(face: PlyElement, positions: Float64Array): Triangles {
  const { values, ends } = cornerList(face) ?? {};
  if (!values || !ends) throw damaged('PLY', 'its faces have no list of vertices');
  checkIndices(values, positions.length / 3, 'PLY');
  if (!values.every(Number.isInteger)) throw damaged('PLY', 'a face uses a vertex whose number is not whole');
  const most = ends.reduce((sum, end, i) => sum + Math.max(end - (i > 0 ? ends[i - 1] : 0) - 2, 0), 0);
  checkTriangleCount(most);
  const [vertices, corners, faces] = [0, 1, 2].map(() => new Uint32Array(3 * most));
  let at = 0;
  for (let i = 0, start = 0; i < ends.length; start = ends[i++]) {
    const length = ends[i] - start;
    if (length < 3) continue;
    for (const corner of length === 3 ? TRIANGLE : triangulate([...values.subarray(start, ends[i])], positions)) {
      vertices[at] = values[start + corner];
      corners[at] = start + corner;
      faces[at++] = i;
    }
  }
  return { vertices: vertices.subarray(0, at), corners: corners.subarray(0, at), faces: faces.subarray(0, at) };
}

/** MeshLab gives each face a list of them, which is empty for a face without a skin. */
function readUvs(vertex: PlyElement, face: PlyElement): Attribute | undefined {
  const own = face.columns.get('texcoord');
  const cornerEnds = cornerList(face)?.ends;
  if (!own?.ends || !cornerEnds || own.values.length === 0) {
    const values = interleave(findColumns(vertex, UV_NAMES));
    return values && { values, by: 'vertices' };
  }
  const values = new Float32Array(2 * cornerEnds[cornerEnds.length - 1]);
  for (let i = 0, from = 0, to = 0; i < face.count; from = own.ends[i], to = 2 * cornerEnds[i++]) {
    while (from < own.ends[i] && to < 2 * cornerEnds[i]) values[to++] = own.values[from++];
  }
  return { values, by: 'corners' };
}

const skinMaterial = (name: string, context: MeshContext): SourceMaterial => ({
  ...NO_MATERIAL,
  name,
  skin: findSkin(name, context),
});

/** MeshLab writes the kinds of colour that a mesh does not use too, all of one value. So one that varies comes first. */
function chooseColours(vertex: PlyElement, face: PlyElement, hasSkin: boolean, notes: string[]): Attribute | undefined {
  const kinds = (
    [
      [vertex, 'vertices'],
      [face, 'faces'],
    ] as const
  ).flatMap(([element, by]) => {
    const columns = findColumns(element, COLOUR_NAMES);
    return columns ? [{ columns, by }] : [];
  });
  const varied = kinds.filter(({ columns }) => columns.some(varies));
  const chosen = hasSkin ? undefined : (varied.at(0) ?? kinds.at(0));
  for (const { by } of varied.filter((kind) => kind !== chosen)) {
    notes.push(`left out the colours of its ${by}, as it has ${hasSkin ? 'a skin' : 'vertex colours'}`);
  }
  return chosen && { values: lightOf(chosen.columns), by: chosen.by };
}

const varies = ({ values }: PlyColumn): boolean => values.some((value) => value !== values[0]);

/** Colours are sRGB. Floats run from 0 to 1, but some exporters put bytes into them, or into wider integers. */
function lightOf(columns: PlyColumn[]): Float64Array {
  const values = interleave(columns) ?? new Float64Array();
  const most = values.reduce((largest, value) => Math.max(largest, value || 0), 0);
  const white = columns[0].type.startsWith('Float') && most < 2 ? 1 : most > 255 ? 65535 : 255;
  const isBytes = white === 255 && values.every((value) => value === (value & 255));
  return values.map((value) => (isBytes ? LIGHT_OF_BYTE[value] : srgbToLinear(clamp(value / white, 0, 1))));
}

function notesOnRest({ elements }: PlyFile): string[] {
  return [...elements].flatMap(([name, { count, columns }]) => {
    if (name !== 'vertex' && name !== 'face') return count > 0 ? `left out ${plural(count, `"${name}" element`)}` : [];
    const alpha = columns.get('alpha');
    return alpha && varies(alpha) ? `left out the alpha of its ${name} colours` : [];
  });
}
