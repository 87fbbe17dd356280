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
    for (let axis = 0; axis < 3; axis++) point[axis] = this.moments[3 * patch + axis] * share;
  }

  private gatherFace(at: number, axis: number): void {
    const { triangles, depths } = this.sight;
    const first = triangles[at];
    if (((first ^ triangles[at + 1]) | (first ^ triangles[at + 2]) | (first ^ triangles[at + 3])) === 0) {
      this.add(first - 1, 4, axis, 0, 0, (depths[at] + depths[at + 3]) / 2);
      return;
    }
    for (let place = 0; place < 4; place++) {
      this.add(triangles[at + place] - 1, 1, axis, (place >> 1) / 2 - 0.25, (place & 1) / 2 - 0.25, depths[at + place]);
    }
  }

  /** Adds some places of a face, whose middle lies `row` and `span` from the face's. Triangle -1 is none. */
  private add(triangle: number, places: number, axis: number, row: number, span: number, depth: number): void {
    if (triangle < 0) return;
    const { cell, moments, areas } = this;
    const cosine = this.sight.cosines[3 * triangle + axis];
    const area = places * (cosine > GRAZING ? cosine : 1e-6 * cosine);
    const patch = this.patchOf(triangle);
    const u = rowAxisOf(axis);
    const v = spanAxisOf(axis);
    moments[3 * patch + axis] += area * depth;
    moments[3 * patch + u] += area * (cell[u] + row);
    moments[3 * patch + v] += area * (cell[v] + span);
    areas[patch] += area;
    this.isWhole[patch] |= places >> 2;
    if (areas[patch] > areas[this.largest]) this.largest = patch;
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
