import { ColourSums } from '../colour-sums';
import { clamp, Floats } from '../numbers';
import { blank } from '../stack';
import { Surface } from '../surface';
import { Relief } from './relief';
import { Shader } from './shader';

/** Gathers the `SurfaceDetail` of `core/voxel-model.ts`, from the patches that give each voxel its colour. */
export class Detail {
  private readonly normals: ColourSums | null;
  private readonly occlusion: ColourSums | null;
  private readonly emission: ColourSums | null;

  /** An occlusion map has its strength as its tint. What is null is not gathered. */
  constructor(
    surface: Surface,
    private readonly relief: Relief | null,
    private readonly occlusionMaps: Shader | null,
    private readonly emissionMaps: Shader | null,
  ) {
    this.normals = relief ? new ColourSums(surface) : null;
    this.occlusion = occlusionMaps ? new ColourSums(surface) : null;
    this.emission = emissionMaps ? new ColourSums(surface) : null;
  }

  /**
   * Gives a voxel the patch around `point`. `outward` has, for each axis, the share of the patch that is seen through
   * the voxel's high face less that seen through its low one.
   */
  add(voxel: i32, triangle: i32, point: v128, halves: f32, outward: v128, weight: f32): void {
    const relief = this.relief;
    if (relief) (this.normals as ColourSums).add(voxel, relief.normalAt(triangle, point, halves, outward), weight);
    const occlusion = this.occlusionMaps;
    if (occlusion) {
      const shade = f32x4.sub(occlusion.shade(triangle, point, halves), occlusion.tintOf(triangle));
      (this.occlusion as ColourSums).add(voxel, f32x4.add(f32x4.splat(1), shade), weight);
    }
    const emission = this.emissionMaps;
    if (emission) (this.emission as ColourSums).add(voxel, emission.shade(triangle, point, halves), weight);
  }

  finishNormals(): Floats {
    return (this.normals as ColourSums).finish();
  }

  /** Only the red of an occlusion map counts. */
  finishOcclusion(): Floats {
    const colours = (this.occlusion as ColourSums).finish();
    const reds = blank<f32>(colours.length / 3);
    for (let voxel = 0; voxel < reds.length; voxel++) reds[voxel] = clamp<f32>(colours[3 * voxel], 0, 1);
    return reds;
  }

  finishEmission(): Floats {
    return (this.emission as ColourSums).finish();
  }
}
