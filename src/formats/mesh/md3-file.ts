import { ByteReader } from '../../core/byte-reader.js';
import type { FileParts } from '../../core/lookup.js';
import { partsReader } from '../../core/parts-reader.js';
import type { Affine } from './affine.js';
import { checkIndices, checkTriangleCount } from './parts.js';
import { decodeName, readFloats, readRecords, readTable, readVec3, unknownVersion } from './records.js';

/** A piece of an MD3 with one shader. */
export interface Md3Surface {
  name: string;
  shader: string;
  triangles: Uint32Array;
  uvs: Float32Array;
  /** Decodes x, y, z for each vertex of one frame. */
  positions(frame: number): Float32Array;
  /** Decodes the unit normals of one frame. */
  normals(frame: number): Float32Array;
}

/** An MD3 as it is stored. */
export interface Md3File {
  frames: string[];
  surfaces: Md3Surface[];
  /** Where another model attaches in one frame, if there is a tag of that name. */
  tag(name: string, frame: number): Affine | undefined;
}

/** Reads all of an MD3 but its vertices, which are decoded a frame at a time. */
export function readMd3File(bytes: Uint8Array): Md3File {
  const { frames, tags, tagCount, surfaces } = readTables(new ByteReader(bytes, 'MD3'));
  return {
    frames: frames.map((frame) => frame.seek(40).text(16).trim()),
    surfaces: surfaces.flatMap((surface) => readSurface(surface) ?? []),
    tag: (name, frame) => findTag(tags.slice(frame * tagCount, (frame + 1) * tagCount), name),
  };
}

/** The limit that the triangles of an MD3's surfaces can break. */
export function precheckMd3(file: FileParts): void {
  readTables(partsReader(file, 'MD3'));
}

/**
 * MD3: signature, version, 64-byte name, flags; counts of frames, tags, surfaces and skins; offsets of frames, tags,
 * surfaces and the end.
 */
function readTables(reader: ByteReader): Record<'frames' | 'tags' | 'surfaces', ByteReader[]> & { tagCount: number } {
  reader.expectText('IDP3');
  const version = reader.i32();
  if (version !== 15) throw unknownVersion('MD3', version, 15, 'Export the model again for Quake 3.');
  const [frameCount, tagCount, surfaceCount, , framesAt, tagsAt, surfacesAt] = readFields(reader.skip(68), 8);
  if (frameCount < 1) throw reader.damaged('it has no frames');
  const frames = readTable(reader, framesAt, frameCount, { bytesEach: 56, of: 'frames' });
  const tags = readTable(reader, tagsAt, tagCount * frameCount, { bytesEach: 112, of: 'tags' });
  const length = reader.seek(surfacesAt).checkCount(surfaceCount, { bytesEach: 108, of: 'surfaces' });
  const surfaces = Array.from({ length }, () => nextSurface(reader));
  checkTriangleCount(surfaces.reduce((sum, surface) => sum + triangleCountOf(surface), 0));
  return { frames, tags, tagCount, surfaces };
}

const readFields = (reader: ByteReader, length: number): number[] => Array.from({ length }, () => reader.i32());

/** A tag is a 64-byte name, an origin and three axes. Blender adds such endings as `.001` to names. */
function findTag(tags: ByteReader[], name: string): Affine | undefined {
  const tag = tags.find((record) => record.seek(0).text(64).toLowerCase().split('.')[0] === name);
  if (!tag) return undefined;
  const origin = readVec3(tag);
  return [readVec3(tag), readVec3(tag), readVec3(tag), origin];
}

/**
 * Surface: signature, 64-byte name, flags; counts of frames, shaders, vertices and triangles; offsets, from its own
 * start, of triangles, shaders, texture coordinates, vertices and its end. One without triangles gives nothing.
 */
function readSurface(reader: ByteReader): Md3Surface | undefined {
  const name = nameOf(reader.seek(0));
  const [frameCount, shaderCount, vertexCount, triangleCount] = readFields(reader.skip(4), 4);
  const [trianglesAt, shadersAt, uvsAt, verticesAt] = readFields(reader, 4);
  if (triangleCount === 0) return undefined;
  if (frameCount < 1) throw reader.damaged(`the surface "${name}" has no frames`);
  const triangles = new Uint32Array(
    readRecords(reader.seek(trianglesAt), triangleCount, { bytesEach: 12, of: 'triangles' }),
  );
  checkIndices(triangles, vertexCount, 'MD3');
  const uvs = readFloats(reader.seek(uvsAt), vertexCount, 2, 'texture coordinates');
  reader.seek(verticesAt).checkCount(vertexCount * frameCount, { bytesEach: 8, of: 'vertices' });
  const atFrame = (frame: number): ByteReader =>
    reader.seek(verticesAt + Math.min(frame, frameCount - 1) * vertexCount * 8);
  return {
    name,
    shader: shaderCount > 0 ? decodeName(reader.seek(shadersAt).text(64)) : '',
    triangles,
    uvs,
    positions: (frame) => readPositions(atFrame(frame), vertexCount),
    normals: (frame) => readNormals(atFrame(frame), vertexCount),
  };
}

const nameOf = (surface: ByteReader): string => decodeName(surface.skip(4).text(64));

function nextSurface(file: ByteReader): ByteReader {
  const start = file.position;
  const end = file.skip(104).i32();
  if (end < 108) throw file.damaged(`the surface "${nameOf(file.seek(start))}" is only ${end} bytes long`);
  return file.seek(start).section(end);
}

function triangleCountOf(surface: ByteReader): number {
  const [count, offset] = readFields(surface.seek(84), 2);
  return count && surface.seek(offset).checkCount(count, { bytesEach: 12, of: 'triangles' });
}

/** A vertex is three i16 in 64ths of a unit, and two bytes of normal. */
function readPositions(reader: ByteReader, count: number): Float32Array {
  const stored = new Int16Array(readRecords(reader, count, { bytesEach: 8, of: 'vertices' }));
  const positions = new Float32Array(count * 3);
  for (let at = 0, from = 0; at < positions.length; from++)
    for (let k = 0; k < 3; k++) positions[at++] = stored[from++] / 64;
  return positions;
}

/** A normal is its angle from +z and its angle about z, in 256ths of a turn. */
function readNormals(reader: ByteReader, count: number): Float32Array {
  const normals = new Float32Array(count * 3);
  for (let at = 0; at < normals.length; at += 3) {
    const down = (reader.skip(6).u8() * Math.PI) / 128;
    const around = (reader.u8() * Math.PI) / 128;
    normals[at] = Math.sin(down) * Math.cos(around);
    normals[at + 1] = Math.sin(down) * Math.sin(around);
    normals[at + 2] = Math.cos(down);
  }
  return normals;
}
