import { BitGrid, CellCursor } from '../bit-grid';
import { toOklab, withFourth } from '../colour';
import { lanesAt } from '../lanes';
import { Bytes, Floats, Ints, zeros } from '../numbers';
import { blank } from '../stack';
import { Tallies } from './tallies';

/** How many swatches there are to a unit of lightness, and to one of a or b. */
const LIGHTNESS_STEPS: f32 = 24;
const HUE_STEPS: f32 = 100;
const GLOWS = 1 << 24;
/** Light neighbours whose colours are further apart than this are seldom of one material. Dark and dull ones differ less. */
const SMOOTH_STEP: f32 = 0.011;

/** What is summed for a swatch: its unlit OKLab with a weight, and the lit lightness with its square. */
const UNLIT = 0;
const LIT = 1;

/** The voxels of one model, with what was found of each. */
export class Survey {
  readonly swatches: Ints;
  /** How much the unlit lightness differs from the neighbours', at most. */
  readonly detail: Floats;
  /** The same for the lit lightness. */
  readonly slope: Floats;

  constructor(
    readonly grid: BitGrid,
    readonly cells: Ints,
    readonly lightness: Floats,
  ) {
    this.swatches = blank<i32>(cells.length);
    this.detail = zeros<f32>(cells.length);
    this.slope = zeros<f32>(cells.length);
  }
}

/** The unlit colours of some models, gathered into swatches of nearly one colour, and how those border on each other. */
export class Swatches {
  private readonly colours: Tallies = new Tallies(2);
  /** The key has a swatch in each half. The sum says how much of their border is smooth. */
  readonly borders: Tallies = new Tallies(1);

  get count(): i32 {
    return this.colours.count;
  }

  /** Takes in a model. `glows` is empty if no voxel does. */
  survey(grid: BitGrid, cells: Ints, colours: Floats, lightness: Floats, glows: Bytes): Survey {
    const survey = new Survey(grid, cells, lightness);
    const lab = blank<v128>(cells.length);
    for (let voxel = 0; voxel < cells.length; voxel++) {
      lab[voxel] = toOklab(lanesAt(colours, 3 * voxel));
      survey.swatches[voxel] = this.add(lab[voxel], lightness[voxel], glows.length > 0 && glows[voxel] !== 0);
    }
    const beside = new Neighbours(grid, cells);
    for (let voxel = 0; voxel < cells.length; voxel++) {
      beside.moveTo(voxel);
      if (beside.below >= 0) this.compare(survey, lab, voxel, beside.below);
      if (beside.before >= 0) this.compare(survey, lab, voxel, beside.before);
      if (beside.right >= 0) this.compare(survey, lab, voxel, beside.right);
    }
    return survey;
  }

  glows(swatch: i32): bool {
    return (this.colours.keys[swatch] & GLOWS) !== 0;
  }

  /** The sum of its voxels' unlit OKLab, and their number as the fourth. */
  unlitSum(swatch: i32): v128 {
    return this.colours.sumOf(swatch, UNLIT);
  }

  /** The sums of its voxels' lit lightness, and of the square of that. */
  litSums(swatch: i32): v128 {
    return this.colours.sumOf(swatch, LIT);
  }

  private add(lab: v128, lit: f32, glows: bool): i32 {
    const scaled = f32x4.mul(lab, f32x4(LIGHTNESS_STEPS, HUE_STEPS, HUE_STEPS, 0));
    // Adding 2²³ leaves the nearest whole number in a float's low bits.
    const steps = f32x4.add(scaled, f32x4.splat(8388608 + 128));
    const key = i32x4.extract_lane(i8x16.swizzle(steps, i32x4(0xff080400, -1, -1, -1)), 0);
    const swatch = this.colours.numberOf(glows ? key | GLOWS : key);
    this.colours.add(swatch, UNLIT, withFourth(lab, 1));
    this.colours.add(swatch, LIT, f32x4(lit, lit * lit, 0, 0));
    return swatch;
  }

  private compare(survey: Survey, lab: StaticArray<v128>, voxel: i32, other: i32): void {
    const step = f32x4.sub(lab[voxel], lab[other]);
    const lighter = f32x4.extract_lane(step, 0);
    raise(survey.detail, voxel, other, abs(lighter));
    raise(survey.slope, voxel, other, abs(survey.lightness[voxel] - survey.lightness[other]));
    const one = survey.swatches[voxel];
    const two = survey.swatches[other];
    if (one === two || this.glows(one) !== this.glows(two)) return;
    // A step in lightness alone is more often painted shading than another material.
    const a = f32x4.extract_lane(step, 1);
    const b = f32x4.extract_lane(step, 2);
    const smoothStep = smoothStepAt(lab[voxel]);
    const roughness: f32 = (0.1 * lighter * lighter + a * a + b * b) / (smoothStep * smoothStep);
    if (roughness > 10) return;
    const border = this.borders.numberOf((min(one, two) << 16) | max(one, two));
    this.borders.add(border, 0, f32x4.splat(1 / (1 + roughness * (1 + roughness))));
  }
}

function smoothStepAt(lab: v128): f32 {
  const vividness = abs(f32x4.extract_lane(lab, 1)) + abs(f32x4.extract_lane(lab, 2));
  return SMOOTH_STEP * (f32x4.extract_lane(lab, 0) + 0.05 + 4 * vividness);
}

function raise(values: Floats, one: i32, other: i32, least: f32): void {
  values[one] = values[one] > least ? values[one] : least;
  values[other] = values[other] > least ? values[other] : least;
}

/** The voxels next to one along z, y and x, or -1. Beside it they may lie one higher or lower, as on a slope. */
class Neighbours {
  below: i32 = -1;
  before: i32 = -1;
  right: i32 = -1;
  private readonly cursor: CellCursor;
  /** Where the searches along y and x have got to. */
  private readonly reached: Ints = zeros<i32>(2);

  constructor(
    private readonly grid: BitGrid,
    private readonly cells: Ints,
  ) {
    this.cursor = new CellCursor(grid);
  }

  /** Voxels must come in their order. */
  moveTo(voxel: i32): void {
    const grid = this.grid;
    const cell = this.cells[voxel];
    this.cursor.moveTo(cell);
    const hasNext = this.cursor.z + 1 < grid.height && voxel + 1 < this.cells.length;
    this.below = hasNext && this.cells[voxel + 1] === cell + 1 ? voxel + 1 : -1;
    this.before = this.cursor.y + 1 < grid.depth ? this.near(0, cell + grid.height) : -1;
    this.right = this.cursor.x + 1 < grid.width ? this.near(1, cell + grid.depth * grid.height) : -1;
  }

  private near(search: i32, cell: i32): i32 {
    const cells = this.cells;
    const z = this.cursor.z;
    let at = this.reached[search];
    while (at < cells.length && cells[at] < cell) at++;
    this.reached[search] = at;
    if (at < cells.length && cells[at] <= cell + i32(z + 1 < this.grid.height)) return at;
    return z > 0 && cells[at - 1] === cell - 1 ? at - 1 : -1;
  }
}
