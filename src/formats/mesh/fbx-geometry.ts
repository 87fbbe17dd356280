// An FBX mesh has vertices, polygons, and layers that give a value to each corner, vertex or polygon.
import { srgbToLinear } from '../../core/colour.js';
import { damaged } from '../../core/errors.js';
import { clamp, type Vec3, vec3 } from '../../core/vec.js';
import { bringNearOrigin } from './far-mesh.js';
import { childOf, childrenOf, type FbxRecord, numbersIn, textIn } from './fbx-records.js';
import { checkIndices, checkTriangleCount, gather, groupCorners } from './parts.js';
import { triangulate } from './polygon.js';

/** A mesh cut into triangles. A corner is a place in the list of all its polygons' corners. */
export interface FbxMesh {
  record: FbxRecord;
  /** x, y, z for each vertex, from `origin`. */
  positions: Float64Array;
  /** Zero, unless the mesh lies so far out that 32 bits would warp it. */
  origin: Vec3;
  /** The vertex at each corner. */
  vertices: Int32Array;
  /** The polygon of each corner. */
  polygons: Uint32Array;
  /** Three corners for each triangle, by the place of its material among those of a node. */
  slots: Map<number, number[]>;
}

type Corners = Pick<FbxMesh, 'vertices' | 'polygons'>;

/** The values of a layer, and the place among them of each corner's. */
interface Layer {
  values: ArrayLike<number>;
  placeOf(corner: number): number;
}

/** Reads a `Geometry` record. The last corner of each polygon is stored with its bits inverted. */
export function readMesh(record: FbxRecord): FbxMesh {
  const positions = Float64Array.from(numbersIn(record, 'Vertices'));
  const vertices = Int32Array.from(numbersIn(record, 'PolygonVertexIndex'));
  checkTriangleCount(Math.floor(vertices.length / 3));
  const polygons = new Uint32Array(vertices.length);
  const ends: number[] = [];
  for (let corner = 0; corner < vertices.length; corner++) {
    polygons[corner] = ends.length;
    if (vertices[corner] < 0 || corner === vertices.length - 1) ends.push(corner + 1);
    if (vertices[corner] < 0) vertices[corner] = ~vertices[corner];
  }
  checkIndices(vertices, Math.floor(positions.length / 3), 'FBX');
  const stored = positions.slice(0, 3);
  bringNearOrigin([{ positions, corners: vertices }]);
  const origin = vec3((axis) => stored[axis] - positions[axis] || 0);

  const corners = cutPolygons(ends, vertices, positions);
  const materials = readLayer(childOf(record, 'LayerElementMaterial'), 'Materials', { vertices, polygons });
  const slots = groupCorners(corners, (face) => materials?.values[materials.placeOf(corners[3 * face])] ?? 0);
  return { record, positions, origin, vertices, polygons, slots };
}

/** Gives the values of a layer at some corners, or nothing if the mesh has no such layer. */
export type Attribute = (corners: number[]) => Float32Array | undefined;

/** The texture coordinates of the set called `name`, or else of the first. They start at the bottom left. */
export function readUvs(mesh: FbxMesh, name: string): Attribute {
  const sets = childrenOf(mesh.record, 'LayerElementUV');
  const set = sets.find((other) => name !== '' && textIn(other, 'Name') === name) ?? sets.at(0);
  return attributeOf(readLayer(set, 'UV', mesh), 2);
}

/** The mesh's own normals. */
export function readNormals(mesh: FbxMesh): Attribute {
  return attributeOf(readLayer(childOf(mesh.record, 'LayerElementNormal'), 'Normals', mesh), 3);
}

/** The smoothing groups at some corners, where they are stated by polygon, as 3ds Max does. */
export function readSmoothing(mesh: FbxMesh): (corners: number[]) => Uint32Array | undefined {
  const layer = readLayer(childOf(mesh.record, 'LayerElementSmoothing'), 'Smoothing', mesh);
  return (corners) => layer && Uint32Array.from(corners, (corner) => layer.values[layer.placeOf(corner)]);
}

/** The first set of vertex colours, which are sRGB with alpha. One that is black all over was never painted. */
export function readColours(mesh: FbxMesh, notes: Set<string>): Attribute {
  const sets = childrenOf(mesh.record, 'LayerElementColor');
  if (sets.length > 1) notes.add('took the first of several sets of vertex colours');
  const layer = readLayer(sets.at(0), 'Colors', mesh);
  if (!layer) return () => undefined;
  const values = new Float32Array(3 * Math.floor(layer.values.length / 4)).map((_, at) =>
    srgbToLinear(clamp(layer.values[at + Math.floor(at / 3)], 0, 1)),
  );
  if (values.some((light) => light > 0)) return attributeOf({ ...layer, values }, 3);
  notes.add('left out vertex colours that are all black');
  return () => undefined;
}

/** A corner whose place is -1 has no value. It gets NaN, which is made neutral when parts are joined. */
function attributeOf(layer: Layer | undefined, width: number): Attribute {
  return (corners) => {
    if (!layer) return undefined;
    const places = corners.map(layer.placeOf);
    if (places.every((place) => place < layer.values.length / width)) return gather(layer.values, width, places);
    throw damaged('FBX', 'a mesh has too few normals, colours or texture coordinates for its faces');
  };
}

function readLayer(record: FbxRecord | undefined, name: string, { vertices, polygons }: Corners): Layer | undefined {
  const mappings = new Map<string, Layer['placeOf']>([
    ['ByPolygonVertex', (corner) => corner],
    ['ByVertice', (corner) => vertices[corner]],
    ['ByVertex', (corner) => vertices[corner]],
    ['ByPolygon', (corner) => polygons[corner]],
    ['AllSame', () => 0],
  ]);
  const mapped = mappings.get(textIn(record, 'MappingInformationType'));
  const values = mapped ? numbersIn(record, name) : [];
  if (!mapped || values.length === 0) return undefined;
  const isDirect = textIn(record, 'ReferenceInformationType') === 'Direct';
  const indices = isDirect ? [] : numbersIn(record, name === 'Colors' ? 'ColorIndex' : `${name}Index`);
  return { values, placeOf: indices.length > 0 ? (corner) => indices[mapped(corner)] : mapped };
}

/** Three corners for each triangle. Points and lines have none. */
function cutPolygons(ends: number[], vertices: Int32Array, positions: Float64Array): number[] {
  const corners: number[] = [];
  let first = 0;
  for (const end of ends) {
    if (end - first === 3) corners.push(first, first + 1, first + 2);
    if (end - first > 3) {
      for (const corner of triangulate(Array.from(vertices.subarray(first, end)), positions))
        corners.push(first + corner);
    }
    first = end;
  }
  return corners;
}
