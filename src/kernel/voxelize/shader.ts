import { fourthOf, withFourth } from '../colour';
import { lanesAt, pairPlusTimes, plusTimes } from '../lanes';
import { clamp, Floats } from '../numbers';
import { thread } from '../second-thread';
import { blank } from '../stack';
import { Patches } from './patches';
import { PlacedMesh } from './place';
import { SkinMap } from './skin-map';
import { Texture, Wrap } from './texture';

/** Neighbouring voxels go back and forth between a few triangles, so this many stay worked out for each thread. */
const KEPT_TRIANGLES = 256;

/** How a surface looks: see `core/mesh.ts`. */
export class Material {
  constructor(
    readonly tint: v128,
    readonly skin: Texture | null,
    readonly wrapU: Wrap,
    readonly wrapV: Wrap,
    /** The opacity below which the skin is a hole, or 0. */
    readonly cutoff: f32,
  ) {}
}

/** A triangle that has been worked out. */
class Facet {
  triangle: i32 = -1;
  /** How the weights of the second and third corners follow from x, y and z, as pairs of doubles. */
  perX: v128 = f64x2.splat(0);
  perY: v128 = f64x2.splat(0);
  perZ: v128 = f64x2.splat(0);
  atZero: v128 = f64x2.splat(0);
  readonly map: SkinMap = new SkinMap();

  weightsAt(point: v128): v128 {
    let weights = pairPlusTimes(this.atZero, f32x4.extract_lane(point, 0), this.perX);
    weights = pairPlusTimes(weights, f32x4.extract_lane(point, 1), this.perY);
    return pairPlusTimes(weights, f32x4.extract_lane(point, 2), this.perZ);
  }
}

/** Tells how the surface looks at a point on a triangle. A point is x, y and z as floats, in the placed mesh's units. */
export class Shader {
  private readonly facets: StaticArray<Facet>;
  private hasAnyHoles: bool = false;

  /** `uvs` and `colours` are empty if the mesh has none. A sharp shader takes single texels. */
  constructor(
    private readonly mesh: PlacedMesh,
    private readonly materials: StaticArray<Material>,
    private readonly uvs: Floats,
    private readonly colours: Floats,
    readonly isSharp: bool,
  ) {
    this.facets = blank<Facet>(2 * KEPT_TRIANGLES);
    for (let slot = 0; slot < 2 * KEPT_TRIANGLES; slot++) this.facets[slot] = new Facet();
    for (let at = 0; at < materials.length; at++) if (materials[at].cutoff > 0) this.hasAnyHoles = true;
  }

  /** Whether a triangle's skin can cut holes in it. */
  hasHoles(triangle: i32): bool {
    return this.hasAnyHoles && this.materialOf(triangle).cutoff > 0;
  }

  hasSkin(triangle: i32): bool {
    return this.materialOf(triangle).skin !== null;
  }

  tintOf(triangle: i32): v128 {
    return this.materialOf(triangle).tint;
  }

  /** How much each of a triangle's corners counts at `point`. */
  sharesAt(triangle: i32, point: v128): v128 {
    return sharesOf(this.facetOf(triangle).weightsAt(point));
  }

  /** Whether a triangle's skin is solid around `point`. */
  isOpaque(triangle: i32, point: v128): bool {
    return fourthOf(this.shade(triangle, point, 1)) >= this.materialOf(triangle).cutoff;
  }

  /** The colour and opacity of the patch of a triangle around `point` that is `halves` of a voxel wide. */
  shade(triangle: i32, point: v128, halves: f32): v128 {
    const material = this.materialOf(triangle);
    const facet = inline.always(this.facetOf(triangle));
    const weights = inline.always(facet.weightsAt(point));
    let colour = material.tint;
    if (material.skin) {
      const box = facet.map.place(weights, halves);
      colour = f32x4.mul(colour, (box.level as Texture).average(box.from, box.to, material.wrapU, material.wrapV));
    }
    return this.colours.length > 0 ? f32x4.mul(colour, this.vertexColour(triangle, weights)) : colour;
  }

  /** The same for each of `patches`. */
  shadeAll(patches: Patches): void {
    this.placePiece(patches);
    this.averagePiece(patches);
  }

  private placePiece(patches: Patches): void {
    for (let patch = 0; patch < patches.count; patch++) {
      const triangle = patches.triangles[patch];
      const facet = inline.always(this.facetOf(triangle));
      const middle = patches.middles[patch];
      const weights = inline.always(facet.weightsAt(middle));
      if (this.colours.length > 0) patches.colours[patch] = this.vertexColour(triangle, weights);
      if (!this.hasSkin(triangle)) continue;
      const box = facet.map.place(weights, patches.widths[patch]);
      patches.levels[patch] = box.level as Texture;
      patches.boxes[2 * patch] = box.from;
      patches.boxes[2 * patch + 1] = box.to;
    }
  }

  private averagePiece(patches: Patches): void {
    for (let patch = 0; patch < patches.count; patch++) {
      const material = this.materialOf(patches.triangles[patch]);
      let colour = material.tint;
      if (material.skin) {
        const level = patches.levels[patch];
        colour = f32x4.mul(
          colour,
          level.average(patches.boxes[2 * patch], patches.boxes[2 * patch + 1], material.wrapU, material.wrapV),
        );
      }
      patches.colours[patch] = this.colours.length > 0 ? f32x4.mul(colour, patches.colours[patch]) : colour;
    }
  }

  private materialOf(triangle: i32): Material {
    return this.materials[this.mesh.materials[triangle]];
  }

  private facetOf(triangle: i32): Facet {
    const facet = this.facets[thread * KEPT_TRIANGLES + (triangle & (KEPT_TRIANGLES - 1))];
    if (facet.triangle !== triangle) this.workOut(facet, triangle, this.materialOf(triangle).skin);
    return facet;
  }

  private workOut(facet: Facet, triangle: i32, skin: Texture | null): void {
    const points = this.mesh.points;
    const a = this.mesh.corner(triangle, 0);
    const x = this.sidesAlong(triangle, 0);
    const y = this.sidesAlong(triangle, 1);
    const z = this.sidesAlong(triangle, 2);
    // Least squares, by the inverse of the matrix of the two sides' dot products.
    const squares = f64x2.add(f64x2.add(f64x2.mul(x, x), f64x2.mul(y, y)), f64x2.mul(z, z));
    const between = productOf(x) + productOf(y) + productOf(z);
    const determinant = productOf(squares) - between * between;
    const inverse = determinant > 1e-18 ? 1 / determinant : 0;
    const own = f64x2.mul(swapped(squares), f64x2.splat(inverse));
    facet.triangle = triangle;
    facet.perX = pairPlusTimes(f64x2.mul(own, x), -between * inverse, swapped(x));
    facet.perY = pairPlusTimes(f64x2.mul(own, y), -between * inverse, swapped(y));
    facet.perZ = pairPlusTimes(f64x2.mul(own, z), -between * inverse, swapped(z));
    const toX = f64x2.mul(f64x2.splat(-points[a]), facet.perX);
    facet.atZero = pairPlusTimes(pairPlusTimes(toX, -points[a + 1], facet.perY), -points[a + 2], facet.perZ);
    if (!skin) return;

    const first = this.uvOf(triangle, 0);
    const toB = f64x2.sub(this.uvOf(triangle, 1), first);
    const toC = f64x2.sub(this.uvOf(triangle, 2), first);
    const rates = f64x2.add(
      f64x2.add(squaredRate(facet.perX, toB, toC), squaredRate(facet.perY, toB, toC)),
      squaredRate(facet.perZ, toB, toC),
    );
    facet.map.set(skin, first, toB, toC, this.isSharp ? f64x2.splat(0) : f64x2.sqrt(rates));
  }

  /** How far the second and third corners lie from the first along an axis. */
  private sidesAlong(triangle: i32, axis: i32): v128 {
    const mesh = this.mesh;
    const ends = f64x2(mesh.points[mesh.corner(triangle, 1) + axis], mesh.points[mesh.corner(triangle, 2) + axis]);
    return f64x2.sub(ends, f64x2.splat(mesh.points[mesh.corner(triangle, 0) + axis]));
  }

  uvOf(triangle: i32, corner: i32): v128 {
    if (this.uvs.length === 0) return f64x2.splat(0.5);
    const uv = f64x2.promote_low_f32x4(lanesAt(this.uvs, 2 * this.mesh.triangles[3 * triangle + corner]));
    // Larger ones mean nothing in 32 bits, and would stall the loops over texels.
    return v128.and(uv, f64x2.lt(f64x2.abs(uv), f64x2.splat(65536)));
  }

  private vertexColour(triangle: i32, weights: v128): v128 {
    const mesh = this.mesh;
    const first = lanesAt(this.colours, mesh.corner(triangle, 0));
    const second = lanesAt(this.colours, mesh.corner(triangle, 1));
    return withFourth(blend(sharesOf(weights), first, second, lanesAt(this.colours, mesh.corner(triangle, 2))), 1);
  }
}

/** What the three corners of a triangle have, mixed by their shares. */
export function blend(shares: v128, a: v128, b: v128, c: v128): v128 {
  const first = f32x4.mul(f32x4.splat(f32x4.extract_lane(shares, 0)), a);
  return plusTimes(plusTimes(first, f32x4.extract_lane(shares, 1), b), f32x4.extract_lane(shares, 2), c);
}

/** The shares of all three corners, kept within the triangle, from the weights of the second and third. */
function sharesOf(weights: v128): v128 {
  const second = clamp<f32>(f32(f64x2.extract_lane(weights, 0)), 0, 1);
  const third = clamp<f32>(f32(f64x2.extract_lane(weights, 1)), 0, 1 - second);
  return f32x4(1 - second - third, second, third, 0);
}

/** The square of how fast u and v change along an axis, on which the weights change by `perStep`. */
function squaredRate(perStep: v128, toB: v128, toC: v128): v128 {
  const alongB = f64x2.mul(f64x2.splat(f64x2.extract_lane(perStep, 0)), toB);
  const rate = pairPlusTimes(alongB, f64x2.extract_lane(perStep, 1), toC);
  return f64x2.mul(rate, rate);
}

function productOf(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) * f64x2.extract_lane(pair, 1);
}

function swapped(pair: v128): v128 {
  return f64x2.shuffle(pair, pair, 1, 0);
}
