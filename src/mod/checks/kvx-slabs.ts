// The inside of each mip: its offsets, its slabs and their cull bits.

import { type BitGrid, countBits, emptyGrid } from '../../core/bit-grid.js';
import { type Fault, fault, type Severity } from '../../core/finding.js';
import { fillEnclosed } from '../../core/flood.js';
import { TRANSPARENT_INDEX } from '../../core/palette.js';
import { surfaceOf } from '../../core/surface.js';
import { groupDigits, plural } from '../../core/text.js';
import { forEachSlab, type KvxMip, tableBytes } from '../../formats/voxel/kvx.js';
import { MAX_PLANE_BYTES } from '../../formats/voxel/kvx-model.js';
import { PORT_FACTS, type Target } from '../../ports/index.js';
import { REWRITE } from './kvx-mips.js';

/** What the mips of a model hold. */
export interface SlabReport {
  /** One for each code, from the first mip that has it. */
  faults: Fault[];
  /** The faces of mip 0 that touch air. */
  faces: number;
  /** For each palette index, the voxels of mip 0 that have it. */
  used: Uint32Array;
}

/** Checks every mip. */
export function checkSlabs(mips: KvxMip[], target: Target): SlabReport {
  const reports = mips.map((mip, level) => checkMip(mip, level, target));
  const all = reports.flatMap(({ faults }) => faults);
  return { ...reports[0], faults: all.filter((found, i) => all.findIndex(({ code }) => code === found.code) === i) };
}

function checkMip(mip: KvxMip, level: number, target: Target): SlabReport {
  const used = new Uint32Array(256);
  const broken = checkOffsets(mip, level) ?? checkLayout(mip, level);
  if (broken || mip.slabs.length === 0) return { faults: broken ? [broken] : [], faces: 0, used };

  const { faces, missing, extra, hidden } = compareCullBits(mip, fillEnclosed(gridOf(mip, used)));
  const where = level === 0 ? '' : ` of mip ${level}`;
  const faults: Fault[] = [];
  const add = (count: number, severity: Severity, code: string, message: string): unknown =>
    count > 0 && faults.push(fault(severity, code, message, REWRITE));
  const { farCullBits, index255 } = PORT_FACTS[target].faults;
  const unflagged = `the cull bits of ${plural(missing, 'slab')}${where} leave out faces that can be seen`;
  add(missing, level === 0 ? 'error' : farCullBits, 'cull-missing', `${unflagged}, so the model is drawn with holes`);
  add(
    extra,
    'oddity',
    'cull-extra',
    `the cull bits of ${plural(extra, 'slab')}${where} name faces that cannot be seen`,
  );
  add(hidden, 'oddity', 'hidden-voxels', `${plural(hidden, 'voxel')}${where} cannot be seen from outside`);
  const clear = used[TRANSPARENT_INDEX];
  const holes = `index 255, which Polymost draws as a hole, is on ${plural(clear, 'voxel')}${where}`;
  add(clear, level === 0 ? index255 : 'oddity', 'index-255', holes);
  return { faults, faces, used };
}

/** The renderers follow the offsets, and Polymost reads the slabs back to back, so the two must agree. */
function checkOffsets({ size, planeStarts, columnStarts, slabs }: KvxMip, level: number): Fault | undefined {
  const bad = (what: string): Fault => fault('error', 'bad-offsets', `${what} in mip ${level}`, REWRITE);
  if (slabs.length === 0)
    return columnStarts.some(Boolean) ? bad('the columns point at slabs that are not') : undefined;
  const [width, depth] = size;
  if (planeStarts[0] !== tableBytes(size) || planeStarts[width] !== tableBytes(size) + slabs.length) {
    return bad('the x offsets do not span the slabs');
  }
  for (let x = 0, row = 0; x < width; x++, row += depth + 1) {
    const bytes = planeStarts[x + 1] - planeStarts[x];
    if (bytes < 0 || bytes > slabs.length) return bad(`the offset of plane x = ${x + 1} is out of order`);
    if (bytes > MAX_PLANE_BYTES) {
      const message = `plane x = ${x} takes ${groupDigits(bytes)} bytes, and the engines crash past ${groupDigits(MAX_PLANE_BYTES)}`;
      return fault('error', 'plane-overflow', message, 'Shrink the model with "voxtool halve".');
    }
    let isRising = columnStarts[row] === 0 && columnStarts[row + depth] === bytes;
    for (let y = 0; y < depth; y++) isRising &&= columnStarts[row + y] <= columnStarts[row + y + 1];
    if (!isRising) return bad(`the columns of plane x = ${x} do not follow one another`);
  }
  return undefined;
}

/** The offsets are known to be sound. */
function checkLayout({ size, planeStarts, columnStarts, slabs }: KvxMip, level: number): Fault | undefined {
  const [width, depth, height] = size;
  for (let x = 0, at = 0; x < width && slabs.length > 0; x++) {
    for (let y = 0; y < depth; y++) {
      const end = planeStarts[x] - planeStarts[0] + columnStarts[x * (depth + 1) + y + 1];
      for (let above = 0; at < end; at += 3 + slabs[at + 1]) {
        const bottom = slabs[at] + slabs[at + 1];
        let flaw: string | undefined;
        if (!(at + 3 + slabs[at + 1] <= end)) flaw = 'runs past the end of its column';
        else if (bottom === slabs[at]) flaw = 'has no length';
        else if (slabs[at] < above) flaw = 'overlaps the one above';
        else if (bottom > height) flaw = "ends below the model's box";
        if (flaw) return fault('error', 'bad-slab', `a slab in column (${x}, ${y}) of mip ${level} ${flaw}`, REWRITE);
        above = bottom;
      }
    }
  }
  return undefined;
}

/** The stored voxels. It counts their indices into `used` on the way. */
function gridOf(mip: KvxMip, used: Uint32Array): BitGrid {
  const { slabs } = mip;
  const grid = emptyGrid(mip.size);
  const { bits, words } = grid;
  forEachSlab(mip, (column, at) => {
    for (let i = 0, z = slabs[at], length = slabs[at + 1]; i < length; i++, z++) {
      bits[column * words + (z >> 5)] |= 1 << (z & 31);
      used[slabs[at + 3 + i]]++;
    }
  });
  return grid;
}

/** Counts the open faces, the slabs with too few and too many cull bits, and the voxels that have no open face. */
function compareCullBits(mip: KvxMip, solid: BitGrid): Record<'faces' | 'missing' | 'extra' | 'hidden', number> {
  const { slabs, size } = mip;
  const { cells, faces } = surfaceOf(solid);
  const counts = { faces: 0, missing: 0, extra: 0, hidden: 0 };
  let next = 0;
  forEachSlab(mip, (column, at) => {
    const end = column * size[2] + slabs[at] + slabs[at + 1];
    const first = next;
    let open = 0;
    for (; next < cells.length && cells[next] < end; next++) {
      open |= faces[next];
      counts.faces += countBits(faces[next]);
    }
    if (open & ~slabs[at + 2]) counts.missing++;
    if (slabs[at + 2] & ~open) counts.extra++;
    counts.hidden += slabs[at + 1] - (next - first);
  });
  return counts;
}
