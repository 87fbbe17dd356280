// From the `--map` that was typed to its file, and to the game and the mods that go with it.

import { findGameFile, listGameFiles } from '../../assets/game-files.js';
import { VoxtoolError } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import { option } from '../../core/option-names.js';
import { baseName, extensionOf } from '../../core/paths.js';
import { shortList } from '../../core/text.js';
import { isArchiveName } from '../../mod/packs/pack.js';
import { isScriptName } from '../../mod/packs/sources.js';
import { absolutePath, isWithin } from '../../node/disk/user-paths.js';
import type { OpenModels } from './open-models.js';
import { packageFile } from './package-files.js';
import type { ModelSource } from './preview/sources.js';

/** Where the files of a level are. */
interface LevelPlaces {
  path: string;
  gameDir?: string;
  /** The folders, archives and scripts that are open. */
  mods: string[];
  /** The project files that were named themselves. */
  projects: string[];
  listed: (ModelSource & { id: string })[];
}

const MOST_MAPS_NAMED = 12;

/** Whether a file or folder is among voxtool's own samples. */
export const isSample = (path: string): boolean => isWithin(path, packageFile('samples'));

/** Finds the level that was typed. */
export function namedPlaces(typed: string, openModels: OpenModels, lookup: FileLookup): LevelPlaces {
  const listed = openModels.listed();
  const gameDir = openModels.options.gameDir ?? listed.map(({ project }) => project?.gameDir).find(Boolean);
  const found = openModels.options.operands.flatMap((operand) => lookup.find(absolutePath(operand)) ?? []);
  const packs = found.filter((path) => lookup.isFolder(path) || isArchiveName(path));
  return {
    path: findLevel(typed, [...packs, ...(gameDir === undefined ? [] : [gameDir])], lookup),
    gameDir,
    mods: found.filter((path) => packs.includes(path) || isScriptName(path)),
    projects: found.filter((path) => extensionOf(path) === 'toml'),
    listed,
  };
}

/** The file as typed, or else the map of that name in the mod or the game. */
function findLevel(typed: string, places: string[], lookup: FileLookup): string {
  const name = extensionOf(typed) ? typed : `${typed}.map`;
  const onDisk = lookup.find(absolutePath(name));
  const path = onDisk ?? places.map((place) => findGameFile(place, name, lookup)).find(Boolean);
  if (path !== undefined && !isArchiveName(path)) return path;
  if (path !== undefined) {
    const inside = mapsIn([path], lookup);
    throw new VoxtoolError('unsupported', 'this is an archive, and not a map', {
      file: typed,
      hint: inside ? `Put / and the name of a map after it. It has ${inside}.` : 'It has no map in it either.',
    });
  }
  const some = mapsIn(places, lookup);
  throw new VoxtoolError('missing', 'there is no such map', {
    file: typed,
    hint: some
      ? `The mod and the game have ${some}.`
      : `Name a map or a mesh on disk, or a map in the game of ${option('gameDir')}.`,
  });
}

function mapsIn(places: string[], lookup: FileLookup): string {
  const maps = places.flatMap((place) => listGameFiles(place, /\.map$/i, lookup)).map(baseName);
  return shortList(maps, MOST_MAPS_NAMED);
}
