// How a port comes from a map to its maphack.

import { findFile } from '../../core/find-files.js';
import type { FileLookup } from '../../core/lookup.js';
import { md4 } from '../../core/md4.js';
import { baseName, extensionOf } from '../../core/paths.js';
import type { MapInfo } from '../../formats/game/def-types.js';
import type { MaphackFacts } from '../../ports/maphacks.js';
import { locate, type Pack } from './pack.js';

/** A mod's files, and each `mapinfo` that a port reads in them. */
export interface HackedMod {
  pack: Pack;
  mapInfos: MapInfo[];
}

/** A map file, with the MD4 of all its bytes. */
export interface KnownMap {
  path: string;
  digest: string;
}

/** The maphack that a port looks for. */
export interface FoundHack {
  /** There is none if `info` names no file, or one that is missing. */
  path?: string;
  /** There is none if the file goes by the map's own name. */
  info?: MapInfo;
}

/** Whether a file is a maphack, going by its name. */
export const isMaphackName = (path: string): boolean => extensionOf(path) === 'mhk';

/** Whether a file is a map, going by its name. */
export const isMapName = (path: string): boolean => extensionOf(path) === 'map';

/** The maphack that goes by a map's own name. */
export const ownHackOf = (map: string): string => map.replace(/(\.[^./]*)?$/, '.mhk');

/** Reads a map for its digest. */
export const knownMap = (path: string, lookup: FileLookup): KnownMap => ({ path, digest: md4(lookup.read(path)) });

/** What is the same for two paths to files of one name. */
export const nameKey = (path: string): string => baseName(path).toLowerCase();

/** Whether a `mapinfo` gives the name of a map's file. */
export const namesMap = ({ mapFile = '' }: MapInfo, map: string): boolean => nameKey(mapFile) === nameKey(map);

/** The maphack of a map in a port, if the mod has one, or a `mapinfo` for the map. */
export function findMaphack(
  map: KnownMap,
  { pack, mapInfos }: HackedMod,
  { findsBy }: MaphackFacts,
): FoundHack | undefined {
  const own = ownHackOf(map.path);
  const path = findsBy === 'digest' && (locate(pack, baseName(own)) ?? findFile(own, pack.lookup));
  if (path) return { path };
  const fits = (info: MapInfo): boolean =>
    findsBy === 'digest'
      ? info.digests.includes(map.digest)
      : namesMap(info, map.path) && (info.digests.at(-1) ?? map.digest) === map.digest;
  const info = mapInfos.filter(fits).findLast(({ mhkFile }) => mhkFile) ?? mapInfos.findLast(fits);
  return info && { info, path: info.mhkFile && locate(pack, info.mhkFile.name) };
}
