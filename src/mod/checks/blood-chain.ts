// Whether a tile's view type, its entry in VOXEL.DAT and the ids in the RFF agree.

import type { ArchiveMember } from '../../core/archive.js';
import { findFileIn } from '../../core/find-files.js';
import { type Fault, type Finding, fault, foundAt } from '../../core/finding.js';
import { option } from '../../core/option-names.js';
import { baseName, isBelow, joinPath } from '../../core/paths.js';
import { isVoxelView } from '../../core/tile.js';
import { RFF_FLAGS } from '../../formats/archive/rff.js';
import { PORT_FACTS, type Target } from '../../ports/index.js';
import { type BloodChain, bindingsOfChain, rffModels } from '../packs/blood-route.js';
import type { Pack } from '../packs/pack.js';

/** What is at hand beside the chain. */
interface ChainContext {
  pack: Pack;
  target: Target;
  /** The tiles that have a voxel from a DEF, which wins over the chain. */
  defTiles: Set<number | undefined>;
}

/**
 * The breaks in the chain. A link whose file is not at hand is taken to hold, and a fault that lies wholly in the
 * installed game is not the pack's.
 */
export function checkBloodChain(chain: BloodChain, { pack, target, defTiles }: ChainContext): Finding[] {
  const isOwn = (path?: string): boolean => path !== undefined && (path === pack.root || isBelow(path, pack.root));
  const shown = new Set(bindingsOfChain(chain).map(({ id }) => id));
  const hasOwnModels = chain.archives.some(isOwn);
  const breaks = [...chain.views].flatMap(([tile, view]) => {
    const entry = chain.ids.get(tile);
    if (defTiles.has(tile) || !(hasOwnModels || isOwn(view.file) || isOwn(entry?.file))) return [];
    return (isVoxelView(view.view) ? brokenForwards(chain, tile) : brokenBackwards(chain, tile, shown)) ?? [];
  });
  const named = new Set([...chain.ids.values()].map(({ id }) => id));
  const gameArchives = pack.game.filter((place) => !isOwn(place));
  const resources = chain.archives.filter(isOwn).flatMap((archive) => {
    const models = rffModels(archive, pack.lookup);
    const last = new Map(models.map((model) => [model.id, model]));
    return models.flatMap((model) => {
      // A stock model goes unused when the pack takes over its tile.
      const isStock = findFileIn(gameArchives, model.name, pack.lookup) !== undefined;
      const unused = isStock ? undefined : unusedFault(model, chain, named);
      const found = resourceFault(model, last.get(model.id) ?? model, target) ?? unused;
      return found ? foundAt({ file: joinPath(archive, model.name) }, found) : [];
    });
  });
  return [...breaks, ...resources];
}

/** A tile that asks for a voxel must get one. */
function brokenForwards({ views, table, ids, archives, models }: BloodChain, tile: number): Finding | undefined {
  const [view, entry] = [views.get(tile), ids.get(tile)];
  if (!view || (!entry && table === undefined)) {
    const message = `tile ${tile} has a voxel view type, but there is no VOXEL.DAT to give it an id`;
    const hint = `Add the VOXEL.DAT, or pass ${option('gameDir')} if the game's own has the id.`;
    return view && foundAt(view, fault('warning', 'chain-no-id', message, hint));
  }
  if (!entry || entry.id < 0) {
    const message = `tile ${tile} has a voxel view type in ${baseName(view.file)}, but no voxel id`;
    const hint = 'Give it the id of its model with "voxtool art add --voxel-id", or set its view type to single.';
    return foundAt(entry ?? { file: table ?? view.file }, fault('error', 'chain-no-id', message, hint));
  }
  if (models.has(entry.id) || archives.length === 0) return undefined;
  const message = `tile ${tile} has voxel id ${entry.id}, but no KVX in ${baseName(archives[0])} has that id`;
  const hint = 'Add the model with "voxtool pack --update --id NAME=ID", or correct the id in VOXEL.DAT.';
  return foundAt(entry, fault('error', 'chain-no-model', message, hint));
}

/** A tile that has an id should ask for it. Tables are often padded with zeros, so id 0 is given the benefit. */
function brokenBackwards(chain: BloodChain, tile: number, shown: Set<number | undefined>): Finding | undefined {
  const [view, entry] = [chain.views.get(tile), chain.ids.get(tile)];
  if (!view || !entry || entry.id < 0) return undefined;
  const isPadding = entry.id === 0 && [tile - 1, tile + 1].some((next) => chain.ids.get(next)?.id === 0);
  if (isPadding) return undefined;
  const isLeftOver = chain.archives.length > 0 && !chain.models.has(entry.id);
  const severity = isLeftOver ? 'oddity' : shown.has(entry.id) ? 'warning' : 'error';
  const message = `tile ${tile} has voxel id ${entry.id} in VOXEL.DAT, but its view type is ${view.view}, so it stays flat`;
  const hint = 'Set its view type with "voxtool art add --view voxel", or set its id to -1.';
  return foundAt(view, fault(severity, 'chain-no-view', message, hint));
}

function resourceFault(model: ArchiveMember, lastOfId: ArchiveMember, target: Target): Fault | undefined {
  const { name, id, flags = 0 } = model;
  const hint = 'Set a free id with "voxtool pack --update --id NAME=ID".';
  if (name !== name.toUpperCase()) {
    return fault('error', 'letter-case', 'Blood matches only names in upper case', 'Pack the file again with voxtool.');
  }
  if (id === undefined) {
    if (flags & RFF_FLAGS.external) return undefined;
    return fault('error', 'rff-no-id', 'it has no id, and Blood finds models by id alone', hint);
  }
  const { slots } = PORT_FACTS[target];
  if (id >= slots)
    return fault('error', 'too-many-voxels', `its id is ${id}, and ${target} stops at ${slots - 1}`, hint);
  if (lastOfId === model) return undefined;
  return fault('error', 'duplicate-id', `${lastOfId.name} has id ${id} too, and is shown in its place`, hint);
}

function unusedFault({ id }: ArchiveMember, { table }: BloodChain, named: Set<number>): Fault | undefined {
  if (table === undefined || id === undefined || named.has(id)) return undefined;
  const hint = 'Give a tile this id with "voxtool art add --voxel-id", or take the model out.';
  return fault('warning', 'unused-model', `no tile has this model's id, ${id}, in VOXEL.DAT`, hint);
}
