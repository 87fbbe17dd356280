import { ByteReader } from '../../core/byte-reader.js';
import type { FileParts } from '../../core/lookup.js';
import { partsReader } from '../../core/parts-reader.js';
import { animationsFromNames, poseFrames } from './frames.js';
import { checkIndices, checkTriangleCount, gather, joinParts, sequence } from './parts.js';
import { decodeName, readTable, readVec3, unknownVersion } from './records.js';
import { findQuakeSkin } from './skin-search.js';
import { type MeshContext, type MeshSource, NEUTRAL_GREY, QUAKE_AXES, type SkinImage } from './source.js';

/** The i32 fields that follow the signature, in order. */
const HEADER_FIELDS = [
  ...['version', 'skinWidth', 'skinHeight', 'frameBytes'],
  ...['skins', 'vertices', 'uvs', 'triangles', 'glWords', 'frames'],
  ...['skinsAt', 'uvsAt', 'trianglesAt', 'framesAt', 'glAt', 'end'],
] as const;

type Header = Record<(typeof HEADER_FIELDS)[number], number>;

/** For each corner of each triangle, its vertex and its place on the skin. */
interface Corners {
  vertices: number[];
  uvs?: Float32Array;
}

/** A frame starts with three floats of scale, three of offset and a 16-byte name. */
const FRAME_HEAD_BYTES = 40;

/** MD2, Quake 2's format: one skin, and frames whose coordinates are bytes. */
export function readMd2(bytes: Uint8Array, context: MeshContext): MeshSource {
  const reader = new ByteReader(bytes, 'MD2');
  const header = readHeader(reader);
  const frames = readTable(reader, header.framesAt, header.frames, { bytesEach: header.frameBytes, of: 'frames' });
  const hasUvs = header.triangles > 0 && header.uvs > 0 && header.skinWidth > 0 && header.skinHeight > 0;
  const { vertices, uvs } =
    hasUvs || header.glWords <= 1 ? readTriangles(reader, header, hasUvs) : readGl(reader, header);
  checkIndices(vertices, header.vertices, 'MD2');
  const positions = (frame: number): Float32Array => gather(readFrame(frames[frame], header.vertices), 3, vertices);
  const material = { name: 'skin', colour: NEUTRAL_GREY, skin: pickSkin(reader, header, context) };
  const names = frames.map((frame) => frame.seek(24).text(16).trim());
  // Its normals are those of one smoothing group, rounded to 162 directions. Made afresh, they do not jump between frames.
  const smoothing = context.surface?.normals ? new Uint32Array(vertices.length).fill(1) : undefined;
  return {
    ...joinParts([{ positions: positions(0), uvs, smoothing, triangles: sequence(vertices.length), material }]),
    axes: QUAKE_AXES,
    frames: names,
    animations: animationsFromNames(names),
    defaultFrame: poseFrames(names)[0],
    positions,
    notes: [],
  };
}

/** The limit that the header of an MD2 can break. */
export function precheckMd2(_: Uint8Array, file: FileParts): void {
  const reader = partsReader(file, 'MD2');
  seekTriangles(reader, readHeader(reader));
}

function seekTriangles(reader: ByteReader, { trianglesAt, triangles }: Header): void {
  checkTriangleCount(reader.seek(trianglesAt).checkCount(triangles, { bytesEach: 12, of: 'triangles' }));
}

function readHeader(reader: ByteReader): Header {
  reader.expectText('IDP2');
  const header = Object.fromEntries(HEADER_FIELDS.map((field) => [field, reader.i32()])) as Header;
  if (header.version !== 8) throw unknownVersion('MD2', header.version, 8, 'Export the model again for Quake 2.');
  if (header.frames < 1) throw reader.damaged('it has no frames');
  if (header.vertices < 0 || header.frameBytes < FRAME_HEAD_BYTES + header.vertices * 4) {
    throw reader.damaged(`frames of ${header.frameBytes} bytes cannot hold ${header.vertices} vertices`);
  }
  // GL commands come last and are seldom needed, but a file that lacks some has been cut short.
  if (header.glWords > 0) reader.seek(header.glAt).checkCount(header.glWords, { bytesEach: 4, of: 'GL commands' });
  return header;
}

/** Each vertex is x, y, z and a normal, a byte each. */
function readFrame(frame: ByteReader, vertexCount: number): Float32Array {
  const [scale, offset] = [readVec3(frame.seek(0)), readVec3(frame)];
  const packed = frame.seek(FRAME_HEAD_BYTES).bytes(vertexCount * 4);
  const positions = new Float32Array(vertexCount * 3);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    for (let k = 0; k < 3; k++) positions[vertex * 3 + k] = packed[vertex * 4 + k] * scale[k] + offset[k];
  }
  return positions;
}

/** A triangle is three u16 vertex numbers and three u16 numbers of texels, which are pairs of i16. */
function readTriangles(reader: ByteReader, header: Header, hasUvs: boolean): Corners {
  seekTriangles(reader, header);
  const vertices: number[] = [];
  const texels: number[] = [];
  for (let triangle = 0; triangle < header.triangles; triangle++) {
    vertices.push(reader.u16(), reader.u16(), reader.u16());
    texels.push(reader.u16(), reader.u16(), reader.u16());
  }
  if (!hasUvs) return { vertices };
  const count = reader.seek(header.uvsAt).checkCount(header.uvs, { bytesEach: 4, of: 'texture coordinates' });
  checkIndices(texels, count, 'MD2', 'texture coordinate');
  const size = [header.skinWidth, header.skinHeight];
  const uvs = new Float32Array(count * 2).map((_, i) => reader.i16() / size[i % 2]);
  return { vertices, uvs: gather(uvs, 2, texels) };
}

/** Each command is an i32 count (of a strip, or negated of a fan; 0 ends), then float u, float v, i32 vertex each. */
function readGl(reader: ByteReader, header: Header): Corners {
  const commands = reader.seek(header.glAt).section(header.glWords * 4);
  const corners: { u: number; v: number; vertex: number }[] = [];
  while (commands.remaining > 0) {
    const count = commands.i32();
    if (count === 0) break;
    const length = commands.checkCount(Math.abs(count), { bytesEach: 12, of: 'corners' });
    const run = Array.from({ length }, () => ({ u: commands.f32(), v: commands.f32(), vertex: commands.i32() }));
    for (let i = 2; i < length; i++) corners.push(run[count > 0 ? i - 2 : 0], run[i - 1], run[i]);
  }
  return {
    vertices: corners.map(({ vertex }) => vertex),
    uvs: new Float32Array(corners.flatMap(({ u, v }) => [u, v])),
  };
}

/** The first of the model's skins that can be found. The others are alternatives, such as a wounded look. */
function pickSkin(reader: ByteReader, header: Header, context: MeshContext): SkinImage {
  const records = readTable(reader, header.skinsAt, Math.min(header.skins, 32), { bytesEach: 64, of: 'skins' });
  const [name = '', ...others] = records.map((record) => decodeName(record.text(64)));
  const first = findQuakeSkin(name, context);
  if (first.status !== 'missing') return first;
  for (const otherName of others) {
    const other = findQuakeSkin(otherName, context);
    if ('path' in other) return { name, status: 'guessed', path: other.path };
  }
  return first;
}
