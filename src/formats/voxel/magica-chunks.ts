import { ByteReader } from '../../core/byte-reader.js';
import { ByteWriter } from '../../core/byte-writer.js';
import { damaged, VoxtoolError } from '../../core/errors.js';
import type { FileParts } from '../../core/lookup.js';
import { PALETTE_BYTES, type Palette } from '../../core/palette.js';
import { partsReader } from '../../core/parts-reader.js';
import { formatSize, type Vec3, vec3 } from '../../core/vec.js';
import { MAGICA, readLayer, readNode, type SceneNode } from './magica-scene.js';

/** One of a file's models, in MagicaVoxel's axes. */
export interface MagicaModel {
  size: Vec3;
  /** Of its voxels, which an outline leaves out. */
  count: number;
  /** x, y, z and colour for each voxel. Colour 0 is air, and colour `n` is the palette's entry `n - 1`. */
  voxels: Uint8Array;
}

/** What a MagicaVoxel file holds, less its materials, cameras and render settings. */
export interface MagicaFile {
  models: MagicaModel[];
  palette: Palette;
  /** None in a file from before the world editor. */
  nodes: SceneNode[];
  hiddenLayers: Set<number>;
}

/** A chunk inside `MAIN`, by its four letters. None of them has children. */
export type Chunk = readonly [kind: string, content: Uint8Array];

/** The version that every editor and library reads. */
const VERSION = 150;

/** The chunks of a file, as they are stored. */
export function readChunks(bytes: Uint8Array): { version: number; chunks: Chunk[] } {
  const { version, sections } = readSections(new ByteReader(bytes, MAGICA));
  return { version, chunks: sections.map(([kind, content]) => [kind, content.bytes(content.remaining)]) };
}

/** `VOX `, an i32 version, and a `MAIN` chunk around the rest. A chunk is its kind, two i32 lengths, and both parts. */
function readSections(file: ByteReader): { version: number; sections: [kind: string, content: ByteReader][] } {
  file.expectText('VOX ');
  const version = file.i32();
  file.expectText('MAIN');
  const main = readParts(file).children;
  const sections: [string, ByteReader][] = [];
  while (main.remaining > 0) sections.push([main.text(4), readParts(main).content]);
  return { version, sections };
}

/** Whether a file holds what only an editor puts into a VOX: materials, or several models. It never throws. */
export function isEditorScene(bytes: Uint8Array): boolean {
  try {
    const kinds = readChunks(bytes).chunks.map(([kind]) => kind);
    return kinds.includes('MATL') || kinds.includes('MATT') || kinds.indexOf('XYZI') < kinds.lastIndexOf('XYZI');
  } catch {
    return false;
  }
}

/** The file that holds these chunks. */
export function writeChunks(chunks: readonly Chunk[], version = VERSION): Uint8Array {
  const length = chunks.reduce((sum, [, content]) => sum + 12 + content.length, 0);
  const writer = new ByteWriter(20 + length).text('VOX ').u32(version).text('MAIN').u32(0).u32(length);
  for (const [kind, content] of chunks) writer.text(kind, 4).u32(content.length).u32(0).bytes(content);
  return writer.finish();
}

/** The models, palette and scene of a file. */
export const readMagicaFile = (bytes: Uint8Array): MagicaFile =>
  decodeChunks(new ByteReader(bytes, MAGICA), readVoxels);

/** The same of a file that is not loaded, less the voxels of its models. */
export const readMagicaOutline = (file: FileParts): MagicaFile =>
  decodeChunks(partsReader(file, MAGICA), (model) => model);

function decodeChunks(whole: ByteReader, complete: typeof readVoxels): MagicaFile {
  const file: MagicaFile = { models: [], palette: defaultPalette(), nodes: [], hiddenLayers: new Set() };
  let size: Vec3 | undefined;
  for (const [kind, reader] of readSections(whole).sections) {
    if (kind === 'SIZE') size = vec3(() => reader.i32());
    else if (kind === 'XYZI') file.models.push(complete(outlineOf(reader, size), reader));
    else if (kind === 'RGBA')
      file.palette = { colours: Uint8Array.from(reader.bytes(1024)).filter((_, at) => at % 4 < 3) };
    else if (kind === 'nTRN' || kind === 'nGRP' || kind === 'nSHP') file.nodes.push(readNode(kind, reader));
    else if (kind === 'LAYR') {
      const { id, hidden } = readLayer(reader);
      if (hidden) file.hiddenLayers.add(id);
    } else if (kind === 'TDCZ') {
      throw new VoxtoolError('unsupported', "its voxels are packed in Teardown's own way", {
        hint: 'Export it as a plain MagicaVoxel file.',
      });
    }
  }
  if (file.models.length === 0) throw damaged(MAGICA, 'it holds no model');
  return file;
}

/** The two chunks of a model. */
export function modelChunks({ size: [width, depth, height], voxels }: Omit<MagicaModel, 'count'>): Chunk[] {
  const count = voxels.length / 4;
  return [
    ['SIZE', new ByteWriter().u32(width).u32(depth).u32(height).finish()],
    ['XYZI', new ByteWriter().u32(count).bytes(voxels).finish()],
  ];
}

/** The chunk of a palette. */
export function paletteChunk({ colours }: Palette): Chunk {
  return ['RGBA', Uint8Array.from({ length: 1024 }, (_, at) => (at % 4 < 3 ? colours[at - (at >> 2)] : 255))];
}

function readParts(reader: ByteReader): { content: ByteReader; children: ByteReader } {
  const [contentBytes, childBytes] = [reader.i32(), reader.i32()];
  return { content: reader.section(contentBytes), children: reader.section(childBytes) };
}

function outlineOf(reader: ByteReader, size: Vec3 | undefined): MagicaModel {
  if (!size) throw reader.damaged('its voxels come before their size');
  if (size.some((side) => side < 0)) throw reader.damaged(`a model cannot be ${formatSize(size)} voxels`);
  return { size, count: reader.count({ bytesEach: 4, of: 'voxels' }), voxels: new Uint8Array() };
}

function readVoxels({ size, count }: MagicaModel, reader: ByteReader): MagicaModel {
  const voxels = reader.bytes(4 * count);
  for (let at = 0; at < voxels.length; at += 4) {
    if (voxels[at] < size[0] && voxels[at + 1] < size[1] && voxels[at + 2] < size[2]) continue;
    throw reader.damaged(`a voxel at (${voxels.subarray(at, at + 3).join(', ')}) lies outside ${formatSize(size)}`);
  }
  return { size, count, voxels };
}

/** A cube of six levels from white down, less black; then red, green, blue and grey at the ten levels between. */
function defaultPalette(): Palette {
  const colours = new Uint8Array(PALETTE_BYTES);
  const level = (step: number): number => 255 - 51 * (Math.floor(step) % 6);
  for (let i = 0; i < 215; i++) colours.set([level(i / 36), level(i / 6), level(i)], 3 * i);
  [14, 13, 11, 10, 8, 7, 5, 4, 2, 1].forEach((fifteenths, i) => {
    const value = 17 * fifteenths;
    for (let part = 0; part < 3; part++) colours[3 * (215 + 10 * part + i) + part] = value;
    colours.fill(value, 3 * (245 + i), 3 * (246 + i));
  });
  return { colours };
}
