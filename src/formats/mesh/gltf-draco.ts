// KHR_draco_mesh_compression, which packs the faces and attributes of a primitive together.

import type { GLTF } from '@gltf-transform/core';
import type { Decoder, DecoderModule, Mesh } from 'draco3dgltf';
import { damaged } from '../../core/errors.js';
import { runDecoder } from '../decoders/run.js';
import { MODE } from './gltf-accessors.js';
import { checkTriangleCount } from './parts.js';

/** The name of the extension. */
export const DRACO = 'KHR_draco_mesh_compression';

/** The view that holds a primitive, and Draco's number for each of its attributes. */
interface PackedPrimitive {
  bufferView: number;
  attributes: Record<string, number>;
}

/** A primitive's values. Its indices are three u32 for each triangle. */
interface PlainPrimitive {
  vertices: number;
  indices: Uint8Array;
  attributes: [name: string, bytes: Uint8Array][];
}

interface OpenMesh {
  draco: DecoderModule;
  decoder: Decoder;
  mesh: Mesh;
}

const UNSIGNED_INT = 5125;

/** Draco's name for each of glTF's component types, and its bytes. */
const DATA_TYPES: Record<number, [name: Extract<keyof DecoderModule, `DT_${string}`>, bytes: number]> = {
  5120: ['DT_INT8', 1],
  5121: ['DT_UINT8', 1],
  5122: ['DT_INT16', 2],
  5123: ['DT_UINT16', 2],
  5125: ['DT_UINT32', 4],
  5126: ['DT_FLOAT32', 4],
};

/** Several times what the decoder takes for an index or a vertex's attribute. */
const BYTES_PER_ITEM = 256;

/**
 * Gives each primitive that Draco alone holds plain accessors, in place. `addView` stores bytes and gives their view's
 * number. The counts are Draco's own: its encoder drops and splits vertices, and some exporters state those from before.
 */
export async function unpackDraco(
  { accessors = [], meshes = [] }: GLTF.IGLTF,
  views: Uint8Array[],
  addView: (bytes: Uint8Array) => number,
): Promise<void> {
  const add = (like: Pick<GLTF.IAccessor, 'type' | 'componentType'>, count: number, bytes: Uint8Array): number =>
    accessors.push({ ...like, count, bufferView: addView(bytes), byteOffset: 0 }) - 1;
  const replaced: GLTF.IAccessor[] = [];
  let triangles = 0;
  for (const primitive of meshes.flatMap(({ primitives = [] }) => primitives)) {
    const packed = primitive.extensions?.[DRACO] as PackedPrimitive | undefined;
    if (!packed) continue;
    const { attributes, indices } = primitive;
    const numbers = [indices, ...Object.keys(packed.attributes).map((name) => attributes[name])];
    const empty = numbers.flatMap((number) => accessors[number ?? -1] ?? []).filter((one) => !('bufferView' in one));
    if (empty.length === 0) continue;
    const counts = empty.map(({ count }) => count);
    triangles += Math.ceil(Math.max(...counts) / 3);
    checkTriangleCount(triangles);
    const items = counts.reduce((sum, count) => sum + count);
    const plain = await decode(views[packed.bufferView], items, (open) => readAll(open, primitive, packed, accessors));
    if (!plain) throw damaged('glTF', `the Draco data of buffer view ${packed.bufferView} cannot be unpacked`);
    for (const [name, bytes] of plain.attributes)
      attributes[name] = add(accessors[attributes[name]], plain.vertices, bytes);
    primitive.indices = add({ type: 'SCALAR', componentType: UNSIGNED_INT }, plain.indices.length / 4, plain.indices);
    primitive.mode = MODE.triangles;
    replaced.push(...empty);
  }
  // Nothing reads these now, and their counts could be refused as not fitting any data.
  for (const accessor of replaced) accessor.count = 0;
}

/** Decodes a mesh of about `items` indices and attribute values, and gives what `read` makes of it. */
async function decode<T>(bytes: Uint8Array, items: number, read: (open: OpenMesh) => T): Promise<T | undefined> {
  const { default: built } = await import('#decoders/draco');
  return runDecoder(built, items * BYTES_PER_ITEM + bytes.length, (draco) => {
    const [decoder, buffer, mesh] = [new draco.Decoder(), new draco.DecoderBuffer(), new draco.Mesh()];
    buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
    const result = decoder.DecodeBufferToMesh(buffer, mesh).ok() ? read({ draco, decoder, mesh }) : undefined;
    for (const object of [mesh, buffer, decoder]) draco.destroy(object);
    return result;
  });
}

function readAll(
  { draco, decoder, mesh }: OpenMesh,
  { attributes }: GLTF.IMeshPrimitive,
  packed: PackedPrimitive,
  accessors: GLTF.IAccessor[],
): PlainPrimitive {
  const vertices = mesh.num_points();
  const valuesOf = (name: string): Uint8Array => {
    const [type, size] = DATA_TYPES[accessors[attributes[name]].componentType];
    const attribute = decoder.GetAttributeByUniqueId(mesh, packed.attributes[name]);
    const length = vertices * attribute.num_components() * size;
    return copyOut(draco, length, (to) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[type], length, to),
    );
  };
  const names = Object.keys(packed.attributes).filter((name) => name in attributes);
  const indexBytes = 12 * mesh.num_faces();
  return {
    vertices,
    indices: copyOut(draco, indexBytes, (to) => decoder.GetTrianglesUInt32Array(mesh, indexBytes, to)),
    attributes: names.map((name) => [name, valuesOf(name)]),
  };
}

/** The bytes that `write` puts into the decoder's memory. It answers false if it cannot. */
function copyOut(draco: DecoderModule, length: number, write: (address: number) => unknown): Uint8Array {
  const address = draco._malloc(length);
  if (address === 0 || !write(address)) throw new RangeError('Draco cannot give these values');
  const bytes = draco.HEAPU8.slice(address, address + length);
  draco._free(address);
  return bytes;
}
