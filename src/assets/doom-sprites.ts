import { filesBelow } from '../core/find-files.js';
import type { FileLookup } from '../core/lookup.js';
import { extensionOf, joinPath } from '../core/paths.js';

/** The paths of what may be sprites in a WAD, or in a PK3 or a mod's folder. Their names tell which are. */
export function spritePictures(place: string, lookup: FileLookup): string[] {
  if (extensionOf(place) === 'wad') return lookup.list(place).map((name) => joinPath(place, name));
  return filesBelow(lookup.find(joinPath(place, 'sprites')) ?? joinPath(place, 'sprites'), lookup);
}
