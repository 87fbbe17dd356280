// What a mod changes in the look of a level: its tiles and its models.

import { indicesInPalette } from '../../../assets/tile-picture.js';
import { asBadInput, errorData, type Remark } from '../../../core/errors.js';
import { readWithinLimits } from '../../../core/format.js';
import type { FileLookup } from '../../../core/lookup.js';
import { type Palette, TRANSPARENT_INDEX } from '../../../core/palette.js';
import { baseName } from '../../../core/paths.js';
import { EMPTY_TILE, type Tile } from '../../../core/tile.js';
import { clamp } from '../../../core/vec.js';
import { IMAGE_FORMATS, readImage } from '../../../formats/image/index.js';
import { SWVOXFIL } from '../../../mod/packs/entries.js';
import type { Binding, ModBindings, TileReplacement } from '../../../mod/packs/index.js';
import { GAME_FACTS } from '../../../ports/games.js';
import { DEFAULT_TARGET, programOf, type Target } from '../../../ports/index.js';
import type { VoxelUse } from '../../shared/level-assets.js';

/** A DEF may ask for a blank tile of any size. */
const LARGEST_BLANK = 1024;

/** The tiles of a game with a mod's over them. Pictures are decoded only when asked for. */
export class ModArt {
  /** The pictures that could not be read. Their tiles stay as the game has them. */
  readonly warnings: Remark[] = [];
  private readonly tiles: Map<number, Tile>;
  private readonly waiting: Map<number, TileReplacement>;
  private readonly palette: Palette;
  private readonly lookup: FileLookup;

  constructor(game: Map<number, Tile>, replacements: TileReplacement[], palette: Palette, lookup: FileLookup) {
    this.tiles = new Map(game);
    this.waiting = new Map(replacements.map((replacement) => [replacement.tile, replacement]));
    this.palette = palette;
    this.lookup = lookup;
  }

  /** The tile of this number, if it has pixels. */
  async tile(number: number): Promise<Tile | undefined> {
    const replacement = this.waiting.get(number);
    this.waiting.delete(number);
    try {
      if (replacement) this.tiles.set(number, await this.replace(this.tiles.get(number) ?? EMPTY_TILE, replacement));
    } catch (error) {
      this.warnings.push(errorData(asBadInput(error), replacement?.picture ?? ''));
    }
    const tile = this.tiles.get(number);
    return tile?.indices.length ? tile : undefined;
  }

  private async replace(old: Tile, { art, blank, picture, offset }: TileReplacement): Promise<Tile> {
    if (art) return { ...art, offset: offset ?? art.offset };
    if (blank) {
      const [width, height] = blank.map((side) => clamp(side, 0, LARGEST_BLANK));
      return { ...EMPTY_TILE, width, height, indices: new Uint8Array(width * height).fill(TRANSPARENT_INDEX) };
    }
    if (picture === undefined) return { ...old, offset: offset ?? old.offset };
    const bitmap = await readImage(readWithinLimits(IMAGE_FORMATS, picture, this.lookup), picture, this.lookup);
    const { indices } = indicesInPalette(bitmap, this.palette, { fullbrights: true });
    return { ...old, width: bitmap.width, height: bitmap.height, indices, offset: offset ?? [0, 0] };
  }
}

/**
 * The bindings of the game and its mods, as the game bends them: VoidSW keeps the models of SWVOXFIL.TXT unless a mod
 * replaces that list, and Blood spins any model on a tile whose view type says so.
 */
export function shownBindings(
  own: ModBindings,
  mods: ModBindings[],
  gameTiles: Map<number, Tile>,
  target: Target = DEFAULT_TARGET,
): Binding[] {
  const hasList = mods.some(({ entries }) => entries.some((path) => SWVOXFIL.test(baseName(path))));
  const keepsList = programOf(target, own.game).prefersList && !hasList;
  const kept = new Set(keepsList ? own.bindings.filter(({ path }) => path).map(({ tile }) => tile) : []);
  const hasViewTypes = own.game !== undefined && GAME_FACTS[own.game].ownVoxels === 'view-type';
  const spins = ({ route, tile = -1 }: Binding): boolean =>
    hasViewTypes && route === 'def' && gameTiles.get(tile)?.view === 'spin';
  const added = mods.flatMap(({ bindings }) => bindings).filter(({ tile }) => !kept.has(tile));
  return [...own.bindings, ...added.map((binding) => (spins(binding) ? { ...binding, spin: true } : binding))];
}

/** The model of each tile. Later bindings win, but a DEF's always beats the game's own list. */
export function voxelsOf(bindings: Binding[], idOf: (path: string) => string): Map<number, VoxelUse> {
  const voxels = new Map<number, VoxelUse>();
  for (const { tile, path, route, scale, spin } of bindings) {
    if (tile === undefined || path === undefined || (route !== 'def' && voxels.get(tile)?.origin === 'def')) continue;
    voxels.set(tile, { id: idOf(path), scale, spin, origin: route === 'def' ? 'def' : 'game' });
  }
  return voxels;
}
