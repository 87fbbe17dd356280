// A ramp is the entries of a palette that show one material, from its darkest to its lightest.
import { lightOfBytes } from '../core/colour.js';
import { inKernel } from '../core/kernel.js';
import { type Palette, TRANSPARENT_INDEX } from '../core/palette.js';

/** An entry of a palette, in OKLab. */
export interface Entry {
  index: number;
  lightness: number;
  a: number;
  b: number;
  chroma: number;
}

/** Fewer entries in a row than this may be in order by chance. */
const SHORTEST_RUN = 5;
/** How far apart two neighbours in a run may be, in lightness and in a and b. */
const [WIDEST_STEP, WIDEST_TURN] = [0.13, 0.075];
/** Entries that are closer in lightness than this make one step. */
const FINEST_STEP = 0.008;
/** Hues within 18° pass for one, and those 40° apart are plainly two. */
const [COSINE_OF_ONE_HUE, COSINE_OF_DRIFT] = [0.95, 0.77];

/**
 * The ramps that the `candidates` of a palette make, each as indices from dark to light. They are the runs in which
 * its artist laid it out, and each goes on into darker and lighter entries of its hue. An entry that is in none of
 * those starts a ramp of its own, so a palette in no order has ramps too.
 */
export function findRamps(palette: Palette, candidates: readonly number[]): number[][] {
  const entries = entriesOf(palette);
  const allowed = new Set(candidates.map((index) => entries[index]));
  const byLightness = [...allowed].sort(darkerFirst);
  const runs = runsIn(entries)
    .map((run) => run.filter((entry) => allowed.has(entry)).sort(darkerFirst))
    .filter((run) => run.length > 0);
  const ramps = [...runs.flatMap(lightEndOf), ...runs].map((run) => extended(withoutRepeats(run), byLightness));
  const placed = new Set([...runs, ...ramps].flat());
  // Beside the ramps of an artist, only a colour that is like none of theirs is worth one of its own.
  const likeness = runs.flat().length > allowed.size / 2 ? 0.07 : 0.02;
  for (const entry of [...allowed].sort((a, b) => b.chroma - a.chroma)) {
    if (placed.has(entry) || [...placed].some((other) => distance(entry, other) < likeness)) continue;
    const ramp = extended([entry], byLightness);
    for (const member of ramp) placed.add(member);
    ramps.push(ramp);
  }
  return ramps.map((ramp) => ramp.map(({ index }) => index));
}

/** Every entry that is a colour, by index. */
export function entriesOf({ colours }: Palette): Entry[] {
  const lab = inKernel((kernel) => kernel.take(kernel.call.oklabOf(kernel.put(lightOfBytes(colours))), Float32Array));
  return Array.from({ length: TRANSPARENT_INDEX }, (_, index) => {
    const [a, b] = [lab[3 * index + 1], lab[3 * index + 2]];
    return { index, lightness: lab[3 * index], a, b, chroma: lengthOf(a, b) };
  });
}

/** The rows of entries that grow steadily lighter or darker. */
export function runsIn(entries: Entry[]): Entry[][] {
  const runs: Entry[][] = [];
  for (let start = 0; start < entries.length; ) {
    const [rising, falling] = [1, -1].map((direction) => {
      let end = start + 1;
      while (end < entries.length && follows(entries[end - 1], entries[end], direction)) end++;
      return end;
    });
    const run = entries.slice(start, Math.max(rising, falling));
    const isRamp = withoutRepeats([...run].sort(darkerFirst)).length >= SHORTEST_RUN && !changesHue(run);
    if (isRamp) runs.push(run);
    start += isRamp ? run.length : 1;
  }
  return runs;
}

function follows(last: Entry, next: Entry, direction: number): boolean {
  const step = direction * (next.lightness - last.lightness);
  return step > -FINEST_STEP && step < WIDEST_STEP && lengthOf(next.a - last.a, next.b - last.b) < WIDEST_TURN;
}

/** Whether a run turns by more than a right angle of hue, as the rows of a colour cube do. Fire turns by less. */
function changesHue(run: Entry[]): boolean {
  const vivid = run.filter(({ chroma }) => chroma > 0.04);
  return vivid.some(({ a, b }) => a * vivid[0].a + b * vivid[0].b < 0);
}

/**
 * The light end of a run that drifts in hue, as one from yellow to a pinkish brown does. It makes a ramp of its own,
 * with shadows in its own hue.
 */
function lightEndOf(run: Entry[]): Entry[][] {
  const top = run[run.length - 1];
  const isTurnedBy = (cosine: number) => (entry: Entry) =>
    entry.chroma > 0.04 && entry.a * top.a + entry.b * top.b < cosine * entry.chroma * top.chroma;
  if (top.chroma < 0.08 || !run.some(isTurnedBy(COSINE_OF_DRIFT))) return [];
  const end = run.slice(run.findLastIndex(isTurnedBy(COSINE_OF_ONE_HUE)) + 1);
  return end.length >= SHORTEST_RUN ? [end] : [];
}

function withoutRepeats(run: Entry[]): Entry[] {
  const kept: Entry[] = [];
  for (const entry of run) {
    if (kept.length === 0 || entry.lightness - kept[kept.length - 1].lightness >= FINEST_STEP) kept.push(entry);
  }
  return kept;
}

function extended(run: Entry[], others: Entry[]): Entry[] {
  return [...continuation(run[0], -1, others).reverse(), ...run, ...continuation(run[run.length - 1], 1, others)];
}

/** The entries that go on from the `end` of a ramp in its hue: lighter ones if `direction` is 1, and darker if -1. */
export function continuation(end: Entry, direction: number, others: Entry[]): Entry[] {
  const alike = others.filter(
    (entry) => direction * (entry.lightness - end.lightness) > 0 && departure(end, entry) < tolerance(end, entry),
  );
  const steps: Entry[] = [];
  for (let last = end; ; ) {
    let next: Entry | undefined;
    let least = Number.POSITIVE_INFINITY;
    for (const entry of alike) {
      const step = direction * (entry.lightness - last.lightness);
      if (step < 2 * FINEST_STEP || step > widestStepFrom(last, direction)) continue;
      // A ramp that has gone into another stays in that one.
      const isInRow = Math.abs(entry.index - last.index) === 1;
      const cost = 0.4 * step + departure(end, entry) + departure(last, entry) - (isInRow ? 0.012 : 0);
      if (cost < least) [next, least] = [entry, cost];
    }
    if (!next) return steps;
    steps.push(next);
    last = next;
  }
}

/** A dark entry may go straight to black, as it does in a shade table. */
function widestStepFrom({ lightness }: Entry, direction: number): number {
  if (direction > 0) return WIDEST_STEP;
  return lightness < 0.4 ? lightness : 1.4 * WIDEST_STEP;
}

/** How far `entry` is from looking like `from` in other light. Hue counts for more than chroma. */
function departure(from: Entry, entry: Entry): number {
  const scale = chromaScale(from, entry);
  const apart = lengthOf(entry.a - scale * from.a, entry.b - scale * from.b);
  const inChroma = entry.chroma - scale * from.chroma;
  return Math.sqrt(Math.max(0, apart * apart - 0.65 * inChroma * inChroma));
}

/** Vivid colours may depart further than greys, and so may those that are nearly black. */
function tolerance(from: Entry, entry: Entry): number {
  return 0.008 + 0.24 * chromaScale(from, entry) * from.chroma + 0.1 * Math.max(0, 0.25 - entry.lightness);
}

/** Chroma falls in step with lightness in shadow, and fades towards white in a highlight. */
function chromaScale(from: Entry, { lightness }: Entry): number {
  if (lightness < from.lightness) return lightness / from.lightness;
  return Math.min(1, (1.1 - lightness) / (1.1 - Math.max(from.lightness, 0.7)));
}

function distance(one: Entry, other: Entry): number {
  return lengthOf(one.lightness - other.lightness, lengthOf(one.a - other.a, one.b - other.b));
}

/** Sorts entries by lightness. */
export const darkerFirst = (a: Entry, b: Entry): number => a.lightness - b.lightness;

/** `Math.hypot` may round differently from one system to the next. */
const lengthOf = (a: number, b: number): number => Math.sqrt(a * a + b * b);
