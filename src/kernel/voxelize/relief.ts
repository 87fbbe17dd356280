import { plusTimes } from '../lanes';
import { clamp, Floats } from '../numbers';
import { cross, DrawnMesh, dot, times, unit } from './directions';
import { Normals } from './normals';
import { blend, Shader } from './shader';

/** Tells which way the surface faces at a point on a triangle. */
export class Relief {
  /**
   * `maps` shades with the normal maps, whose tint is their scale along x and y, and 1. `tangents` are those of
   * `core/mesh.ts`, or empty.
   */
  constructor(
    private readonly mesh: DrawnMesh,
    private readonly normals: Normals,
    private readonly tangents: Floats,
    private readonly maps: Shader,
  ) {}

  /** The normal on the side that a voxel sees, as `Detail.add` has it. It is short if the voxel sees both. */
  normalAt(triangle: i32, point: v128, halves: f32, outward: v128): v128 {
    const normals = this.normals;
    const signs = v128.and(normals.faces[triangle], f32x4.splat(-0.0));
    const side = clamp<f32>(dot(v128.xor(outward, signs), f32x4.splat(1)), -1, 1);
    const shares = this.maps.sharesAt(triangle, point);
    const normal = unit(blend(shares, normals.at(triangle, 0), normals.at(triangle, 1), normals.at(triangle, 2)));
    if (!this.maps.hasSkin(triangle)) return times(side, normal);

    const tilt = f32x4.sub(times(2, this.maps.shade(triangle, point, halves)), this.maps.tintOf(triangle));
    const right = this.tangentAt(triangle, shares, 0);
    const tangent = unit(plusTimes(right, -dot(right, normal), normal));
    const across = cross(normal, tangent);
    const bitangent = times(dot(across, this.tangentAt(triangle, shares, 1)) < 0 ? -1 : 1, across);
    const outer = times(max<f32>(f32x4.extract_lane(tilt, 2), 0.01) * (side < 0 ? -1 : 1), normal);
    const tilted = plusTimes(outer, f32x4.extract_lane(tilt, 0), tangent);
    return times(abs(side), unit(plusTimes(tilted, f32x4.extract_lane(tilt, 1), bitangent)));
  }

  /** Where the map's right (0) or its top (1) lies: as the file has it, or else by the texture coordinates. */
  private tangentAt(triangle: i32, shares: v128, which: i32): v128 {
    if (this.tangents.length > 0) {
      const a = this.givenAt(triangle, 0, which);
      const given = blend(shares, a, this.givenAt(triangle, 1, which), this.givenAt(triangle, 2, which));
      if (dot(given, given) > 0) return given;
    }
    const first = this.maps.uvOf(triangle, 0);
    const toB = f32x4.demote_f64x2_zero(f64x2.sub(this.maps.uvOf(triangle, 1), first));
    const toC = f32x4.demote_f64x2_zero(f64x2.sub(this.maps.uvOf(triangle, 2), first));
    const area = f32x4.extract_lane(cross(toB, toC), 2);
    if (area === 0) return f32x4.splat(0);
    // Along u, v stays the same, and along v, u does.
    const atB = which === 0 ? f32x4.extract_lane(toB, 1) : f32x4.extract_lane(toB, 0);
    const atC = which === 0 ? f32x4.extract_lane(toC, 1) : f32x4.extract_lane(toC, 0);
    return plusTimes(times(atC / area, this.mesh.edge(triangle, 0, 1)), -atB / area, this.mesh.edge(triangle, 0, 2));
  }

  private givenAt(triangle: i32, corner: i32, which: i32): v128 {
    return this.mesh.turn(this.tangents, 2 * this.mesh.placed.corner(triangle, corner) + 3 * which);
  }
}
