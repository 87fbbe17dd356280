// The tables with which Build darkens and blends indices. Both work on sRGB values, as the games' own tables do.
import { fullbrightsOf, type Palette, TRANSPARENT_INDEX } from '../core/palette.js';
import { paletteMatcher } from './match.js';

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
  const [nearestDull, nearestOfAll] = [false, true].map((fullbrights) => paletteMatcher(palette, { fullbrights }));
  return new Uint8Array(256 * 256).map((_, at) => {
    const [row, column] = [at >> 8, at & 255];
    if (row === column || column === TRANSPARENT_INDEX) return row;
    if (row === TRANSPARENT_INDEX) return column;
    const mixed = (part: number): number => Math.round((colours[3 * row + part] + 2 * colours[3 * column + part]) / 3);
    return (glowing.has(column) ? nearestOfAll : nearestDull).ofRgb(mixed(0), mixed(1), mixed(2));
  });
}

/** A shade table that fades `colours` evenly to black. */
export function shadeTable(colours: Uint8Array): Uint8Array {
  const nearest = paletteMatcher({ colours });
  return new Uint8Array(256 * SHADES).map((_, at) => {
    const [shade, index] = [at >> 8, at & 255];
    if (shade === 0 || index === TRANSPARENT_INDEX) return index;
    const dimmed = (part: number): number => Math.round(colours[3 * index + part] * (1 - shade / (SHADES - 1)));
    return nearest.ofRgb(dimmed(0), dimmed(1), dimmed(2));
  });
}
