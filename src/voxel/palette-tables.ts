// The tables with which Build darkens and blends indices. Both work on sRGB values, as the games' own tables do.
import { fullbrightsOf, type Palette, TRANSPARENT_INDEX } from '../core/palette.js';
import { OPAQUE_INDICES, paletteMatcher } from './match.js';
import { NearestColour } from './nearest-colour.js';

const SHADES = 32;

/** 32 shades that fade evenly to black. `fullbrights` stay as they are, and nothing fades into them. */
export function shadeTable(colours: Uint8Array, fullbrights: readonly number[] = []): Uint8Array {
  const fading = OPAQUE_INDICES.filter((index) => !fullbrights.includes(index));
  const nearest = new NearestColour(colours, fading);
  const table = new Uint8Array(256 * SHADES).map((_, at) => at & 255);
  for (let shade = 1; shade < SHADES; shade++) {
    const left = 1 - shade / (SHADES - 1);
    const dimmed = (at: number): number => Math.round(colours[at] * left);
    for (const index of fading) {
      table[256 * shade + index] = nearest.ofRgb(dimmed(3 * index), dimmed(3 * index + 1), dimmed(3 * index + 2));
    }
  }
  return table;
}

/** `palette` with the tables that it lacks. */
export function withTables(palette: Palette): Required<Palette> {
  const { colours, shades = shadeTable(colours) } = palette;
  return { colours, shades, translucency: palette.translucency ?? translucencyTable({ colours, shades }) };
}

/** Two parts of the row's colour to one of the column's, which gives Build its two levels of translucency. */
function translucencyTable(palette: Palette): Uint8Array {
  const { colours } = palette;
  const glowing = new Set(fullbrightsOf(palette));
  const [nearestDull, nearestOfAll] = [false, true].map((fullbrights) => paletteMatcher(palette, { fullbrights }));
  return new Uint8Array(256 * 256).map((_, at) => {
    const [row, column] = [at >> 8, at & 255];
    if (row === column || column === TRANSPARENT_INDEX) return row;
    if (row === TRANSPARENT_INDEX) return column;
    const mixed = (part: number): number => Math.round((2 * colours[3 * row + part] + colours[3 * column + part]) / 3);
    return (glowing.has(row) ? nearestOfAll : nearestDull).ofRgb(mixed(0), mixed(1), mixed(2));
  });
}
