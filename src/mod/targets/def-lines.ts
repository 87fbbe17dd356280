// The statements of a DEF that put one piece on its tiles.

import { groupBy, runsOf } from '../../core/lists.js';
import { ANIMATION_TYPES, isVoxelView, type Tile } from '../../core/tile.js';
import { matchInDef, type TileMatch } from '../../core/tile-match.js';
import type { TargetFacts } from '../../ports/types.js';
import type { Sprite } from '../../voxel/sprite.js';
import { keepsPivot } from '../project/project.js';
import { SHORTEST_RANGE } from '../project/slots.js';
import type { Matcher } from './def-matches.js';
import { decimal, withNote } from './script-text.js';
import { type BuiltModel, type PlacedPiece, pictureAt, tileOffset, viewAt } from './target.js';

/** What the statements depend on beside the piece. */
export interface DefContext {
  port: TargetFacts;
  matchOf: Matcher;
  /** The game's tiles, where their view types act on a DEF's model too. */
  viewTiles?: ReadonlyMap<number, Tile>;
  /** The id that VOXEL.DAT gives each of those. */
  stockIds: ArrayLike<number>;
}

/** A piece's statements. Each of the `blocks` loads its model into a slot. */
export interface PieceLines {
  piece: PlacedPiece;
  lines: string[];
  /** Those that must follow every condition, since a port tests a tile as it is at that line. */
  lateLines: string[];
  blocks: number;
}

/** One tile of a piece. */
interface TileUse {
  tile: number;
  /** The game's tile, if its view type has to go. */
  reset?: Tile;
  rotates: boolean;
  match?: TileMatch;
}

/** The names of a piece's files in the ZIP. */
export interface PieceNames {
  model: string;
  /** That of the fallback, or of one of its views. */
  picture(view?: number): string;
}

/** The statements for each piece, whose files are at its place in `names`. */
export function defLines(
  pieces: readonly PlacedPiece[],
  names: readonly PieceNames[],
  context: DefContext,
): PieceLines[] {
  const allUses = usesOf(pieces, context);
  const tested = new Set(allUses.flat().flatMap(({ tile, match }) => (match ? tile : [])));
  return allUses.map((uses, at) => {
    const [piece, { model, picture }] = [pieces[at], names[at]];
    const groups = [false, true].map((turns) => uses.filter(({ rotates }) => rotates === turns));
    const blocks = groups.filter((group) => group.length > 0).map((group) => voxelLine(piece, model, group, context));
    const tiles = uses.flatMap(
      (use, place) => tileLine(pictureAt(piece, place), picture(viewAt(piece, place)), use) ?? [],
    );
    const animations = animationLines(piece);
    const isLate = tiles.length > 0 && uses.some(({ tile }) => tested.has(tile));
    const [lines, lateLines] = isLate
      ? [blocks, [...tiles, ...animations]]
      : [[...tiles, ...blocks, ...animations], []];
    return { piece, lines, lateLines, blocks: blocks.length };
  });
}

/**
 * Raze lifts a model by the ART's y offset if its tile has a voxel of Blood's own, so that tile loses its view type,
 * and `rotate` takes over any spin. A view type that stays and spins would add its turn to that of `rotate`.
 * Through an animation a sprite has the view type of the first tile, and the `rotate` of the frame on show.
 */
function usesOf(pieces: readonly PlacedPiece[], { port, viewTiles, stockIds, matchOf }: DefContext): TileUse[][] {
  const isLifted = (tile: number): boolean => {
    const stock = viewTiles?.get(tile);
    return !!stock && isVoxelView(stock.view) && stockIds[tile] >= 0 && stock.offset[1] !== 0;
  };
  const resettable = pieces.filter(({ model, index }) => !keepsPivot(model) && !(model.animation && index > 0));
  const resets = new Set(resettable.flatMap(({ slots }) => slots.map(Number)).filter(isLifted));
  const firstTiles = firstTilesOfFrames(viewTiles);
  return pieces.map(({ model, index, slots }) =>
    slots.map(Number).map((tile) => {
      const first = model.animation ? tile - index : (firstTiles.get(tile) ?? tile);
      const [isAsked, hasSpin] = [writesRotate(port, model), viewTiles?.get(first)?.view === 'spin'];
      const rotates = resets.has(first) ? isAsked || hasSpin : isAsked && !hasSpin;
      return { tile, reset: resets.has(tile) ? viewTiles?.get(tile) : undefined, rotates, match: matchOf(model, tile) };
    }),
  );
}

/** A pack's own model keeps its `rotate` even where that is idle, since forks of the port may act on it. */
const writesRotate = ({ spins }: TargetFacts, { spin, options }: BuiltModel): boolean =>
  spin === true && (spins ?? options.asIs) === true;

/** For each frame of the game's animations, the tile at which it starts. One that starts its own is left out. */
function firstTilesOfFrames(tiles: ReadonlyMap<number, Tile> = new Map()): Map<number, number> {
  const animated = [...tiles].filter(([, { animation }]) => animation.type !== 'none' && animation.frames > 0);
  const firstTiles = new Map<number, number>();
  for (const [first, { animation }] of animated) {
    const step = animation.type === 'backward' ? -1 : 1;
    for (let frame = 1; frame <= animation.frames; frame++) firstTiles.set(first + step * frame, first);
  }
  for (const [first] of animated) firstTiles.delete(first);
  return firstTiles;
}

/** Raze needs both offsets where there is no file. */
function tileLine(picture: Sprite | undefined, path: string, { tile, reset, match }: TileUse): string | undefined {
  const offset = picture ? tileOffset(picture) : reset?.offset;
  if (!offset) return undefined;
  const file = picture ? `file "${path}" ` : '';
  return `tilefromtexture ${tile} { ${match ? `${matchInDef(match)} ` : ''}${file}xoffset ${offset[0]} yoffset ${offset[1]}${reset ? ' view 0' : ''} }`;
}

function voxelLine({ model }: PlacedPiece, path: string, uses: readonly TileUse[], { port }: DefContext): string {
  const { asIs } = model.options;
  const words = [...groupBy(uses, ({ match }) => match && matchInDef(match))].flatMap(([condition, same]) => {
    const tiles = same.map(({ tile }) => tile);
    const runs = asIs ? runsOf(tiles, SHORTEST_RANGE) : tiles.map((tile) => [tile]);
    const spelt = runs.map((run) => (run.length > 1 ? `tile0 ${run[0]} tile1 ${run.at(-1)}` : `tile ${run[0]}`));
    return condition ? [condition, ...spelt] : spelt;
  });
  if (model.drawScale !== 1 && (asIs || !port.needsResizing)) words.push(`scale ${decimal(model.drawScale)}`);
  if (uses[0].rotates) words.push('rotate');
  if (model.notrans && port.def?.hasNotrans) words.push('notrans');
  return withNote(`voxel "${path}" { ${words.join(' ')} }`, model.note);
}

/** It comes after the last frame, when all of the tiles exist. */
function animationLines({ model: { animation, tileAnimation, made }, index, slots }: PlacedPiece): string[] {
  const run = animation ?? tileAnimation;
  if (!run || index < made.pieces.length - 1 || (animation && index === 0)) return [];
  const how = `${run.speed} ${ANIMATION_TYPES.indexOf(run.type)}`;
  const ends = tileAnimation ? slots.slice(0, 1) : slots;
  return ends.map((end) => `animtilerange ${Number(end) - index} ${tileAnimation?.last ?? end} ${how}`);
}
