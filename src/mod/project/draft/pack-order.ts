// A build writes all models together. This tells which of a pack's other statements must then come before them.

import type { DefStatement } from '../../../formats/game/def-types.js';

/** A run of tiles that get new pictures, or that are erased together with their models. */
export interface TileChange {
  first: number;
  last: number;
  erases: boolean;
}

/** A statement that is not about models, with all that it includes. */
export interface Other {
  changes: TileChange[];
  /** How many models came before it. */
  modelsBefore: number;
}

interface Model {
  tile: number;
  keys: Record<string, unknown>;
}

const UNREAD_CHANGE = /^(importtile|undefinetile(range)?)\s+(\S+)\s*(\S*)/i;
const ALL_TILES = { first: 0, last: Infinity };

/** What a statement does to tiles. Where only an ART file or a `define` could tell which, it may be any. */
export function changesOf({ tiles, text, word }: DefStatement): TileChange[] {
  if (tiles) return [{ ...(tiles.kind === 'art' ? ALL_TILES : tiles), erases: false }];
  const [found, , isRange, from, to] = UNREAD_CHANGE.exec(text) ?? [];
  const [first, last] = [Number(from), Number(isRange ? to : from)];
  return found ? [{ ...(first <= last ? { first, last } : ALL_TILES), erases: word !== 'importtile' }] : [];
}

/** Whether a statement changes `tile`. */
export const changesTile = ({ changes }: Other, tile: number): boolean =>
  changes.some((change) => covers(change, tile));

/**
 * How many of `others` go before the models, and the models for which that is not enough. Those wait for a change that
 * cannot come first, as an earlier model must not see it.
 */
export function splitOthers<M extends Model>(
  others: readonly Other[],
  models: readonly M[],
): { early: number; misplaced: M[] } {
  const affected = ({ changes }: Other, some: readonly M[]): M[] =>
    some.filter(({ tile, keys }) => changes.some((each) => covers(each, tile) && (each.erases || keys['if-match'])));
  const waiting = others.map((other) => affected(other, models.slice(other.modelsBefore)));
  const firstLate = others.findIndex((other) => affected(other, models.slice(0, other.modelsBefore)).length > 0);
  const movable = firstLate < 0 ? others.length : firstLate;
  return {
    early: waiting.slice(0, movable).findLastIndex((some) => some.length > 0) + 1,
    misplaced: waiting.slice(movable).flat(),
  };
}

const covers = ({ first, last }: TileChange, tile: number): boolean => first <= tile && tile <= last;
