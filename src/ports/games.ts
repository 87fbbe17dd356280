import type { Target } from './target.js';
import { TILE_LIMIT } from './target.js';

/** The games that a project can be for. */
export const GAMES = ['blood', 'duke3d', 'sw', 'doom'] as const;

/** A game, by the name that its ports give its DEF. */
export type Game = (typeof GAMES)[number];

/** What sets a game apart. */
export interface GameFacts {
  title: string;
  /** The targets in which it can show voxels. */
  targets: readonly Target[];
  /** The file that holds its palette. */
  palette: string;
  /** Whether its sprites are made with their z at the centre, and not at the bottom. */
  centresSprites: boolean;
}

/** The facts of each game. */
export const GAME_FACTS: Readonly<Record<Game, GameFacts>> = {
  blood: { title: 'Blood', targets: ['eduke32', 'raze', 'dos'], palette: 'BLOOD.PAL', centresSprites: true },
  duke3d: { title: 'Duke Nukem 3D', targets: ['eduke32', 'raze'], palette: 'PALETTE.DAT', centresSprites: false },
  sw: { title: 'Shadow Warrior', targets: ['eduke32', 'raze', 'dos'], palette: 'PALETTE.DAT', centresSprites: false },
  doom: { title: 'Doom', targets: ['gzdoom'], palette: 'PLAYPAL', centresSprites: false },
};

/** The degrees a second at which a model spins, as in Blood: one turn in 256 ticks of 1/120 s. */
export const SPIN_SPEED = 169;

/** The games in which each target spins a mod's model. EDuke32 and VoidSW read `rotate`, but do not act on it. */
const SPINNING_GAMES: Readonly<Record<Target, readonly Game[]>> = {
  eduke32: ['blood'],
  raze: GAMES,
  dos: ['blood'],
  gzdoom: GAMES,
};

/** Whether a target can spin a model in a game. */
export const spinsIn = (game: Game, target: Target): boolean => SPINNING_GAMES[target].includes(game);

/** The targets of a project that names none: those that need no installed game. */
export function defaultTargets(game: Game): Target[] {
  return GAME_FACTS[game].targets.filter((target) => target !== 'dos');
}

/** The highest tile number that a target takes. Raze takes 240 more, but a project should move between the ports. */
export function lastTile(target: Target): number {
  return TILE_LIMIT[target === 'dos' ? 'dos' : 'eduke32'] - 1;
}
