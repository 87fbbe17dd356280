import { loadArt } from '../../assets/game-tiles.js';
import { type Fault, type Finding, fault, foundAt } from '../../core/finding.js';
import type { FileLookup } from '../../core/lookup.js';
import { groupDigits } from '../../core/text.js';
import type { ArtFile } from '../../formats/game/art.js';
import { PORT_FACTS, type Target } from '../../ports/index.js';
import { tryReading } from '../packs/bad-input.js';

/** The faults that keep a port from loading an ART file, or make it read outside its tables. */
export function checkArt(file: string, lookup: FileLookup, target: Target): Finding[] {
  const findings: Finding[] = [];
  const art = tryReading(file, findings, () => loadArt(file, lookup));
  return art && PORT_FACTS[target].tileLimit > 0
    ? artFaults(art, target).map((found) => foundAt({ file }, found))
    : findings;
}

function artFaults({ first, tiles, hasPrefix }: ArtFile, target: Target): Fault[] {
  const {
    tileLimit,
    faults: { artPrefix },
  } = PORT_FACTS[target];
  const faults: Fault[] = [];
  const last = first + tiles.length - 1;
  if (last >= tileLimit) {
    const hint = `Use tiles up to ${groupDigits(tileLimit - 1)}.`;
    faults.push(fault('error', 'tile-range', `it runs to tile ${last}, which ${target} does not have`, hint));
  }
  if (hasPrefix && artPrefix) {
    const message = 'it starts with "BUILDART", which the DOS games do not read';
    faults.push(fault(artPrefix, 'art-prefix', message, 'Save it as a plain ART file.'));
  }
  const slot = tiles.findIndex(({ animation }, i) => animation.type === 'backward' && animation.frames > first + i);
  if (slot >= 0) {
    const message = `tile ${first + slot} animates backwards past tile 0`;
    faults.push(fault('error', 'tile-range', message, 'Give it fewer frames with "voxtool art add --animate".'));
  }
  return faults;
}
