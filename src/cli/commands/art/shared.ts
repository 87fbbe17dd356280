// What the three `art` commands have in common.

import { isInUse, tileOf } from '../../../assets/art-edit.js';
import { findGamePalette, loadPalette } from '../../../assets/palette-source.js';
import { asBadInput } from '../../../core/errors.js';
import type { Palette } from '../../../core/palette.js';
import { folderOf } from '../../../core/paths.js';
import type { Tile, TileSpan } from '../../../core/tile.js';
import { tuple, type ValueType, wholeNumber } from '../../../core/values.js';
import { formatSize } from '../../../core/vec.js';
import type { ArtFile } from '../../../formats/game/art.js';
import { shownPath } from '../../../node/disk/user-paths.js';
import { chosenPalette } from '../../arguments/chosen-palette.js';
import type { Call } from '../../arguments/command.js';

/** What `list` and `extract` take. */
export const ART_FILES = { what: 'ART files', extensions: ['art'] };

const tileSpan: ValueType<TileSpan> = {
  ...tuple('A-B', '-', [wholeNumber(0), wholeNumber(0)]),
  placeholder: 'N|A-B',
  expects: 'a tile number, or a range such as 100-107',
  parse(text) {
    const ends = text.split('-').map(wholeNumber(0).parse);
    const [first, last] = [ends[0], ends.at(-1)];
    return ends.length <= 2 && first !== undefined && last !== undefined && first <= last ? [first, last] : undefined;
  },
};

/** For a command that takes some of a file's tiles. */
export const TILES_OPTION = { tile: { describe: 'Only these tiles', type: tileSpan, many: true } } as const;

/** The tiles in use that `ranges` name, or all of them. With `isAlone`, a range that the file lacks is an error. */
export function chosenTiles(art: ArtFile, ranges: readonly TileSpan[], isAlone: boolean): [number, Tile][] {
  if (isAlone) for (const end of ranges.flat()) tileOf(art, end);
  const isChosen = (number: number): boolean => ranges.some(([first, last]) => number >= first && number <= last);
  return art.tiles
    .map((tile, slot): [number, Tile] => [art.first + slot, tile])
    .filter(([number, tile]) => isInUse(tile) && (ranges.length === 0 || isChosen(number)));
}

/** The palette of an ART file, which has none of its own: --palette, or the game's, or one that lies beside it. */
export async function paletteFor(
  art: string,
  { options, lookup, terminal }: Call<{ palette?: string; gameDir?: string }>,
): Promise<Palette | undefined> {
  const named = await chosenPalette({ options, lookup });
  if (named || lookup.find(folderOf(art)) === undefined) return named;
  try {
    const beside = findGamePalette(folderOf(art), lookup);
    if (beside === undefined) return undefined;
    const palette = await loadPalette(beside, lookup);
    terminal.advise(`the palette is ${shownPath(beside)}`);
    return palette;
  } catch (error) {
    // Nobody named that file, so its damage stops nothing.
    const { file = folderOf(art), message } = asBadInput(error);
    terminal.advise(`no palette is taken from ${shownPath(file)}: ${message}`);
    return undefined;
  }
}

/** A tile's keys for `--json`. */
export function tileData(number: number, { width, height, offset, animation, view }: Tile): object {
  return { tile: number, width, height, offset, animation, view };
}

/** A tile in words, with its attributes as `art add` takes them. */
export function tileText({ width, height, offset, animation, view }: Tile, voxelId = -1): string {
  const { frames, type, speed } = animation;
  return [
    formatSize([width, height]),
    `offset ${offset.join(',')}`,
    ...(type !== 'none' || frames > 0 ? [`animate ${frames},${type},${speed}`] : []),
    ...(view !== 'single' ? [`view ${view}`] : []),
    ...(voxelId >= 0 ? [`voxel id ${voxelId}`] : []),
  ].join(', ');
}
