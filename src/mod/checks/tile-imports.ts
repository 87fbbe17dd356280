import { type Finding, fault, foundAt } from '../../core/finding.js';
import type { Def } from '../../formats/game/def-types.js';
import { PORT_FACTS, type Target } from '../../ports/index.js';

/** Raze takes a missing offset from the picture that a DEF gave the tile, and does not look whether there is one. */
export function checkImports(defs: Def[], target: Target, importedBefore: number[] = []): Finding[] {
  const { title, faults } = PORT_FACTS[target];
  if (!faults.missingOffset) return [];
  const message = `${title} crashes on a tilefromtexture that has no file and leaves out an offset`;
  const noPicture = fault(faults.missingOffset, 'crashes-port', message, 'Give it both xoffset and yoffset.');
  const imported = new Set(importedBefore);
  const findings: Finding[] = [];
  for (const change of defs.flatMap(({ tiles }) => tiles)) {
    if (change.kind === 'art') continue;
    const { first, last, picture, isCopy, blank, xOffset, yOffset } = change;
    if (picture || isCopy) imported.add(first);
    else if (blank) for (const tile of imported) if (tile >= first && tile <= last) imported.delete(tile);
    const lacksOffset = xOffset === undefined || yOffset === undefined;
    if (!blank && lacksOffset && !imported.has(first)) findings.push(foundAt(change, noPicture));
  }
  return findings;
}
