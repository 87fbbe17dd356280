// The container of a PLY: a text header that declares elements and their properties, and then their records.

import { isomorphicDecode } from '@exodus/bytes/encoding-lite.js';
import { damaged, VoxtoolError } from '../../core/errors.js';
import type { FileParts } from '../../core/lookup.js';
import { groupDigits, openingOf, plural } from '../../core/text.js';
import { checkTextLength, parseDecimal, splitKeyword, textOf } from './lines.js';
import { checkNumberCount, checkTriangleCount } from './parts.js';

/** One property of all the records of an element. */
export interface PlyColumn {
  type: PlyType;
  values: Float64Array;
  /** For a list, where each record's values end. */
  ends?: Uint32Array;
}

/** A kind of record, such as `vertex` or `face`. */
export interface PlyElement {
  count: number;
  columns: Map<string, PlyColumn>;
}

/** Names are in lower case. */
export interface PlyFile {
  elements: Map<string, PlyElement>;
  /** From `comment TextureFile`. */
  textures: string[];
}

/** A kind of number, by the name that `DataView` has for it. */
export type PlyType = 'Int8' | 'Uint8' | 'Int16' | 'Uint16' | 'Int32' | 'Uint32' | 'Float32' | 'Float64';

interface Property {
  name: string;
  type: PlyType;
  /** That of a list's length. */
  lengthType?: PlyType;
}

interface Declaration {
  name: string;
  count: number;
  properties: Property[];
}

/** The numbers after the header. */
interface Body {
  startRecord(): void;
  endRecord(): void;
  /** Whether anything is left. Binary files are often padded, so only text can tell. */
  hasMore(): boolean;
  next(type: PlyType): number;
}

const OLD_NAMES = ['char', 'uchar', 'short', 'ushort', 'int', 'uint', 'float', 'double'];
const TYPES: PlyType[] = ['Int8', 'Uint8', 'Int16', 'Uint16', 'Int32', 'Uint32', 'Float32', 'Float64'];
const BYTES = { Int8: 1, Uint8: 1, Int16: 2, Uint16: 2, Int32: 4, Uint32: 4, Float32: 4, Float64: 8 };

/** A binary file's header must end within this many bytes. */
const MOST_HEADER_BYTES = 2 ** 16;

const END_OF_HEADER = /(?<=[\r\n])[ \t]*end_header[ \t]*(\r\n?|\n|$)/i;

/** Reads all the records of a PLY that has faces. */
export function readPlyFile(bytes: Uint8Array): PlyFile {
  const { header, body } = split(bytes);
  const { declarations, textures } = readHeader(header);
  checkHasFaces(declarations);
  checkCounts(declarations, bytes.length);
  const elements = new Map(declarations.map((one) => [one.name, readElement(one, body)]));
  if (body.hasMore()) throw damaged('PLY', 'it holds more than its header lists');
  return { elements, textures };
}

/** The limits that the header and the length of a PLY can break. */
export function precheckPly(opening: Uint8Array, { length }: FileParts): void {
  if (!byteOrderOf(opening)) checkTextLength(length);
  const { declarations } = readHeader(split(opening).header);
  checkHasFaces(declarations);
  checkCounts(declarations, length);
  checkTriangleCount(declarations.find(({ name }) => name === 'face')?.count ?? 0);
}

function byteOrderOf(bytes: Uint8Array): string | undefined {
  return /^\s*format\s+binary_(little|big)_endian/im.exec(openingOf(bytes))?.[1].toLowerCase();
}

function split(bytes: Uint8Array): { header: string; body: Body } {
  const order = byteOrderOf(bytes);
  return order ? splitBinary(bytes, order === 'little') : splitText(textOf(bytes));
}

/** A point cloud may be huge, so it is refused from its header. */
function checkHasFaces(declarations: Declaration[]): void {
  const [vertex, face, strips] = ['vertex', 'face', 'tristrips'].map((name) =>
    declarations.find((one) => one.name === name),
  );
  if (face?.count || !vertex?.count) return;
  if (strips?.count) {
    throw new VoxtoolError('unsupported', 'its faces are triangle strips, which voxtool does not read in a PLY', {
      hint: 'Open it in Blender or MeshLab, and export it again.',
    });
  }
  const what = vertex.properties.some(({ name }) => name === 'f_dc_0') ? 'Gaussian splat' : 'point';
  throw new VoxtoolError('unsupported', `it is a point cloud: it has ${plural(vertex.count, what)} and no faces`, {
    hint: "Make a surface of it first, as MeshLab's Poisson reconstruction does, and export that.",
  });
}

/** Each property of each record takes a byte at least. */
function checkCounts(declarations: Declaration[], bytes: number): void {
  const values = declarations.reduce((sum, { count, properties }) => sum + count * properties.length, 0);
  if (!(values <= bytes)) throw endsEarly();
  checkNumberCount(values);
}

const noHeader = (): Error => damaged('PLY', 'it has no header that ends with "end_header" (truncated?)');
const endsEarly = (): Error => damaged('PLY', 'it holds less than its header lists (truncated?)');

function splitBinary(bytes: Uint8Array, isLittleEndian: boolean): { header: string; body: Body } {
  const opening = isomorphicDecode(bytes.subarray(0, MOST_HEADER_BYTES));
  const end = END_OF_HEADER.exec(opening);
  if (!end && bytes.length >= MOST_HEADER_BYTES) {
    const cause = `its header does not end within voxtool's limit of ${groupDigits(MOST_HEADER_BYTES)} bytes`;
    throw new VoxtoolError('limit', cause, { hint: 'Export it again, with fewer comments.' });
  }
  if (!end) throw noHeader();
  // After a header whose lines end in a lone CR, an LF is data.
  const isOverrun = end[1] === '\r\n' && opening[end.index - 1] === '\r';
  let at = end.index + end[0].length - Number(isOverrun);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const next = (type: PlyType): number => {
    at += BYTES[type];
    if (at > bytes.length) throw endsEarly();
    return readNumber(view, at - BYTES[type], type, isLittleEndian);
  };
  return {
    header: textOf(bytes.subarray(0, end.index)),
    body: { startRecord() {}, endRecord() {}, hasMore: () => false, next },
  };
}

/** Looking the method up by its name would take most of the reader's time. */
function readNumber(view: DataView, at: number, type: PlyType, isLittleEndian: boolean): number {
  if (type === 'Float32') return view.getFloat32(at, isLittleEndian);
  if (type === 'Uint8') return view.getUint8(at);
  if (type === 'Int32') return view.getInt32(at, isLittleEndian);
  if (type === 'Uint32') return view.getUint32(at, isLittleEndian);
  return view[`get${type}`](at, isLittleEndian);
}

/** A record is a line. */
function splitText(text: string): { header: string; body: Body } {
  const end = END_OF_HEADER.exec(text);
  if (!end) throw noHeader();
  const header = text.slice(0, end.index);
  let [at, line] = [end.index + end[0].length, header.split('\n').length];
  let words: string[] = [];
  let taken = 0;
  const startRecord = (): void => {
    let content = '';
    for (; content === ''; line++) {
      if (at >= text.length) throw endsEarly();
      const next = text.indexOf('\n', at) + 1 || text.length;
      content = text.slice(at, next).trim();
      at = next;
    }
    [words, taken] = [content.split(/\s+/), 0];
  };
  const next = (): number => {
    const word = words[taken++];
    if (word === undefined) throw damaged('PLY', 'a line has too few numbers (truncated?)', { line });
    const value = parseDecimal(word);
    // Exporters write these for the normals of degenerate faces.
    if (!Number.isNaN(value) || /nan|inf|#ind/i.test(word)) return value;
    throw damaged('PLY', `"${word.slice(0, 40)}" is not a number`, { line });
  };
  const endRecord = (): void => {
    if (taken < words.length) throw damaged('PLY', 'a line has more numbers than its header lists', { line });
  };
  return { header, body: { startRecord, endRecord, hasMore: () => /^\s*[-.\d]/.test(text.slice(at)), next } };
}

function readHeader(header: string): { declarations: Declaration[]; textures: string[] } {
  const declarations: Declaration[] = [];
  const textures: string[] = [];
  for (const [index, text] of header.split('\n').entries()) {
    const [keyword, rest] = splitKeyword(text.trim());
    const words = rest.toLowerCase().split(/\s+/);
    const unreadable = (): Error =>
      damaged('PLY', `its header cannot be read at "${text.trim().slice(0, 40)}"`, { line: index + 1 });
    if (keyword === 'comment' && words[0] === 'texturefile' && words[1]) textures.push(splitKeyword(rest)[1]);
    if (keyword === 'format' && !/^(ascii|binary_(little|big)_endian)$/.test(words[0])) throw unreadable();
    if (keyword === 'element') {
      if (!/^\d+$/.test(words[1])) throw unreadable();
      declarations.push({ name: words[0], count: Number(words[1]), properties: [] });
    }
    if (keyword === 'property') {
      const property = readProperty(words);
      if (!property || declarations.length === 0) throw unreadable();
      declarations[declarations.length - 1].properties.push(property);
    }
  }
  return { declarations, textures };
}

/** `TYPE NAME`, or `list TYPE TYPE NAME`. */
function readProperty(words: string[]): Property | undefined {
  const isList = words[0] === 'list';
  const [type, name] = [typeNamed(words[isList ? 2 : 0]), words[isList ? 3 : 1]];
  const lengthType = isList ? typeNamed(words[1]) : undefined;
  return type && name && (lengthType || !isList) ? { name, type, lengthType } : undefined;
}

const typeNamed = (word: string): PlyType | undefined =>
  TYPES.find((type, i) => word === OLD_NAMES[i] || word === type.toLowerCase());

function readElement({ count, properties }: Declaration, body: Body): PlyElement {
  const columns = properties.map(
    ({ type, lengthType }): PlyColumn => ({
      type,
      values: new Float64Array(count),
      ends: lengthType && new Uint32Array(count),
    }),
  );
  for (let record = 0; record < count && properties.length > 0; record++) {
    body.startRecord();
    for (let k = 0; k < properties.length; k++) {
      const { type, lengthType } = properties[k];
      if (lengthType) readList(columns[k], record, body.next(lengthType), body);
      else columns[k].values[record] = body.next(type);
    }
    body.endRecord();
  }
  for (const column of columns) column.values = column.values.subarray(0, column.ends?.at(-1));
  return { count, columns: new Map(properties.map(({ name }, k) => [name, columns[k]])) };
}

/** The column grows as values are found, so a false length allocates nothing. */
function readList(column: PlyColumn, record: number, length: number, body: Body): void {
  const { type, ends = new Uint32Array() } = column;
  let at = record > 0 ? ends[record - 1] : 0;
  for (let left = length; left > 0; left--) {
    if (at === column.values.length) {
      checkNumberCount(at);
      const larger = new Float64Array(3 * at);
      larger.set(column.values);
      column.values = larger;
    }
    column.values[at++] = body.next(type);
  }
  ends[record] = at;
}
