import { damaged } from '../../core/errors.js';
import { inKernel } from '../../core/kernel.js';
import { checkLimit, LIMITS } from '../../core/limits.js';
import { BY_ANGLE, MAP_KINDS, type Mesh, type MeshAxes } from '../../core/mesh.js';
import { plural } from '../../core/text.js';
import type { MeshSource, SourceMap, SourceMaterial, Topology } from './source.js';

/** Triangles of one material, with vertices of their own. */
export interface Part extends Pick<Mesh, 'normals' | 'smoothing' | 'tangents' | 'mapUvs'> {
  positions: Float32Array;
  uvs?: Float32Array;
  colours?: Float32Array;
  triangles: Uint32Array;
  material: SourceMaterial;
  /** What `hide` and `only` know it by beside its material: its object or surface, and the groups that hold that. */
  names?: readonly string[];
}

type Vertices = Pick<Part, 'positions' | 'normals' | 'tangents'>;

/** Refuses a mesh that has too much of something. `what` is a plural. */
export function checkMeshLimit(value: number, limit: number, what: string): void {
  checkLimit(value, limit, what, 'Reduce the mesh in a modelling program.');
}

/** Refuses more stored numbers than a mesh of the most triangles needs. */
export const checkNumberCount = (count: number): void => checkMeshLimit(count, 12 * LIMITS.triangles, 'numbers');

/** Refuses more triangles than voxtool takes. Call it before allocating for them. */
export function checkTriangleCount(count: number): void {
  checkMeshLimit(count, LIMITS.triangles, 'triangles');
}

/** Refuses a face that uses something its file does not have. `noun` is a singular, such as "vertex". */
export function checkIndices(indices: ArrayLike<number>, count: number, format: string, noun = 'vertex'): void {
  for (let i = 0; i < indices.length; i++) {
    if (!(indices[i] >= 0 && indices[i] < count)) {
      throw damaged(format, `a face uses ${noun} ${indices[i]}, but there are only ${count}`);
    }
  }
}

/** Whether none is infinite or NaN. */
export function allFinite(numbers: Float32Array): boolean {
  return inKernel((kernel) => kernel.call.allFinite(kernel.put(numbers)) !== 0);
}

/** The numbers from 0 up to `count`: the triangles of a mesh in which no vertex is shared. */
export function sequence(count: number): Uint32Array {
  const numbers = new Uint32Array(count);
  for (let i = 0; i < count; i++) numbers[i] = i;
  return numbers;
}

/** The records that `indices` pick from `values`, each of `width` numbers. */
export function gather(values: ArrayLike<number>, width: number, indices: ArrayLike<number>): Float32Array {
  const picked = new Float32Array(indices.length * width);
  for (let i = 0, at = 0; i < indices.length; i++) {
    for (let k = 0; k < width; k++) picked[at++] = values[indices[i] * width + k];
  }
  return picked;
}

/** Turns texture coordinates that start at the bottom left into ones that start at the top left, in place. */
export function flipV(uvs: Float32Array): Float32Array {
  for (let i = 1; i < uvs.length; i += 2) uvs[i] = 1 - uvs[i];
  return uvs;
}

/** Sorts faces, of three corners each, by what `keyOf` says of each face's number. */
export function groupCorners<Key>(corners: ArrayLike<number>, keyOf: (face: number) => Key): Map<Key, number[]> {
  const groups = new Map<Key, number[]>();
  for (let at = 0; at < corners.length; at += 3) {
    const key = keyOf(at / 3);
    const group = groups.get(key) ?? [];
    if (group.length === 0) groups.set(key, group);
    group.push(corners[at], corners[at + 1], corners[at + 2]);
  }
  return groups;
}

/** The texture coordinates of those of a material's maps that have a placement of their own. */
export function placeMaps(
  { maps }: SourceMaterial,
  uvsOf: (map: SourceMap) => Float32Array | undefined,
): Part['mapUvs'] {
  if (!maps) return undefined;
  return Object.fromEntries(Object.entries(maps).map(([kind, map]) => [kind, map?.placement && uvsOf(map)]));
}

/**
 * The smoothing groups of the vertices of the parts that {@link groupCorners} makes, from those of each face. An
 * object without any has none: that is how exporters leave what they do not know.
 */
export function groupSmoothing<Key>(groups: ArrayLike<number>, keyOf: (face: number) => Key): Map<Key, Uint32Array> {
  const atCorners = new Uint32Array(3 * groups.length).map((_, corner) => groups[Math.floor(corner / 3)]);
  if (!atCorners.some((bits) => bits !== 0)) return new Map();
  return new Map([...groupCorners(atCorners, keyOf)].map(([key, bits]) => [key, Uint32Array.from(bits)]));
}

/** The arrays, one after another. */
export function concatenate(arrays: Float32Array[]): Float32Array {
  if (arrays.length === 1) return arrays[0];
  const all = new Float32Array(arrays.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const array of arrays) {
    all.set(array, at);
    at += array.length;
  }
  return all;
}

/** The topology of all the parts as one mesh, whose vertices are theirs in order. */
export function joinParts(parts: Part[]): Topology {
  const count = parts.reduce((sum, { triangles }) => sum + triangles.length / 3, 0);
  checkTriangleCount(count);
  const { materials, places } = listMaterials(parts);
  const triangles = parts.length === 1 ? parts[0].triangles : new Uint32Array(count * 3);
  const triangleMaterials = new Uint16Array(count);
  if (parts.length > 1) {
    let at = 0;
    let firstVertex = 0;
    for (const [place, part] of parts.entries()) {
      triangleMaterials.fill(places[place], at / 3, (at + part.triangles.length) / 3);
      for (let i = 0; i < part.triangles.length; i++) triangles[at++] = part.triangles[i] + firstVertex;
      firstVertex += part.positions.length / 3;
    }
  }
  return {
    triangles,
    triangleMaterials,
    materials,
    namedParts: parts.map(({ names = [], triangles }) => ({ names, triangleCount: triangles.length / 3 })),
    uvs: joinAttribute(parts, ({ uvs }) => uvs, 2, 0),
    colours: joinAttribute(parts, ({ colours }) => colours, 3, 1),
    tangents: joinAttribute(parts, ({ tangents }) => tangents, 6, 0),
    smoothing: joinSmoothing(parts),
    mapUvs: joinMapUvs(parts),
  };
}

/** The normals and tangents of all the parts, in order. */
export function joinDirections(parts: Vertices[]): Pick<Mesh, 'normals' | 'tangents'> {
  return {
    normals: joinAttribute(parts, ({ normals }) => normals, 3, 0),
    tangents: joinAttribute(parts, ({ tangents }) => tangents, 6, 0),
  };
}

/** The objects that are not hidden, or all of them if none is shown, with a note of any that are left out. */
export function withoutHidden<T extends { hidden: boolean }>(objects: T[]): { shown: T[]; notes: string[] } {
  const shown = objects.filter(({ hidden }) => !hidden);
  if (shown.length === 0 || shown.length === objects.length) return { shown: objects, notes: [] };
  return { shown, notes: [`left out ${plural(objects.length - shown.length, 'hidden object')}`] };
}

/** A mesh of one frame. */
export function stillMesh(axes: MeshAxes, parts: Part[], notes: string[] = []): MeshSource {
  const topology = joinParts(parts);
  const positions = concatenate(parts.map((part) => part.positions));
  const normals = joinAttribute(parts, (part) => part.normals, 3, 0);
  const still = { frames: ['still'], animations: [], defaultFrame: 0, positions: () => positions };
  return { ...topology, ...still, axes, normals: normals && (() => normals), notes };
}

/** Each material once, or twice if only some of its parts have texture coordinates, and each part's place there. */
function listMaterials(parts: Part[]): { materials: SourceMaterial[]; places: number[] } {
  const materials: SourceMaterial[] = [];
  const mapped = new Map<SourceMaterial, number>();
  const unmapped = new Map<SourceMaterial, number>();
  const places = parts.map(({ material, uvs }) => {
    const known = uvs ? mapped : unmapped;
    const place = known.get(material) ?? materials.push({ ...material, unmapped: !uvs }) - 1;
    known.set(material, place);
    return place;
  });
  checkLimit(materials.length, 2 ** 16, 'materials', 'Merge materials in a modelling program.');
  return { materials, places };
}

/** Exporters leave NaN in the attributes of degenerate faces. Such values, and absent ones, become `neutral`. */
function joinAttribute<P extends Vertices>(
  parts: P[],
  valuesOf: (part: P) => Float32Array | undefined,
  width: number,
  neutral: number,
): Float32Array | undefined {
  if (!parts.some(valuesOf)) return undefined;
  const values = concatenate(
    parts.map((part) => valuesOf(part) ?? new Float32Array((part.positions.length / 3) * width).fill(neutral)),
  );
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) values[i] = neutral;
  return values;
}

function joinSmoothing(parts: Part[]): Uint32Array | undefined {
  if (!parts.some(({ smoothing }) => smoothing)) return undefined;
  const all = new Uint32Array(parts.reduce((sum, { positions }) => sum + positions.length / 3, 0)).fill(BY_ANGLE);
  let at = 0;
  for (const { smoothing, positions } of parts) {
    if (smoothing) all.set(smoothing, at);
    at += positions.length / 3;
  }
  return all;
}

function joinMapUvs(parts: Part[]): Mesh['mapUvs'] {
  const kinds = MAP_KINDS.filter((kind) => parts.some(({ mapUvs }) => mapUvs?.[kind]));
  return Object.fromEntries(
    kinds.map((kind) => [kind, joinAttribute(parts, (part) => part.mapUvs?.[kind] ?? part.uvs, 2, 0)]),
  );
}
