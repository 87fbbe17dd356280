// EXT_meshopt_compression and KHR_meshopt_compression, which pack whole buffer views.

import type { GLTF } from '@gltf-transform/core';
import { ByteReader } from '../../core/byte-reader.js';
import { damaged, VoxtoolError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { checkMeshLimit } from './parts.js';

/** Where a view's packed bytes are, and what they unpack to. */
interface PackedView extends Pick<GLTF.IBufferView, 'buffer' | 'byteOffset' | 'byteLength'> {
  byteStride: number;
  count: number;
  mode: string;
  filter?: string;
}

/** The names of the extension. */
export const MESHOPT = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];

/** A stream of nothing but zeros unpacks to this many times its size. */
const BEST_RATIO = 1024;

const isWords = (stride: number): boolean => stride > 0 && stride <= 256 && stride % 4 === 0;
const isIndex = (stride: number): boolean => stride === 2 || stride === 4;
const isFourValues = (stride: number): boolean => stride === 4 || stride === 8;

/** The strides that each mode and filter takes. The decoder does not check them. */
const STRIDES = new Map([
  ['ATTRIBUTES NONE', isWords],
  ['ATTRIBUTES EXPONENTIAL', isWords],
  ['ATTRIBUTES OCTAHEDRAL', isFourValues],
  ['ATTRIBUTES COLOR', isFourValues],
  ['ATTRIBUTES QUATERNION', (stride: number) => stride === 8],
  ['TRIANGLES NONE', isIndex],
  ['INDICES NONE', isIndex],
]);

const meshoptOf = ({ extensions }: GLTF.IProperty): unknown => extensions?.[MESHOPT[0]] ?? extensions?.[MESHOPT[1]];

/** Whether a buffer only stands for the unpacked data. A file that does not require meshopt may store that too. */
export function isPlaceholder(buffer: GLTF.IBuffer, { extensionsRequired = [] }: GLTF.IGLTF): boolean {
  const isFallback = (meshoptOf(buffer) as { fallback?: boolean } | undefined)?.fallback === true;
  return isFallback && (!buffer.uri || MESHOPT.some((name) => extensionsRequired.includes(name)));
}

/** The unpacked bytes of each buffer view whose own buffer does not hold them, by the view's number. */
export async function unpackMeshopt(json: GLTF.IGLTF, buffers: Uint8Array[]): Promise<Map<number, Uint8Array>> {
  const packed = (json.bufferViews ?? []).flatMap((view, index) => {
    const how = meshoptOf(view) as PackedView | undefined;
    return how && buffers[view.buffer].length === 0 ? [{ index, how, bytes: packedBytes(how, index, buffers) }] : [];
  });
  if (packed.length === 0) return new Map();
  const total = packed.reduce((sum, { how }) => sum + how.count * how.byteStride, 0);
  checkMeshLimit(total, LIMITS.unpackedMeshBytes, 'bytes of unpacked geometry');
  const { default: meshopt } = await import('#decoders/meshopt');
  await meshopt.ready;
  return new Map(
    packed.map(({ index, how: { count, byteStride, mode, filter }, bytes }) => {
      const plain = new Uint8Array(count * byteStride);
      try {
        meshopt.decodeGltfBuffer(plain, count, byteStride, bytes, mode, filter);
      } catch {
        throw cannotUnpack(index);
      }
      return [index, plain];
    }),
  );
}

function packedBytes(how: PackedView, index: number, buffers: Uint8Array[]): Uint8Array {
  const { buffer, byteOffset = 0, byteLength, byteStride, count, mode, filter = 'NONE' } = how;
  const bytes = new ByteReader(buffers[buffer], 'glTF').seek(byteOffset).bytes(byteLength);
  const takesStride = STRIDES.get(`${mode} ${filter}`);
  if (!takesStride) {
    const cause = `it needs meshopt's mode ${mode} with the filter ${filter}, which voxtool does not read`;
    throw new VoxtoolError('unsupported', cause, { hint: 'Export it again without compression.' });
  }
  const isWhole = count >= 0 && Number.isInteger(mode === 'TRIANGLES' ? count / 3 : count);
  if (isWhole && takesStride(byteStride) && count * byteStride <= BEST_RATIO * bytes.length) return bytes;
  throw cannotUnpack(index);
}

const cannotUnpack = (view: number): VoxtoolError =>
  damaged('glTF', `the meshopt data of buffer view ${view} cannot be unpacked`);
