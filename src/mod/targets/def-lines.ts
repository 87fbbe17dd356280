// The statements of a DEF that put one piece on its tiles.

import { ANIMATION_TYPES, isVoxelView, type Tile } from '../../core/tile.js';
import { keepsPivot } from '../project/project.js';
import { decimal } from './script-text.js';
import { type PlacedPiece, tileOffset } from './target.js';

/** What the statements depend on beside the piece. */
export interface DefSetting {
  /** Whether the port acts on `rotate`. */
  spins: boolean;
  /** The game's tiles, where their view types act on a DEF's model too. */
  viewTiles?: ReadonlyMap<number, Tile>;
  /** The id that VOXEL.DAT gives each of those. */
  stockIds: ArrayLike<number>;
}

/** A piece's statements. Each of the `blocks` loads its model into a slot. */
export interface PieceLines {
  lines: string[];
  blocks: number;
}

/** One tile of a piece. */
interface TileUse {
  tile: number;
  /** The game's tile, if its view type has to go. */
  reset?: Tile;
  rotates: boolean;
}

/** The statements for each piece, whose files are at its place in `paths`, less their extensions. */
export function defLines(pieces: readonly PlacedPiece[], paths: readonly string[], setting: DefSetting): PieceLines[] {
  return usesOf(pieces, setting).map((uses, at) => {
    const [piece, path] = [pieces[at], paths[at]];
    const groups = [false, true].map((turns) => uses.filter(({ rotates }) => rotates === turns));
    const blocks = groups.filter((group) => group.length > 0).map((group) => voxelLine(piece, path, group));
    const tiles = uses.flatMap((use) => tileLine(piece, path, use) ?? []);
    return { lines: [...tiles, ...blocks, ...animationLines(piece)], blocks: blocks.length };
  });
}

/**
 * Raze lifts a model by the ART's y offset if its tile has a voxel of Blood's own, so that tile loses its view type,
 * and `rotate` takes over any spin. A view type that stays and spins would add its turn to that of `rotate`.
 * Through an animation a sprite has the view type of the first tile, and the `rotate` of the frame on show.
 */
function usesOf(pieces: readonly PlacedPiece[], { spins, viewTiles, stockIds }: DefSetting): TileUse[][] {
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
      const [isAsked, hasSpin] = [spins && model.spin === true, viewTiles?.get(first)?.view === 'spin'];
      const rotates = resets.has(first) ? isAsked || hasSpin : isAsked && !hasSpin;
      return { tile, reset: resets.has(tile) ? viewTiles?.get(tile) : undefined, rotates };
    }),
  );
}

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
function tileLine({ picture }: PlacedPiece, path: string, { tile, reset }: TileUse): string | undefined {
  const offset = picture ? tileOffset(picture) : reset?.offset;
  if (!offset) return undefined;
  const file = picture ? `file "${path}.png" ` : '';
  return `tilefromtexture ${tile} { ${file}xoffset ${offset[0]} yoffset ${offset[1]}${reset ? ' view 0' : ''} }`;
}

function voxelLine({ model }: PlacedPiece, path: string, uses: readonly TileUse[]): string {
  const words = uses.map(({ tile }) => `tile ${tile}`);
  if (model.drawScale !== 1) words.push(`scale ${decimal(model.drawScale)}`);
  if (uses[0].rotates) words.push('rotate');
  return `voxel "${path}.kvx" { ${words.join(' ')} }`;
}

/** It comes after the last frame, when all of the tiles exist. */
function animationLines({ model: { animation, made }, index, slots }: PlacedPiece): string[] {
  if (!animation || index === 0 || index < made.pieces.length - 1) return [];
  const how = `${animation.speed} ${ANIMATION_TYPES.indexOf(animation.type)}`;
  return slots.map((last) => `animtilerange ${Number(last) - index} ${last} ${how}`);
}
