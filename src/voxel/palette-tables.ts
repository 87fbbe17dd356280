// The tables with which Build darkens and blends indices. Both work on sRGB values, as the games' own tables do.
import { fullbrightsOf, PALETTE_BYTES, type Palette, TRANSPARENT_INDEX } from '../core/palette.js';
import { candidatesIn, nearestIndices, OPAQUE_INDICES } from './match.js';

/** The rows of a shade table that voxtool makes. The last is black. */
export const SHADES = 32;

/** `palette` with the tables that it lacks. */
export function withTables(palette: Palette): Required<Palette> {
  const { colours, shades = shadeTable(colours) } = palette;
  return { colours, shades, translucency: palette.translucency ?? translucencyTable({ colours, shades }) };
}

/** Two parts of the column's colour to one of the row's, which gives Build its two levels of translucency. */
function translucencyTable(palette: Palette): Uint8Array {
  const { colours } = palette;
  const glowing = new Set(fullbrightsOf(palette));
  const mixed = new Uint8Array(3 * 256 * 256).map((_, at) => {
    const [pair, part] = [Math.floor(at / 3), at % 3];
    return Math.round((colours[3 * (pair >> 8) + part] + 2 * colours[3 * (pair & 255) + part]) / 3);
  });
  const [dull, any] = [false, true].map((fullbrights) =>
    nearestIndices(mixed, palette, candidatesIn(palette, { fullbrights })),
  );
  return dull.map((nearest, at) => {
    const [row, column] = [at >> 8, at & 255];
    if (row === column || column === TRANSPARENT_INDEX) return row;
    if (row === TRANSPARENT_INDEX) return column;
    return glowing.has(column) ? any[at] : nearest;
  });
}

/** A shade table that fades `colours` evenly to black. */
export function shadeTable(colours: Uint8Array): Uint8Array {
  const dimmed = new Uint8Array(PALETTE_BYTES * SHADES).map((_, at) =>
    Math.round(colours[at % PALETTE_BYTES] * (1 - Math.floor(at / PALETTE_BYTES) / (SHADES - 1))),
  );
  return nearestIndices(dimmed, { colours }, OPAQUE_INDICES).map((nearest, at) => {
    const [shade, index] = [at >> 8, at & 255];
    return shade === 0 || index === TRANSPARENT_INDEX ? index : nearest;
  });
}
