// The container of a glTF or GLB: its JSON and its buffers, checked so that nothing later reads past an end.

import { isomorphicEncode } from '@exodus/bytes/encoding-lite.js';
import type { GLTF } from '@gltf-transform/core';
import { ByteReader, hasSignature } from '../../core/byte-reader.js';
import { damaged, VoxtoolError } from '../../core/errors.js';
import type { FileParts } from '../../core/lookup.js';
import { baseName } from '../../core/paths.js';
import { openingOf } from '../../core/text.js';
import { bytesEach, type GltfFile, MODE, widthOf } from './gltf-accessors.js';
import { unpackDraco } from './gltf-draco.js';
import { checkExtensions } from './gltf-extensions.js';
import { isPlaceholder, unpackMeshopt } from './gltf-meshopt.js';
import { readNodes } from './gltf-nodes.js';
import { checkTextLength, textOf } from './lines.js';
import { checkNumberCount, checkTriangleCount } from './parts.js';
import { unknownVersion } from './records.js';
import { findBeside } from './skin-search.js';
import type { MeshContext } from './source.js';

/** Parsing a longer JSON twice would cost more than it could save. */
const MOST_PRECHECKED_JSON = 4 * 2 ** 20;

/** Whether the bytes are a GLB, or JSON that speaks as a glTF does. */
export function isGltf(bytes: Uint8Array): boolean {
  return hasSignature(bytes, 'glTF') || /^\s*\{[\s\S]*"(asset|accessors)"\s*:/.test(openingOf(bytes));
}

/** Reads the container, and refuses what voxtool cannot follow by name. What is compressed comes back plain. */
export async function openGltf(bytes: Uint8Array, context: MeshContext): Promise<GltfFile> {
  const { text, binary } = hasSignature(bytes, 'glTF') ? readGlb(bytes) : { text: bytes, binary: undefined };
  const json = parseJson(textOf(text));
  checkVersion(json);
  checkExtensions(json);
  const inGlb = json.buffers?.find((buffer) => !buffer.uri && !isPlaceholder(buffer, json));
  const buffers = (json.buffers ?? []).map((buffer) => {
    if (buffer === inGlb && binary) return binary;
    return buffer.uri && !isPlaceholder(buffer, json) ? readBuffer(buffer.uri, json, context) : new Uint8Array();
  });
  const file = await unpack(json, buffers);
  checkAccessors(file);
  checkNodes(json);
  return file;
}

/** The limits that the length of a glTF's JSON can break, and those that the JSON of a GLB does. */
export function precheckGltf(opening: Uint8Array, file: FileParts): void {
  const isGlb = hasSignature(opening, 'glTF');
  const length = isGlb ? new ByteReader(opening, 'GLB').seek(12).u32() : file.length;
  if (length <= file.length) checkTextLength(length);
  if (isGlb && length <= MOST_PRECHECKED_JSON) checkDeclaredCounts(parseJson(textOf(file.read(20, length))));
}

/** The numbers of all accessors, and no more triangles than the scene has. */
function checkDeclaredCounts(json: GLTF.IGLTF): void {
  const { accessors = [], meshes = [] } = json;
  checkNumbers(accessors);
  const { nodes, shown } = readNodes(json);
  const primitives = shown.flatMap((node) => meshes[nodes[node].mesh ?? -1]?.primitives ?? []);
  const corners = primitives
    .filter(({ mode = MODE.triangles }) => mode >= MODE.triangles)
    .map(({ indices, attributes }) => accessors[indices ?? attributes?.POSITION]?.count ?? 0);
  checkTriangleCount(Math.floor(corners.reduce((sum, count) => sum + count, 0) / 3));
}

function checkNumbers(accessors: GLTF.IAccessor[]): void {
  checkNumberCount(accessors.reduce((sum, accessor) => sum + accessor.count * widthOf(accessor), 0));
}

/** Gives what meshopt and Draco hold buffers of its own, and points the JSON at those. */
async function unpack(json: GLTF.IGLTF, buffers: Uint8Array[]): Promise<GltfFile> {
  const { bufferViews = [] } = json;
  const viewOf = (bytes: Uint8Array): GLTF.IBufferView => ({
    buffer: buffers.push(bytes) - 1,
    byteOffset: 0,
    byteLength: bytes.length,
  });
  for (const [index, bytes] of await unpackMeshopt(json, buffers)) Object.assign(bufferViews[index], viewOf(bytes));
  const views = bufferViews.map(({ buffer, byteOffset = 0, byteLength }) =>
    new ByteReader(buffers[buffer], 'glTF').seek(byteOffset).bytes(byteLength),
  );
  await unpackDraco(json, views, (bytes) => {
    bufferViews.push(viewOf(bytes));
    return views.push(bytes) - 1;
  });
  return { json, buffers, views };
}

/** The bytes that a `data:` URI holds. Any other URI holds none. */
export function bytesOfDataUri(uri: string): Uint8Array | undefined {
  return uri.startsWith('data:') ? isomorphicEncode(atob(uri.slice(uri.indexOf(',') + 1))) : undefined;
}

/** The file that a URI names. Some exporters forget to escape a `%`. */
export function pathOfUri(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** GLB: signature, u32 version, u32 length, then chunks of u32 length, type and data: the JSON, and perhaps a buffer. */
function readGlb(bytes: Uint8Array): { text: Uint8Array; binary?: Uint8Array } {
  const file = new ByteReader(bytes, 'GLB').skip(4);
  const version = file.u32();
  if (version !== 2) throw oldVersion(version);
  const reader = file.section(file.u32() - 12);
  const readChunk = (): Uint8Array => reader.bytes(reader.u32() + 4).subarray(4);
  return { text: readChunk(), binary: reader.remaining > 0 ? readChunk() : undefined };
}

function parseJson(text: string): GLTF.IGLTF {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!text.trimEnd().endsWith('}')) throw damaged('glTF', 'it is not valid JSON (truncated?)');
    const reason = (error as SyntaxError).message.replace(/\s+/g, ' ');
    throw damaged('glTF', `it is not valid JSON: ${reason}`, { hint: 'Correct that place, or export it again.' });
  }
}

/** Version 1 need not be stated, but it keeps in objects what version 2 keeps in lists. Some exporters write a number. */
function checkVersion(json: GLTF.IGLTF | null): void {
  const isKeyed = [json?.meshes, json?.nodes, json?.accessors].some((part) => part?.constructor === Object);
  const version = json?.asset?.version ?? (isKeyed ? 1 : undefined);
  if (typeof version !== 'string' && typeof version !== 'number') throw damaged('glTF', 'it states no version');
  if (Number.parseInt(String(version), 10) !== 2) throw oldVersion(version);
}

const oldVersion = (version: number | string): VoxtoolError =>
  unknownVersion('glTF', version, 2, 'Export it again as glTF 2.0.');

function readBuffer(uri: string, json: GLTF.IGLTF, context: MeshContext): Uint8Array {
  const embedded = bytesOfDataUri(uri);
  if (embedded) return embedded;
  const name = pathOfUri(uri);
  const path = findBeside(name, context) ?? findBeside(baseName(name), context);
  if (path !== undefined) return context.lookup.read(path, () => void checkDeclaredCounts(json));
  throw new VoxtoolError('missing', `cannot find "${name}", which holds its geometry`, {
    hint: 'Put that file beside the glTF, or export a single GLB file.',
  });
}

/** JSON has no NaN, so exporters write `null`, which would count as 0. */
function checkNodes({ nodes = [] }: GLTF.IGLTF): void {
  for (const [index, node] of nodes.entries()) {
    for (const key of ['translation', 'rotation', 'scale', 'matrix'] as const) {
      if (node[key]?.every(Number.isFinite) === false) {
        throw damaged('glTF', `the ${key} of node ${index} holds something other than numbers`, {
          hint: 'Set that transform again in a modelling program, and export again.',
        });
      }
    }
  }
}

/** Counts are checked before anything is allocated for them. */
function checkAccessors({ json, buffers, views }: GltfFile): void {
  const storedBytes = buffers.reduce((sum, { length }) => sum + length, 0);
  for (const [index, accessor] of (json.accessors ?? []).entries()) {
    const { bufferView, byteOffset = 0, count, sparse } = accessor;
    const size = bytesEach(accessor);
    const stride = (bufferView !== undefined && json.bufferViews?.[bufferView]?.byteStride) || size;
    // One without a view starts as zeros. It goes with vertices that are stored, and those take a byte each at least.
    const fits =
      bufferView === undefined
        ? count <= storedBytes
        : byteOffset + (count - 1) * stride + size <= views[bufferView]?.length;
    const isSane = Number.isInteger(count) && count >= (sparse?.count ?? 0) && count >= 0 && byteOffset >= 0;
    if (!(fits && isSane && stride >= size))
      throw damaged('glTF', `accessor ${index} does not fit its data (truncated?)`);
  }
  checkNumbers(json.accessors ?? []);
}
