import type { Mesh, Wrap } from '../../core/mesh.js';
import { clamp } from '../../core/vec.js';
import type { PlacedMesh } from './place.js';
import { rowAxisOf, spanAxisOf } from './projection.js';
import { SkinMap } from './skin-map.js';
import { type Texture, textureOf } from './texture.js';

/** `area` averages the skin that a voxel covers, and `nearest` takes one texel, which keeps pixel art crisp. */
export type Filter = 'area' | 'nearest';

const REPEATED: readonly [Wrap, Wrap] = ['repeat', 'repeat'];

/** Neighbouring voxels go back and forth between a few triangles, so this many stay worked out. */
const KEPT_TRIANGLES = 256;

/** Tells how the surface looks at a point on one triangle. Set `point`, then ask. */
export class Shader {
  /** Where to look, in the units of the placed mesh. */
  readonly point = new Float64Array(3);
  /** The linear colour that `shade` found, and its opacity. */
  readonly colour = new Float32Array(4);

  private readonly triangles: Uint32Array;
  private readonly points: Float32Array;
  private readonly triangleMaterials: Uint16Array;
  // For each material, in lists whose form V8 finds the same for every mesh.
  private readonly tints: Float32Array;
  private readonly textures: (Texture | undefined)[];
  private readonly wraps: (readonly [Wrap, Wrap])[];
  /** The opacity below which the skin is a hole, or 0. */
  private readonly cutoffs: Float64Array;
  /** These are empty if the mesh has none. */
  private readonly uvs: Float32Array;
  private readonly colours: Float32Array;
  private readonly isSharp: boolean;
  private readonly kept = new Int32Array(KEPT_TRIANGLES).fill(-1);
  /** For each kept triangle, how the weights of its second and third corners follow from x, y, z and 1. */
  private readonly frames = new Float64Array(8 * KEPT_TRIANGLES);
  private readonly skins = new SkinMap(KEPT_TRIANGLES);

  constructor(mesh: Mesh, { triangles, points }: PlacedMesh, filter: Filter) {
    this.triangles = triangles;
    this.points = points;
    this.triangleMaterials = mesh.triangleMaterials;
    const { materials } = mesh;
    this.tints = Float32Array.from(materials.flatMap(({ colour }) => colour));
    this.textures = Array.from(
      materials,
      ({ skin, alphaCutoff }) => skin && textureOf(skin, alphaCutoff !== undefined),
    );
    this.wraps = Array.from(materials, ({ wrap }) => wrap ?? REPEATED);
    this.cutoffs = Float64Array.from(materials, ({ skin, alphaCutoff }) => (skin && alphaCutoff) || 0);
    this.uvs = mesh.uvs ?? new Float32Array(0);
    this.colours = mesh.colours ?? new Float32Array(0);
    this.isSharp = filter === 'nearest';
  }

  /** Whether a triangle's skin can cut holes in it. */
  hasHoles(triangle: number): boolean {
    return this.cutoffs[this.triangleMaterials[triangle]] > 0;
  }

  /** Whether a triangle's skin is solid around `point`. */
  isOpaque(triangle: number): boolean {
    this.shade(triangle, 1);
    return this.colour[3] >= this.cutoffs[this.triangleMaterials[triangle]];
  }

  /** The same for the point at `depth` on a line of cell centres along `axis`. */
  isOpaqueAt(triangle: number, axis: number, row: number, cell: number, depth: number): boolean {
    this.point[axis] = depth;
    this.point[rowAxisOf(axis)] = row;
    this.point[spanAxisOf(axis)] = cell;
    return this.isOpaque(triangle);
  }

  /** Finds the `colour` of the patch of a triangle around `point` that is `halves` of a voxel wide. */
  shade(triangle: number, halves: number): void {
    const { colour, frames, point, tints } = this;
    const material = this.triangleMaterials[triangle];
    const texture = this.textures[material];
    const slot = triangle & (KEPT_TRIANGLES - 1);
    if (this.kept[slot] !== triangle) this.keep(triangle, slot, texture);
    const at = 8 * slot;
    const { weights } = this.skins;
    weights[0] = point[0] * frames[at] + point[1] * frames[at + 1] + point[2] * frames[at + 2] + frames[at + 3];
    weights[1] = point[0] * frames[at + 4] + point[1] * frames[at + 5] + point[2] * frames[at + 6] + frames[at + 7];
    if (texture) this.skins.sample(slot, halves, this.wraps[material], colour);
    else colour[0] = colour[1] = colour[2] = colour[3] = 1;
    colour[0] *= tints[3 * material];
    colour[1] *= tints[3 * material + 1];
    colour[2] *= tints[3 * material + 2];
    if (this.colours.length > 0) this.applyVertexColours(triangle, weights);
  }

  private keep(triangle: number, slot: number, texture: Texture | undefined): void {
    const { points, triangles, frames } = this;
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    let bb = 0;
    let bc = 0;
    let cc = 0;
    for (let axis = 0; axis < 3; axis++) {
      const toB = points[b + axis] - points[a + axis];
      const toC = points[c + axis] - points[a + axis];
      bb += toB * toB;
      bc += toB * toC;
      cc += toC * toC;
    }
    const gram = bb * cc - bc * bc;
    const inverse = gram > 1e-18 ? 1 / gram : 0;
    const at = 8 * slot;
    frames[at + 3] = frames[at + 7] = 0;
    for (let axis = 0; axis < 3; axis++) {
      const toB = points[b + axis] - points[a + axis];
      const toC = points[c + axis] - points[a + axis];
      frames[at + axis] = (cc * toB - bc * toC) * inverse;
      frames[at + 4 + axis] = (bb * toC - bc * toB) * inverse;
      frames[at + 3] -= frames[at + axis] * points[a + axis];
      frames[at + 7] -= frames[at + 4 + axis] * points[a + axis];
    }
    this.kept[slot] = triangle;
    if (!texture) return;
    for (let part = 0; part < 2; part++) {
      const first = this.cornerUv(3 * triangle, part);
      const toB = this.cornerUv(3 * triangle + 1, part) - first;
      const toC = this.cornerUv(3 * triangle + 2, part) - first;
      const squaredRate = (toB * toB * cc - 2 * toB * toC * bc + toC * toC * bb) * inverse;
      this.skins.setAxis(slot, part, first, toB, toC, this.isSharp || squaredRate < 0 ? 0 : Math.sqrt(squaredRate));
    }
    this.skins.setTexture(slot, texture);
  }

  private cornerUv(corner: number, part: number): number {
    const value = this.uvs.length > 0 ? this.uvs[2 * this.triangles[corner] + part] : 0.5;
    // Larger ones mean nothing in 32 bits, and would stall the loops over texels.
    return Math.abs(value) < 65536 ? value : 0;
  }

  private applyVertexColours(triangle: number, weights: Float64Array): void {
    const { triangles, colours } = this;
    const second = clamp(weights[0], 0, 1);
    const third = clamp(weights[1], 0, 1 - second);
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    for (let part = 0; part < 3; part++) {
      this.colour[part] *=
        (1 - second - third) * colours[a + part] + second * colours[b + part] + third * colours[c + part];
    }
  }
}
