import { CellCursor } from '../bit-grid';
import { fourthOf, meanOf } from '../colour';
import { lanesAt, plusTimes } from '../lanes';
import { clamp, PIECE } from '../numbers';
import { blank } from '../stack';
import { Surface } from '../surface';
import { MOST_PATCHES, Patches } from './patches';
import { pointOnLine } from './projection';
import { Sight } from './sight';

/** A face that meets the mesh at a smaller cosine may have looked in under its outer layer. It is a last resort. */
const GRAZING: f32 = 0.4;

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
    const sight = this.sight;
    const patches = this.patches;
    const centre = f32x4.convert_i32x4_s(this.cursor.lanesOf(this.surface.cells[voxel]));
    let end = first;
    let at = this.nextPlace;
    for (let rest = i32(this.surface.faces[voxel]); rest !== 0; rest &= rest - 1, at += 4) {
      const face = ctz(rest);
      const along = f32x4.ne(this.directions[face], f32x4.splat(0));
      // Most faces see one triangle all over, and their places are added as one.
      const seen = lanesAt(sight.triangles, at);
      const isWhole = i32x4.bitmask(i32x4.eq(seen, i32x4.shuffle(seen, seen, 0, 0, 0, 0))) === 0b1111;
      let place = 0;
      do {
        const triangle = sight.triangles[at + place] - 1;
        if (triangle < 0) continue;
        const depth = isWhole ? (sight.depths[at] + sight.depths[at + 3]) / 2 : sight.depths[at + place];
        const offset = isWhole ? f32x4(0, 0, 0, 1) : this.offsets[4 * (face >> 1) + place];
        const middle = v128.bitselect(f32x4.sub(f32x4.splat(depth), centre), offset, along);
        const cosine = sight.cosines[3 * triangle + (face >> 1)];
        const area = (isWhole ? f32(4) : f32(1)) * (cosine > GRAZING ? cosine : 1e-6 * cosine);
        let moment = f32x4.mul(f32x4.splat(area), middle);
        let outward = plusTimes(f32x4(0, 0, 0, f32(isWhole)), area, this.directions[face]);
        let patch = first;
        while (patch < end && patches.triangles[patch] !== triangle) patch++;
        if (patch < end) {
          moment = f32x4.add(this.moments[patch], moment);
          outward = f32x4.add(patches.outwards[patch], outward);
        } else {
          patches.voxels[end] = voxel;
          patches.triangles[end] = triangle;
          patches.middles[end++] = centre;
        }
        this.moments[patch] = moment;
        patches.outwards[patch] = outward;
      } while (!isWhole && ++place < 4);
    }
    this.nextPlace = at;
    return end - first > 1 ? this.dropSmall(first, end) : end;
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
