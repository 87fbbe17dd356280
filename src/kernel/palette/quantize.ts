import { lanesAt } from '../lanes';
import { Bytes, Ints, zeros } from '../numbers';
import { blank } from '../stack';
import { Histogram, widened } from './histogram';
import { NearestColour } from './nearest-colour';

/** Index 255 is kept for holes. */
const ENTRIES = 255;

/** Rounds of k-means. Later ones gain less than the rounding to 6 bits loses. */
const REFINEMENTS = 3;

/** At most 255 6-bit colours for those in `bins`: the same, or those found by dividing them in OKLab and then by k-means. */
export function quantize(bins: Ints): Bytes {
  const histogram = new Histogram(bins);
  if (histogram.counts.length <= ENTRIES) return histogram.rgb;
  let entries = meansOf(histogram, divide(histogram));
  for (let round = 0; round < REFINEMENTS; round++) entries = meansOf(histogram, assign(histogram, entries));
  return entries;
}

/** The colours of a histogram that `order` lists from `start` up to `end`, and the cut that would best divide them. */
class Cluster {
  /** The squared error along `axis` of OKLab, which is cut at `mean`. */
  error: f64 = -1;
  axis: i32 = 0;
  mean: f64 = 0;

  constructor(
    histogram: Histogram,
    order: Ints,
    readonly start: i32,
    readonly end: i32,
  ) {
    if (end - start > 1) this.findCut(histogram, order);
  }

  private findCut(histogram: Histogram, order: Ints): void {
    let total: f64 = 0;
    // These are pairs of doubles, for L and a.
    let sums = f64x2.splat(0);
    let squares = sums;
    let sumOfB: f64 = 0;
    let squaresOfB: f64 = 0;
    for (let i = this.start; i < this.end; i++) {
      const count: f64 = histogram.counts[order[i]];
      const pair = f64x2.promote_low_f32x4(lanesAt(histogram.lab, 3 * order[i]));
      const b: f64 = histogram.lab[3 * order[i] + 2];
      const weighted = f64x2.mul(f64x2.splat(count), pair);
      total += count;
      sums = f64x2.add(sums, weighted);
      squares = f64x2.add(squares, f64x2.mul(weighted, pair));
      sumOfB += count * b;
      squaresOfB += count * b * b;
    }
    this.tryAxis(0, total, f64x2.extract_lane(sums, 0), f64x2.extract_lane(squares, 0));
    this.tryAxis(1, total, f64x2.extract_lane(sums, 1), f64x2.extract_lane(squares, 1));
    this.tryAxis(2, total, sumOfB, squaresOfB);
  }

  private tryAxis(axis: i32, total: f64, sum: f64, squares: f64): void {
    const error = squares - (sum * sum) / total;
    if (error <= this.error) return;
    this.error = error;
    this.axis = axis;
    this.mean = sum / total;
  }

  /** Moves the members that lie below the cut to the front, and returns where the others start. */
  partition(histogram: Histogram, order: Ints): i32 {
    let middle = this.start;
    for (let i = this.start; i < this.end; i++) {
      const colour = order[i];
      if (histogram.lab[3 * colour + this.axis] >= this.mean) continue;
      order[i] = order[middle];
      order[middle++] = colour;
    }
    return middle;
  }
}

/** Cuts the cluster with the most error in two until there are 255. Returns each colour's cluster. */
function divide(histogram: Histogram): Bytes {
  const order = blank<i32>(histogram.counts.length);
  for (let colour = 0; colour < order.length; colour++) order[colour] = colour;
  const clusters = blank<Cluster>(ENTRIES);
  clusters[0] = new Cluster(histogram, order, 0, order.length);
  for (let count = 1; count < ENTRIES; count++) {
    let worst = 0;
    for (let i = 1; i < count; i++) if (clusters[i].error > clusters[worst].error) worst = i;
    const whole = clusters[worst];
    const middle = whole.partition(histogram, order);
    clusters.copyWithin(worst + 1, worst, count);
    clusters[worst] = new Cluster(histogram, order, whole.start, middle);
    clusters[worst + 1] = new Cluster(histogram, order, middle, whole.end);
  }
  const clusterOfColour = blank<u8>(order.length);
  for (let index = 0; index < ENTRIES; index++) {
    for (let i = clusters[index].start; i < clusters[index].end; i++) clusterOfColour[order[i]] = u8(index);
  }
  return clusterOfColour;
}

/** The nearest of the 6-bit `entries` for each colour. */
function assign(histogram: Histogram, entries: Bytes): Bytes {
  const all = blank<u8>(entries.length / 3);
  for (let index = 0; index < all.length; index++) all[index] = u8(index);
  const nearest = new NearestColour(widened(entries), all, 0);
  const clusterOfColour = blank<u8>(histogram.counts.length);
  for (let colour = 0; colour < clusterOfColour.length; colour++) {
    clusterOfColour[colour] = u8(nearest.ofOklab(lanesAt(histogram.lab, 3 * colour)));
  }
  return clusterOfColour;
}

/** The mean 6-bit colour of each cluster that has any. */
function meansOf(histogram: Histogram, clusterOfColour: Bytes): Bytes {
  const sums = zeros<f64>(3 * ENTRIES);
  const totals = zeros<f64>(ENTRIES);
  let used = 0;
  for (let colour = 0; colour < clusterOfColour.length; colour++) {
    const cluster = i32(clusterOfColour[colour]);
    const count: f64 = histogram.counts[colour];
    if (totals[cluster] === 0) used++;
    totals[cluster] += count;
    for (let part = 0; part < 3; part++) sums[3 * cluster + part] += count * histogram.rgb[3 * colour + part];
  }
  const means = blank<u8>(3 * used);
  for (let at = 0, to = 0; at < sums.length; at++) {
    if (totals[at / 3] > 0) means[to++] = u8(sums[at] / totals[at / 3] + 0.5);
  }
  return means;
}
