// Blood's own way to a model: the tile's view type, then its id in VOXEL.DAT, then the KVX of that id in an RFF.

import { loadArt, loadVoxelDat } from '../../assets/game-tiles.js';
import type { ArchiveMember } from '../../core/archive.js';
import { filesNamed } from '../../core/find-files.js';
import type { Finding, Place } from '../../core/finding.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, extensionOf, joinPath } from '../../core/paths.js';
import { isVoxelView, type ViewType } from '../../core/tile.js';
import { memorySource } from '../../formats/archive/memory.js';
import { RFF_FORMAT } from '../../formats/archive/rff.js';
import { NUMBERED_ART } from '../../formats/game/art.js';
import type { Def } from '../../formats/game/def-types.js';
import { tryReading } from './bad-input.js';
import { VOXEL_DAT } from './entries.js';
import { locate, type Pack } from './pack.js';
import type { Binding } from './types.js';

/** The three links, as far as the pack and the game have them. Each entry says which file it comes from. */
export interface BloodChain {
  /** By tile. A tile that no ART file covers is unknown. */
  views: Map<number, Place & { view: ViewType }>;
  /** The path of VOXEL.DAT, if there is one. */
  table?: string;
  /** By tile, for each tile that VOXEL.DAT covers. */
  ids: Map<number, Place & { id: number }>;
  /** The RFFs that were searched for models. */
  archives: string[];
  /** The path of the KVX of each id. */
  models: Map<number, string>;
}

/** Gathers the chain, with what the DEFs change in it. There is none without a VOXEL.DAT, a BLOOD.RFF or such a DEF. */
export function readBloodChain(pack: Pack, defs: Def[], findings: Finding[]): BloodChain | undefined {
  const { lookup } = pack;
  const places = [...pack.own, ...pack.game];
  const [table] = filesNamed(places, VOXEL_DAT, lookup);
  const archives = rffsOf(places, lookup);
  const hasIds = defs.some(({ tiles }) => tiles.some((change) => 'voxelId' in change));
  if (table === undefined && archives.length === 0 && !hasIds) return undefined;

  const chain: BloodChain = { views: new Map(), ids: new Map(), archives, models: new Map() };
  for (const file of filesNamed(places, NUMBERED_ART, lookup)) {
    const { first = 0, tiles = [] } = tryReading(file, findings, () => loadArt(file, lookup)) ?? {};
    for (const [slot, { view, indices }] of tiles.entries()) {
      if (indices.length > 0 || !chain.views.has(first + slot)) chain.views.set(first + slot, { file, view });
    }
  }
  const ids = table === undefined ? undefined : tryReading(table, findings, () => loadVoxelDat(table, lookup));
  if (ids) chain.table = table;
  for (const [tile, id] of ids?.entries() ?? []) chain.ids.set(tile, { file: table, id });
  for (const archive of archives.toReversed()) {
    for (const { id, name } of rffModels(archive, lookup)) {
      if (id !== undefined) chain.models.set(id, joinPath(archive, name));
    }
  }
  for (const def of defs) applyDef(chain, def, pack);
  return chain;
}

/** The tiles whose three links hold. */
export function bindingsOfChain({ views, ids, models }: BloodChain): Binding[] {
  return [...views].flatMap(([tile, { view }]): Binding[] => {
    const entry = isVoxelView(view) ? ids.get(tile) : undefined;
    const path = entry && models.get(entry.id);
    if (!entry || path === undefined) return [];
    return [{ route: 'rff', tile, name: baseName(path), path, scale: 1, spin: view === 'spin', ...entry }];
  });
}

/** The directory's entries for the models in an RFF. */
export function rffModels(archive: string, lookup: FileLookup): ArchiveMember[] {
  return RFF_FORMAT.list(memorySource(lookup.read(archive))).filter(({ name }) => extensionOf(name) === 'kvx');
}

/** BLOOD.RFF, and any other RFF with models. One in the pack takes the place of the game's of the same name. */
function rffsOf(places: string[], lookup: FileLookup): string[] {
  const names = places.map((place) => baseName(place).toLowerCase());
  return places.filter((place, i) => {
    if (extensionOf(place) !== 'rff' || lookup.isFolder(place) || names.indexOf(names[i]) < i) return false;
    return names[i] === 'blood.rff' || lookup.list(place).some((name) => extensionOf(name) === 'kvx');
  });
}

function applyDef({ views, ids, models }: BloodChain, def: Def, pack: Pack): void {
  for (const change of def.tiles) {
    if (change.kind === 'art' || change.condition) continue;
    const { file, line, first, last, view, voxelId } = change;
    if (view) for (let tile = first; tile <= last; tile++) views.set(tile, { file, line, view });
    if (voxelId !== undefined) ids.set(first, { file, line, id: voxelId });
  }
  for (const { id, name } of def.resources) {
    const path = locate(pack, name);
    if (path !== undefined) models.set(id, path);
  }
}
