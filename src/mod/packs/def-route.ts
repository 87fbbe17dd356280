import { loadArt } from '../../assets/game-tiles.js';
import type { Line, Place } from '../../core/finding.js';
import type { ArtFile } from '../../formats/game/art.js';
import { readDef } from '../../formats/game/def.js';
import type { Def, DefTiles, FileName, TileRange } from '../../formats/game/def-types.js';
import { PORT_FACTS, type Target } from '../../ports/index.js';
import { tryReading } from './bad-input.js';
import { locate, type Pack } from './pack.js';
import { emptyResult, type Reference, type RouteResult, type TileReplacement } from './types.js';

type GivenTile = Line & { tile: number; condition?: string };

/** A DEF that gives out more tiles than this gives each one many times over. The rest is passed over. */
const MAX_TILES_GIVEN = 200_000;

/** A DEF of a pack with all that it includes, as `target` reads it. */
export function readPackDef(path: string, pack: Pack, target?: Target): Def {
  const port = target && PORT_FACTS[target];
  const options = { dialect: port?.def?.dialect, tileLimit: port?.tileLimit };
  return readDef(path, pack.lookup, { ...options, locate: (name) => locate(pack, name) });
}

/** The models that a DEF binds and the tiles that it replaces. */
export function followDef(def: Def, pack: Pack): RouteResult {
  const result: RouteResult = { ...emptyResult(), comments: def.comments, findings: [...def.findings] };
  const refer = (kind: Reference['kind'], { file, line, name }: FileName): string | undefined => {
    const path = locate(pack, name);
    result.references.push({ kind, file, line, name, path });
    return path;
  };
  for (const include of def.includes) refer('include', include);
  for (const resource of def.resources) refer('model', resource);
  for (const voxel of def.voxels) {
    const { name, scale, spin, isOpaque } = voxel;
    const others = isOpaque && { options: ['notrans'] };
    const model = { route: 'def', name, path: refer('model', voxel), scale, spin, ...others } as const;
    for (const range of voxel.tiles) {
      for (const tile of tilesIn(range, result.bindings)) result.bindings.push({ ...model, ...tile });
    }
  }
  for (const change of def.tiles) {
    if (change.kind === 'art') {
      const path = refer('picture', change);
      const art = path && tryReading(path, result.findings, () => loadArt(path, pack.lookup));
      if (art && result.tiles.length < MAX_TILES_GIVEN) result.tiles.push(...tilesOfArt(art, change, change.first));
    } else {
      const picture = change.picture && refer('picture', change.picture);
      const content = picture ? { picture, ...offsetOf(change) } : change.blank && { blank: change.blank };
      if (content) for (const tile of tilesIn(change, result.tiles)) result.tiles.push({ ...tile, ...content });
    }
  }
  return result;
}

/** The tiles of an ART file that have pixels. The ports skip an empty slot. */
export function tilesOfArt(art: ArtFile, { file, line }: Place, first = art.first): TileReplacement[] {
  const all = art.tiles.map((tile, slot) => ({ file, line, tile: first + slot, art: tile }));
  return all.filter((replacement) => replacement.art.indices.length > 0);
}

/** Each tile of a range with its place, as far as there is room beside the `given` ones. */
function tilesIn({ file, line, first, last, condition }: TileRange, given: unknown[]): GivenTile[] {
  const length = Math.max(0, Math.min(last - first + 1, MAX_TILES_GIVEN - given.length));
  return Array.from({ length }, (_, i) => ({ tile: first + i, file, line, ...(condition && { condition }) }));
}

function offsetOf({ xOffset, yOffset }: DefTiles): Pick<TileReplacement, 'offset'> {
  return xOffset === undefined && yOffset === undefined ? {} : { offset: [xOffset ?? 0, yOffset ?? 0] };
}
