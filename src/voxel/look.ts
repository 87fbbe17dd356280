// How models and pictures look when they are drawn unlit, as figures.

import { lightOfBytes, luminanceAt } from '../core/colour.js';
import { median } from '../core/lists.js';
import { type Palette, TRANSPARENT_INDEX } from '../core/palette.js';
import type { Tile } from '../core/tile.js';
import { cellPosition, forEachCell, type VoxelModel, voxelAt } from '../core/voxel-model.js';
import { oklabOf } from './colour-error.js';

/** All three are in OKLab lightness, which runs from 0 to 1. */
export interface Look {
  /** The median. */
  lightness: number;
  /** From the darkest tenth to the lightest tenth. */
  spread: number;
  /** The mean difference between a pixel and the mean of its four neighbours. */
  grain: number;
}

/** The lightness of each pixel, row by row, or {@link HOLE}. */
interface View {
  width: number;
  pixels: Float32Array;
}

const HOLE = -1;
/** Fewer pixels than this tell nothing. */
const FEWEST_PIXELS = 16;
/** Lightness is counted in this many steps. */
const STEPS = 1000;

/** A model is flat if more than this share of its voxels differ by less than `VISIBLE_STEP` from all around them. */
const [FLAT_SHARE, VISIBLE_STEP] = [0.4, 0.015];
/** The voxels that are tried for flatness. */
const FLAT_SAMPLES = 100;

/** The look of a model from its four sides, unless it is too small to have one. */
export function lookOfModel(model: VoxelModel): Look | undefined {
  return lookOf(sideViews(model, lightnessOf(model.colours)));
}

/** The look of each of `tiles` that is large enough to have one. */
export function looksOfTiles(tiles: readonly Tile[], palette: Palette): Look[] {
  const entries = lightnessOf(lightOfBytes(palette.colours));
  entries[TRANSPARENT_INDEX] = HOLE;
  return tiles.flatMap(
    ({ width, indices }) => lookOf([{ width, pixels: new Float32Array(indices).map((index) => entries[index]) }]) ?? [],
  );
}

/** The median of each figure. */
export function medianLook(looks: readonly Look[]): Look {
  const of = (figure: keyof Look): number => median(looks.map((look) => look[figure]));
  return { lightness: of('lightness'), spread: of('spread'), grain: of('grain') };
}

/** Whether a model's colours show too little of its form for a game, which draws it unlit. It tries a few voxels. */
export function looksFlat(model: VoxelModel): boolean {
  const { cells, colours, size } = model;
  // The root of the luminance is close to lightness, and needs no kernel.
  const brightness = (at: number): number => Math.sqrt(luminanceAt(colours, at));
  const most = FLAT_SHARE * FLAT_SAMPLES;
  let flat = 0;
  for (let sample = 0; flat <= most && flat + FLAT_SAMPLES - sample > most; sample++) {
    // Steps of the golden ratio do not fall in with the rows of a box.
    const voxel = Math.floor(((sample * 0.618034) % 1) * cells.length);
    const [x, y, z] = cellPosition(size, cells[voxel]);
    const isLike = (other: number): boolean =>
      other < 0 || Math.abs(brightness(other) - brightness(voxel)) < VISIBLE_STEP;
    const isEven = (step: number): boolean =>
      isLike(voxelAt(model, x + step, y, z)) &&
      isLike(voxelAt(model, x, y + step, z)) &&
      isLike(voxelAt(model, x, y, z + step));
    if (isEven(-1) && isEven(1)) flat++;
  }
  return cells.length > 0 && flat > most;
}

/** The OKLab lightness of each triple of linear red, green and blue. */
export function lightnessOf(colours: Float32Array): Float32Array {
  const lab = oklabOf(colours);
  const lightness = new Float32Array(lab.length / 3);
  for (let i = 0; i < lightness.length; i++) lightness[i] = lab[3 * i];
  return lightness;
}

/** Cells rise in x and then in y, so the first voxel on a line of sight is seen from one side, and the last from the other. */
function sideViews(model: VoxelModel, lightness: Float32Array): View[] {
  const [width, depth, height] = model.size;
  const views = [width, width, depth, depth].map((side) => ({
    width: side,
    pixels: new Float32Array(side * height).fill(HOLE),
  }));
  const [back, front, left, right] = views.map(({ pixels }) => pixels);
  forEachCell(model, (x, y, z, i) => {
    const alongY = z * width + x;
    const alongX = z * depth + y;
    if (back[alongY] === HOLE) back[alongY] = lightness[i];
    if (left[alongX] === HOLE) left[alongX] = lightness[i];
    front[alongY] = lightness[i];
    right[alongX] = lightness[i];
  });
  return views;
}

function lookOf(views: View[]): Look | undefined {
  const counts = new Uint32Array(STEPS + 1);
  let [shown, inner, differences] = [0, 0, 0];
  for (const { width, pixels } of views) {
    for (let at = 0; at < pixels.length; at++) {
      if (pixels[at] === HOLE) continue;
      counts[Math.round(STEPS * pixels[at])]++;
      shown++;
      if (at < width || at + width >= pixels.length || (at + 1) % width < 2) continue;
      if (Math.min(pixels[at - 1], pixels[at + 1], pixels[at - width], pixels[at + width]) === HOLE) continue;
      differences += Math.abs(
        pixels[at] - (pixels[at - 1] + pixels[at + 1] + pixels[at - width] + pixels[at + width]) / 4,
      );
      inner++;
    }
  }
  if (inner < FEWEST_PIXELS) return undefined;
  const above = (share: number): number => {
    let step = 0;
    for (let count = counts[0]; count <= share * shown; count += counts[step]) step++;
    return step / STEPS;
  };
  return { lightness: above(0.5), spread: above(0.9) - above(0.1), grain: differences / inner };
}
