// The part of the library that needs Node. Whatever is exported here must keep working: see docs/library.md.

import type { FileLookup } from '../core/lookup.js';
import * as disk from '../node/disk/disk-lookup.js';

/**
 * The files on disk, with GRP, RFF, ZIP and WAD archives as folders. It remembers every listing, so make a new one to
 * see changes. Give it absolute paths if skins may lie above the current folder.
 */
export function diskLookup(): FileLookup {
  const { find, isFolder, list, read, decodePng } = disk.diskLookup();
  return { find, isFolder, list, read, decodePng };
}
