// Which pictures make which model: files, a game's tiles, or the frames of a Doom sprite.

import { spritePictures } from '../../assets/doom-sprites.js';
import { gamePlaces } from '../../assets/game-files.js';
import { usageError, VoxtoolError } from '../../core/errors.js';
import { extensionsOf } from '../../core/format.js';
import { compareText, groupBy } from '../../core/lists.js';
import type { FileLookup } from '../../core/lookup.js';
import { option } from '../../core/option-names.js';
import type { Palette } from '../../core/palette.js';
import { extensionOf, folderOf, joinPath, stemOf } from '../../core/paths.js';
import { suggest } from '../../core/suggest.js';
import { plural } from '../../core/text.js';
import { type Tile, type TileSpan, VIEW_COUNTS } from '../../core/tile.js';
import { fileNameOfLump, viewsOfPicture } from '../../formats/game/doom-names.js';
import { IMAGE_FORMATS } from '../../formats/image/index.js';
import { GAME_FACTS, type Game } from '../../ports/games.js';
import { type ShapeOptions, wantsViews } from './options.js';

/** A picture file or lump, or a tile of an ART file. */
export interface PictureSource {
  path: string;
  tile?: number;
  isMirrored?: boolean;
}

/** Tiles that have pixels by their numbers, each with the ART file that holds it. */
export type TileIndex = ReadonlyMap<number, Pick<Tile, 'view'> & { path: string }>;

/** The pictures of one model. It is plain data, so that it can cross to a worker. */
export interface Subject {
  /** For its file, without an extension. */
  name: string;
  /** One, or the views in their order. */
  pictures: PictureSource[];
  /** The palette of the game that they come from. Without it, bare indices are taken for those of the model's palette. */
  palette?: Palette;
  /** How its game numbers views. */
  order?: ShapeOptions['order'];
  /** Whether it is known to be a Doom sprite. */
  isSprite?: boolean;
  /** Whether its game puts a sprite's middle on its position, and not its bottom. */
  isCentred?: boolean;
}

/** The extensions of the files that are sculpted. An `lmp` is in Doom's own format. */
export const PICTURE_EXTENSIONS: readonly string[] = [...extensionsOf(IMAGE_FORMATS), 'lmp'];

/** Whether a file is a picture, going by its name. */
export const isPictureName = (path: string): boolean => PICTURE_EXTENSIONS.includes(extensionOf(path));

const SET_SIZES = [5, 8];

/**
 * The models that picture files make. Files that are named as Doom's rotations, or as whole sets such as `imp-0` to
 * `imp-7`, make a model of each set. Any others are the views of one, unless the shape takes one picture.
 */
export function subjectsOfFiles(paths: readonly string[], options: ShapeOptions): Subject[] {
  if (wantsViews(options) === false) return paths.map((path) => ({ name: stemOf(path), pictures: [{ path }] }));
  if (paths.length > 1 && !options.views && paths.every((path) => viewsOfPicture(path).length > 0)) {
    const frames = framesOf(paths);
    const isWhole = ({ pictures }: Subject): boolean =>
      SET_SIZES.includes(pictures.length) ||
      pictures.every(({ path }) => viewsOfPicture(path).every(({ rotation }) => rotation === 0));
    if (frames.every(isWhole)) return frames;
  }
  const sets = [...groupBy(paths, (path) => joinPath(folderOf(path), setNameOf(path))).values()];
  const sizes = options.views ? [options.views.length] : SET_SIZES;
  return (sets.every(({ length }) => sizes.includes(length)) ? sets : [paths]).map(subjectOfFiles);
}

/** The one model that these files are the views of. */
export function subjectOfFiles(paths: readonly string[]): Subject {
  return { name: paths.length > 1 ? setNameOf(paths[0]) : stemOf(paths[0]), pictures: paths.map((path) => ({ path })) };
}

/** `imp` for `imp-0` and `imp_front`. A tile's number stays. */
function setNameOf(path: string): string {
  return stemOf(path)
    .replace(/(?<=.)[-_ ]?(front|side|back|top)$|(?<=\D)[-_ ]?\d$/i, '')
    .replace(/(?<=.)[-_ ]$/, '');
}

/** The models that tiles make: one of each that has pixels, or one of each rotation set. */
export function subjectsOfTiles(
  tiles: TileIndex,
  [first, last]: TileSpan,
  options: ShapeOptions,
  game?: Game,
): Subject[] {
  const subjects: Subject[] = [];
  const isCentred = game && GAME_FACTS[game].centresSprites;
  const end = [...tiles.keys()].reduce((most, number) => (number <= last ? Math.max(most, number) : most), -1);
  for (let number = first; number <= end; ) {
    const tile = tiles.get(number);
    const count = tile ? viewCount(tile.view, last - first + 1, options) : 1;
    if (tile) {
      const pictures = Array.from({ length: count }, (_, step) => viewOf(tiles, number, step, count));
      const order = VIEW_COUNTS[tile.view] || (game && GAME_FACTS[game].ownVoxels === 'view-type') ? 'blood' : 'build';
      subjects.push({ name: `tile${String(number).padStart(4, '0')}`, pictures, order, isCentred });
    }
    number += count;
  }
  if (subjects.length > 0) return subjects;
  const cause = first === last ? `tile ${first} has no pixels` : `none of tiles ${first}-${last} has pixels`;
  throw new VoxtoolError('missing', cause, { hint: '"voxtool art list" shows the tiles in use.' });
}

/** Blood's tiles say how many views they have. Duke's and Shadow Warrior's do not, and mostly have five. */
function viewCount(view: Tile['view'], inRange: number, options: ShapeOptions): number {
  const stated = VIEW_COUNTS[view];
  if (!(wantsViews(options) ?? stated)) return 1;
  const count = options.views?.length ?? stated ?? (inRange === 1 ? 5 : SET_SIZES.find((size) => inRange % size === 0));
  if (count) return count;
  throw usageError(
    `${plural(inRange, 'tile')} make no rotation sets of 5 or 8`,
    `Name the first tile of a set of 5, or whole sets, or say what each tile shows with ${option('views')}.`,
  );
}

function viewOf(tiles: TileIndex, first: number, step: number, count: number): PictureSource {
  const tile = tiles.get(first + step);
  if (tile) return { path: tile.path, tile: first + step };
  throw new VoxtoolError('missing', `tile ${first + step} has no pixels, so tile ${first} has not ${count} views`, {
    hint: `Name the tile that shows the front, or use ${option('shape', 'inflate')}.`,
  });
}

/** The models of a Doom sprite such as `TROO`, or of one frame such as `TROOA`. `holder` is a WAD, a PK3 or a folder. */
export function subjectsOfSprite(holder: string, name: string, options: ShapeOptions, lookup: FileLookup): Subject[] {
  const wanted = name.toUpperCase().replaceAll('^', '\\');
  const inPlaces = gamePlaces(holder, lookup).map((place) => spritePictures(place, lookup));
  const shows = (path: string): boolean => viewsOfPicture(path).some(({ frame }) => frame.startsWith(wanted));
  const paths = inPlaces.find((pictures) => pictures.some(shows))?.filter(shows);
  if (paths) {
    const frames = framesOf(paths).filter((frame) => frame.name.startsWith(fileNameOfLump(wanted)));
    return wantsViews(options) === false ? frames.map((one) => ({ ...one, pictures: [one.pictures[0]] })) : frames;
  }
  const known = inPlaces
    .flat()
    .flatMap((path) => viewsOfPicture(path).map(({ frame }) => frame.slice(0, wanted.length)));
  const meant = suggest(wanted, [...new Set(known.map((one) => one.toLowerCase()))])?.toUpperCase();
  throw new VoxtoolError('missing', `it has no sprite ${wanted}`, {
    file: holder,
    hint: meant ? `Did you mean ${meant}?` : 'Name the WAD or PK3 that holds it.',
  });
}

/** As in the game, a frame with rotations does not show its picture for all angles. */
function framesOf(paths: readonly string[]): Subject[] {
  const views = paths.flatMap((path) => viewsOfPicture(path).map((view) => ({ ...view, path })));
  const frames = [...groupBy(views, ({ frame }) => frame)].sort(([a], [b]) => compareText(a, b));
  return frames.map(([frame, all]) => {
    const at = (wanted: number) => all.findLast(({ rotation }) => rotation === wanted) ?? [];
    const turned = [1, 2, 3, 4, 5, 6, 7, 8].flatMap(at);
    const pictures = (turned.length > 0 ? turned : [0].flatMap(at)).map(({ path, isMirrored }) => ({
      path,
      isMirrored,
    }));
    return { name: fileNameOfLump(frame), pictures, order: 'doom' };
  });
}
