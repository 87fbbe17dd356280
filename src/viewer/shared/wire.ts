// Plain data as bytes, between the viewer's server and its page: a u32 length, that much JSON, and the typed arrays.

const ARRAY_TYPES = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};

/** Each array starts at a multiple of 8 bytes, so that it can be used where it lies. */
const aligned = (length: number): number => Math.ceil(length / 8) * 8;

/**
 * Whatever JSON can hold, and also typed arrays and maps. An array that occurs twice is sent once. Each string is sent
 * as `reword` gives it.
 */
export function toWire(value: unknown, reword = (text: string): string => text): Uint8Array<ArrayBuffer> {
  const offsets = new Map<ArrayBufferView, number>();
  let length = 0;
  const json = JSON.stringify([value], (_, part) => {
    if (typeof part === 'string') return reword(part);
    if (part instanceof Map) return { $map: [...part] };
    const type = ArrayBuffer.isView(part) && Object.entries(ARRAY_TYPES).find(([, kind]) => part instanceof kind);
    if (!type) return part;
    if (!offsets.has(part)) {
      offsets.set(part, length);
      length += aligned(part.byteLength);
    }
    return { $array: type[0], offset: offsets.get(part), length: part.byteLength / type[1].BYTES_PER_ELEMENT };
  });

  const header = new TextEncoder().encode(json);
  const start = aligned(4 + header.length);
  const bytes = new Uint8Array(start + length);
  new DataView(bytes.buffer).setUint32(0, header.length, true);
  bytes.set(header, 4);
  for (const [array, offset] of offsets) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), start + offset);
  }
  return bytes;
}

/** Undoes {@link toWire}. The typed arrays are views of `buffer`. */
export function fromWire<T>(buffer: ArrayBuffer): T {
  const length = new DataView(buffer).getUint32(0, true);
  const start = aligned(4 + length);
  const [value] = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)), (_, part) => {
    if (part?.$map) return new Map(part.$map);
    if (!part?.$array) return part;
    return new ARRAY_TYPES[part.$array as keyof typeof ARRAY_TYPES](buffer, start + part.offset, part.length);
  });
  return value;
}
