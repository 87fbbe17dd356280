// A file with many clips has thousands of accessors, so each is read only when it is needed.

import type { GLTF } from '@gltf-transform/core';
import { damaged } from '../../core/errors.js';

/** A glTF with its buffers loaded. */
export interface GltfFile {
  json: GLTF.IGLTF;
  buffers: Uint8Array[];
  /** The bytes of each buffer view. */
  views: Uint8Array[];
}

/** How a primitive's indices make triangles. Points and lines have lower numbers. */
export const MODE = { triangles: 4, strip: 5, fan: 6 } as const;

type Numbers = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;
type NumberList = { new (buffer: ArrayBuffer): Numbers; BYTES_PER_ELEMENT: number };

/** Each type of component, and the number that stands for 1 when it is normalized. */
const COMPONENT_TYPES: Record<number, { List: NumberList; one?: number }> = {
  5120: { List: Int8Array, one: 127 },
  5121: { List: Uint8Array, one: 255 },
  5122: { List: Int16Array, one: 32_767 },
  5123: { List: Uint16Array, one: 65_535 },
  5125: { List: Uint32Array },
  5126: { List: Float32Array },
};

const COMPONENTS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

/** The accessor of a number that the file may have left out. */
export const accessorAt = ({ json }: GltfFile, index = -1): GLTF.IAccessor | undefined => json.accessors?.[index];

/** How many numbers each element has. */
export const widthOf = ({ type }: GLTF.IAccessor): number => COMPONENTS[type];

/** How many bytes each element has. */
export function bytesEach(accessor: GLTF.IAccessor): number {
  return widthOf(accessor) * COMPONENT_TYPES[accessor.componentType]?.List.BYTES_PER_ELEMENT;
}

/** Whether there is an accessor, with at least `width` components for each of `count` elements. */
export function covers(accessor: GLTF.IAccessor | undefined, width: number, count: number): accessor is GLTF.IAccessor {
  return accessor !== undefined && accessor.count >= count && widthOf(accessor) >= width;
}

/** The first `width` components of each of `count` elements, as the numbers that they stand for. */
export function readAttribute(file: GltfFile, accessor: GLTF.IAccessor, width: number, count: number): Float32Array {
  if (!covers(accessor, width, count)) throw damaged('glTF', 'an attribute has too few values for its vertices');
  const [stored, stride] = [readStored(file, accessor), widthOf(accessor)];
  const one = accessor.normalized ? COMPONENT_TYPES[accessor.componentType].one : undefined;
  if (!one && stride === width) return new Float32Array(stored.subarray(0, count * width));
  const values = new Float32Array(count * width);
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < width; k++) {
      values[i * width + k] = one ? Math.max(stored[i * stride + k] / one, -1) : stored[i * stride + k];
    }
  }
  return values;
}

/** All components as they are stored, with those of a sparse accessor in their places. */
export function readStored(file: GltfFile, accessor: GLTF.IAccessor): Numbers {
  const { sparse, componentType, type } = accessor;
  const numbers = readDense(file, accessor);
  if (!sparse) return numbers;
  const { count } = sparse;
  const places = readDense(file, { ...sparse.indices, count, type: 'SCALAR' });
  const values = readDense(file, { ...sparse.values, count, type, componentType });
  const width = widthOf(accessor);
  for (let i = 0; i < values.length; i++) numbers[places[Math.floor(i / width)] * width + (i % width)] = values[i];
  return numbers;
}

function readDense({ json, views }: GltfFile, accessor: GLTF.IAccessor): Numbers {
  const { bufferView, byteOffset = 0, count, componentType } = accessor;
  const size = bytesEach(accessor);
  const bytes = new Uint8Array(count * size);
  if (bufferView !== undefined) {
    const view = views[bufferView].subarray(byteOffset);
    const stride = json.bufferViews?.[bufferView].byteStride || size;
    if ((count - 1) * stride + size > view.length) throw damaged('glTF', 'an accessor does not fit its data');
    if (stride === size) bytes.set(view.subarray(0, bytes.length));
    else for (let at = 0; at < bytes.length; at++) bytes[at] = view[Math.floor(at / size) * stride + (at % size)];
  }
  return new COMPONENT_TYPES[componentType].List(bytes.buffer);
}
