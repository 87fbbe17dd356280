import { ByteReader } from '../../core/byte-reader.js';
import { type LinearRgb, rgbToLinear, srgbToLinear } from '../../core/colour.js';
import { damaged } from '../../core/errors.js';
import type { FileParts } from '../../core/lookup.js';
import { inPieces } from '../../core/pieces.js';
import { openingOf } from '../../core/text.js';
import { bringNearOrigin } from './far-mesh.js';
import { checkTextLength, forEachLine, parseNumbers, textOf } from './lines.js';
import { checkTriangleCount, sequence, stillMesh } from './parts.js';
import { type MeshSource, NEUTRAL_GREY, NO_MATERIAL, VERTEX_COLOURED, Z_UP } from './source.js';

const HEADER_BYTES = 80;

/** A normal and three corners, as floats, and a u16 that may hold a colour. */
const TRIANGLE_BYTES = 50;

interface Soup {
  positions: Float32Array;
  triangles: Uint32Array;
  colours?: Float32Array;
  notes?: string[];
  /** The solids of a text file, each with the number of its first triangle. */
  solids?: { name: string; first: number }[];
}

/** Whether the bytes are an STL: text by its first words, or binary by a count that explains its length. */
export const isStl = (bytes: Uint8Array): boolean => isWholeBinary(bytes) || isText(bytes);

/** STL, binary or text. */
export function readStl(bytes: Uint8Array): MeshSource {
  const { notes, solids, ...soup } = isText(bytes) && !isWholeBinary(bytes) ? readText(bytes) : readBinary(bytes);
  const material = soup.colours ? VERTEX_COLOURED : NO_MATERIAL;
  const mesh = stillMesh(Z_UP, [{ ...soup, material }], notes);
  const namedParts = solids?.map(({ name, first }, place) => ({
    names: [name],
    triangleCount: (solids[place + 1]?.first ?? soup.triangles.length / 3) - first,
  }));
  return namedParts ? { ...mesh, namedParts } : mesh;
}

/** The limits that the start and the length of an STL can break. */
export function precheckStl(opening: Uint8Array, { length }: FileParts): void {
  const count = new ByteReader(opening, 'STL').seek(HEADER_BYTES).u32();
  if (isText(opening) && !isWholeBinary(opening, length)) checkTextLength(length);
  else if (count * TRIANGLE_BYTES < length) checkTriangleCount(count);
}

function isWholeBinary(bytes: Uint8Array, length = bytes.length): boolean {
  const body = length - HEADER_BYTES - 4;
  return body > 0 && new ByteReader(bytes, 'STL').seek(HEADER_BYTES).u32() * TRIANGLE_BYTES === body;
}

/** Binary files may start with "solid" too. */
function isText(bytes: Uint8Array): boolean {
  const opening = openingOf(bytes);
  return /^\s*solid/i.test(opening) && /\b(facet\s+normal|outer\s+loop|endsolid)/i.test(opening);
}

function readText(bytes: Uint8Array): Soup {
  const positions: number[] = [];
  const solids = [{ name: '', first: 0 }];
  let ended = false;
  forEachLine(textOf(bytes), (content, line) => {
    const [keyword, ...values] = content.toLowerCase().split(/\s+/);
    if (keyword === 'solid') solids.push({ name: content.slice(5).trim(), first: Math.floor(positions.length / 9) });
    else if (keyword === 'vertex') {
      positions.push(...parseNumbers(values, 3, 'STL', line));
      ended = false;
    } else if (keyword === 'endsolid' || (keyword === 'end' && values[0] === 'solid')) ended = true;
    if (positions.length % 9 !== 0 && keyword.startsWith('end')) {
      throw damaged('STL', 'a facet does not have three vertices', { line });
    }
  });
  if (!ended) throw damaged('STL', 'it does not end with "endsolid" (truncated?)');
  const triangles = sequence(positions.length / 3);
  const notes = bringNearOrigin([{ positions, corners: triangles }]);
  return { positions: new Float32Array(positions), triangles, notes, solids };
}

function readBinary(bytes: Uint8Array): Soup {
  const reader = new ByteReader(bytes, 'STL');
  const header = reader.bytes(HEADER_BYTES);
  const count = reader.checkCount(reader.u32(), { bytesEach: TRIANGLE_BYTES, of: 'triangles' });
  checkTriangleCount(count);
  const view = new DataView(bytes.buffer, bytes.byteOffset + reader.position, count * TRIANGLE_BYTES);
  const words = new Uint16Array(count);
  inPieces(count, (from, to) => copyWords(view, from, to, words));
  const colours = readColours(words, header);
  // A colour belongs to a triangle, whose corners must then be its own.
  const corners = new Corners(view, count, colours === undefined);
  inPieces(count, (from, to) => corners.add(from, to));
  return { positions: corners.positions(), triangles: corners.triangles, colours };
}

function copyWords(view: DataView, from: number, to: number, words: Uint16Array): void {
  for (let triangle = from; triangle < to; triangle++) {
    words[triangle] = view.getUint16(triangle * TRIANGLE_BYTES + 48, true);
  }
}

/** The corners of a binary STL as vertices. Sharing those that were seen lately leaves about a sixth. */
class Corners {
  readonly triangles: Uint32Array;
  private readonly view: DataView;
  private readonly isShared: boolean;
  /** The vertices' floats, as bits. */
  private readonly bits: Int32Array;
  /** The latest vertex with each hash of 14 bits. */
  private readonly recent = new Int32Array(1 << 14);
  private count = 0;

  constructor(view: DataView, triangles: number, isShared: boolean) {
    this.triangles = new Uint32Array(3 * triangles);
    this.view = view;
    this.isShared = isShared;
    this.bits = new Int32Array(9 * triangles);
  }

  add(from: number, to: number): void {
    const { view, triangles, bits, recent, isShared } = this;
    for (let triangle = from, corner = 3 * from; triangle < to; triangle++) {
      for (let at = triangle * TRIANGLE_BYTES + 12, end = at + 36; at < end; at += 12) {
        const x = view.getInt32(at, true);
        const y = view.getInt32(at + 4, true);
        const z = view.getInt32(at + 8, true);
        const hash = (Math.imul(x, 0x2545f491) ^ Math.imul(y, 0x61c88647) ^ Math.imul(z, 0x1b873593)) >>> 18;
        let vertex = recent[hash];
        const differs = (bits[3 * vertex] ^ x) | (bits[3 * vertex + 1] ^ y) | (bits[3 * vertex + 2] ^ z);
        if (differs !== 0 || corner === 0 || !isShared) {
          vertex = recent[hash] = this.count++;
          bits[3 * vertex] = x;
          bits[3 * vertex + 1] = y;
          bits[3 * vertex + 2] = z;
        }
        triangles[corner++] = vertex;
      }
    }
  }

  positions(): Float32Array {
    return new Float32Array(this.bits.buffer, 0, 3 * this.count).slice();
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
