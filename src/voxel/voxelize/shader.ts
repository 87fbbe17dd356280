import type { Material, Mesh, Wrap } from '../../core/mesh.js';
import type { PlacedMesh } from './place.js';
import { rowAxisOf, spanAxisOf } from './projection.js';
import { type Texture, textureOf } from './texture.js';

/** `area` averages the skin that a voxel covers, and `nearest` takes one texel, which keeps pixel art crisp. */
export type Filter = 'area' | 'nearest';

const REPEATED: readonly [Wrap, Wrap] = ['repeat', 'repeat'];

/** Skin coordinates beyond this mean nothing in 32 bits, and would stall the loops over texels. */
const LARGEST_UV = 65536;

/** Tells how the surface looks at a point on one triangle. Set `point`, then ask. */
export class Shader {
  /** Where to look, in the units of the placed mesh. */
  readonly point = new Float64Array(3);
  /** The linear colour that `shade` found, and its opacity. */
  readonly colour = new Float32Array(4);

  private readonly mesh: Mesh;
  private readonly points: Float32Array;
  private readonly isSharp: boolean;
  /** For each material, whether its skin can cut holes. */
  private readonly isHoled: Uint8Array;
  private triangle = -1;
  private material: Material;
  private texture: Texture | undefined;
  /** The first corner, then how the weights of the second and third corners change along each axis. */
  private readonly frame = new Float64Array(9);
  /** For u and then v: the value at the first corner, the steps to the others, the change in a voxel, least, most. */
  private readonly mapping = new Float64Array(12);
  private second = 0.5;
  private third = 0.5;

  constructor({ mesh, points }: PlacedMesh, filter: Filter) {
    this.mesh = mesh;
    this.points = points;
    this.isSharp = filter === 'nearest';
    this.material = mesh.materials[0];
    this.isHoled = Uint8Array.from(mesh.materials, ({ skin, alphaCutoff }) =>
      Number(skin && alphaCutoff !== undefined),
    );
  }

  /** Whether a triangle's skin can cut holes in it. */
  hasHoles(triangle: number): boolean {
    return this.isHoled[this.mesh.triangleMaterials[triangle]] === 1;
  }

  /** Whether a triangle's skin is solid around `point`. */
  isOpaque(triangle: number): boolean {
    this.shade(triangle, 1);
    return this.colour[3] >= (this.material.alphaCutoff ?? 0);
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
    if (triangle !== this.triangle) this.select(triangle);
    const { colour, texture, mesh } = this;
    const tint = this.material.colour;
    this.locate();
    if (texture) this.sampleSkin(texture, halves);
    else colour[0] = colour[1] = colour[2] = colour[3] = 1;
    colour[0] *= tint[0];
    colour[1] *= tint[1];
    colour[2] *= tint[2];
    if (mesh.colours) this.applyVertexColours(mesh.colours);
  }

  private select(triangle: number): void {
    this.triangle = triangle;
    const { points, frame, mesh } = this;
    const a = 3 * mesh.triangles[3 * triangle];
    const b = 3 * mesh.triangles[3 * triangle + 1];
    const c = 3 * mesh.triangles[3 * triangle + 2];
    let bb = 0;
    let bc = 0;
    let cc = 0;
    for (let axis = 0; axis < 3; axis++) {
      const toB = points[b + axis] - points[a + axis];
      const toC = points[c + axis] - points[a + axis];
      bb += toB * toB;
      bc += toB * toC;
      cc += toC * toC;
      frame[axis] = points[a + axis];
      frame[3 + axis] = toB;
      frame[6 + axis] = toC;
    }
    const gram = bb * cc - bc * bc;
    const inverse = gram > 1e-18 ? 1 / gram : 0;
    for (let axis = 0; axis < 3; axis++) {
      const toB = frame[3 + axis];
      const toC = frame[6 + axis];
      frame[3 + axis] = (cc * toB - bc * toC) * inverse;
      frame[6 + axis] = (bb * toC - bc * toB) * inverse;
    }

    const material = mesh.materials[mesh.triangleMaterials[triangle]];
    if (material !== this.material || !this.texture) {
      this.texture = material.skin && textureOf(material.skin, material.alphaCutoff !== undefined);
    }
    this.material = material;
    if (this.texture) for (let part = 0; part < 2; part++) this.mapSkin(part);
  }

  /** Works out how u (part 0) or v (part 1) runs over the triangle. */
  private mapSkin(part: number): void {
    const { frame, mapping } = this;
    const a = this.cornerUv(0, part);
    const b = this.cornerUv(1, part);
    const c = this.cornerUv(2, part);
    let squaredRate = 0;
    for (let axis = 0; axis < 3; axis++) squaredRate += ((b - a) * frame[3 + axis] + (c - a) * frame[6 + axis]) ** 2;
    const at = 6 * part;
    mapping[at] = a;
    mapping[at + 1] = b - a;
    mapping[at + 2] = c - a;
    mapping[at + 3] = Math.sqrt(squaredRate);
    mapping[at + 4] = Math.min(a, b, c);
    mapping[at + 5] = Math.max(a, b, c);
  }

  private cornerUv(corner: number, part: number): number {
    const { uvs, triangles } = this.mesh;
    const value = uvs ? uvs[2 * triangles[3 * this.triangle + corner] + part] : 0.5;
    return Math.abs(value) < LARGEST_UV ? value : 0;
  }

  /** Finds the corner weights of `point`. */
  private locate(): void {
    const { frame, point } = this;
    const x = point[0] - frame[0];
    const y = point[1] - frame[1];
    const z = point[2] - frame[2];
    this.second = x * frame[3] + y * frame[4] + z * frame[5];
    this.third = x * frame[6] + y * frame[7] + z * frame[8];
  }

  private sampleSkin(texture: Texture, halves: number): void {
    const { mapping } = this;
    const { box, fence } = texture;
    for (let part = 0, at = 0; part < 2; part++, at += 6) {
      const least = mapping[at + 4];
      const most = mapping[at + 5];
      const value = mapping[at] + this.second * mapping[at + 1] + this.third * mapping[at + 2];
      const centre = Math.max(Math.min(value, most - 1e-6), least);
      const reach = this.isSharp ? 0 : (halves * mapping[at + 3]) / 4;
      // Stay within the triangle's own part of the skin, as what lies beside it belongs elsewhere. A triangle smaller
      // than the patch must stand for its neighbours, though.
      const isLarge = most - least > 2 * reach;
      fence[part] = isLarge ? least : Number.NEGATIVE_INFINITY;
      fence[part + 2] = isLarge ? most : Number.POSITIVE_INFINITY;
      box[part] = Math.max(centre - reach, fence[part]);
      box[part + 2] = Math.min(centre + reach, fence[part + 2]);
    }
    texture.sample(this.material.wrap ?? REPEATED);
    const { average } = texture;
    const { colour } = this;
    const share = average[3] > 0 ? 1 / average[3] : 0;
    colour[0] = average[0] * share;
    colour[1] = average[1] * share;
    colour[2] = average[2] * share;
    colour[3] = average[3];
  }

  private applyVertexColours(colours: Float32Array): void {
    const { triangles } = this.mesh;
    const second = Math.min(Math.max(this.second, 0), 1);
    const third = Math.min(Math.max(this.third, 0), 1 - second);
    const a = 3 * triangles[3 * this.triangle];
    const b = 3 * triangles[3 * this.triangle + 1];
    const c = 3 * triangles[3 * this.triangle + 2];
    for (let part = 0; part < 3; part++) {
      this.colour[part] *=
        (1 - second - third) * colours[a + part] + second * colours[b + part] + third * colours[c + part];
    }
  }
}
