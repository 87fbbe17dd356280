// The library's functions from and to bytes. Each checks its arguments, and shows no more of the inner function than
// will last.

import * as modelFiles from '../assets/model-files.js';
import { PICTURE_FORMATS, type PictureFormat, writeTilePicture } from '../assets/tile-picture.js';
import type { ArchiveEntry } from '../core/archive.js';
import { checkBitmapSize } from '../core/bitmap.js';
import type { Finding } from '../core/finding.js';
import type { FileLookup } from '../core/lookup.js';
import type { Palette } from '../core/palette.js';
import { EMPTY_TILE, fitsInTile, type Tile } from '../core/tile.js';
import { oneOf, valueThat, wholeNumber, xyz } from '../core/values.js';
import type { Vec3 } from '../core/vec.js';
import type { VoxelModel } from '../core/voxel-model.js';
import * as archives from '../formats/archive/memory.js';
import * as art from '../formats/game/art.js';
import * as kvx from '../formats/voxel/kvx.js';
import * as check from '../mod/checks/model.js';
import { planArchive, writeArchive } from '../operations/archive/pack.js';
import * as conversion from '../operations/convert/index.js';
import * as like from '../operations/convert/like.js';
import { CONVERT_OPTIONS, type ConvertOptions } from '../operations/convert/options.js';
import * as pivots from '../operations/pivot.js';
import { REMAP_OPTIONS } from '../operations/remap.js';
import { TARGET_OPTION } from '../operations/shared-options.js';
import * as look from '../voxel/look.js';
import {
  checkArgument,
  checkBytes,
  checkOptions,
  checkPalette,
  checkPath,
  listOf,
  listWith,
  PALETTE,
  PATH,
  unknownOptions,
} from './arguments.js';
import { forScript, runForScript } from './messages.js';
import { acceptModel } from './model-arguments.js';
import { scriptConversion, trackEdits } from './script-edits.js';

/** Which archive to make. Names match in any letter case. */
export interface PackOptions {
  /** A PK3 is a `zip`. */
  format: 'grp' | 'rff' | 'zip';
  /** The entries of an archive to update, from `readArchive`. A file takes the place and id of the one of its name. */
  existing?: readonly ArchiveEntry[];
  /** The names of existing entries to drop. */
  remove?: readonly string[];
}

/** How a picture is written. */
export interface PictureOptions {
  format: PictureFormat;
  /** The colours of its indices. */
  palette: Palette;
  /** Puts the offsets, animation and view type into the file, for `loadTile` and `art add`. */
  attributes?: boolean;
}

const PICTURE = valueThat('a sprite or a tile', (value) => Object(value).indices !== undefined);
/** A picture's colours are only copied, so any kind of list does. */
const PICTURE_PALETTE = valueThat(PALETTE.expects, (value) => Object(value).colours?.length > 0);
const NAMES = valueThat('a list of names', (value) => Symbol.iterator in Object(value));
const PACK_FORMATS = { grp: 'GRP', rff: 'RFF', zip: 'ZIP' } as const;

/** Converts a mesh, an MD3 player's folder or a voxel file. All frames and parts share one palette. */
export async function convert(
  path: string,
  lookup: FileLookup,
  options: ConvertOptions = {},
): Promise<conversion.Conversion> {
  checkPath(path, lookup);
  checkOptions(options, { ...CONVERT_OPTIONS, frame: {} });
  if (options.frame != null) checkArgument('frame', options.frame, CONVERT_OPTIONS.frame.type);
  if (options.palette) checkPalette(options.palette);
  if (options.sequenceFiles) checkArgument('sequenceFiles', options.sequenceFiles, listOf(PATH));
  const known = [...Object.keys({ ...CONVERT_OPTIONS, ...REMAP_OPTIONS }), 'palette', 'sequenceFiles'];
  const unknown = unknownOptions(options, known).map(({ message, meant }) =>
    meant ? `${message}; did you mean ${meant}?` : message,
  );
  const result = scriptConversion(await forScript(conversion.convert(path, lookup, options)));
  return { ...result, notes: [...unknown, ...result.notes] };
}

/**
 * The `exposure`, `contrast` and `grain` that `like: path` stands for, so that many conversions need only one measuring.
 * `palette` is for an ART file that has none beside it.
 */
export async function measureTone(path: string, lookup: FileLookup, palette?: Palette): Promise<like.Tone> {
  checkPath(path, lookup);
  if (palette) checkPalette(palette);
  return forScript(like.measureTone(path, lookup, palette));
}

/** Whether a model's colours show too little of its form for a game, so that it needs `light`. */
export function looksFlat(model: VoxelModel): boolean {
  return look.looksFlat(acceptModel(model));
}

/** Reads a KVX, KV6, VOX or VXL file. `path` only settles the format when the content does not. */
export function readModel(bytes: Uint8Array, path?: string): modelFiles.ModelFile {
  checkBytes(bytes, path);
  const file = modelFiles.readModel(bytes, path);
  return { ...file, model: trackEdits(file.model) };
}

/**
 * The bytes of a file that works. A KVX gets five mips, right cull bits and no hidden voxels. Index 255 becomes the
 * nearest other colour in all but a KV6 or a VXL, and a model without a palette gets the best one for it.
 */
export function writeModel(model: VoxelModel, options: modelFiles.WriteOptions): Uint8Array {
  checkArgument('format', options?.format, CONVERT_OPTIONS.format.type);
  checkArgument('pivot', model?.pivot, xyz);
  checkOptions(options, TARGET_OPTION);
  return modelFiles.writeModel(acceptModel(model), options);
}

/** A KVX as stored, mip by mip. */
export function readKvx(bytes: Uint8Array): kvx.KvxFile {
  checkBytes(bytes);
  return kvx.readKvx(bytes);
}

/** The bytes of a KVX as given. It repairs nothing. */
export function writeKvx(file: kvx.KvxFile): Uint8Array {
  checkArgument('mips', file?.mips, listWith('size'));
  return kvx.writeKvx(file);
}

/** An ART file and its tiles. */
export function readArt(bytes: Uint8Array): art.ArtFile {
  checkBytes(bytes);
  return art.readArt(bytes);
}

/** The bytes of an ART file. */
export function writeArt(file: art.ArtFile): Uint8Array {
  checkArgument('tiles', file?.tiles, listWith('indices'));
  return art.writeArt(file);
}

/** The entries of a GRP, RFF, ZIP or WAD. */
export function readArchive(bytes: Uint8Array, path?: string): ArchiveEntry[] {
  checkBytes(bytes, path);
  return archives.readArchive(bytes, path);
}

/** A voxel file with another pivot, in every mip. Nothing else in it changes. `path` may settle its format. */
export function setPivot(bytes: Uint8Array, pivot: Vec3, path?: string): Uint8Array {
  checkBytes(bytes, path);
  checkArgument('pivot', pivot, xyz);
  return pivots.setPivot(bytes, pivot, path);
}

/** Everything about one voxel file that would make `target` crash or draw it wrongly. Bad bytes are findings too. */
export function checkModel(bytes: Uint8Array, path: string, options: check.ModelCheckOptions = {}): Finding[] {
  checkBytes(bytes, path ?? null);
  checkOptions(options, { ...TARGET_OPTION, palette: { type: PALETTE } });
  return check.checkModel(bytes, path, options);
}

/** A sprite or a tile as an indexed picture, with 255 transparent. */
export async function writePicture(
  picture: Pick<Tile, 'width' | 'height' | 'indices'>,
  options: PictureOptions,
): Promise<Uint8Array> {
  checkArgument('format', options?.format, oneOf(PICTURE_FORMATS));
  const { format, palette, attributes } = options;
  checkArgument('palette', palette, PICTURE_PALETTE);
  checkArgument('the picture', picture, PICTURE);
  checkBitmapSize(picture.width, picture.height);
  const tile = { ...EMPTY_TILE, ...picture };
  const comment = attributes && fitsInTile(tile.offset) ? { attributes: tile } : undefined;
  return writeTilePicture(picture, { format, palette, comment });
}

/** The bytes of an archive of `files`. It refuses what a game would not find, such as a KVX in an RFF with no id. */
export function packArchive(files: readonly ArchiveEntry[], options: PackOptions): Uint8Array {
  checkArgument('format', options?.format, oneOf(Object.keys(PACK_FORMATS)));
  checkArgument('files', files, listWith('name'));
  checkOptions(options, { existing: { type: listWith('name') }, remove: { type: NAMES } });
  const { format, existing, remove } = options;
  for (const file of files) checkOptions(file, { id: { type: wholeNumber(0, 2 ** 32 - 1) } });
  const standIns = { rename: "the entry's `name`", id: "the entry's `id`", remove: '`remove`' };
  return runForScript(() => {
    const { entries, errors } = planArchive(files, { format: PACK_FORMATS[format], existing, remove });
    if (errors.length > 0) throw errors[0];
    return writeArchive(entries, PACK_FORMATS[format]);
  }, standIns);
}
