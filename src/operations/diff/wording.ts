// A difference in words and in colours, for the terminal, the picture and the page.

import { sameNumbers } from '../../core/lists.js';
import { groupDigits } from '../../core/text.js';
import { formatSize } from '../../core/vec.js';
import { DEFAULT_TARGET, PORT_FACTS, TARGETS } from '../../ports/index.js';
import { riseInWords } from '../../ports/placement.js';
import type { ModelDiff } from './models.js';

/** The colours that mark changed voxels, in the order of `CHANGE`. They differ in lightness too, for the colour-blind. */
export const MARKS = {
  added: [40, 215, 130],
  removed: [235, 50, 60],
  recoloured: [255, 220, 60],
  holes: [90, 150, 255],
} as const;

/** One thing that differs, and the mark of its voxels if it has any. */
export interface Phrase {
  text: string;
  mark?: keyof typeof MARKS;
}

const rounded = (voxels: number): number => Number(voxels.toFixed(3));

/** All that differs between two models, the voxels first. */
export function phrasesOf(diff: ModelDiff): Phrase[] {
  const { before, after, pivotMoved, pivotShift, mips } = diff;
  if (!before || !after) {
    const mark = after ? 'added' : 'removed';
    const box = after ?? before;
    return [{ text: box ? `${mark}, ${formatSize(box.size)}` : 'the same', mark: box && mark }];
  }
  const titles = TARGETS.filter((target) => PORT_FACTS[target].usesModelPalette).map((one) => PORT_FACTS[one].title);
  const counted = {
    added: 'added',
    removed: 'removed',
    recoloured: diff.paletteOnly ? `recoloured by its palette, which only ${titles.join(' and ')} use` : 'recoloured',
    holes: 'with other holes from cull bits',
  };
  const marks = (Object.keys(MARKS) as (keyof typeof MARKS)[]).filter((mark) => diff[mark] > 0);
  const others = [
    diff.same && 'looks the same',
    !sameNumbers(before.size, after.size) && `${formatSize(before.size)} to ${formatSize(after.size)}`,
    pivotMoved && `pivot moved by ${pivotShift.map(rounded).join(', ')}`,
    risesInWords(diff.raised),
    mips.length > 0 && `other mips (${mips.join(', ')})`,
  ];
  return [
    ...marks.map((mark) => ({ text: `${groupDigits(diff[mark])} ${counted[mark]}`, mark })),
    ...others.flatMap((text) => (text ? { text } : [])),
  ];
}

/** One port stands for all: the usual one, if it is among them. */
function risesInWords(raised: ModelDiff['raised']): string | undefined {
  const ports = Object.keys(raised);
  const port = DEFAULT_TARGET in raised ? DEFAULT_TARGET : ports[0];
  return raised[port] ? `${riseInWords(raised[port])} in ${port}` : undefined;
}
