import { lowestBit } from '../../core/bit-grid.js';
import { FACE, type Surface } from '../../core/surface.js';
import { clamp } from '../../core/vec.js';
import { rowAxisOf, spanAxisOf } from './projection.js';
import type { Sight } from './sight.js';

/** A face that meets the mesh at a smaller cosine may have looked in under its outer layer. It is a last resort. */
const GRAZING = 0.4;

/** Six faces, with four places each. */
const MOST_PATCHES = 24;

/** What one voxel after another sees of the mesh, as a patch for each triangle. */
export class Patches {
  count = 0;
  /** The patch with the most area. */
  largest = 0;
  readonly triangles = new Int32Array(MOST_PATCHES);
  /** In quarters of a voxel's face. Each place counts by its cosine, which over three axes adds up to the true area. */
  readonly areas = new Float64Array(MOST_PATCHES);

  /** 1 where a patch fills a whole face. */
  private readonly isWhole = new Uint8Array(MOST_PATCHES);
  /** For each patch, the sum of its places, from the voxel's centre, times their areas. */
  private readonly moments = new Float64Array(3 * MOST_PATCHES);
  private readonly cell = new Int32Array(3);
  private readonly surface: Surface;
  private readonly sight: Sight;
  private voxel = 0;
  private firstPlace = 0;

  constructor(surface: Surface, sight: Sight) {
    this.surface = surface;
    this.sight = sight;
  }

  /** Turns to the next voxel of the surface. */
  gatherNext(): void {
    const { cell, voxel, areas } = this;
    const { cells, faces, grid } = this.surface;
    const column = (cells[voxel] / grid.size[2]) | 0;
    cell[0] = column / grid.size[1];
    cell[1] = column - cell[0] * grid.size[1];
    cell[2] = cells[voxel] - column * grid.size[2];
    this.count = this.largest = 0;
    for (let rest = faces[voxel]; rest !== 0; rest &= rest - 1, this.firstPlace += 4) {
      this.gatherFace(this.firstPlace, lowestBit(rest) >> 1);
    }
    for (let patch = 1; patch < this.count; patch++) if (areas[patch] > areas[this.largest]) this.largest = patch;
    this.voxel++;
  }

  /** How wide a patch is, in halves of a voxel. */
  halvesOf(patch: number): number {
    if (this.isWhole[patch]) return 2;
    const faces = this.surface.faces[this.voxel - 1];
    // A voxel with two opposite faces is part of a sheet, and sees it from both sides.
    const sides = faces & (faces >> 1) & (FACE.left | FACE.back | FACE.top) ? 2 : 1;
    return clamp(Math.sqrt(this.areas[patch] / sides), 1, 2);
  }

  /** Writes the middle of a patch into `point`. */
  findCentre(patch: number, point: Float64Array): void {
    const share = 1 / this.areas[patch];
    for (let axis = 0; axis < 3; axis++) point[axis] = this.cell[axis] + this.moments[3 * patch + axis] * share;
  }

  /** Most faces see one triangle all over, and their places are added as one. */
  private gatherFace(at: number, axis: number): void {
    const { triangles, depths, cosines } = this.sight;
    const { moments, areas } = this;
    const first = triangles[at];
    const isWhole = ((first ^ triangles[at + 1]) | (first ^ triangles[at + 2]) | (first ^ triangles[at + 3])) === 0;
    const places = isWhole ? 4 : 1;
    for (let place = 0; place < 4; place += places) {
      const triangle = triangles[at + place] - 1;
      if (triangle < 0) continue;
      const cosine = cosines[3 * triangle + axis];
      const area = places * (cosine > GRAZING ? cosine : 1e-6 * cosine);
      const depth = (depths[at + place] + depths[at + place + places - 1]) / 2;
      const patch = this.patchOf(triangle);
      areas[patch] += area;
      moments[3 * patch + axis] += area * (depth - this.cell[axis]);
      if (isWhole) this.isWhole[patch] = 1;
      else {
        moments[3 * patch + rowAxisOf(axis)] += area * ((place >> 1) / 2 - 0.25);
        moments[3 * patch + spanAxisOf(axis)] += area * ((place & 1) / 2 - 0.25);
      }
    }
  }

  private patchOf(triangle: number): number {
    const { triangles, moments } = this;
    for (let patch = 0; patch < this.count; patch++) if (triangles[patch] === triangle) return patch;
    const patch = this.count++;
    triangles[patch] = triangle;
    this.isWhole[patch] = 0;
    this.areas[patch] = moments[3 * patch] = moments[3 * patch + 1] = moments[3 * patch + 2] = 0;
    return patch;
  }
}
