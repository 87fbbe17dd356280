import { ByteReader } from '../../core/byte-reader.js';
import { type LinearRgb, rgbToLinear, srgbToLinear } from '../../core/colour.js';
import { damaged } from '../../core/errors.js';
import { bringNearOrigin, forEachLine, openingOf, parseNumbers, textOf } from './lines.js';
import { checkTriangleCount, sequence, stillMesh } from './parts.js';
import { type MeshSource, NEUTRAL_GREY, NO_MATERIAL, VERTEX_COLOURED, Z_UP } from './source.js';

const HEADER_BYTES = 80;

/** A normal and three corners, as floats, and a u16 that may hold a colour. */
const TRIANGLE_BYTES = 50;

interface Soup {
  positions: Float32Array;
  colours?: Float32Array;
  notes?: string[];
}

/** Whether the bytes are an STL: text by its first words, or binary by a count that explains its length. */
export const isStl = (bytes: Uint8Array): boolean => isWholeBinary(bytes) || isText(bytes);

/** STL, binary or text. Corners stay apart, as the file has them. */
export function readStl(bytes: Uint8Array): MeshSource {
  const { positions, colours, notes } = isText(bytes) && !isWholeBinary(bytes) ? readText(bytes) : readBinary(bytes);
  const material = colours ? VERTEX_COLOURED : NO_MATERIAL;
  return stillMesh(Z_UP, [{ positions, colours, triangles: sequence(positions.length / 3), material }], notes);
}

function isWholeBinary(bytes: Uint8Array): boolean {
  const body = bytes.length - HEADER_BYTES - 4;
  return body > 0 && new ByteReader(bytes, 'STL').seek(HEADER_BYTES).u32() * TRIANGLE_BYTES === body;
}

/** Binary files may start with "solid" too. */
function isText(bytes: Uint8Array): boolean {
  const opening = openingOf(bytes);
  return /^\s*solid/i.test(opening) && /\b(facet\s+normal|outer\s+loop|endsolid)/i.test(opening);
}

function readText(bytes: Uint8Array): Soup {
  const positions: number[] = [];
  let ended = false;
  forEachLine(textOf(bytes), (content, line) => {
    const [keyword, ...values] = content.toLowerCase().split(/\s+/);
    if (keyword === 'vertex') {
      positions.push(...parseNumbers(values, 3, 'STL', line));
      ended = false;
    } else if (keyword === 'endsolid' || (keyword === 'end' && values[0] === 'solid')) ended = true;
    if (positions.length % 9 !== 0 && keyword.startsWith('end')) {
      throw damaged('STL', 'a facet does not have three vertices', { line });
    }
  });
  if (!ended) throw damaged('STL', 'it does not end with "endsolid" (truncated?)');
  const notes = bringNearOrigin(positions);
  return { positions: new Float32Array(positions), notes };
}

function readBinary(bytes: Uint8Array): Soup {
  const reader = new ByteReader(bytes, 'STL');
  const header = reader.bytes(HEADER_BYTES);
  const count = reader.checkCount(reader.u32(), { bytesEach: TRIANGLE_BYTES, of: 'triangles' });
  checkTriangleCount(count);
  const view = new DataView(bytes.buffer, bytes.byteOffset + reader.position, count * TRIANGLE_BYTES);
  const positions = new Float32Array(count * 9);
  const words = new Uint16Array(count);
  copyTriangles(view, positions, words);
  return { positions, colours: readColours(words, header) };
}

function copyTriangles(view: DataView, positions: Float32Array, words: Uint16Array): void {
  for (let triangle = 0, from = 0, to = 0; triangle < words.length; triangle++, from += TRIANGLE_BYTES) {
    for (let corner = from + 12; corner < from + 48; corner += 12) {
      positions[to++] = view.getFloat32(corner, true);
      positions[to++] = view.getFloat32(corner + 4, true);
      positions[to++] = view.getFloat32(corner + 8, true);
    }
    words[triangle] = view.getUint16(from + 48, true);
  }
}

/**
 * A triangle's word has five bits a channel. Usually bit 15 marks a colour, with red high. If the header gives the
 * whole a colour, as `COLOR=` and its bytes, a clear bit 15 marks one, with red low.
 */
function readColours(words: Uint16Array, header: Uint8Array): Float32Array | undefined {
  const at = String.fromCharCode(...header).indexOf('COLOR=') + 6;
  const hasOwn = at >= 6 && at + 3 <= header.length;
  const bits = unionOf(words);
  if (!hasOwn && bits < 0x8000) return undefined;
  const plain: LinearRgb = hasOwn ? rgbToLinear(header[at], header[at + 1], header[at + 2]) : NEUTRAL_GREY;
  const light = Float32Array.from({ length: 32 }, (_, level) => srgbToLinear(level / 31));
  const colours = new Float32Array(words.length * 9);
  for (let triangle = 0, to = 0; triangle < words.length; triangle++, to += 9) {
    // Words that are all zero were left blank, and do not mean black.
    const isColoured = bits !== 0 && words[triangle] < 0x8000 === hasOwn;
    for (let k = 0; k < 3; k++) {
      const value = isColoured ? light[(words[triangle] >> (5 * (hasOwn ? k : 2 - k))) & 31] : plain[k];
      colours[to + k] = colours[to + k + 3] = colours[to + k + 6] = value;
    }
  }
  return colours;
}

function unionOf(words: Uint16Array): number {
  let bits = 0;
  for (let i = 0; i < words.length; i++) bits |= words[i];
  return bits;
}
