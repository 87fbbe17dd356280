import { type BitGrid, checkGridSize } from '../core/bit-grid.js';
import { type LinearRgb, repeatColour } from '../core/colour.js';
import { markFilled } from '../core/flood.js';
import { inKernel, type Kernel } from '../core/kernel.js';
import type { Ref } from '../core/kernel-calls.js';
import { MAP_KINDS, type MapKind, type Mesh, type Skin, type SurfaceMap, type Wrap } from '../core/mesh.js';
import { expectWork } from '../core/second-thread.js';
import { takeSolid } from '../core/surface.js';
import { scale } from '../core/vec.js';
import type { SurfaceDetail, VoxelModel } from '../core/voxel-model.js';
import type { GridFit } from './fit.js';

/** `area` averages the skin that a voxel covers, and `nearest` takes one texel, which keeps pixel art crisp. */
export type Filter = 'area' | 'nearest';

/** In the order of the kernel's enum. */
const WRAPS: readonly Wrap[] = ['repeat', 'clamp', 'mirror'];

const NONE = new Float32Array(0);

/** How the texels of an image are read: as colours, as colours with alpha, or as plain numbers. */
type Use = 'opaque' | 'holed' | 'data';

/** A mesh in the kernel. */
interface KernelMesh {
  placed: Ref<'placed mesh'>;
  transform: Ref<Float64Array>;
  shader: Ref<'shader'>;
  /** Makes a shader that shows one kind of map in place of the colours. */
  shaderOf(kind: MapKind): Ref<'shader'>;
}

/**
 * Turns a mesh into voxels, with colours at full precision and the pivot at the centre. `fit` must have been made for
 * the mesh. If that has normals or maps, the model has a `surface`.
 */
export function voxelize(mesh: Mesh, fit: GridFit, filter: Filter = 'area'): VoxelModel {
  const plain = plainColourOf(mesh);
  const hasDetail = mesh.normals !== undefined || mesh.materials.some(({ maps }) => maps);
  expectPasses(mesh, fit, hasDetail ? 2 : plain ? 0 : 1);
  return inKernel((kernel) => {
    const put = putMesh(kernel, mesh, fit, filter);
    const { solid, cells, surface } = takeSolid(kernel, kernel.call.solidOf(put.placed, put.shader), fit.size);
    const shape = { size: fit.size, pivot: scale(fit.size, 0.5), solid, cells };
    if (plain && !hasDetail) return { ...shape, colours: repeatColour(plain, cells.length) };
    const detail = hasDetail ? newDetail(kernel, mesh, put, surface) : 0;
    const painted = kernel.call.paint(put.placed, surface, put.shader, detail);
    const colours = plain ? repeatColour(plain, cells.length) : kernel.take(painted, Float32Array);
    return detail ? { ...shape, colours, surface: takeDetail(kernel, mesh, detail) } : { ...shape, colours };
  });
}

/** The cells that {@link voxelize} would make solid, without the cost of colouring them. */
export function voxelizeShape(mesh: Mesh, fit: GridFit, filter: Filter = 'area'): BitGrid {
  return inKernel((kernel) => {
    const { placed, shader } = putMesh(kernel, mesh, fit, filter);
    return markFilled(kernel.takeGrid(kernel.call.solidOf(placed, shader), fit.size));
  });
}

/** Each pass of painting goes over the triangles once more, and over a surface that is taken to be the grid's box. */
function expectPasses({ triangles }: Mesh, { size: [width, depth, height] }: GridFit, passes: number): void {
  const sides = 2 * (width * depth + depth * height + height * width);
  expectWork(triangles.length / 3 + passes * (triangles.length / 3 + sides));
}

/** The colour of a mesh that has only one. */
function plainColourOf({ materials, triangleMaterials, colours }: Mesh): LinearRgb | undefined {
  const first = triangleMaterials[0];
  if (colours || materials[first].skin) return undefined;
  const isOne = materials.length === 1 || triangleMaterials.every((other) => other === first);
  return isOne ? materials[first].colour : undefined;
}

const hasMap = ({ materials }: Mesh, kind: MapKind): boolean => materials.some(({ maps }) => maps?.[kind]);

function newDetail(kernel: Kernel, mesh: Mesh, put: KernelMesh, surface: Ref<'surface'>): Ref<'detail'> {
  const relief =
    mesh.normals &&
    kernel.call.newRelief(
      put.placed,
      put.transform,
      kernel.put(mesh.normals),
      kernel.put(mesh.smoothing ?? new Uint32Array(0)),
      kernel.put(mesh.tangents ?? NONE),
      mesh.materials.length,
      put.shaderOf('normal'),
    );
  const shaderOf = (kind: MapKind): Ref<'shader'> | 0 => (hasMap(mesh, kind) ? put.shaderOf(kind) : 0);
  return kernel.call.newDetail(surface, relief ?? 0, shaderOf('occlusion'), shaderOf('emission'));
}

function takeDetail(kernel: Kernel, mesh: Mesh, detail: Ref<'detail'>): SurfaceDetail {
  const take = (values: Ref<Float32Array>): Float32Array => kernel.take(values, Float32Array);
  return {
    normals: mesh.normals && take(kernel.call.normalsOfDetail(detail)),
    occlusion: hasMap(mesh, 'occlusion') ? take(kernel.call.occlusionOfDetail(detail)) : undefined,
    emission: hasMap(mesh, 'emission') ? take(kernel.call.emissionOfDetail(detail)) : undefined,
  };
}

function putMesh(kernel: Kernel, mesh: Mesh, fit: GridFit, filter: Filter): KernelMesh {
  checkGridSize(fit.size);
  // The frames of an animation share their materials, and so the halvings of their skins.
  const lists = kernel.take(
    kernel.keep(mesh.materials, () => putMaterials(kernel, mesh)),
    Uint32Array,
  );
  const transform = kernel.put(Float64Array.from(fit.rows.flatMap((row, axis) => [...row, fit.origin[axis]])));
  const placed = kernel.call.newPlacedMesh(
    kernel.put(mesh.positions),
    kernel.put(mesh.triangles),
    kernel.put(mesh.triangleMaterials),
    transform,
    ...fit.size,
  );
  const [uvs, colours, none] = [mesh.uvs, mesh.colours, NONE].map((values) => kernel.put(values ?? NONE));
  const listAt = (place: number): Ref<Uint32Array> => lists[place] as Ref<Uint32Array>;
  const isSharp = filter === 'nearest';
  const shaderOf = (kind: MapKind): Ref<'shader'> => {
    const own = mesh.mapUvs?.[kind];
    const materials = listAt(1 + MAP_KINDS.indexOf(kind));
    return kernel.call.newShader(placed, materials, own ? kernel.put(own) : uvs, none, isSharp && kind === 'emission');
  };
  return { placed, transform, shader: kernel.call.newShader(placed, listAt(0), uvs, colours, isSharp), shaderOf };
}

/** Lists of materials: that of the colours, and then one for each of `MAP_KINDS`. */
function putMaterials(kernel: Kernel, mesh: Mesh): Ref<Uint32Array> {
  const textures = { opaque: new Map(), holed: new Map(), data: new Map() } as Record<Use, Map<Skin, Ref<'texture'>>>;
  function textureOf(image: Skin, use: Use): Ref<'texture'> {
    const texture =
      textures[use].get(image) ??
      kernel.call.newTexture(
        image.width,
        image.height,
        kernel.put(image.rgba),
        use === 'holed',
        use === 'data',
        image.isHalving === true,
      );
    textures[use].set(image, texture);
    return texture;
  }
  function put({ factor, image, wrap = ['repeat', 'repeat'] }: SurfaceMap, use: Use, cutoff = 0): Ref<'material'> {
    const [alongU, alongV] = wrap.map((kind) => WRAPS.indexOf(kind));
    const tint = kernel.put(Float32Array.from(factor));
    return kernel.call.newMaterial(tint, image ? textureOf(image, use) : 0, alongU, alongV, image ? cutoff : 0);
  }
  const skins = mesh.materials.map(({ colour, skin, wrap, alphaCutoff }) =>
    put({ factor: colour, image: skin, wrap }, alphaCutoff === undefined ? 'opaque' : 'holed', alphaCutoff),
  );
  const maps = MAP_KINDS.map((kind) => {
    const blank = put({ factor: [0, 0, 0] }, 'data');
    return mesh.materials.map(({ maps }) =>
      maps?.[kind] ? put(maps[kind], kind === 'emission' ? 'opaque' : 'data') : blank,
    );
  });
  return kernel.put(Uint32Array.from([skins, ...maps], (list) => kernel.put(Uint32Array.from(list))));
}
