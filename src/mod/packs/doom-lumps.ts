// How GZDoom finds a file: by its whole path, or by a short name within one namespace.

import type { ArchiveMember } from '../../core/archive.js';
import { filesBelow, findFileIn, hasLostLetters, recodedName } from '../../core/find-files.js';
import { compareText } from '../../core/lists.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, extensionOf, folderOf, joinPath } from '../../core/paths.js';
import { memorySource } from '../../formats/archive/memory.js';
import { voxelLumpNames, WAD_FORMAT } from '../../formats/archive/wad.js';
import { shortName } from '../../formats/game/doom-names.js';
import { isKvx } from '../../formats/voxel/kvx.js';
import { layersOf, type Pack } from './pack.js';

/** The pack's models that GZDoom knows by a short name: those under voxels/, or between a WAD's markers. */
export function voxelLumps(pack: Pack): string[] {
  const files = layersOf(pack).flatMap((place) => voxelNamespace(place, pack.lookup));
  return files.filter((path) => /^(kvx)?$/.test(extensionOf(path)));
}

/** The file that has this whole path. A WAD's lumps have none. */
export function locateByPath({ own, game, lookup }: Pack, name: string): string | undefined {
  const places = [...own, ...game].filter((place) => !isWad(place, lookup));
  return findFileIn(places, name, lookup);
}

/** A search for the model that a VOXELDEF names. Of the files that share a short name the last counts, KVX or not. */
export function voxelFinder(pack: Pack): (name: string) => string | undefined {
  const files = [...pack.own, ...pack.game].toReversed().flatMap((place) => voxelNamespace(place, pack.lookup));
  const byShortName = new Map(files.map((path) => [shortName(path), path]));
  const keyOf = (name: string): string => (hasLostLetters(name) && recodedName(name, byShortName.keys())) || name;
  return (name) => locateByPath(pack, name) ?? byShortName.get(keyOf(name).toUpperCase());
}

/** The models of a WAD that lie outside its markers, where GZDoom never looks. */
export function strayLumps({ root, lookup }: Pack): string[] {
  if (!isWad(root, lookup)) return [];
  const lumps = lumpsOf(root, lookup);
  const marked = new Set(voxelLumpNames(lumps.map(({ name }) => name)));
  return lumps.filter(({ name, read }) => !marked.has(name) && isKvx(read())).map(({ name }) => joinPath(root, name));
}

/** The content of a script. A WAD may have several lumps of its name, and GZDoom reads them all. */
export function scriptsAt(path: string, lookup: FileLookup): Uint8Array[] {
  if (!isWad(folderOf(path), lookup)) return [lookup.read(path)];
  const namesakes = lumpsOf(folderOf(path), lookup).filter(({ name }) => shortName(name) === shortName(baseName(path)));
  return namesakes.map((lump) => lump.read());
}

/** In the order in which GZDoom lists them. */
function voxelNamespace(place: string, lookup: FileLookup): string[] {
  if (!isWad(place, lookup)) {
    const folder = lookup.find(joinPath(place, 'voxels'));
    const files = folder === undefined ? [] : filesBelow(folder, lookup);
    return files.sort((a, b) => compareText(a.toLowerCase(), b.toLowerCase()));
  }
  // A game's WAD is large and has no voxels, so it is not read for nothing.
  if (lookup.find(joinPath(place, 'VX_START')) === undefined) return [];
  return voxelLumpNames(lumpsOf(place, lookup).map(({ name }) => name)).map((name) => joinPath(place, name));
}

const isWad = (place: string, lookup: FileLookup): boolean => extensionOf(place) === 'wad' && !lookup.isFolder(place);

const lumpsOf = (wad: string, lookup: FileLookup): ArchiveMember[] => WAD_FORMAT.list(memorySource(lookup.read(wad)));
