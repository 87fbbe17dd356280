import { VOXEL_SLOTS } from '../../ports/target.js';
import { checkRoom, type PlacedPiece } from './target.js';

/** A voxel id for each piece: the lowest of those that the game does not use. */
export function freeIds(pieces: readonly PlacedPiece[], used: Iterable<number | undefined>): number[] {
  const taken = new Set(used);
  const free = Array.from({ length: VOXEL_SLOTS.dos }, (_, id) => id).filter((id) => !taken.has(id));
  checkRoom(pieces, free.length, 'beside its own, the DOS game');
  return free.slice(0, pieces.length);
}
