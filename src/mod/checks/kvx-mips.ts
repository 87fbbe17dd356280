// A KVX as a whole: its size, and how its mips follow one another.

import { type Fault, fault, type Severity } from '../../core/finding.js';
import { KVX_MIPS } from '../../core/limits.js';
import { plural } from '../../core/text.js';
import { formatSize, type Vec3 } from '../../core/vec.js';
import { type KvxFile, type KvxMip, mipPivot, PIVOT_STEPS } from '../../formats/voxel/kvx.js';
import { oversize } from '../../ports/capacity.js';
import { PORT_FACTS, type Target } from '../../ports/index.js';

/** The way out of most faults of structure, as voxtool writes every KVX afresh. */
export const REWRITE = 'Write it afresh with "voxtool convert FILE -o FOLDER".';

/** The faults in a file's list of mips. */
export function checkMips(kvx: KvxFile, use: { target: Target; isResource?: boolean }): (Fault | undefined)[] {
  const { mips, padding } = kvx;
  const { target, isResource = false } = use;
  const { walksMips, faults } = PORT_FACTS[target];
  const walksAll = walksMips === 'all' || (isResource && walksMips === 'resources');
  const strayBytes = `${plural(padding?.length ?? 0, 'stray byte')} before the palette`;
  return [
    mips.map(({ size }) => checkSize(size, target)).find(Boolean),
    checkCount(mips.length, target, isResource),
    checkEmptyMips(mips, target, walksAll),
    padding && fault(walksAll ? 'error' : faults.strayBytes, 'stray-bytes', `it has ${strayBytes}`, REWRITE),
    checkHalving(mips),
    checkPivots(mips),
  ];
}

/** Whether a box is too large for the target. */
export function checkSize(size: Vec3, target: Target): Fault | undefined {
  const most = PORT_FACTS[target].maxSize;
  const message = oversize(size, most, target);
  if (!message) return undefined;
  const fit = size[2] > most[2] ? Math.min(...most) : most[0];
  return fault('error', 'too-large', message, `Shrink it with "voxtool halve --fit ${fit}".`);
}

function checkCount(count: number, target: Target, isResource: boolean): Fault | undefined {
  const { walksMips, faults } = PORT_FACTS[target];
  if (count > KVX_MIPS) {
    const message = `it has ${count} mips, and Raze and GZDoom refuse more than ${KVX_MIPS}`;
    return fault(faults.extraMips, 'too-many-mips', message, REWRITE);
  }
  if (count === KVX_MIPS) return undefined;
  const few = (severity: Severity, effect: string): Fault =>
    fault(severity, 'few-mips', `it has ${count} of ${KVX_MIPS} mips, ${effect}`, REWRITE);
  if (isResource) return few(faults.fewResourceMips, 'and Blood reads past the end of such a resource');
  if (walksMips === 'all') return few(faults.fewMips, 'so it vanishes at a distance');
  return few(faults.fewMips, 'which will do from a script, but not in DOS or in an RFF');
}

/** Thin models often have nothing left in their last mips, and by then they are too far away to be missed. */
function checkEmptyMips(mips: KvxMip[], target: Target, walksAll: boolean): Fault | undefined {
  const level = mips.findIndex(({ slabs }) => slabs.length === 0);
  if (level < 0) return undefined;
  if (level === 0) return fault('error', 'empty-model', 'the model has no voxels', 'Export it with something in it.');
  if (mips.slice(level).some(({ slabs }) => slabs.length > 0)) {
    const severity = walksAll ? 'error' : PORT_FACTS[target].faults.emptyMip;
    return fault(severity, 'empty-mip', `mip ${level} has no voxels, though a later one has`, REWRITE);
  }
  const wasLeftOut = walksAll && mips[level].size.includes(0);
  const message = `mip ${level} and any after it have no voxels, so the model may vanish at a distance`;
  return fault(wasLeftOut ? 'warning' : 'oddity', 'empty-mip', message, REWRITE);
}

function checkHalving(mips: KvxMip[]): Fault | undefined {
  const level = mips.findIndex(
    ({ size }, i) => i > 0 && size.some((side, axis) => Math.abs(2 * side - mips[i - 1].size[axis]) > 1),
  );
  if (level < 0) return undefined;
  const [size, above] = [level, level - 1].map((i) => formatSize(mips[i].size));
  return fault('oddity', 'mip-size', `mip ${level} is ${size}, which is not half of ${above}`, REWRITE);
}

function checkPivots(mips: KvxMip[]): Fault | undefined {
  const level = mips.findIndex(({ pivot }, i) =>
    mipPivot(mips[0].pivot, i).some((part, axis) => Math.abs(part - pivot[axis]) > 1 / PIVOT_STEPS),
  );
  if (level < 0) return undefined;
  return fault('oddity', 'mip-pivot', `the pivot of mip ${level} is off, so the model shifts at a distance`, REWRITE);
}
