// Compressed glTF, made by the encoders of Draco and meshopt, and small WebP and KTX2 pictures.

import draco3d from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { glbOf, gltfParts, join, u32 } from './mesh-files.js';

/** The quarters of each of {@link PACKED_PICTURES}, which are 16×8 pixels, row by row. */
export const QUARTERS = [
  [200, 40, 40, 255],
  [40, 200, 40, 255],
  [40, 40, 200, 255],
  [220, 220, 220, 0],
];

const bytesOf = (base64) => new Uint8Array(Buffer.from(base64, 'base64'));

/** Saved by cwebp and by Basis Universal's encoder. `lossy.webp` has no alpha, and the UASTC is in Zstandard. */
export const PACKED_PICTURES = {
  'lossless.webp': bytesOf(`
    UklGRkAAAABXRUJQVlA4TDQAAAAvD8ABEB8gECAGRUgTJkwgQAgUKUyMQICQKlyCiPmPDz5kAGG20SQnOcn7HUNE/2Orr/AB`),
  'lossy.webp': bytesOf(`
    UklGRlwAAABXRUJQVlA4IFAAAACwAwCdASoQAAgAAIAIJagCdLoB+AEsA/gH4AXf/dgH8ABguDIFLAD+/qAi6q/Smv/3EBQf+8cLLRQfufvkSH/Y
    ev/+QNhlIb+R2DrtldAAAA==`),
  'alpha.webp': bytesOf(`
    UklGRowAAABXRUJQVlA4WAoAAAAQAAAADwAABwAAQUxQSBYAAAABDzD/ERFCQdoGzPyb/vMQ0f8J4McCVlA4IFAAAACwAwCdASoQAAgAAIAIJagC
    dLoB+AEsA/gH4AXf/dgH8ABguDIFLAD+/qAi6q/Smv/3EBQf+8cLLRQfufvkSH/Yev/+QNhlIb+R2DrtldAAAA==`),
  'etc1s.ktx2': bytesOf(`
    q0tUWCAyMLsNChoKAAAAAAEAAAAQAAAACAAAAAAAAAAAAAAAAQAAAAEAAAABAAAAaAAAADwAAACkAAAAJAAAAMgAAAAAAAAAmwAAAAAAAABjAQAA
    AAAAAAYAAAAAAAAAAAAAAAAAAAA8AAAAAAAAAAIAOACjAQIAAwMAAAgIAAAAAAAAAAA/AAAAAAAAAAAA/////0AAPw8AAAAAAAAAAP////8fAAAA
    S1RYd3JpdGVyAEJhc2lzIFVuaXZlcnNhbCAyLjUwAAAGAAMANQAAAA0AAAAxAAAAAAAAAAAAAAAAAAAABAAAAAQAAAACAAAAIMDcAAEAAEAYhi9I
    90QAEwEAAAAAAMiCDyBCgAAAACBogNEC8QCYAiAAAAAAgqQRAGrQPn1UVVVVBQAAAKiqqqoCNMCEAAEAAAAQNKIjgQbAFAABAAAAAJKBCHgTMAAA
    AGQ4nSLQBAEwAwAAAAAAgAQgAKJKuTG5ow==`),
  'uastc.ktx2': bytesOf(`
    q0tUWCAyMLsNChoKAAAAAAEAAAAQAAAACAAAAAAAAAAAAAAAAQAAAAEAAAACAAAAaAAAACwAAACUAAAAJAAAAAAAAAAAAAAAAAAAAAAAAAC4AAAA
    AAAAADMAAAAAAAAAgAAAAAAAAAAsAAAAAAAAAAIAKACmAQIAAwMAABAAAAAAAAAAAAB/AwAAAAAAAAAA/////x8AAABLVFh3cml0ZXIAQmFzaXMg
    VW5pdmVyc2FsIDIuNTAAACi1L/0ggFUBAOAXGQXlP8jGAAUZ5T8w2QX5PzAmA5ebmxsAc84BBQAA5AAsIKyZE7yACw==`),
};

const requiring = (name) => ({ extensionsUsed: [name], extensionsRequired: [name] });

/** A GLB whose one primitive is the shape in Draco. `change` may alter its JSON. */
export async function dracoGlb({ points, uvs, faces }, change = () => {}) {
  const draco = await draco3d.createEncoderModule();
  const [builder, mesh, output] = [new draco.MeshBuilder(), new draco.Mesh(), new draco.DracoInt8Array()];
  builder.AddFacesToMesh(mesh, faces.length, Uint32Array.from(faces.flat()));
  const add = (kind, values) =>
    builder.AddFloatAttribute(mesh, kind, values.length, values[0].length, Float32Array.from(values.flat()));
  const attributes = { TEXCOORD_0: add(draco.TEX_COORD, uvs), POSITION: add(draco.POSITION, points) };
  const encoder = new draco.Encoder();
  encoder.SetAttributeQuantization(draco.POSITION, 16);
  const length = encoder.EncodeMeshToDracoBuffer(mesh, output);
  const buffer = Uint8Array.from({ length }, (_, i) => output.GetValue(i));

  const { json } = gltfParts(
    { points, uvs, faces },
    {
      ...requiring('KHR_draco_mesh_compression'),
      buffers: [{ byteLength: length }],
      bufferViews: [{ buffer: 0, byteLength: length }],
    },
  );
  for (const accessor of json.accessors) accessor.bufferView = undefined;
  json.meshes[0].primitives[0].extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes } };
  change(json);
  return glbOf({ json, buffer });
}

/** A GLB whose views are the shape in meshopt, with the points under its exponential filter. */
export async function meshoptGlb({ points, uvs, faces }, change = () => {}, name = 'EXT_meshopt_compression') {
  await MeshoptEncoder.ready;
  const filtered = MeshoptEncoder.encodeFilterExp(Float32Array.from(points.flat()), points.length, 12, 20);
  const streams = [
    [filtered, { mode: 'ATTRIBUTES', byteStride: 12, filter: 'EXPONENTIAL' }],
    [new Uint8Array(Float32Array.from(uvs.flat()).buffer), { mode: 'ATTRIBUTES', byteStride: 8 }],
    [new Uint8Array(u32(faces.flat())), { mode: 'TRIANGLES', byteStride: 4 }],
  ];
  const { json } = gltfParts({ points, uvs, faces }, requiring(name));
  const version = name.startsWith('KHR') ? 1 : 0;
  let buffer = new Uint8Array();
  for (const [view, [plain, how]] of streams.entries()) {
    const count = plain.length / how.byteStride;
    const packed = MeshoptEncoder.encodeGltfBuffer(plain, count, how.byteStride, how.mode, version);
    const place = { buffer: 0, byteOffset: buffer.length, byteLength: packed.length };
    Object.assign(json.bufferViews[view], { buffer: 1, extensions: { [name]: { ...place, ...how, count } } });
    buffer = join(buffer, packed);
  }
  json.buffers = [{ byteLength: buffer.length }, { ...json.buffers[0], extensions: { [name]: { fallback: true } } }];
  change(json);
  return glbOf({ json, buffer });
}
