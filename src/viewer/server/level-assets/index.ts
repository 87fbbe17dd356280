import { builtinPalette } from '../../../assets/builtin-palette.js';
import { findGameFile } from '../../../assets/game-files.js';
import { loadGameTiles } from '../../../assets/game-tiles.js';
import { findGamePalette, loadPalette } from '../../../assets/palette-source.js';
import { type BuildMap, SPRITE_BITS } from '../../../core/build-map.js';
import { inFile, type Remark } from '../../../core/errors.js';
import { findFormat, readWithinLimits } from '../../../core/format.js';
import type { FileLookup } from '../../../core/lookup.js';
import { option } from '../../../core/option-names.js';
import type { Palette } from '../../../core/palette.js';
import { baseName, folderOf } from '../../../core/paths.js';
import { plural, shortList } from '../../../core/text.js';
import type { Tile } from '../../../core/tile.js';
import { MAP_FORMAT, readMap } from '../../../formats/game/map.js';
import { loadMesh, MESH_FORMATS } from '../../../formats/mesh/index.js';
import { readBindings } from '../../../mod/packs/index.js';
import { type Target, targetWith } from '../../../ports/index.js';
import type { LevelAssets, MapAssets } from '../../shared/level-assets.js';
import { namedTiles, skiesOf, tilesFrom } from '../../shared/used-tiles.js';
import { ModArt, shownBindings, voxelsOf } from './mod-art.js';
import { placeholderTile } from './placeholder.js';
import { loadShading } from './shading.js';

/** Where a level's art and models come from. */
export interface LevelAssetOptions {
  /** Without it the art is looked for beside the map. */
  gameDir?: string;
  /** Without it the game's serves, or else the built-in one. */
  palette?: Palette;
  /** Folders, archives and scripts that go over the game, the last on top. */
  mods?: string[];
  target?: Target;
  isSample?: boolean;
  samples?: string[];
  /** The tiles that a project gives to its models. They need no art, although no script names them yet. */
  draftedTiles?: number[];
  /** The id by which the page loads the model at a path. */
  idOf(path: string): string;
}

/** Duke's tiles 1 to 10 are marks for the game, which it hides. */
const isDukeMark = (tile: number): boolean => tile >= 1 && tile <= 10;
const MOST_LISTED = 8;

/** Reads the Build map or the mesh at `path`, with all that it takes to draw it. */
export async function loadLevelAssets(
  path: string,
  lookup: FileLookup,
  options: LevelAssetOptions,
): Promise<LevelAssets> {
  const formats = [MAP_FORMAT, ...MESH_FORMATS];
  const bytes = readWithinLimits(formats, path, lookup);
  if ((findFormat(formats, bytes, path) ?? MAP_FORMAT) === MAP_FORMAT) {
    const map = inFile(path, () => readMap(bytes));
    return mapAssets(path, map, lookup, options);
  }
  const asset = await loadMesh(path, lookup, { allowMissingSkins: true });
  return {
    kind: 'mesh',
    name: baseName(path),
    mesh: asset.pose(asset.defaultFrame),
    warnings: asset.notes.map((message) => ({ message })),
  };
}

async function mapAssets(
  path: string,
  stored: BuildMap,
  lookup: FileLookup,
  options: LevelAssetOptions,
): Promise<MapAssets> {
  const {
    gameDir = folderOf(path),
    mods = [],
    target,
    isSample = false,
    samples = [],
    draftedTiles = [],
    idOf,
  } = options;
  const palette = options.palette ?? (await paletteIn(gameDir, lookup));
  const isDuke = findGameFile(gameDir, ['DUKE3D.GRP', 'GAME.CON'], lookup) !== undefined;
  const map = isDuke ? withoutMarks(stored) : stored;
  // Read as a patch, the game's folder gives its own models, and not those of any DEF that lies about in it.
  const own = readBindings(gameDir, lookup, { target: targetWith('patch') });
  const added = mods.map((mod) => readBindings(mod, lookup, { target, gameDir }));
  const gameTiles = loadGameTiles(gameDir, lookup);
  const voxels = voxelsOf(shownBindings(own, added, gameTiles, target), idOf);
  const replacements = added.flatMap((mod) => mod.tiles);
  const art = new ModArt(gameTiles, replacements, palette, lookup);

  const skies = skiesOf(map, isDuke);
  const tiles = new Map<number, Tile>();
  const missing: number[] = [];
  for (const named of new Set([...namedTiles(map), ...[...skies.values()].flat()])) {
    for (const number of tilesFrom(named, await art.tile(named))) {
      const tile = await art.tile(number);
      if (!tile && number === named) missing.push(named);
      if (tile || number === named) tiles.set(number, tile ?? placeholderTile(number, palette));
    }
  }
  const unseen = missing.filter((tile) => !voxels.has(tile) && !draftedTiles.includes(tile));
  const warnings = [...art.warnings, ...(unseen.length > 0 ? [missingArt(unseen, options)] : [])];
  const shading = loadShading(palette, gameDir, lookup);
  return {
    kind: 'map',
    name: baseName(path),
    map,
    isSample,
    shading,
    tiles,
    missing,
    skies,
    voxels,
    samples,
    warnings,
  };
}

async function paletteIn(folder: string, lookup: FileLookup): Promise<Palette> {
  return findGamePalette(folder, lookup) === undefined ? builtinPalette() : loadPalette(folder, lookup);
}

function withoutMarks(map: BuildMap): BuildMap {
  const sprites = map.sprites.map((sprite) =>
    isDukeMark(sprite.picnum) ? { ...sprite, cstat: sprite.cstat | SPRITE_BITS.invisible } : sprite,
  );
  return { ...map, sprites };
}

function missingArt(tiles: number[], { gameDir }: LevelAssetOptions): Remark {
  const listed = shortList(tiles, MOST_LISTED);
  return {
    message: `there is no art for ${plural(tiles.length, 'tile')}: ${listed}`,
    hint:
      gameDir === undefined
        ? `Name the folder in which the game is installed with ${option('gameDir')}.`
        : 'If the map comes with ART files of its own, name their folder or archive too.',
  };
}
