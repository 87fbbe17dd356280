import { checkRoom, type PlacedPiece } from './target.js';

/** The DOS engine passes a voxel's id to its drawing code in one byte. */
const DOS_IDS = 256;

/** A voxel id for each piece: the lowest of those that the game does not use. */
export function freeIds(pieces: readonly PlacedPiece[], used: Iterable<number | undefined>): number[] {
  const taken = new Set(used);
  const free = Array.from({ length: DOS_IDS }, (_, id) => id).filter((id) => !taken.has(id));
  checkRoom(pieces, free.length, 'beside its own, the DOS game');
  return free.slice(0, pieces.length);
}
