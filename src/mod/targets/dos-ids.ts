import { PORT_FACTS, type Target } from '../../ports/index.js';
import { checkRoom, type PlacedPiece } from './target.js';

/** A voxel id for each piece: the lowest of those that the game does not use. */
export function freeIds(pieces: readonly PlacedPiece[], used: Iterable<number | undefined>, target: Target): number[] {
  const { slots, title } = PORT_FACTS[target];
  const taken = new Set(used);
  const free = Array.from({ length: slots }, (_, id) => id).filter((id) => !taken.has(id));
  checkRoom(pieces, free.length, `beside its own, the ${title} game`);
  return free.slice(0, pieces.length);
}
