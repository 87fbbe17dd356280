// All that `art add` decides. It reads through the lookup, and returns the files to write.

import { artNameFor, changeTile, emptyArt, isInUse, LAST_TILE, lastTileOf, tileOf } from '../../assets/art-edit.js';
import { findGameFile } from '../../assets/game-files.js';
import { loadArt, loadVoxelDat } from '../../assets/game-tiles.js';
import { inFile, inFileAsync, VoxtoolError } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import { option } from '../../core/option-names.js';
import type { OptionsOf } from '../../core/options.js';
import { baseName, extensionOf, folderOf, joinPath } from '../../core/paths.js';
import { ANIMATION_TYPES, isVoxelView, type Tile, VIEW_TYPES } from '../../core/tile.js';
import { oneOf, positiveNumber, tuple, wholeNumber } from '../../core/values.js';
import { ART_FORMAT, type ArtFile, attributeWord, writeArt } from '../../formats/game/art.js';
import { NO_VOXEL, withVoxelId, writeVoxelDat } from '../../formats/game/voxel-dat.js';
import { PORT_FACTS } from '../../ports/index.js';
import type { SpriteColours } from '../sprite-files.js';
import { readSourceTiles, type SourceTile } from './tile-sources.js';

/** Which tiles to fill, and their attributes. Those that are left out stay as they are. */
export const ADD_OPTIONS = {
  tile: {
    describe: 'The tile, or the first of several; otherwise the N of tileN.png',
    type: wholeNumber(0, LAST_TILE),
  },
  offset: {
    describe: 'Move the picture left and up by this many pixels',
    type: tuple('X,Y', ',', [wholeNumber(-128, 127), wholeNumber(-128, 127)]),
  },
  view: { describe: "Blood's view type; five and eight render a model's whole set", type: oneOf(VIEW_TYPES) },
  animate: {
    describe: 'Run forward, backward or oscillate through FRAMES more tiles, each for 2^SPEED/120 s',
    type: tuple('FRAMES,TYPE,SPEED', ',', [wholeNumber(0, 63), oneOf(ANIMATION_TYPES), wholeNumber(0, 15)]),
  },
  voxelId: { describe: "The tile's id in the VOXEL.DAT beside the ART file, or -1", type: wholeNumber(-1, 32_767) },
  scale: { describe: "Pixels to the voxel for a model: the same as the DEF's scale", type: positiveNumber },
  replaceAttributes: { describe: 'Take the attributes that a picture carries even for a tile in use' },
} as const;

/** What to put into an ART file. The ids of further tiles count up from `voxelId`. */
export interface ArtAddition extends SpriteColours, OptionsOf<typeof ADD_OPTIONS> {
  /** The ART file, which need not exist. */
  art: string;
  /** Where it is written, if not in place. */
  output?: string;
  /** Pictures and models. Without any, only the attributes of `tile` change. */
  sources: readonly string[];
  /** The game whose own file a new ART file or VOXEL.DAT starts from, since it will take that file's place. */
  gameDir?: string;
}

/** What an addition comes to. */
export interface ArtAdded {
  /** The ART file, and perhaps VOXEL.DAT. */
  files: { path: string; bytes: Uint8Array }[];
  tiles: { number: number; tile: Tile; source?: string; voxelId?: number }[];
  notes: { message: string; file: string }[];
}

/** A tile's number, and what goes there. */
type Placed = Partial<SourceTile> & { number: number; source?: string };

/** Works out an addition. Any fault throws, so that either all of it is written or none. */
export async function addToArt(addition: ArtAddition, lookup: FileLookup): Promise<ArtAdded> {
  const placed = await placeSources(addition, lookup);
  const notes: ArtAdded['notes'] = [];
  const path = addition.output ?? addition.art;
  const start = lookup.find(addition.art) ?? gameCopy(addition.art, addition, lookup, notes);
  let art = start === undefined ? emptyArt(baseName(addition.art), placed[0].number) : loadArt(start, lookup);

  const tiles: ArtAdded['tiles'] = [];
  for (const [place, one] of placed.entries()) {
    const { number, source } = one;
    const note = (message: string): unknown => notes.push({ message, file: source ?? path });
    // An animation belongs to its first tile alone.
    const asked = place === 0 ? addition : { ...addition, animate: undefined };
    inFile(addition.art, () => {
      const old = tileOf(art, number, (tile) => holderOf(tile, addition.art, lookup));
      art = changeTile(art, number, changeFor(one, old, asked, note));
    });
    const { voxelId } = addition;
    const id = voxelId === undefined || voxelId === NO_VOXEL ? voxelId : voxelId + place;
    tiles.push({ number, tile: tileOf(art, number), source, voxelId: id });
  }
  const files = [{ path: lookup.find(path) ?? path, bytes: inFile(path, () => writeArt(art)) }];
  if (addition.voxelId !== undefined) files.push(voxelDatFor(tiles, addition, lookup, notes));
  return { files, tiles, notes };
}

/** The files that an addition may write. */
export function filesChangedBy({ art, output = art }: ArtAddition): string[] {
  return [output, voxelDatBeside(output)];
}

const voxelDatBeside = (art: string): string => joinPath(folderOf(art), 'VOXEL.DAT');

async function placeSources(addition: ArtAddition, lookup: FileLookup): Promise<Placed[]> {
  const { sources, tile: first } = addition;
  if (sources.length === 0 && first === undefined) throw needsNumber(addition.art);
  const placed = new Map<number, Placed>();
  for (const source of sources) {
    const tiles = await inFileAsync(source, () => readSourceTiles(source, addition, lookup));
    for (const tile of tiles) {
      const number = first === undefined ? tile.number : first + placed.size;
      if (number === undefined) throw needsNumber(source);
      const rival = placed.get(number)?.source;
      if (rival !== undefined) {
        const hint = 'Leave one of them out, or rename it.';
        throw new VoxtoolError('conflict', `${baseName(rival)} is meant for tile ${number} too`, {
          file: source,
          hint,
        });
      }
      placed.set(number, { ...tile, number, source });
    }
  }
  return first !== undefined && placed.size === 0 ? [{ number: first }] : [...placed.values()];
}

function needsNumber(file: string): VoxtoolError {
  return new VoxtoolError('usage', 'no tile number is given', {
    file,
    hint: `Give ${option('tile', 'N')}, or name each picture for its tile, as in tile4000.png.`,
  });
}

/** What was asked for goes over a model's offsets, and both go over what a picture carries. */
function changeFor(
  { number, content, carried, notes = [] }: Placed,
  old: Tile,
  { offset, view, animate, replaceAttributes }: ArtAddition,
  note: (message: string) => void,
): Partial<Tile> {
  for (const message of notes) note(message);
  const animation = animate && { frames: animate[0], type: animate[1], speed: animate[2] };
  const asked = { ...content, ...(offset && { offset }), ...(view && { view }), ...(animation && { animation }) };
  if (view && isVoxelView(view) && (content ?? old).indices.length === 0) {
    throw new VoxtoolError('missing', `tile ${number} has no picture, and Blood takes a voxel's height from it`, {
      hint: 'Add the model or its sprite to the tile.',
    });
  }
  if (!carried) return asked;
  if (replaceAttributes || !isInUse(old)) return { ...carried, ...asked };
  const isOtherwise = (kept: Tile): boolean => attributeWord({ ...carried, ...asked }) !== attributeWord(kept);
  if (isOtherwise({ ...old, ...asked })) {
    note(
      `tile ${number} keeps its own attributes; ${option('offset', carried.offset.join(','))} takes the picture's offsets, and ${option('replaceAttributes')} all that it carries`,
    );
  }
  return asked;
}

function voxelDatFor(
  tiles: ArtAdded['tiles'],
  addition: ArtAddition,
  lookup: FileLookup,
  notes: ArtAdded['notes'],
): ArtAdded['files'][number] {
  const [wanted, original] = [addition.output ?? addition.art, addition.art].map(voxelDatBeside);
  const path = lookup.find(wanted) ?? wanted;
  const note = (message: string): unknown => notes.push({ message, file: path });
  const start = lookup.find(wanted) ?? lookup.find(original) ?? gameCopy(path, addition, lookup, notes);
  if (start === undefined)
    note(`it is new and lists none of Blood's own voxels; with ${option('gameDir')} it would start from the game's`);

  let ids = start === undefined ? undefined : loadVoxelDat(start, lookup);
  for (const { number, tile, voxelId = NO_VOXEL } of tiles) {
    ids = inFile(path, () => withVoxelId(ids, number, voxelId));
    if (voxelId >= PORT_FACTS.dos.slots) {
      note(`the DOS game cannot draw voxel ${voxelId}, as its ids end at ${PORT_FACTS.dos.slots - 1}`);
    }
    if (voxelId === NO_VOXEL || isVoxelView(tile.view)) continue;
    note(`Blood shows voxel ${voxelId} only once tile ${number} has ${option('view', 'voxel')} or spin`);
  }
  return { path, bytes: writeVoxelDat(ids ?? new Int16Array()) };
}

/** The game's own file of the same name as `path`, if there is one. */
function gameCopy(
  path: string,
  { gameDir }: ArtAddition,
  lookup: FileLookup,
  notes: ArtAdded['notes'],
): string | undefined {
  const found = gameDir === undefined ? undefined : findGameFile(gameDir, baseName(path), lookup);
  if (found !== undefined)
    notes.push({ message: "it starts as a copy of the game's own, which it will replace", file: path });
  return found;
}

/** The name of the ART file beside `art` whose header covers `tile`, or else the usual name. */
function holderOf(tile: number, art: string, lookup: FileLookup): string {
  const covers = (file: ArtFile): boolean => tile >= file.first && tile <= lastTileOf(file);
  const holder = lookup.list(folderOf(art)).find((name) => {
    const path = joinPath(folderOf(art), name);
    if (extensionOf(name) !== 'art' || lookup.isFolder(path)) return false;
    return ART_FORMAT.sniff(lookup.read(path)) && covers(loadArt(path, lookup));
  });
  const usual = artNameFor(tile);
  return holder ?? (usual === baseName(art).toUpperCase() ? 'another ART file' : usual);
}
