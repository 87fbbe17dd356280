import { buildgdx, buildgdxClassic } from './buildgdx.js';
import { dos } from './dos.js';
import { eduke32, ownVoxels } from './eduke32.js';
import { GAME_FACTS, GAMES, type Game, type ReservedTiles } from './games.js';
import { gzdoom } from './gzdoom.js';
import { jfbuildPolymost } from './jfbuild.js';
import { raze } from './raze.js';
import { refreshedSupply } from './refreshed-supply.js';
import type { Packaging, TargetFacts } from './types.js';

/** Every port's record, by the name that users type. The types, options, help and menus all follow from this list. */
export const PORT_FACTS = {
  eduke32,
  raze,
  blood: ownVoxels,
  dos,
  'jfbuild-polymost': jfbuildPolymost,
  gzdoom,
  buildgdx,
  'buildgdx-classic': buildgdxClassic,
  'refreshed-supply': refreshedSupply,
};

/** A way in which a model gets drawn. Each target is one. */
export type Port = keyof typeof PORT_FACTS;

/** A port, or family of ports, that voxtool writes for. */
export type Target = { [P in Port]: (typeof PORT_FACTS)[P] extends TargetFacts ? P : never }[Port];

const isTarget = (port: Port): port is Target => 'packaging' in PORT_FACTS[port];

const NAMES = Object.keys(PORT_FACTS) as Port[];

/** The ways of drawing that are known. */
export const PORTS = NAMES.filter((port) => !PORT_FACTS[port].isAssumed);

/** The targets. */
export const TARGETS: readonly Target[] = NAMES.filter(isTarget);

/** The target when none is named. */
export const DEFAULT_TARGET: Target = 'eduke32';

/** The target whose limits and checks hold in a port. */
export function targetOfPort(port: Port): Target {
  if (isTarget(port)) return port;
  return TARGETS.find((target) => PORT_FACTS[target].otherRenderer === PORT_FACTS[port]) ?? DEFAULT_TARGET;
}

/** The way in which a port draws the game's own voxels. */
export const portOfOwnVoxels = (port: Port): Port =>
  PORTS.find((other) => PORT_FACTS[other] === PORT_FACTS[port].ownVoxels) ?? port;

/** The first target that has a packaging. */
export const targetWith = (packaging: Packaging): Target =>
  TARGETS.find((target) => PORT_FACTS[target].packaging === packaging) ?? DEFAULT_TARGET;

/** The targets in which a game can show voxels. */
export const targetsOfGame = (game: Game): Target[] => TARGETS.filter((target) => game in PORT_FACTS[target].games);

/** The targets of a project that names none. */
export const defaultTargets = (game: Game): Target[] =>
  targetsOfGame(game).filter((target) => PORT_FACTS[target].isBuiltByDefault);

/** A target's record as it holds in a game: for `eduke32` in Blood, that of NBlood. */
export function programOf(target: Target, game?: Game): TargetFacts {
  return { ...PORT_FACTS[target], ...(game && PORT_FACTS[target].games[game]) };
}

/** Says in words that a target loads no maphacks, and which of the game's others do. */
export function noMaphacksInWords(target: Target, game?: Game): string {
  const others = (game ? targetsOfGame(game) : TARGETS).map((other) => programOf(other, game));
  const titles = others.filter(({ maphacks }) => maphacks).map(({ title }) => title);
  const where = titles.length > 0 ? `, so they work in ${titles.join(' and ')} only` : '';
  return `${programOf(target, game).title} never loads maphacks${where}`;
}

/** The target by whose rules a DEF is read. One that knows no DEFs leaves them to the default. */
export const defReaderOf = (target: Target): Target => (PORT_FACTS[target].def ? target : DEFAULT_TARGET);

/** The scale at which a target draws a model that is to look `drawScale` times its size. */
export const scaleIn = (target: Target, drawScale: number): number =>
  PORT_FACTS[target].needsResizing ? 1 : drawScale;

/** The highest tile that a project may use. It should move between the ports, so none gets more than the default. */
export function lastTile(target: Target = DEFAULT_TARGET): number {
  return Math.min(PORT_FACTS[target].tileLimit || Infinity, PORT_FACTS[DEFAULT_TARGET].tileLimit) - 1;
}

/** A tile past those that the game has or keeps, and one that the target has room for. */
export function firstNewTile(game: Game, target: Target): number {
  return GAME_FACTS[game].newTiles.find((tile) => tile <= lastTile(target)) ?? lastTile(target);
}

function reservedIn(game: Game, target: Target): ReservedTiles[] {
  return [...GAME_FACTS[game].reserved, ...(PORT_FACTS[target].reserved?.[game] ?? [])];
}

/** Every tile that `game` keeps for itself in any target. */
export function reservedTiles(game: Game): number[] {
  const runs = new Set(TARGETS.flatMap((target) => reservedIn(game, target)));
  return [...runs].flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, at) => first + at));
}

/** Says in words that `game` keeps a tile for itself in `target`, if it does. */
export function reserveInWords(tile: number, game: Game, target: Target): string | undefined {
  const [first, last, use] = reservedIn(game, target).find(([from, to]) => tile >= from && tile <= to) ?? [];
  if (use === undefined) return undefined;
  const tiles = first === last ? `tile ${first}` : `tiles ${first}-${last}`;
  return `${GAME_FACTS[game].title} keeps ${tiles} for ${use}, and may empty or replace a picture there`;
}

/** Whether the games that a target runs need their models in the game's palette. */
export const targetNeedsPalette = (target: Target = DEFAULT_TARGET): boolean =>
  GAMES.some((game) => game in PORT_FACTS[target].games && GAME_FACTS[game].needsPalette);
