import { type BitGrid, checkGridSize } from '../core/bit-grid.js';
import type { Bitmap } from '../core/bitmap.js';
import { type LinearRgb, repeatColour } from '../core/colour.js';
import { markFilled } from '../core/flood.js';
import { inKernel, type Kernel } from '../core/kernel.js';
import type { Ref } from '../core/kernel-calls.js';
import type { Material, Mesh, Wrap } from '../core/mesh.js';
import { takeSolid } from '../core/surface.js';
import { scale } from '../core/vec.js';
import type { VoxelModel } from '../core/voxel-model.js';
import type { GridFit } from './fit.js';

/** `area` averages the skin that a voxel covers, and `nearest` takes one texel, which keeps pixel art crisp. */
export type Filter = 'area' | 'nearest';

/** In the order of the kernel's enum. */
const WRAPS: readonly Wrap[] = ['repeat', 'clamp', 'mirror'];

/**
 * Turns a mesh into voxels, with colours at full precision and the pivot at the centre. `fit` must have been made for
 * the mesh.
 */
export function voxelize(mesh: Mesh, fit: GridFit, filter: Filter = 'area'): VoxelModel {
  const plain = plainColourOf(mesh);
  return inKernel((kernel) => {
    const { placed, shader } = putMesh(kernel, mesh, fit, filter);
    const { solid, cells, surface } = takeSolid(kernel, kernel.call.solidOf(placed, shader), fit.size);
    const colours = plain
      ? repeatColour(plain, cells.length)
      : kernel.take(kernel.call.paint(placed, surface, shader), Float32Array);
    return { size: fit.size, pivot: scale(fit.size, 0.5), solid, cells, colours };
  });
}

/** The cells that {@link voxelize} would make solid, without the cost of colouring them. */
export function voxelizeShape(mesh: Mesh, fit: GridFit, filter: Filter = 'area'): BitGrid {
  return inKernel((kernel) => {
    const { placed, shader } = putMesh(kernel, mesh, fit, filter);
    return markFilled(kernel.takeGrid(kernel.call.solidOf(placed, shader), fit.size));
  });
}

/** The colour of a mesh that has only one. */
function plainColourOf({ materials, triangleMaterials, colours }: Mesh): LinearRgb | undefined {
  const first = triangleMaterials[0];
  if (colours || materials[first].skin) return undefined;
  const isOne = materials.length === 1 || triangleMaterials.every((other) => other === first);
  return isOne ? materials[first].colour : undefined;
}

function putMesh(
  kernel: Kernel,
  mesh: Mesh,
  { size, rows, origin }: GridFit,
  filter: Filter,
): { placed: Ref<'placed mesh'>; shader: Ref<'shader'> } {
  checkGridSize(size);
  // The frames of an animation share their materials, and so the halvings of their skins.
  const materials = kernel.keep(mesh.materials, () => putMaterials(kernel, mesh.materials));
  const placed = kernel.call.newPlacedMesh(
    kernel.put(mesh.positions),
    kernel.put(mesh.triangles),
    kernel.put(mesh.triangleMaterials),
    kernel.put(Float64Array.from(rows.flatMap((row, axis) => [...row, origin[axis]]))),
    ...size,
  );
  const [uvs, colours] = [mesh.uvs, mesh.colours].map((values) => kernel.put(values ?? new Float32Array(0)));
  return { placed, shader: kernel.call.newShader(placed, materials, uvs, colours, filter === 'nearest') };
}

function putMaterials(kernel: Kernel, materials: Material[]): Ref<Uint32Array> {
  const [opaque, holed] = [new Map<Bitmap, Ref<'texture'>>(), new Map<Bitmap, Ref<'texture'>>()];
  function textureOf(skin: Bitmap, hasAlpha: boolean): Ref<'texture'> {
    const known = hasAlpha ? holed : opaque;
    const texture = known.get(skin) ?? kernel.call.newTexture(skin.width, skin.height, kernel.put(skin.rgba), hasAlpha);
    known.set(skin, texture);
    return texture;
  }
  const list = materials.map(({ colour, skin, alphaCutoff, wrap: [alongU, alongV] = ['repeat', 'repeat'] }) =>
    kernel.call.newMaterial(
      kernel.put(Float32Array.from(colour)),
      skin ? textureOf(skin, alphaCutoff !== undefined) : 0,
      WRAPS.indexOf(alongU),
      WRAPS.indexOf(alongV),
      (skin && alphaCutoff) || 0,
    ),
  );
  return kernel.put(Uint32Array.from(list));
}
