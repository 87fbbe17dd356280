import { ByteReader, hasSignature } from '../../core/byte-reader.js';
import { groupBy } from '../../core/lists.js';
import type { FileParts } from '../../core/lookup.js';
import { partsReader } from '../../core/parts-reader.js';
import { allChunks, type Chunk, chunksIn, firstChunk, readChunks } from './3ds-chunks.js';
import { readCopies } from './3ds-keyframer.js';
import { read3dsMaterial } from './3ds-materials.js';
import {
  type Affine,
  compose,
  determinant,
  IDENTITY,
  invert,
  scaling,
  transformPoints,
  transformUvs,
} from './affine.js';
import {
  allFinite,
  checkIndices,
  checkTriangleCount,
  flipV,
  gather,
  groupCorners,
  groupSmoothing,
  type Part,
  placeMaps,
  sequence,
  stillMesh,
  withoutHidden,
} from './parts.js';
import { readFloats, readRecords, readVec3 } from './records.js';
import { type MeshContext, type MeshSource, NO_MATERIAL, type PlacedMaterial, Z_UP } from './source.js';

const ID = {
  version: 0x0002,
  scene: 0x3d3d,
  object: 0x4000,
  hidden: 0x4010,
  mesh: 0x4100,
  vertices: 0x4110,
  faces: 0x4120,
  faceMaterial: 0x4130,
  uvs: 0x4140,
  smoothing: 0x4150,
  axes: 0x4160,
  material: 0xafff,
  keyframer: 0xb000,
} as const;

interface SceneObject {
  name: string;
  hidden: boolean;
  /** In world coordinates. */
  parts: Part[];
  /** From the world's coordinates to the object's own. */
  toLocal: Affine;
}

/** Whether the bytes start as a 3DS file does. TIFF starts with `MM` too, so the first inner chunk counts as well. */
export function is3ds(bytes: Uint8Array): boolean {
  const first = bytes[6] | (bytes[7] << 8);
  return hasSignature(bytes, 'MM') && (first === ID.version || first === ID.scene);
}

/** 3DS: one root chunk, which holds the scene's materials and objects, and the keyframer. */
export function read3ds(bytes: Uint8Array, context: MeshContext): MeshSource {
  const root = readRoot(new ByteReader(bytes, '3DS'));
  const scene = chunksIn(root, ID.scene);
  const materials = allChunks(scene, ID.material).map((body) => read3dsMaterial(readChunks(body), context));
  const objects = allChunks(scene, ID.object)
    .map((body) => readObject(body, materials, context))
    .filter(({ parts }) => parts.length > 0);
  const { shown, notes } = withoutHidden(objects);
  return stillMesh(Z_UP, placeObjects(shown, readCopies(chunksIn(root, ID.keyframer))), notes);
}

/** The limit that the faces of the objects which are shown can break. */
export function precheck3ds(_: Uint8Array, file: FileParts): void {
  const objects = allChunks(chunksIn(readRoot(partsReader(file, '3DS')), ID.scene), ID.object).map((body) => {
    const { mesh, hidden } = openObject(body);
    return { hidden, faces: firstChunk(mesh, ID.faces)?.u16() ?? 0 };
  });
  const { shown } = withoutHidden(objects.filter(({ faces }) => faces > 0));
  checkTriangleCount(shown.reduce((sum, { faces }) => sum + faces, 0));
}

function readRoot(reader: ByteReader): Chunk[] {
  reader.expectText('MM');
  return readChunks(reader.section(reader.u32() - 6));
}

function placeObjects(objects: SceneObject[], copies: Map<string, Affine[]>): Part[] {
  // Names cut short can coincide. Further nodes of such a name belong to its other objects, and are not copies.
  const namesakes = groupBy(objects, ({ name }) => name);
  let triangleCount = 0;
  return objects.flatMap(({ name, parts, toLocal }) => {
    const places = namesakes.get(name)?.length === 1 ? (copies.get(name) ?? []) : [];
    for (const { triangles } of parts) triangleCount += (triangles.length / 3) * (places.length + 1);
    checkTriangleCount(triangleCount);
    const copy = (place: Affine): Part[] =>
      parts.map((part) => ({ ...part, positions: transformPoints(compose(place, toLocal), part.positions) }));
    return [...parts, ...places.flatMap(copy)];
  });
}

function openObject(body: ByteReader): { name: string; mesh: Chunk[]; hidden: boolean } {
  const name = body.terminatedText();
  const chunks = readChunks(body);
  return { name, mesh: chunksIn(chunks, ID.mesh), hidden: firstChunk(chunks, ID.hidden) !== undefined };
}

function readObject(body: ByteReader, materials: PlacedMaterial[], context: MeshContext): SceneObject {
  const { name, mesh, hidden } = openObject(body);
  const parts = readParts(mesh, materials, context).map((part) => ({ ...part, names: [name] }));
  return { name, hidden, parts, toLocal: readToLocal(firstChunk(mesh, ID.axes)) };
}

/** The keyframer knows a mirrored object by its left-handed axes, and expects its x negated. */
function readToLocal(body: ByteReader | undefined): Affine {
  if (!body) return IDENTITY;
  const axes: Affine = [readVec3(body), readVec3(body), readVec3(body), readVec3(body)];
  return compose(scaling([determinant(axes) < 0 ? -1 : 1, 1, 1]), invert(axes));
}

function readParts(mesh: Chunk[], materials: PlacedMaterial[], { surface }: MeshContext): Part[] {
  const faces = firstChunk(mesh, ID.faces);
  if (!faces) return [];
  const positions = readList(firstChunk(mesh, ID.vertices), 3, 'vertices');
  const uvs = readList(firstChunk(mesh, ID.uvs), 2, 'texture coordinates');
  const corners = readCorners(faces);
  checkIndices(corners, positions.length / 3, '3DS');
  const lists = readChunks(faces);
  const faceMaterials = readFaceMaterials(lists, corners.length / 3, materials);
  const materialOf = (face: number): PlacedMaterial | undefined => faceMaterials[face];
  const smoothing = groupSmoothing(surface?.normals ? readSmoothing(lists, corners.length / 3) : [], materialOf);
  function partOf(placed: PlacedMaterial | undefined, picked?: number[]): Part {
    const pick = (values: Float32Array, width: number): Float32Array =>
      picked ? gather(values, width, picked) : values.slice();
    const place = (by = IDENTITY): Float32Array | undefined =>
      uvs.length > 0 ? flipV(transformUvs(by, pick(uvs, 2))) : undefined;
    const material = placed?.material ?? NO_MATERIAL;
    return {
      positions: pick(positions, 3),
      uvs: place(placed?.placement),
      mapUvs: placeMaps(material, (map) => place(map.placement)),
      smoothing: smoothing.get(placed),
      triangles: picked ? sequence(picked.length) : new Uint32Array(corners),
      material,
    };
  }
  // Faces keep their shared vertices, unless materials or normals set them apart, or a stray vertex must be dropped.
  const isAlike = !surface?.normals && new Set(faceMaterials).size === 1;
  const isRegular = allFinite(positions) && (uvs.length === 0 || 3 * uvs.length === 2 * positions.length);
  if (isAlike && isRegular) return [partOf(faceMaterials[0])];
  return [...groupCorners(corners, materialOf)].map(([placed, picked]) => partOf(placed, picked));
}

/** A u32 for each face, with a bit for each of its groups. A list that is too short counts as none. */
function readSmoothing(lists: Chunk[], count: number): number[] {
  const list = firstChunk(lists, ID.smoothing);
  return list && list.remaining >= 4 * count ? Array.from({ length: count }, () => list.u32()) : [];
}

function readList(body: ByteReader | undefined, width: number, of: string): Float32Array {
  return body ? readFloats(body, body.u16(), width, of) : new Float32Array();
}

/** u16 count, then three u16 vertex numbers and u16 flags for each face. */
function readCorners(faces: ByteReader): Uint16Array {
  const stored = new Uint16Array(readRecords(faces, faces.u16(), { bytesEach: 8, of: 'faces' }));
  const corners = new Uint16Array((3 * stored.length) / 4);
  for (let at = 0, from = 0, end = corners.length; at < end; at += 3, from += 4) {
    corners[at] = stored[from];
    corners[at + 1] = stored[from + 1];
    corners[at + 2] = stored[from + 2];
  }
  return corners;
}

/** Each list after the faces has a material's name, a u16 count and that many face numbers, in any order. */
function readFaceMaterials(lists: Chunk[], count: number, materials: PlacedMaterial[]): (PlacedMaterial | undefined)[] {
  const faceMaterials = new Array<PlacedMaterial | undefined>(count);
  for (const list of allChunks(lists, ID.faceMaterial)) {
    const name = list.terminatedText();
    const placed =
      materials.find(({ material }) => material.name === name) ??
      materials.find(({ material }) => material.name.toLowerCase() === name.toLowerCase());
    for (let left = list.u16(); left > 0; left--) {
      const face = list.u16();
      if (face >= count) throw list.damaged(`the material "${name}" covers face ${face}, but there are only ${count}`);
      faceMaterials[face] = placed;
    }
  }
  return faceMaterials;
}
