// A row of any upright outline shows the same level of the figure all round, so it has about the same mean colour.

import { type Palette, TRANSPARENT_INDEX } from '../../../core/palette.js';
import type { Sight } from './sights.js';

/** The rows that a sight may be moved beyond what the difference in height calls for. */
const SLACK = 3;
/** What a row costs that sticks out at either end, and how much a row's width counts beside its colour. */
const LOOSE_ROW_COST = 0.6;
const WIDTH_WEIGHT = 0.1;

/** For each upright sight, how many rows its top lies below that of the first. */
export function topsOf(sights: readonly Sight[], palette: Palette): number[] {
  const [base, ...others] = sights.map((sight) => rowColours(sight, palette));
  return [0, ...others.map((rows) => bestTop(rows, base))];
}

function bestTop(rows: readonly Float32Array[], base: readonly Float32Array[]): number {
  const spare = base.length - rows.length;
  let [best, least] = [0, Number.POSITIVE_INFINITY];
  for (let top = Math.max(0, spare) + SLACK; top >= Math.min(0, spare) - SLACK; top--) {
    let cost = LOOSE_ROW_COST * (Math.abs(top) + Math.abs(spare - top));
    let [sum, count] = [0, 0];
    for (let row = Math.max(0, -top); row < Math.min(rows.length, base.length - top); row++, count++) {
      const [own, other] = [rows[row], base[row + top]];
      sum += Math.min(
        0.5,
        Math.abs(own[0] - other[0]) +
          Math.abs(own[1] - other[1]) +
          Math.abs(own[2] - other[2]) +
          WIDTH_WEIGHT * Math.abs(own[3] - other[3]),
      );
    }
    cost += (sum / count) * Math.min(rows.length, base.length);
    if (cost < least) [best, least] = [top, cost];
  }
  return best;
}

/** For each row its mean red, green and blue, and its width. Each is relative to the whole picture's, whatever its light. */
function rowColours({ width, height, indices }: Sight, { colours }: Palette): Float32Array[] {
  const rows = Array.from({ length: height }, () => new Float32Array(4));
  let [brightness, area] = [1, 0];
  for (const [row, sums] of rows.entries()) {
    for (let at = row * width; at < (row + 1) * width; at++) {
      if (indices[at] === TRANSPARENT_INDEX) continue;
      for (let part = 0; part < 3; part++) sums[part] += colours[3 * indices[at] + part];
      sums[3]++;
    }
    brightness += sums[0] + sums[1] + sums[2];
    area += sums[3];
  }
  return rows.map((sums) =>
    sums.map((sum, part) => (part < 3 ? (sum * area) / ((sums[3] || 1) * brightness) : (sum * height) / area)),
  );
}
