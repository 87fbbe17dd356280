import { dot, type Vec3 } from '../core/vec.js';
import type { Winding } from './level.js';
import { cornersOf, tangentsOf } from './winding.js';

/** A polygon's rectangle of samples in the atlas. Sample `column, row` lies `first + column, row` steps along `axes`. */
export interface Chart {
  axes: [Vec3, Vec3];
  first: [number, number];
  columns: number;
  rows: number;
  /** The texel of the first sample. */
  x: number;
  y: number;
}

/** Charts packed into one picture. */
export interface Atlas {
  width: number;
  height: number;
  /** The distance between samples, in level units. */
  step: number;
  charts: Chart[];
}

/** Texels round each chart that repeat its edge, so that no filter reads a neighbour's. */
export const PADDING = 1;

const FINEST_STEP = 8;

/** Beyond the nine that even a tiny polygon may need. It bounds the time of a bake, and keeps the atlas small. */
const MOST_SAMPLES = 400_000;
const LONGEST_CHART = 1024;

/** Gives each polygon a chart, as fine as the level's size allows. Polygons in one plane share a grid, so no seam shows. */
export function layOut(polygons: { points: Winding; normal: Vec3 }[]): Atlas {
  for (let step = FINEST_STEP; ; step *= 1.25) {
    const charts = polygons.map(({ points, normal }) => chartOf(points, normal, step));
    const samples = charts.reduce((sum, { columns, rows }) => sum + Math.max(0, columns * rows - 9), 0);
    const fits =
      samples <= MOST_SAMPLES && charts.every(({ columns, rows }) => Math.max(columns, rows) <= LONGEST_CHART);
    if (fits) return { ...pack(charts), step, charts };
  }
}

/** u, v in the atlas for each corner of a chart's polygon. */
export function uvsOf({ width, height, step }: Atlas, { axes, first, x, y }: Chart, points: Winding): Float32Array {
  return Float32Array.from(
    cornersOf(points).flatMap((corner) => [
      (x + 0.5 + dot(corner, axes[0]) / step - first[0]) / width,
      (y + 0.5 + dot(corner, axes[1]) / step - first[1]) / height,
    ]),
  );
}

function chartOf(points: Winding, normal: Vec3, step: number): Chart {
  const axes = tangentsOf(normal);
  const [us, vs] = axes.map((axis) => cornersOf(points).map((corner) => dot(corner, axis) / step));
  const first: [number, number] = [Math.floor(Math.min(...us)), Math.floor(Math.min(...vs))];
  const [columns, rows] = [us, vs].map((values, i) => Math.ceil(Math.max(...values)) - first[i] + 1);
  return { axes, first, columns, rows, x: 0, y: 0 };
}

/** Places the charts on shelves, the tallest first. */
function pack(charts: Chart[]): { width: number; height: number } {
  const margin = 2 * PADDING;
  const area = charts.reduce((sum, { columns, rows }) => sum + (columns + margin) * (rows + margin), 0);
  const widest = charts.reduce((most, { columns }) => Math.max(most, columns + margin), 1);
  const width = 2 ** Math.ceil(Math.log2(Math.max(widest, Math.sqrt(area))));
  let [x, y, height] = [0, 0, 1];
  for (const chart of charts.toSorted((a, b) => b.rows - a.rows)) {
    if (x + chart.columns + margin > width) [x, y] = [0, height];
    [chart.x, chart.y] = [x + PADDING, y + PADDING];
    x += chart.columns + margin;
    height = Math.max(height, y + chart.rows + margin);
  }
  return { width, height };
}
