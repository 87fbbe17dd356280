// A palette as an artist paints from it: in rows, each of them a ramp.

import { fullbrightsOf, type Palette } from '../../core/palette.js';
import { clamp } from '../../core/vec.js';
import { continuation, darkerFirst, type Entry, entriesOf, findRamps, runsIn } from '../ramps.js';
import type { Recolouring } from './fill.js';

/** A palette's ramps. None leads from a fullbright to a colour that is not one, or back. */
export interface PaletteRamps {
  /** Each index that is a colour is in one row. They run from dark to light. */
  rows: number[][];
  fullbrights: number[];
  /** For each index, the next along its ramp. At the end of one it is the index itself. */
  lighter: Uint8Array;
  darker: Uint8Array;
}

/** The runs in which a palette was laid out are its ramps. What is in none of them steps to the next colour of its hue. */
export function paletteRamps(palette: Palette): PaletteRamps {
  const entries = entriesOf(palette);
  const fullbrights = fullbrightsOf(palette);
  const [lighter, darker] = [1, -1].map(() => new Uint8Array(256).map((_, index) => index));
  // A palette that was made for one model has runs only by chance.
  const isLaidOut = runsIn(entries).flat().length > entries.length / 2;
  const rows = [false, true].flatMap((glows) => {
    const kind = entries.filter(({ index }) => fullbrights.includes(index) === glows);
    const runs = (isLaidOut ? runsIn(kind) : []).map((run) => run.sort(darkerFirst));
    const byLightness = kind.toSorted(darkerFirst);
    for (const entry of kind) {
      const run = runs.find((members) => members.includes(entry));
      const up = run ? run.find((next) => next.lightness > entry.lightness) : continuation(entry, 1, byLightness)[0];
      const down = run
        ? run.findLast((next) => next.lightness < entry.lightness)
        : continuation(entry, -1, byLightness)[0];
      lighter[entry.index] = (up ?? entry).index;
      darker[entry.index] = (down ?? entry).index;
    }
    const loose = byLightness.filter((entry) => !runs.some((run) => run.includes(entry)));
    return [...runs.map(indicesOf), ...looseRows(palette, indicesOf(loose))];
  });
  return { rows, fullbrights, lighter, darker };
}

const indicesOf = (entries: Entry[]): number[] => entries.map(({ index }) => index);

/** Takes the longest ramp of what is left, again and again. The entries that make none share the last row. */
function looseRows(palette: Palette, loose: number[]): number[][] {
  if (loose.length === 0) return [];
  const [longest = []] = findRamps(palette, loose).sort((a, b) => b.length - a.length);
  if (longest.length < 3) return [loose];
  const rest = loose.filter((index) => !longest.includes(index));
  return [longest, ...looseRows(palette, rest)];
}

/** Turns `from` into `to`, and the rest of its ramp into the steps around `to`, so that the shading stays. */
export function rampToRamp({ rows }: PaletteRamps, from: number, to: number): Recolouring {
  const [old, wanted] = [from, to].map((index) => rows.find((row) => row.includes(index)) ?? [index]);
  const stepFor = (step: number): number =>
    wanted.indexOf(to) + Math.round(((step - old.indexOf(from)) * wanted.length) / old.length);
  return new Map(old.map((index, step) => [index, wanted[clamp(stepFor(step), 0, wanted.length - 1)]]));
}
