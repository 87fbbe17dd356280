import { isSameAsPrevious, lightToByte, oklabOfBytes } from '../core/colour.js';
import { Scratch } from '../core/memory.js';
import { PALETTE_BYTES, type Palette, TRANSPARENT_INDEX, widenColours } from '../core/palette.js';
import { inPieces } from '../core/pieces.js';
import type { VoxelModel } from '../core/voxel-model.js';
import { OPAQUE_INDICES } from './match.js';
import { NearestColour } from './nearest-colour.js';

/** Rounds of k-means. Later ones gain less than the rounding to 6 bits loses. */
const REFINEMENTS = 3;

const binMemory = new Scratch();

/** The different 6-bit colours of some models, and how many voxels have each. */
interface Histogram {
  /** 6-bit red, green and blue. */
  rgb: Uint8Array;
  lab: Float32Array;
  counts: Uint32Array;
}

/** Some colours of a histogram, and the cut that would best divide them. */
interface Cluster {
  members: Uint32Array;
  /** The squared error along `axis` of OKLab, which is cut at `mean`. */
  error: number;
  axis: number;
  mean: number;
}

/**
 * The 6-bit palette that suits `models` best: exact if they have at most 255 colours, and otherwise found by
 * dividing their colours in OKLab and refining with k-means. Spare entries are greys, and 255 is Build's magenta.
 */
export function generatePalette(models: readonly Pick<VoxelModel, 'colours'>[]): Palette {
  const histogram = histogramOf(models.map(({ colours }) => colours));
  let entries = histogram.rgb;
  if (histogram.counts.length > TRANSPARENT_INDEX) {
    entries = meansOf(histogram, divide(histogram));
    for (let round = 0; round < REFINEMENTS; round++) entries = meansOf(histogram, assign(histogram, entries));
  }
  const used = entries.length / 3;
  const stored = new Uint8Array(PALETTE_BYTES);
  stored.set(entries);
  for (let index = used; index < TRANSPARENT_INDEX; index++) {
    stored.fill(Math.round((63 * (index - used + 1)) / (TRANSPARENT_INDEX - used)), 3 * index, 3 * index + 3);
  }
  stored.set([63, 0, 63], 3 * TRANSPARENT_INDEX);
  return { colours: widenColours(stored) };
}

function histogramOf(models: Float32Array[]): Histogram {
  const bins = binMemory.zeros(1 << 18);
  const keys: number[] = [];
  for (const colours of models) inPieces(colours.length / 3, (from, to) => tally(colours, from, to, bins, keys));
  const sorted = Uint32Array.from(keys).sort();
  const rgb = new Uint8Array(3 * keys.length);
  for (let at = 0; at < rgb.length; at++) rgb[at] = (sorted[(at / 3) | 0] >> (12 - 6 * (at % 3))) & 63;
  return { rgb, lab: oklabOfBytes(widenColours(rgb)), counts: sorted.map((key) => bins[key]) };
}

/** Counts some voxels in the bins of their 6-bit colours, and lists each bin in `keys` when it is first used. */
function tally(colours: Float32Array, from: number, to: number, bins: Int32Array, keys: number[]): void {
  for (let at = 3 * from, key = -1; at < 3 * to; at += 3) {
    if (key < 0 || !isSameAsPrevious(colours, at)) {
      key = (sixBits(colours[at]) << 12) | (sixBits(colours[at + 1]) << 6) | sixBits(colours[at + 2]);
    }
    if (bins[key]++ === 0) keys.push(key);
  }
}

function sixBits(light: number): number {
  return ((lightToByte(light) * 63 + 127) / 255) | 0;
}

/** Cuts the cluster with the most error in two until there are 255. Returns each colour's cluster. */
function divide(histogram: Histogram): Uint8Array {
  const { lab, counts } = histogram;
  const everything = counts.map((_, colour) => colour);
  const clusters = [clusterOf(histogram, everything)];
  while (clusters.length < TRANSPARENT_INDEX) {
    const worst = worstOf(clusters);
    const { members } = clusters[worst];
    const below = partition(lab, clusters[worst]);
    const halves = [members.subarray(0, below), members.subarray(below)];
    clusters.splice(worst, 1, clusterOf(histogram, halves[0]), clusterOf(histogram, halves[1]));
  }
  const clusterOfColour = new Uint8Array(counts.length);
  for (const [index, { members }] of clusters.entries()) label(members, index, clusterOfColour);
  return clusterOfColour;
}

function worstOf(clusters: Cluster[]): number {
  let worst = 0;
  for (let i = 1; i < clusters.length; i++) if (clusters[i].error > clusters[worst].error) worst = i;
  return worst;
}

/** Moves the members that lie below the cut to the front, and counts them. */
function partition(lab: Float32Array, { members, axis, mean }: Cluster): number {
  let below = 0;
  for (let i = 0; i < members.length; i++) {
    const colour = members[i];
    if (lab[3 * colour + axis] >= mean) continue;
    members[i] = members[below];
    members[below++] = colour;
  }
  return below;
}

function label(members: Uint32Array, cluster: number, clusterOfColour: Uint8Array): void {
  for (let i = 0; i < members.length; i++) clusterOfColour[members[i]] = cluster;
}

function clusterOf({ lab, counts }: Histogram, members: Uint32Array): Cluster {
  const cluster = { members, error: -0.5, axis: 0, mean: 0.5 };
  for (let axis = 0; axis < 3 && members.length > 1; axis++) {
    let total = 0;
    let sum = 0;
    let squares = 0;
    for (let i = 0; i < members.length; i++) {
      const count = counts[members[i]];
      const value = lab[3 * members[i] + axis];
      total += count;
      sum += count * value;
      squares += count * value * value;
    }
    const error = squares - (sum * sum) / total;
    if (error <= cluster.error) continue;
    cluster.error = error;
    cluster.axis = axis;
    cluster.mean = sum / total;
  }
  return cluster;
}

/** The nearest of the 6-bit `entries` for each colour. */
function assign({ lab, counts }: Histogram, entries: Uint8Array): Uint8Array {
  const nearest = new NearestColour(widenColours(entries), OPAQUE_INDICES.slice(0, entries.length / 3), 0);
  const clusterOfColour = new Uint8Array(counts.length);
  for (let colour = 0; colour < counts.length; colour++) clusterOfColour[colour] = nearest.ofOklab(lab, 3 * colour);
  return clusterOfColour;
}

/** The mean 6-bit colour of each cluster that has any. */
function meansOf({ rgb, counts }: Histogram, clusterOfColour: Uint8Array): Uint8Array {
  const sums = new Float64Array(PALETTE_BYTES);
  const totals = new Float64Array(256);
  for (let colour = 0; colour < counts.length; colour++) {
    const cluster = clusterOfColour[colour];
    totals[cluster] += counts[colour];
    for (let part = 0; part < 3; part++) sums[3 * cluster + part] += counts[colour] * rgb[3 * colour + part];
  }
  const means: number[] = [];
  for (let at = 0; at < sums.length; at++) {
    const total = totals[(at / 3) | 0];
    if (total > 0) means.push(Math.round(sums[at] / total));
  }
  return Uint8Array.from(means);
}
