// The condition under which each model shows, in a port that has `ifmatch`.

import { findGameFile } from '../../assets/game-files.js';
import { loadGameTiles } from '../../assets/game-tiles.js';
import { VoxtoolError } from '../../core/errors.js';
import type { Tile } from '../../core/tile.js';
import { matchOfTile, type TileMatch } from '../../core/tile-match.js';
import { PORT_FACTS } from '../../ports/index.js';
import type { BuiltModel, TargetInput } from './target.js';

/** What must hold of `tile` for `model` to show on it, if anything. */
export type Matcher = (model: BuiltModel, tile: number) => TileMatch | undefined;

/** `if-match = true` stands for the game's tile or, in the group of an add-on, for the one in its GRP. */
export function matcherFor({ project, target, gameTiles, lookup }: TargetInput): Matcher {
  const loaded = new Map<string, Map<number, Tile> | undefined>();
  const tilesOf = (grp: string): Map<number, Tile> | undefined => {
    const path = loaded.has(grp) ? undefined : findGameFile(project.gameDir ?? '', grp, lookup);
    if (path !== undefined) loaded.set(grp, loadGameTiles(path, lookup));
    return loaded.get(grp);
  };
  return ({ ifMatch, group, lines }, tile) => {
    if (!ifMatch || !PORT_FACTS[target].def?.hasConditions) return undefined;
    if (ifMatch !== true) return ifMatch;
    const { grp, filter } = project.groups.find(({ name }) => name === group) ?? {};
    const picture = (grp ? tilesOf(grp) : filter ? undefined : gameTiles)?.get(tile);
    if (picture) return matchOfTile(picture);
    const hint = 'Give its size and checksum, as in if-match = "36x20 0xAD28D280", or write if-match = false.';
    const message = `game-dir has no tile ${tile} ${grp || filter ? `in ${grp ?? 'a grp of this group'} ` : ''}to match`;
    throw new VoxtoolError('missing', message, { hint, line: lines.ifMatch });
  };
}
