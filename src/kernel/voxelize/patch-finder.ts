import { CellCursor } from '../bit-grid';
import { fourthOf, meanOf } from '../colour';
import { lanesAt, plusTimes } from '../lanes';
import { clamp, PIECE } from '../numbers';
import { blank } from '../stack';
import { Surface } from '../surface';
import { MOST_PATCHES, Patches } from './patches';
import { pointOnLine } from './projection';
import { Sight } from './sight';

/** A patch that weighs less than this share of its voxel's heaviest cannot change the colour. */
const NEGLIGIBLE: f32 = 1e-3;

/** Joins the places at which a voxel sees the same triangle into a patch. */
export class PatchFinder {
  readonly patches: Patches = new Patches();

  /** The sum of a patch's places, from the voxel's centre, times their areas; and then the sum of those. */
  private readonly moments: StaticArray<v128> = blank<v128>(MOST_PATCHES);
  /** For each axis, the middle of each of a face's four places from that of the face, with a weight of 1. */
  private readonly offsets: StaticArray<v128> = blank<v128>(12);
  /** Which way each face looks. */
  private readonly directions: StaticArray<v128> = blank<v128>(6);
  private readonly cursor: CellCursor;
  private nextPlace: i32 = 0;

  /** A sharp one gives each voxel only its largest patch. */
  constructor(
    private readonly surface: Surface,
    private readonly sight: Sight,
    private readonly isSharp: bool,
  ) {
    this.cursor = new CellCursor(surface.grid);
    for (let face = 0; face < 6; face++) this.directions[face] = pointOnLine(face >> 1, 0, 0, face & 1 ? 1 : -1);
    for (let at = 0; at < 12; at++) {
      const offset = pointOnLine(at >> 2, at & 2 ? 0.25 : -0.25, at & 1 ? 0.25 : -0.25, 0);
      this.offsets[at] = f32x4.add(offset, f32x4(0, 0, 0, 1));
    }
  }

  /** Goes back to the first voxel that the sight has. */
  restart(): void {
    this.nextPlace = 0;
  }

  /** Fills `patches` from the next voxels, which start at `voxel` and go up to `end`. Returns the first that is left. */
  findPiece(voxel: i32, end: i32): i32 {
    let count = 0;
    for (; voxel < end && count < PIECE; voxel++) count = this.addVoxel(voxel, count);
    this.patches.count = count;
    this.measurePiece();
    return voxel;
  }

  /** Lists a voxel's patches from `first` on, each with the voxel's centre as its middle. Returns where they end. */
  private addVoxel(voxel: i32, first: i32): i32 {
    const triangles = this.sight.triangles;
    const depths = this.sight.depths;
    this.patches.voxels[first] = voxel;
    this.patches.middles[first] = f32x4.convert_i32x4_s(this.cursor.lanesOf(this.surface.cells[voxel]));
    let end = first;
    let at = this.nextPlace;
    let rest = i32(this.surface.faces[voxel]);
    do {
      const face = ctz(rest);
      const seen = lanesAt(triangles, at);
      // Most faces see one triangle all over, and their places are added as one.
      if (i32x4.bitmask(i32x4.eq(seen, i32x4.shuffle(seen, seen, 0, 0, 0, 0))) !== 0b1111)
        end = this.addPlaces(first, end, face, at);
      else if (triangles[at] !== 0) {
        const triangle = triangles[at] - 1;
        const depth = (depths[at] + depths[at + 3]) / 2;
        const whole = f32x4(0, 0, 0, 1);
        end = inline.always(this.add(first, end, face, triangle, depth, whole, 4, whole));
      }
      at += 4;
      rest &= rest - 1;
    } while (rest !== 0);
    this.nextPlace = at;
    return end - first > 1 ? this.dropSmall(first, end) : end;
  }

  private addPlaces(first: i32, end: i32, face: i32, at: i32): i32 {
    const sight = this.sight;
    for (let place = 0; place < 4; place++) {
      const triangle = sight.triangles[at + place] - 1;
      const offset = this.offsets[4 * (face >> 1) + place];
      if (triangle >= 0)
        end = this.add(first, end, face, triangle, sight.depths[at + place], offset, 1, f32x4.splat(0));
    }
    return end;
  }

  /** Adds some `places` of a face to the patch of their triangle, which is new unless it is from `first` up to `end`. */
  private add(
    first: i32,
    end: i32,
    face: i32,
    triangle: i32,
    depth: f32,
    offset: v128,
    places: f32,
    filled: v128,
  ): i32 {
    const patches = this.patches;
    const centre = patches.middles[first];
    const direction = this.directions[face];
    const middle = v128.bitselect(offset, f32x4.sub(f32x4.splat(depth), centre), f32x4.eq(direction, f32x4.splat(0)));
    const area = places * this.sight.weights[3 * triangle + (face >> 1)];
    const moment = f32x4.mul(f32x4.splat(area), middle);
    const outward = plusTimes(filled, area, direction);
    for (let patch = end - 1; patch >= first; patch--) {
      if (patches.triangles[patch] !== triangle) continue;
      this.moments[patch] = f32x4.add(this.moments[patch], moment);
      patches.outwards[patch] = f32x4.add(patches.outwards[patch], outward);
      return end;
    }
    patches.triangles[end] = triangle;
    this.moments[end] = moment;
    patches.outwards[end] = outward;
    return end + 1;
  }

  /** Leaves out those of a voxel's patches that do not count, and returns where the rest end. */
  private dropSmall(first: i32, end: i32): i32 {
    const moments = this.moments;
    const patches = this.patches;
    let largest = first;
    for (let patch = first + 1; patch < end; patch++) {
      if (fourthOf(moments[patch]) > fourthOf(moments[largest])) largest = patch;
    }
    const least = NEGLIGIBLE * fourthOf(moments[largest]);
    let kept = first;
    for (let patch = first; patch < end; patch++) {
      if (this.isSharp ? patch !== largest : fourthOf(moments[patch]) < least) continue;
      patches.voxels[kept] = patches.voxels[first];
      patches.middles[kept] = patches.middles[first];
      patches.triangles[kept] = patches.triangles[patch];
      patches.outwards[kept] = patches.outwards[patch];
      moments[kept++] = moments[patch];
    }
    return kept;
  }

  private measurePiece(): void {
    const patches = this.patches;
    for (let patch = 0; patch < patches.count; patch++) {
      const moment = this.moments[patch];
      const area = fourthOf(moment);
      const fillsFace = fourthOf(patches.outwards[patch]) > 0;
      patches.areas[patch] = area;
      patches.middles[patch] = f32x4.add(patches.middles[patch], meanOf(moment));
      patches.widths[patch] = fillsFace ? 2 : widthOf(area, this.surface.faces[patches.voxels[patch]]);
    }
  }
}

/** A voxel with two opposite faces is part of a sheet, and sees it from both sides. */
function widthOf(area: f32, faces: i32): f32 {
  const sides: f32 = faces & (faces >> 1) & 0b10101 ? 2 : 1;
  return clamp<f32>(sqrt(area / sides), 1, 2);
}
