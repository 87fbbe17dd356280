// WAD: "IWAD" or "PWAD", a u32 count and the u32 offset of count × (u32 offset, u32 size, 8-byte name).

import {
  type ArchiveFormat,
  type ArchiveMember,
  type ArchiveSource,
  openPiece,
  storedMember,
} from '../../core/archive.js';
import { hasSignature } from '../../core/byte-reader.js';
import { fileNameOfLump } from '../game/doom-names.js';

const HEADER_BYTES = 12;
const ENTRY_BYTES = 16;

/** Doom's archive, which voxtool only reads. Its lumps have no extensions, and a `\` in a name becomes `^`. */
export const WAD_FORMAT: ArchiveFormat = { name: 'WAD', extensions: ['wad'], sniff: isWad, list: listWad };

function isWad(bytes: Uint8Array): boolean {
  return hasSignature(bytes, 'IWAD') || hasSignature(bytes, 'PWAD');
}

function listWad(source: ArchiveSource): ArchiveMember[] {
  const header = openPiece(source, { format: 'WAD', what: 'the header', offset: 0, length: HEADER_BYTES });
  if (!isWad(header.bytes(4))) throw header.damaged('it starts with neither "IWAD" nor "PWAD"');
  const [count, offset] = [header.u32(), header.u32()];
  const directory = openPiece(source, { format: 'WAD', what: 'the directory', offset, length: count * ENTRY_BYTES });
  return Array.from({ length: count }, () =>
    storedMember(source, 'WAD', {
      offset: directory.u32(),
      size: directory.u32(),
      name: fileNameOfLump(directory.text(8)),
    }),
  );
}

/**
 * Those of a WAD's lump `names` that GZDoom takes for voxels: the ones between VX_START and VX_END, in any number of
 * runs. Of several ends in a row the last counts, and a run without one goes on to the last lump.
 */
export function voxelLumpNames(names: readonly string[]): string[] {
  const voxels: string[] = [];
  let state: 'before' | 'inside' | 'after' = 'before';
  let sinceEnd: string[] = [];
  for (const name of names) {
    const marker = name.toUpperCase();
    if (marker === 'VX_START') [state, sinceEnd] = ['inside', []];
    else if (state === 'before') continue;
    else if (marker === 'VX_END') {
      for (const lump of sinceEnd.splice(0)) voxels.push(lump);
      state = 'after';
    } else (state === 'inside' ? voxels : sinceEnd).push(name);
  }
  return voxels;
}
