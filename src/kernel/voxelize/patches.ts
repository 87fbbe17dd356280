import { fourthOf, meanOf } from '../colour';
import { lanesAt, plusTimes, withLane } from '../lanes';
import { clamp, Ints } from '../numbers';
import { blank } from '../stack';
import { pointOnLine } from './projection';
import { Sight } from './sight';

/** A face that meets the mesh at a smaller cosine may have looked in under its outer layer. It is a last resort. */
const GRAZING: f32 = 0.4;

/** Six faces, with four places each. */
const MOST_PATCHES = 24;

/** What one voxel after another sees of the mesh, as a patch for each triangle. */
export class Patches {
  count: i32 = 0;
  readonly triangles: Ints = blank<i32>(MOST_PATCHES);

  /** For each patch, the sum of its places, from the voxel's centre, times their areas; and then the sum of those. */
  private readonly moments: StaticArray<v128> = blank<v128>(MOST_PATCHES);
  /** For each patch, the directions of the faces that see it, times the areas that they see. */
  private readonly outwards: StaticArray<v128> = blank<v128>(MOST_PATCHES);
  /** A bit for each patch that fills a whole face. */
  private whole: i32 = 0;
  private centre: v128 = f32x4.splat(0);
  private firstPlace: i32 = 0;
  /** For each axis, the middle of each of a face's four places from that of the face, with a weight of 1. */
  private readonly offsets: StaticArray<v128> = blank<v128>(12);

  /** Which way each face looks. */
  private readonly directions: StaticArray<v128> = blank<v128>(6);

  constructor(private readonly sight: Sight) {
    for (let face = 0; face < 6; face++) this.directions[face] = pointOnLine(face >> 1, 0, 0, face & 1 ? 1 : -1);
    for (let at = 0; at < 12; at++) {
      const offset = pointOnLine(at >> 2, at & 2 ? 0.25 : -0.25, at & 1 ? 0.25 : -0.25, 0);
      this.offsets[at] = f32x4.add(offset, f32x4(0, 0, 0, 1));
    }
  }

  /** Goes back to before the first voxel that the sight has. */
  restart(): void {
    this.firstPlace = 0;
  }

  /** Turns to the next voxel, which has these exposed faces and this centre. */
  gatherNext(faces: i32, centre: v128): void {
    this.count = this.whole = 0;
    this.centre = centre;
    for (let rest = faces; rest !== 0; rest &= rest - 1, this.firstPlace += 4) {
      this.gatherFace(this.firstPlace, ctz(rest));
    }
  }

  /** In quarters of a voxel's face. Each place counts by its cosine, which over three axes adds up to the true area. */
  areaOf(patch: i32): f32 {
    return fourthOf(this.moments[patch]);
  }

  /** The patch with the most area. */
  largest(): i32 {
    let largest = 0;
    for (let patch = 1; patch < this.count; patch++) if (this.areaOf(patch) > this.areaOf(largest)) largest = patch;
    return largest;
  }

  middleOf(patch: i32): v128 {
    return f32x4.add(this.centre, meanOf(this.moments[patch]));
  }

  /** For each axis, the share of a patch that the high face sees less the share that the low one sees. */
  outwardOf(patch: i32): v128 {
    return f32x4.div(this.outwards[patch], f32x4.splat(this.areaOf(patch)));
  }

  /** How wide a patch is, in halves of a voxel. */
  halvesOf(patch: i32, faces: i32): f32 {
    if ((this.whole >> patch) & 1) return 2;
    // A voxel with two opposite faces is part of a sheet, and sees it from both sides.
    const sides: f32 = faces & (faces >> 1) & 0b10101 ? 2 : 1;
    return clamp<f32>(sqrt(this.areaOf(patch) / sides), 1, 2);
  }

  /** Most faces see one triangle all over, and their places are added as one. */
  private gatherFace(at: i32, face: i32): void {
    const axis = face >> 1;
    const triangles = this.sight.triangles;
    const depths = this.sight.depths;
    if (i32x4.all_true(i32x4.eq(lanesAt(triangles, at), i32x4.splat(triangles[at])))) {
      if (triangles[at] === 0) return;
      const depth = f32x4.sub(f32x4.splat((depths[at] + depths[at + 3]) / 2), this.centre);
      const patch = this.add(triangles[at] - 1, face, 4, withLane(f32x4(0, 0, 0, 1), axis, depth));
      this.whole |= 1 << patch;
      return;
    }
    for (let place = 0; place < 4; place++) {
      if (triangles[at + place] === 0) continue;
      const depth = f32x4.sub(f32x4.splat(depths[at + place]), this.centre);
      this.add(triangles[at + place] - 1, face, 1, withLane(this.offsets[4 * axis + place], axis, depth));
    }
  }

  /** Adds some places around `middle` to the patch of a triangle, and returns that. */
  private add(triangle: i32, face: i32, places: f32, middle: v128): i32 {
    const cosine = this.sight.cosines[3 * triangle + (face >> 1)];
    let patch = 0;
    while (patch < this.count && this.triangles[patch] !== triangle) patch++;
    if (patch === this.count) {
      this.triangles[this.count++] = triangle;
      this.moments[patch] = f32x4.splat(0);
      this.outwards[patch] = f32x4.splat(0);
    }
    const area = places * (cosine > GRAZING ? cosine : 1e-6 * cosine);
    this.moments[patch] = plusTimes(this.moments[patch], area, middle);
    this.outwards[patch] = plusTimes(this.outwards[patch], area, this.directions[face]);
    return patch;
  }
}
