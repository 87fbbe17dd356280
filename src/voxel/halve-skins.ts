// A large skin has far more texels than its voxels can show. The kernel would halve it and read only the halvings, so
// doing that as soon as it is decoded gives the same colours, and many skins need not be in memory at once.

import { inKernel } from '../core/kernel.js';
import type { Material, Mesh } from '../core/mesh.js';
import { once } from '../core/once.js';
import { dot, subtract, vec3 } from '../core/vec.js';
import type { GridFit } from './fit.js';

const LEAST_TEXELS = 2048 * 2048;

/** In voxels, more than the kernel's snapping of its corners can add to the length of an edge. */
const SNAPPING = 0.002;

/**
 * A function that gives the material at `place` with its skin halved as often as the `area` filter would halve it on
 * every triangle. Sides that are no powers of two halve unevenly, so such a skin stays as it is.
 */
export function skinHalver(mesh: Mesh, fitOf: () => GridFit): (material: Material, place: number) => Material {
  const fit = once(fitOf);
  return (material, place) => {
    const { skin, alphaCutoff } = material;
    if (!skin || skin.width * skin.height < LEAST_TEXELS) return material;
    const sides = [skin.width, skin.height];
    if (!sides.every((side) => Number.isInteger(Math.log2(side)))) return material;
    const times = Math.min(spareHalvings(mesh, fit(), place, sides), ...sides.map(Math.log2));
    if (!(times >= 1)) return material;
    const rgba = inKernel((kernel) => {
      const texture = kernel.call.newTexture(
        skin.width,
        skin.height,
        kernel.put(skin.rgba),
        alphaCutoff !== undefined,
        false,
        false,
      );
      return kernel.take(kernel.call.halvedPixels(texture, times), Uint8Array);
    });
    return { ...material, skin: { width: skin.width >> times, height: skin.height >> times, rgba, isHalving: true } };
  };
}

/** At most the finest level that `SkinMap` picks for any triangle: u and v change no slower than along an edge. */
function spareHalvings(mesh: Mesh, { rows }: GridFit, place: number, sides: number[]): number {
  const { positions, uvs, triangles, triangleMaterials } = mesh;
  if (!uvs) return 0;
  const pointOf = (vertex: number) => vec3((axis) => positions[3 * vertex + axis]);
  let least = Infinity;
  for (let triangle = 0; triangle < triangleMaterials.length; triangle++) {
    if (triangleMaterials[triangle] !== place) continue;
    let [across, down, shortest] = [0, 0, Infinity];
    for (let corner = 0; corner < 3; corner++) {
      const [from, to] = [triangles[3 * triangle + corner], triangles[3 * triangle + ((corner + 1) % 3)]];
      const edge = subtract(pointOf(to), pointOf(from));
      const length = Math.hypot(dot(rows[0], edge), dot(rows[1], edge), dot(rows[2], edge));
      across = Math.max(across, (sides[0] * Math.abs(uvs[2 * to] - uvs[2 * from])) / (length + SNAPPING));
      down = Math.max(down, (sides[1] * Math.abs(uvs[2 * to + 1] - uvs[2 * from + 1])) / (length + SNAPPING));
      shortest = Math.min(shortest, length);
    }
    if (shortest > 0) least = Math.min(least, Math.max(Math.min(across, down) / 4, Math.max(across, down) / 12));
  }
  return Math.ceil(Math.log2(least) - 1e-5);
}
