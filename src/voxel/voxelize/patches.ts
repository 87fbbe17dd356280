import { lowestBit } from '../../core/bit-grid.js';
import type { Surface } from '../../core/surface.js';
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
  /** The most places that a patch fills in any one face, or 2 if that is more. */
  readonly fills = new Uint8Array(MOST_PATCHES);

  /** For each patch, the sum of its places times their areas. */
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
    const { cell, voxel } = this;
    const { cells, faces, grid } = this.surface;
    const column = (cells[voxel] / grid.size[2]) | 0;
    cell[0] = column / grid.size[1];
    cell[1] = column - cell[0] * grid.size[1];
    cell[2] = cells[voxel] - column * grid.size[2];
    this.count = this.largest = 0;
    for (let rest = faces[voxel]; rest !== 0; rest &= rest - 1, this.firstPlace += 4) {
      this.gatherFace(this.firstPlace, lowestBit(rest) >> 1);
    }
    this.voxel++;
  }

  /** Writes the middle of a patch into `point`. */
  findCentre(patch: number, point: Float64Array): void {
    const share = 1 / this.areas[patch];
    for (let axis = 0; axis < 3; axis++) point[axis] = this.moments[3 * patch + axis] * share;
  }

  /** Neighbouring places that see the same triangle, as most do, are added as one. */
  private gatherFace(at: number, axis: number): void {
    const { triangles, depths } = this.sight;
    const { cell, moments, areas } = this;
    for (let place = 0; place < 4; ) {
      const seen = triangles[at + place];
      let places = 0;
      let depth = 0;
      let row = 0;
      let span = 0;
      for (; place < 4 && triangles[at + place] === seen; place++, places++) {
        depth += depths[at + place];
        row += place >> 1;
        span += place & 1;
      }
      if (seen === 0) continue;
      const cosine = this.sight.cosines[3 * (seen - 1) + axis];
      const weight = cosine > GRAZING ? cosine : 1e-6 * cosine;
      const patch = this.patchOf(seen - 1);
      const u = rowAxisOf(axis);
      const v = spanAxisOf(axis);
      moments[3 * patch + axis] += weight * depth;
      moments[3 * patch + u] += weight * (places * (cell[u] - 0.25) + row / 2);
      moments[3 * patch + v] += weight * (places * (cell[v] - 0.25) + span / 2);
      areas[patch] += weight * places;
      if (places > this.fills[patch]) this.fills[patch] = places;
      if (areas[patch] > areas[this.largest]) this.largest = patch;
    }
  }

  private patchOf(triangle: number): number {
    const { triangles, moments } = this;
    for (let patch = 0; patch < this.count; patch++) if (triangles[patch] === triangle) return patch;
    const patch = this.count++;
    triangles[patch] = triangle;
    this.fills[patch] = 2;
    this.areas[patch] = moments[3 * patch] = moments[3 * patch + 1] = moments[3 * patch + 2] = 0;
    return patch;
  }
}
