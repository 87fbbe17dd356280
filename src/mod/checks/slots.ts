// Who gets which tile and which voxel slot.

import { filesNamed } from '../../core/find-files.js';
import { type Finding, fault, foundAt } from '../../core/finding.js';
import { groupDigits, plural } from '../../core/text.js';
import { readSwVoxFil, type SwVoxel } from '../../formats/game/swvoxfil.js';
import { lastTile, PORT_FACTS, type Target } from '../../ports/index.js';
import { SWVOXFIL } from '../packs/entries.js';
import type { Pack } from '../packs/pack.js';
import { clashes } from './doubles.js';

/** The faults in the numbers of a SWVOXFIL.TXT. */
export function checkSwNumbers(voxels: SwVoxel[], target: Target): Finding[] {
  const { tileLimit, slots } = PORT_FACTS[target];
  const beyond = (key: 'tile' | 'id', limit: number, code: string, what: string): Finding[] => {
    const hint = `Use a number from 0 to ${groupDigits(limit - 1)}.`;
    const found = (voxel: SwVoxel): Finding =>
      foundAt(voxel, fault('error', code, `${target} has no ${what} ${voxel[key]}`, hint));
    return voxels.filter((voxel) => voxel[key] >= limit).map(found);
  };
  const sharing = clashes(voxels, ({ id }) => String(id)).filter(
    ([a, b]) => a.name.toLowerCase() !== b.name.toLowerCase(),
  );
  return [
    ...beyond('tile', tileLimit || lastTile() + 1, 'tile-range', 'tile'),
    ...beyond('id', slots, 'too-many-voxels', 'voxel slot'),
    ...sharing.map(([earlier, later]) => {
      const message = `id ${later.id} already has "${earlier.name}" from line ${earlier.line}, which this replaces`;
      return foundAt(later, fault('error', 'duplicate-id', message, 'Give each model an id of its own.'));
    }),
  ];
}

/** A pack's SWVOXFIL.TXT takes the place of the game's, so it has to repeat it, but for the `defTiles`. */
export function checkStockLines(voxels: SwVoxel[], pack: Pack, defTiles: Iterable<number | undefined>): Finding[] {
  const [stockFile] = filesNamed(pack.game, SWVOXFIL, pack.lookup);
  if (stockFile === undefined || voxels.length === 0) return [];
  const listed = new Set([...voxels.map(({ tile }) => tile), ...defTiles]);
  const lost = readSwVoxFil(pack.lookup.read(stockFile), stockFile).voxels.filter(({ tile }) => !listed.has(tile));
  if (lost.length === 0) return [];
  const message = `it leaves out ${plural(lost.length, 'voxel')} of the game's own list, as on tile ${lost[0].tile}`;
  const hint = "It replaces the game's SWVOXFIL.TXT, so copy those lines into it.";
  return [foundAt({ file: voxels[0].file }, fault('warning', 'stock-voxels-lost', message, hint))];
}
