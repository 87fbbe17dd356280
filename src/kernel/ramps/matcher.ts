import { BitGrid } from '../bit-grid';
import { fourthOf, oklabOf, withFourth } from '../colour';
import { lanesAt, setLanes, setTriple } from '../lanes';
import { Bytes, clamp, Floats, Ints } from '../numbers';
import { blank, mark, release } from '../stack';
import { chooseRamps } from './choose';
import { grainStrength, noiseAt } from './grain';
import { aboveBlack, brightened } from './lit-colours';
import { Neighbours } from './neighbours';
import { Ramps } from './ramps';
import { Shades } from './shades';
import { Swatches } from './swatches';

/** Light neighbours whose colours are further apart than this are seldom of one material. Dark and dull ones differ less. */
const SMOOTH_STEP: f32 = 0.012;
const USUAL_SIZE: f32 = 64;

/**
 * Matches the frames of a model along ramps: `add` each of them, and then ask for their indices. Asking settles the
 * ramps of the colours so far. One more run of frames may follow, and speaks only for the colours that are new.
 */
export class RampMatcher {
  private readonly swatches: Swatches = new Swatches();
  /** How many voxels of the frame make one of a model of the usual size. A gradient is that much smoother and wider. */
  private fineness: f32 = 1;
  private shades: Shades | null = null;
  private laterShades: Shades | null = null;
  /** For each voxel of the frame at hand: its unlit OKLab and its lit lightness, and the largest step to a neighbour's. */
  private readonly lab: StaticArray<v128>;
  private readonly steps: StaticArray<v128>;

  /** No frame has more than `mostVoxels`. */
  constructor(
    private readonly ramps: Ramps,
    private readonly grain: f32,
    mostVoxels: i32,
  ) {
    this.lab = blank<v128>(mostVoxels);
    this.steps = blank<v128>(mostVoxels);
  }

  /**
   * Returns the swatch of each voxel. It lights `colours`, and gives `lightness` its grain, which is anchored at the cell
   * `origin`. `glows` is empty if no voxel does.
   */
  add(box: BitGrid, cells: Ints, origin: Ints, colours: Floats, lightness: Floats, glows: Bytes): Ints {
    if (this.swatches.settled === 0)
      this.fineness = clamp<f32>(f32(max(box.width, max(box.depth, box.height))) / USUAL_SIZE, 0.5, 4);
    const swatches = blank<i32>(cells.length);
    this.light(colours, lightness);
    for (let voxel = 0; voxel < cells.length; voxel++) {
      swatches[voxel] = this.swatches.add(this.lab[voxel], glows.length > 0 && glows[voxel] !== 0);
    }
    const beside = new Neighbours(box, cells);
    for (let voxel = 0; voxel < cells.length; voxel++) {
      beside.moveTo(voxel);
      if (beside.below >= 0) this.compare(swatches, voxel, beside.below);
      if (beside.before >= 0) this.compare(swatches, voxel, beside.before);
      if (beside.right >= 0) this.compare(swatches, voxel, beside.right);
      if (!this.swatches.glows(swatches[voxel])) lightness[voxel] += this.grainAt(voxel, beside, origin);
    }
    return swatches;
  }

  /** The indices of a frame, from its swatches and the lightness that `add` left. */
  indicesOf(swatches: Ints, lightness: Floats): Bytes {
    if (this.shades === null) {
      this.shades = chooseRamps(this.swatches, this.ramps);
      this.swatches.settled = this.swatches.count;
    }
    const settled = this.swatches.settled;
    if (this.laterShades === null && this.swatches.count > settled) {
      this.laterShades = chooseRamps(this.swatches, this.ramps);
    }
    const indices = blank<u8>(swatches.length);
    for (let voxel = 0; voxel < indices.length; voxel++) {
      const shades = changetype<Shades>(swatches[voxel] < settled ? this.shades : this.laterShades);
      indices[voxel] = u8(shades.indexAt(swatches[voxel], lightness[voxel]));
    }
    return indices;
  }

  /** OKLab has a loop of its own, in which one voxel's long chain of steps overlaps the next one's. */
  private light(colours: Floats, lightness: Floats): void {
    const top = mark();
    for (let at = 0; at < colours.length; at += 4) setLanes(colours, at, aboveBlack(lanesAt(colours, at)));
    const unlit = oklabOf(colours);
    for (let voxel = 0, at = 0; voxel < lightness.length; voxel++, at += 3) {
      setTriple(colours, at, brightened(lanesAt(colours, at), lightness[voxel] / unlit[at]));
      this.lab[voxel] = withFourth(lanesAt(unlit, at), lightness[voxel]);
      this.steps[voxel] = f32x4.splat(0);
    }
    release(top);
  }

  private compare(swatches: Ints, voxel: i32, other: i32): void {
    const step = f32x4.abs(f32x4.sub(this.lab[voxel], this.lab[other]));
    this.steps[voxel] = f32x4.pmax(this.steps[voxel], step);
    this.steps[other] = f32x4.pmax(this.steps[other], step);
    if (swatches[voxel] === swatches[other]) return;
    const roughness = this.fineness * this.fineness * roughnessOf(step, this.lab[voxel]);
    if (roughness > 8) return;
    this.swatches.addBorder(swatches[voxel], swatches[other], this.fineness / (0.3 + roughness * (1.5 + roughness)));
  }

  private grainAt(voxel: i32, place: Neighbours, origin: Ints): f32 {
    const steps = this.steps[voxel];
    const strength = grainStrength(
      this.grain,
      fourthOf(this.lab[voxel]),
      f32x4.extract_lane(steps, 0),
      fourthOf(steps),
    );
    return strength * noiseAt(place.cursor.x - origin[0], place.cursor.y - origin[1], place.cursor.z - origin[2]);
  }
}

/** The square of a step from a colour, in smooth steps. One in lightness is more often shading than another material. */
function roughnessOf(step: v128, lab: v128): f32 {
  const smooth = SMOOTH_STEP * (0.05 + sumOfThree(f32x4.mul(f32x4.abs(lab), f32x4(1, 4, 4, 0))));
  return sumOfThree(f32x4.mul(f32x4.mul(step, step), f32x4(0.1, 1, 1, 0))) / (smooth * smooth);
}

function sumOfThree(lanes: v128): f32 {
  return f32x4.extract_lane(lanes, 0) + f32x4.extract_lane(lanes, 1) + f32x4.extract_lane(lanes, 2);
}
