// Whether the models of a DEF fit into a port's voxel slots and its cache.

import { VoxtoolError } from '../../core/errors.js';
import { cachedBytes, crowding, freeSlots, repeatInWords } from '../../ports/capacity.js';
import type { Program } from '../../ports/types.js';
import type { StockVoxels } from './stock-voxels.js';
import { checkRoom, type Note, type PlacedPiece, type TargetInput } from './target.js';

/** Refuses `blocks`, a piece for each voxel block, if they do not fit, and warns if they barely do. */
export function roomNotes(
  blocks: readonly PlacedPiece[],
  port: Program,
  stock: StockVoxels,
  { project, target, lookup }: TargetInput,
  isAddedDef: boolean,
): Note[] {
  const free = freeSlots(port, stock.ids);
  checkRoom(blocks, free, port.title);
  const runs = isAddedDef && port.repeatsModules ? [...blocks, ...blocks] : blocks;
  const notes: Note[] = [];
  if (runs.length > free) notes.push({ message: `with def-name, ${repeatInWords(port, blocks.length, free)}` });
  if (!port.cache) return notes;

  const loads = [...stock.cached.map((path) => lookup.read(path)), ...runs.slice(0, free).map(({ kvx }) => kvx)];
  const crowd = crowding(loads.map(cachedBytes), port, project.cacheSize);
  if (!crowd) return notes;
  const remedy = crowd.enough
    ? `cache-size = ${crowd.enough} at the top of the project, which starts the port with -cachesize`
    : `smaller or fewer models, with a larger draw-scale or skip = true under [model.${target}]`;
  const line = runs[crowd.at - stock.cached.length]?.model.line;
  if (crowd.isOver) throw new VoxtoolError('limit', crowd.message, { hint: `Use ${remedy}.`, line });
  return [...notes, { message: `${crowd.message}; use ${remedy}` }];
}
