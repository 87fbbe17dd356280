import { ByteReader } from '../../core/byte-reader.js';
import { type LinearRgb, rgbToLinear, srgbToLinear } from '../../core/colour.js';
import { damaged } from '../../core/errors.js';
import type { FileParts, FileStream } from '../../core/lookup.js';
import { openingOf } from '../../core/text.js';
import { bringNearOrigin } from './far-mesh.js';
import { checkTextLength, forEachLine, parseNumbers, textOf } from './lines.js';
import { checkTriangleCount, sequence, stillMesh } from './parts.js';
import { type MeshSource, NEUTRAL_GREY, NO_MATERIAL, VERTEX_COLOURED, Z_UP } from './source.js';
import { TRIANGLE_BYTES, weldCorners } from './stl-weld.js';

const HEADER_BYTES = 80;

interface Soup {
  positions: Float32Array;
  triangles: Uint32Array;
  colours?: Float32Array;
  notes?: string[];
  /** The solids of a text file, each with the number of its first triangle. */
  solids?: { name: string; first: number }[];
}

/** Whether the bytes are an STL: text by its first words, or binary by a count that explains its length. */
export const isStl = (bytes: Uint8Array, length?: number): boolean => isWholeBinary(bytes, length) || isText(bytes);

/** STL, binary or text. */
export function readStl(bytes: Uint8Array): MeshSource {
  return meshOf(isText(bytes) && !isWholeBinary(bytes) ? readText(bytes) : readBinary(bytes));
}

/** Whether a file is a binary STL, which {@link streamStl} may be able to read. */
export const isBinaryStl = (file: FileStream): boolean => isWholeBinary(headerOf(file), file.length);

/** A binary STL, a piece at a time. It gives nothing for one with colours. */
export function streamStl(file: FileStream): MeshSource | undefined {
  const soup = readShared(headerOf(file), file);
  return soup && meshOf(soup);
}

function headerOf(file: FileStream): Uint8Array {
  const header = new Uint8Array(Math.min(HEADER_BYTES + 4, file.length));
  file.readInto(header, 0);
  return header;
}

function meshOf({ notes, solids, ...soup }: Soup): MeshSource {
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
  const readInto: FileStream['readInto'] = (target, at) => target.set(bytes.subarray(at, at + target.length));
  return readShared(bytes, { readInto }) ?? readColoured(reader, count, header);
}

/** Triangles that share their corners, unless they have colours. */
function readShared(opening: Uint8Array, file: Pick<FileStream, 'readInto'>): Soup | undefined {
  const reader = new ByteReader(opening, 'STL');
  const [header, count] = [reader.bytes(HEADER_BYTES), reader.u32()];
  checkTriangleCount(count);
  if (ownColourOf(header)) return undefined;
  return weldCorners(count, (piece, first) => file.readInto(piece, reader.position + first * TRIANGLE_BYTES));
}

function readColoured(reader: ByteReader, count: number, header: Uint8Array): Soup {
  const positions = new Float32Array(9 * count);
  const words = new Uint16Array(count);
  for (let triangle = 0, to = 0; triangle < count; triangle++) {
    reader.skip(12);
    for (let k = 0; k < 9; k++) positions[to++] = reader.f32();
    words[triangle] = reader.u16();
  }
  return { positions, triangles: sequence(3 * count), colours: readColours(words, ownColourOf(header)) };
}

/** The colour that a header gives the whole, as `COLOR=` and its bytes. */
function ownColourOf(header: Uint8Array): LinearRgb | undefined {
  const at = String.fromCharCode(...header).indexOf('COLOR=') + 6;
  return at >= 6 && at + 3 <= header.length ? rgbToLinear(header[at], header[at + 1], header[at + 2]) : undefined;
}

/**
 * A triangle's word has five bits a channel. Usually bit 15 marks a colour, with red high. If the whole has its `own`
 * colour, a clear bit 15 marks one, with red low.
 */
function readColours(words: Uint16Array, own: LinearRgb | undefined): Float32Array {
  const hasOwn = own !== undefined;
  const plain = own ?? NEUTRAL_GREY;
  // Words that are all zero were left blank, and do not mean black.
  const isBlank = words.every((word) => word === 0);
  const light = Float32Array.from({ length: 32 }, (_, level) => srgbToLinear(level / 31));
  const colours = new Float32Array(words.length * 9);
  for (let triangle = 0, to = 0; triangle < words.length; triangle++, to += 9) {
    const isColoured = !isBlank && words[triangle] < 0x8000 === hasOwn;
    for (let k = 0; k < 3; k++) {
      const value = isColoured ? light[(words[triangle] >> (5 * (hasOwn ? k : 2 - k))) & 31] : plain[k];
      colours[to + k] = colours[to + k + 3] = colours[to + k + 6] = value;
    }
  }
  return colours;
}
