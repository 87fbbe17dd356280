import { lowestBit } from '../../core/bit-grid.js';
import type { LinearRgb } from '../../core/colour.js';
import type { Mesh } from '../../core/mesh.js';
import type { Surface } from '../../core/surface.js';
import { ColourSums } from '../colour-sums.js';
import { walkEdges } from './edges.js';
import type { PlacedMesh } from './place.js';
import type { Filter, Shader } from './shader.js';
import { aim, lookAtSurface, type Sight } from './sight.js';

/** A face that meets the mesh at a smaller cosine may have looked in under its outer layer. It is a last resort. */
const GRAZING = 0.4;

/** The linear colour of each voxel of `surface`: the average of what its exposed faces see of the mesh. */
export function paint(placed: PlacedMesh, surface: Surface, shader: Shader, filter: Filter): Float32Array {
  const plain = plainColourOf(placed.mesh);
  if (plain) return repeated(plain, surface.cells.length);

  const sums = new ColourSums(surface);
  shadeFaces(surface, lookAtSurface(placed, surface, sums, shader), shader, sums, filter);
  if (sums.weights.includes(0)) shadeRods(placed, shader, sums);
  return sums.finish();
}

/** The colour of a mesh that has only one. */
function plainColourOf({ materials, triangleMaterials, colours }: Mesh): LinearRgb | undefined {
  const first = triangleMaterials[0];
  if (colours || materials[first].skin) return undefined;
  for (let i = 1; i < triangleMaterials.length; i++) if (triangleMaterials[i] !== first) return undefined;
  return materials[first].colour;
}

function repeated(colour: LinearRgb, count: number): Float32Array {
  const colours = new Float32Array(3 * count);
  if (count > 0) colours.set(colour);
  for (let filled = 3; filled < colours.length; filled *= 2) colours.copyWithin(filled, 0, filled);
  return colours;
}

function shadeFaces(
  surface: Surface,
  { triangles, depths }: Sight,
  shader: Shader,
  sums: ColourSums,
  filter: Filter,
): void {
  const [, depth, height] = surface.grid.size;
  const isSharp = filter === 'nearest';
  let bestFacing = 0;

  /** Adds a patch of `width` at the shader's point. One seen at a slant counts less, as another face sees it better. */
  function addPatch(voxel: number, triangle: number, axis: number, width: number): void {
    shader.select(triangle);
    const cosine = Math.abs(shader.normal[axis]);
    const facing = (cosine > GRAZING ? cosine : 1e-6 * cosine) * width * width;
    if (isSharp && facing <= bestFacing) return;
    const opacity = shader.shade(width);
    if (isSharp && opacity > 0) {
      bestFacing = facing;
      sums.clear(voxel);
    }
    sums.add(voxel, shader.colour, 0, facing * opacity);
  }

  function shadeFace(voxel: number, at: number, axis: number, row: number, sample: number): void {
    const first = triangles[at];
    if (first !== 0 && first === triangles[at + 1] && first === triangles[at + 2] && first === triangles[at + 3]) {
      aim(shader.point, axis, row + 0.5, sample + 0.5, (depths[at] + depths[at + 3]) / 2);
      addPatch(voxel, first - 1, axis, 1);
      return;
    }
    for (let place = 0; place < 4; place++) {
      if (triangles[at + place] === 0) continue;
      aim(shader.point, axis, row + (place >> 1), sample + (place & 1), depths[at + place]);
      addPatch(voxel, triangles[at + place] - 1, axis, 0.5);
    }
  }

  for (let voxel = 0, at = 0; voxel < surface.cells.length; voxel++) {
    const column = (surface.cells[voxel] / height) | 0;
    const x = (column / depth) | 0;
    const y = column - x * depth;
    const z = surface.cells[voxel] - column * height;
    bestFacing = 0;
    for (let faces = surface.faces[voxel]; faces !== 0; faces &= faces - 1, at += 4) {
      const axis = lowestBit(faces) >> 1;
      shadeFace(voxel, at, axis, 2 * (axis === 0 ? y : x), 2 * (axis === 2 ? y : z));
    }
  }
}

/** Parts too thin for any face to see take their colour from the edges that made them solid. */
function shadeRods(placed: PlacedMesh, shader: Shader, sums: ColourSums): void {
  const { point } = shader;
  const [width, depth, height] = placed.size;
  walkEdges(placed, point, (triangle) => {
    const voxel = sums.voxelAt(
      Math.min((point[0] + 0.5) | 0, width - 1),
      Math.min((point[1] + 0.5) | 0, depth - 1),
      Math.min((point[2] + 0.5) | 0, height - 1),
    );
    if (voxel < 0 || sums.weights[voxel] > 0) return;
    shader.select(triangle);
    sums.add(voxel, shader.colour, 0, shader.shade(1));
  });
}
