import { CellCursor } from '../bit-grid';
import { Bytes, clamp, Doubles, Ints } from '../numbers';
import { blank } from '../stack';
import { Surface } from '../surface';
import { rowAxisOf, spanAxisOf } from './projection';
import { Sight } from './sight';

/** A face that meets the mesh at a smaller cosine may have looked in under its outer layer. It is a last resort. */
const GRAZING = 0.4;

/** Six faces, with four places each. */
const MOST_PATCHES = 24;

/** What one voxel after another sees of the mesh, as a patch for each triangle. */
export class Patches {
  count: i32 = 0;
  /** The patch with the most area. */
  largest: i32 = 0;
  readonly triangles: Ints = blank<i32>(MOST_PATCHES);
  /** In quarters of a voxel's face. Each place counts by its cosine, which over three axes adds up to the true area. */
  readonly areas: Doubles = blank<f64>(MOST_PATCHES);

  /** 1 where a patch fills a whole face. */
  private readonly isWhole: Bytes = blank<u8>(MOST_PATCHES);
  /** For each patch, the sum of its places, from the voxel's centre, times their areas. */
  private readonly moments: Doubles = blank<f64>(3 * MOST_PATCHES);
  private readonly cell: Ints = blank<i32>(3);
  private readonly cursor: CellCursor;
  private voxel: i32 = 0;
  private firstPlace: i32 = 0;

  constructor(
    private readonly surface: Surface,
    private readonly sight: Sight,
  ) {
    this.cursor = new CellCursor(surface.grid);
  }

  /** Turns to the next voxel of the surface. */
  gatherNext(): void {
    const cursor = this.cursor;
    const areas = this.areas;
    cursor.moveTo(this.surface.cells[this.voxel]);
    this.cell[0] = cursor.x;
    this.cell[1] = cursor.y;
    this.cell[2] = cursor.z;
    this.count = this.largest = 0;
    for (let rest = i32(this.surface.faces[this.voxel]); rest !== 0; rest &= rest - 1, this.firstPlace += 4) {
      this.gatherFace(this.firstPlace, ctz(rest) >> 1);
    }
    for (let patch = 1; patch < this.count; patch++) if (areas[patch] > areas[this.largest]) this.largest = patch;
    this.voxel++;
  }

  /** How wide a patch is, in halves of a voxel. */
  halvesOf(patch: i32): f64 {
    if (this.isWhole[patch]) return 2;
    const faces = this.surface.faces[this.voxel - 1];
    // A voxel with two opposite faces is part of a sheet, and sees it from both sides.
    const sides: f64 = faces & (faces >> 1) & 0b10101 ? 2 : 1;
    return clamp<f64>(sqrt(this.areas[patch] / sides), 1, 2);
  }

  /** Writes the middle of a patch into `point`. */
  findCentre(patch: i32, point: Doubles): void {
    const share = 1 / this.areas[patch];
    for (let axis = 0; axis < 3; axis++) point[axis] = this.moments[3 * patch + axis] * share + this.cell[axis];
  }

  /** Most faces see one triangle all over, and their places are added as one. */
  private gatherFace(at: i32, axis: i32): void {
    const triangles = this.sight.triangles;
    const depths = this.sight.depths;
    const moments = this.moments;
    const first = triangles[at];
    const isWhole = ((first ^ triangles[at + 1]) | (first ^ triangles[at + 2]) | (first ^ triangles[at + 3])) === 0;
    const places = isWhole ? 4 : 1;
    for (let place = 0; place < 4; place += places) {
      const triangle = triangles[at + place] - 1;
      if (triangle < 0) continue;
      const cosine: f64 = this.sight.cosines[3 * triangle + axis];
      const area = (cosine > GRAZING ? cosine : 1e-6 * cosine) * places;
      const depth = (f64(depths[at + place]) + depths[at + place + places - 1]) / 2;
      const patch = this.patchOf(triangle);
      this.areas[patch] += area;
      moments[3 * patch + axis] += area * (depth - this.cell[axis]);
      if (isWhole) this.isWhole[patch] = 1;
      else {
        moments[3 * patch + rowAxisOf(axis)] += area * (f64(place >> 1) / 2 - 0.25);
        moments[3 * patch + spanAxisOf(axis)] += area * (f64(place & 1) / 2 - 0.25);
      }
    }
  }

  private patchOf(triangle: i32): i32 {
    const moments = this.moments;
    for (let patch = 0; patch < this.count; patch++) if (this.triangles[patch] === triangle) return patch;
    const patch = this.count++;
    this.triangles[patch] = triangle;
    this.isWhole[patch] = 0;
    this.areas[patch] = moments[3 * patch] = moments[3 * patch + 1] = moments[3 * patch + 2] = 0;
    return patch;
  }
}
