// Blood goes from a tile's view type to its id in VOXEL.DAT, and from there to the KVX of that id in BLOOD.RFF.

import { findGameFile } from '../../assets/game-files.js';
import { loadVoxelDat } from '../../assets/game-tiles.js';
import type { ArchiveEntry } from '../../core/archive.js';
import { inFile, VoxtoolError } from '../../core/errors.js';
import { extensionOf } from '../../core/paths.js';
import { readArchive } from '../../formats/archive/memory.js';
import { writeRff } from '../../formats/archive/rff.js';
import { NO_VOXEL, withVoxelId, writeVoxelDat } from '../../formats/game/voxel-dat.js';
import { freeIds } from './dos-ids.js';
import { dosNames } from './names.js';
import type { PlacedPiece, TargetInput } from './target.js';

/** VOXEL.DAT and BLOOD.RFF, with all that they had and the pieces as well. */
export function bloodFiles(pieces: readonly PlacedPiece[], { project, target, lookup }: TargetInput): ArchiveEntry[] {
  const { gameDir = '' } = project;
  const [rffPath, tablePath] = ['BLOOD.RFF', 'VOXEL.DAT'].map((name) => findGameFile(gameDir, name, lookup));
  if (rffPath === undefined) {
    const hint = 'Set game-dir to the folder in which Blood is installed.';
    throw new VoxtoolError('missing', 'there is no BLOOD.RFF here', { file: gameDir, hint });
  }
  const resources = inFile(rffPath, () => readArchive(lookup.read(rffPath), rffPath));
  let table = tablePath ? loadVoxelDat(tablePath, lookup) : withVoxelId(undefined, 0, NO_VOXEL);

  const stock = resources.filter(({ name }) => extensionOf(name) === 'kvx');
  const ids = freeIds(pieces, [...stock.map(({ id, kept }) => id ?? kept?.rffId), ...table], target);
  const names = dosNames(pieces, (stem) => stock.some(({ name }) => name.toUpperCase() === `${stem}.KVX`));
  for (const [at, { kvx, slots }] of pieces.entries()) {
    resources.push({ name: `${names[at]}.KVX`, id: ids[at], bytes: kvx });
    for (const tile of slots) table = withVoxelId(table, Number(tile), ids[at]);
  }
  return [
    { name: 'VOXEL.DAT', bytes: writeVoxelDat(table) },
    { name: 'BLOOD.RFF', bytes: writeRff(resources) },
  ];
}
