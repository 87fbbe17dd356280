import { clamp, Doubles, Floats, Ints } from '../numbers';
import { blank } from '../stack';
import { PlacedMesh } from './place';
import { rowAxisOf, spanAxisOf } from './projection';
import { SkinMap } from './skin-map';
import { Texture, Wrap } from './texture';

/** Neighbouring voxels go back and forth between a few triangles, so this many stay worked out. */
const KEPT_TRIANGLES = 256;

/** How a surface looks: see `core/mesh.ts`. */
export class Material {
  constructor(
    readonly red: f32,
    readonly green: f32,
    readonly blue: f32,
    readonly texture: Texture | null,
    readonly wrapU: Wrap,
    readonly wrapV: Wrap,
    /** The opacity below which the skin is a hole, or 0. */
    readonly cutoff: f64,
  ) {}
}

/** Tells how the surface looks at a point on one triangle. Set `point`, then ask. */
export class Shader {
  /** Where to look, in the units of the placed mesh. */
  readonly point: Doubles = blank<f64>(3);
  /** The linear colour that `shade` found, and its opacity. */
  readonly colour: Floats = blank<f32>(4);

  private readonly kept: Ints = blank<i32>(KEPT_TRIANGLES).fill(-1);
  /** For each kept triangle, how the weights of its second and third corners follow from x, y, z and 1. */
  private readonly frames: Doubles = blank<f64>(8 * KEPT_TRIANGLES);
  private readonly skins: SkinMap = new SkinMap(KEPT_TRIANGLES);

  /** `uvs` and `colours` are empty if the mesh has none. A sharp shader takes single texels. */
  constructor(
    private readonly mesh: PlacedMesh,
    private readonly materials: StaticArray<Material>,
    private readonly uvs: Floats,
    private readonly colours: Floats,
    readonly isSharp: bool,
  ) {}

  /** Whether a triangle's skin can cut holes in it. */
  hasHoles(triangle: i32): bool {
    return this.materialOf(triangle).cutoff > 0;
  }

  /** Whether a triangle's skin is solid around `point`. */
  isOpaque(triangle: i32): bool {
    this.shade(triangle, 1);
    return this.colour[3] >= this.materialOf(triangle).cutoff;
  }

  /** The same for the point at `depth` on a line of cell centres along `axis`. */
  isOpaqueAt(triangle: i32, axis: i32, row: i32, cell: i32, depth: f64): bool {
    this.point[axis] = depth;
    this.point[rowAxisOf(axis)] = row;
    this.point[spanAxisOf(axis)] = cell;
    return this.isOpaque(triangle);
  }

  /** Finds the `colour` of the patch of a triangle around `point` that is `halves` of a voxel wide. */
  shade(triangle: i32, halves: f64): void {
    const colour = this.colour;
    const frames = this.frames;
    const point = this.point;
    const material = this.materialOf(triangle);
    const slot = triangle & (KEPT_TRIANGLES - 1);
    if (this.kept[slot] !== triangle) this.keep(triangle, slot, material.texture);
    const at = 8 * slot;
    const weights = this.skins.weights;
    weights[0] = point[0] * frames[at] + point[1] * frames[at + 1] + point[2] * frames[at + 2] + frames[at + 3];
    weights[1] = point[0] * frames[at + 4] + point[1] * frames[at + 5] + point[2] * frames[at + 6] + frames[at + 7];
    if (material.texture) this.skins.sample(slot, halves, material.wrapU, material.wrapV, colour);
    else colour[0] = colour[1] = colour[2] = colour[3] = 1;
    colour[0] *= material.red;
    colour[1] *= material.green;
    colour[2] *= material.blue;
    if (this.colours.length > 0) this.applyVertexColours(triangle, weights);
  }

  private materialOf(triangle: i32): Material {
    return this.materials[this.mesh.materials[triangle]];
  }

  private keep(triangle: i32, slot: i32, texture: Texture | null): void {
    const points = this.mesh.points;
    const frames = this.frames;
    const a = this.mesh.corner(triangle, 0);
    const b = this.mesh.corner(triangle, 1);
    const c = this.mesh.corner(triangle, 2);
    let bb: f64 = 0;
    let bc: f64 = 0;
    let cc: f64 = 0;
    for (let axis = 0; axis < 3; axis++) {
      const toB = f64(points[b + axis]) - points[a + axis];
      const toC = f64(points[c + axis]) - points[a + axis];
      bb += toB * toB;
      bc += toB * toC;
      cc += toC * toC;
    }
    const gram = bb * cc - bc * bc;
    const inverse = gram > 1e-18 ? 1 / gram : 0;
    const at = 8 * slot;
    frames[at + 3] = frames[at + 7] = 0;
    for (let axis = 0; axis < 3; axis++) {
      const toB = f64(points[b + axis]) - points[a + axis];
      const toC = f64(points[c + axis]) - points[a + axis];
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
      this.skins.setAxis(slot, part, first, toB, toC, this.isSharp || squaredRate < 0 ? 0 : sqrt(squaredRate));
    }
    this.skins.setTexture(slot, texture);
  }

  private cornerUv(corner: i32, part: i32): f64 {
    const value: f64 = this.uvs.length > 0 ? this.uvs[2 * this.mesh.triangles[corner] + part] : 0.5;
    // Larger ones mean nothing in 32 bits, and would stall the loops over texels.
    return abs(value) < 65536 ? value : 0;
  }

  private applyVertexColours(triangle: i32, weights: Doubles): void {
    const colours = this.colours;
    const second = clamp<f64>(weights[0], 0, 1);
    const third = clamp<f64>(weights[1], 0, 1 - second);
    const a = this.mesh.corner(triangle, 0);
    const b = this.mesh.corner(triangle, 1);
    const c = this.mesh.corner(triangle, 2);
    for (let part = 0; part < 3; part++) {
      const mixed = (1 - second - third) * colours[a + part] + second * colours[b + part] + third * colours[c + part];
      this.colour[part] = f32(mixed * this.colour[part]);
    }
  }
}
