// The tiles that the games' code keeps for itself.

import { GAME_FACTS, type Game } from './games.js';
import { type Target, TILE_LIMIT } from './target.js';

/** Tiles that a game empties or draws into: the first, the last, what for, and in which targets if not in all. */
type Reserve = readonly [first: number, last: number, use: string, targets?: readonly Target[]];

const NOT_RAZE = ['eduke32', 'dos'] as const;

const RESERVES: Readonly<Record<Game, readonly Reserve[]>> = {
  blood: [
    [504, 504, 'mirrors'],
    [2342, 2342, 'fire'],
    [4077, 4079, 'effects on the view', NOT_RAZE],
    [4080, 4095, 'mirrors', NOT_RAZE],
  ],
  duke3d: [
    [7, 7, 'camera screens', ['raze']],
    [13, 13, 'see-through floors'],
    [560, 560, 'mirrors'],
    // Its names.h sets these aside, and the ports use others.
    [6132, 6143, 'the DOS game', ['dos']],
  ],
  sw: [
    [340, 340, 'mirrors'],
    [341, 341, 'see-through floors'],
    [2356, 2357, 'see-through floors'],
    [3830, 3837, 'camera screens'],
    [6000, 6007, 'mirrors'],
    [6016, 6017, "the tilted view and a saved game's picture", NOT_RAZE],
    [6133, 6143, 'cutscenes', ['dos']],
  ],
  doom: [],
};

/** A tile past those that the game has or keeps, and one that DOS has room for if that is the `target`. */
export function firstNewTile(game: Game, target: Target): number {
  if (game === 'blood') return 6000;
  return target === 'dos' ? 6018 : TILE_LIMIT.dos;
}

/** Every tile that `game` keeps for itself in any target. */
export function reservedTiles(game: Game): number[] {
  return RESERVES[game].flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, at) => first + at));
}

/** Says in words that `game` keeps a tile for itself in `target`, if it does. */
export function reserveInWords(tile: number, game: Game, target: Target): string | undefined {
  const [first, last, use] =
    RESERVES[game].find(([from, to, , targets]) => tile >= from && tile <= to && (targets?.includes(target) ?? true)) ??
    [];
  if (use === undefined) return undefined;
  const tiles = first === last ? `tile ${first}` : `tiles ${first}-${last}`;
  return `${GAME_FACTS[game].title} keeps ${tiles} for ${use}, and may empty or replace a picture there`;
}
