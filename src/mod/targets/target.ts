import type { ArchiveEntry } from '../../core/archive.js';
import { crc32 } from '../../core/crc32.js';
import { VoxtoolError } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Palette } from '../../core/palette.js';
import { clampOffset, fitsInTile, type Tile } from '../../core/tile.js';
import type { Packed, ZipEntry } from '../../formats/archive/zip.js';
import { compress, writeZip } from '../../formats/archive/zip-writer.js';
import type { Target } from '../../ports/index.js';
import type { Sprite } from '../../voxel/sprite.js';
import type { Project, ProjectModel } from '../project/project.js';
import { type Slot, slotsOfPiece } from '../project/slots.js';
import { type MadeModel, type Piece, zipEntryOf } from './made-model.js';

/** A project's model with the files that were made for it. */
export interface BuiltModel extends ProjectModel {
  made: MadeModel;
}

/** What a target makes its files from. */
export interface TargetInput {
  project: Project;
  target: Target;
  models: BuiltModel[];
  palette?: Palette;
  /** The installed game's tiles, if there is one. */
  gameTiles?: Map<number, Tile>;
  lookup: FileLookup;
  /** The extra files that this build has compressed so far, for any target. */
  packedExtras: Map<string, Packed>;
}

/** Files by their names in the target's folder, and the warnings that go with them. */
export interface TargetFiles {
  files: ArchiveEntry[];
  notes: Note[];
}

/** A mod for one target. */
export interface TargetOutput extends TargetFiles {
  /** The program that plays it and its arguments. The marks of `OUTPUT` stand for the one file, or else the folder. */
  command?: string[];
  /** How to install it, a sentence a line, with the same marks. */
  instructions?: string[];
}

/** A model, frame or part, with the tiles or sprites that show it. */
export interface PlacedPiece extends Piece {
  model: BuiltModel;
  /** Its place among the model's pieces. */
  index: number;
  slots: Slot[];
}

/** Every piece of `models`, in order. */
export function piecesOf(models: readonly BuiltModel[]): PlacedPiece[] {
  return models.flatMap((model) =>
    model.made.pieces.map((piece, index, all) => ({
      ...piece,
      model,
      index,
      slots: slotsOfPiece(model, index, all.length),
    })),
  );
}

/** Which of a piece's `views` goes on the tile at `place` among its slots, if it has any. */
export const viewAt = ({ views }: Piece, place: number): number | undefined => views && place % views.length;

/** The fallback for that tile. */
export function pictureAt(piece: Piece, place: number): Sprite | undefined {
  return piece.views?.[viewAt(piece, place) ?? 0] ?? piece.picture;
}

/** The same warning for each model that `applies` to, at the line of `key`. */
export function noteEach(
  models: readonly BuiltModel[],
  key: keyof ProjectModel['lines'],
  applies: (model: BuiltModel) => unknown,
  message: string,
): Note[] {
  return models.filter(applies).map(({ lines, line }) => ({ message, line: lines[key] ?? line }));
}

/** Refuses more pieces than the port has room for, at the line of the first that does not fit. */
export function checkRoom(pieces: readonly PlacedPiece[], room: number, port: string): void {
  if (pieces.length <= room) return;
  throw new VoxtoolError('limit', `${port} has room for ${room} models, and the project has ${pieces.length}`, {
    hint: 'Each frame and part counts. Leave some out with skip = true in their table for this target.',
    line: pieces[room].model.line,
  });
}

/** A picture's offsets as a Build tile holds them, in signed bytes. */
export function tileOffset({ offset }: Sprite): [number, number] {
  return [clampOffset(offset[0]), clampOffset(offset[1])];
}

/** A warning for each model whose picture cannot be offset as far as its pivot asks. */
export function offsetNotes(models: readonly BuiltModel[]): Note[] {
  const isOutOfReach = (piece: Piece): boolean => !fitsInTile(pictureAt(piece, 0)?.offset ?? [0, 0]);
  const message = "the pivot is further off centre than a tile's offsets reach, so the fallback will not line up";
  return noteEach(models, 'pivot', ({ made }) => made.pieces.some(isOutOfReach), message);
}

/** A file that a target puts into its ZIP, and the source that it is a copy of, if it is one. */
export type OwnFile = ZipEntry & { copyOf?: string };

/** A piece's KVX as such a file. */
export function modelFileOf(piece: PlacedPiece, name: string): OwnFile {
  return { ...zipEntryOf(piece, name), copyOf: piece.model.options.asIs ? piece.model.source : undefined };
}

/** A ZIP of a target's own files and the project's extra ones. */
export const zipWithExtras = (own: readonly OwnFile[], input: TargetInput): Uint8Array =>
  writeZip(withExtras(own, input));

/** A target's own files, and after them the project's extra ones. */
export function withExtras(own: readonly OwnFile[], { project, lookup, packedExtras }: TargetInput): ZipEntry[] {
  const byName = new Map(own.map((file) => [file.name.toLowerCase(), file]));
  const extras = project.extraFiles.filter(({ name, path }) => byName.get(name.toLowerCase())?.copyOf !== path);
  const clash = extras.find(({ name }) => byName.has(name.toLowerCase()));
  if (clash) {
    throw new VoxtoolError('conflict', `the extra file "${clash.name}" has the name of one that the build writes`, {
      hint: 'Rename it, or take it out of extra-files and includes.',
    });
  }
  const entries = extras.map(({ name, path }): ZipEntry => {
    const bytes = lookup.read(path);
    // It may have been saved again since the last target read it.
    const key = `${path} ${bytes.length} ${crc32(bytes)}`;
    const readPacked = (): Packed => {
      if (!packedExtras.has(key)) packedExtras.set(key, compress({ name, bytes }));
      return packedExtras.get(key) as Packed;
    };
    return { name, bytes, readPacked };
  });
  return [...own, ...entries];
}

/** A warning, about a line of the project file if it has one. */
export interface Note {
  message: string;
  line?: number;
}
