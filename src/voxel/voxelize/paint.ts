import { lowestBit } from '../../core/bit-grid.js';
import type { LinearRgb } from '../../core/colour.js';
import type { Mesh } from '../../core/mesh.js';
import type { Surface } from '../../core/surface.js';
import { ColourSums } from '../colour-sums.js';
import { type EdgeVisitor, nearestCell, walkEdges } from './edges.js';
import type { PlacedMesh } from './place.js';
import type { Filter, Shader } from './shader.js';
import { aim, Sight } from './sight.js';

/** A face that meets the mesh at a smaller cosine may have looked in under its outer layer. It is a last resort. */
const GRAZING = 0.4;

/** The linear colour of each voxel of `surface`: the average of what its exposed faces see of the mesh. */
export function paint(placed: PlacedMesh, surface: Surface, shader: Shader, filter: Filter): Float32Array {
  const plain = plainColourOf(placed.mesh);
  if (plain) return repeated(plain, surface.cells.length);

  const sums = new ColourSums(surface);
  const painter = new Painter(surface, new Sight(placed, surface, sums, shader), shader, sums, filter);
  painter.paintFaces();
  if (sums.weights.includes(0)) {
    for (let triangle = 0; 3 * triangle < placed.mesh.triangles.length; triangle++)
      walkEdges(placed, triangle, painter);
  }
  return sums.finish();
}

/** The colour of a mesh that has only one. */
function plainColourOf({ materials, triangleMaterials, colours }: Mesh): LinearRgb | undefined {
  const first = triangleMaterials[0];
  if (colours || materials[first].skin) return undefined;
  return materials.length === 1 || triangleMaterials.every((other) => other === first)
    ? materials[first].colour
    : undefined;
}

function repeated(colour: LinearRgb, count: number): Float32Array {
  const colours = new Float32Array(3 * count);
  if (count > 0) colours.set(colour);
  for (let filled = 3; filled < colours.length; filled *= 2) colours.copyWithin(filled, 0, filled);
  return colours;
}

class Painter implements EdgeVisitor {
  readonly point: Float64Array;
  private readonly surface: Surface;
  private readonly sight: Sight;
  private readonly shader: Shader;
  private readonly sums: ColourSums;
  private readonly isSharp: boolean;

  constructor(surface: Surface, sight: Sight, shader: Shader, sums: ColourSums, filter: Filter) {
    this.point = shader.point;
    this.surface = surface;
    this.sight = sight;
    this.shader = shader;
    this.sums = sums;
    this.isSharp = filter === 'nearest';
  }

  paintFaces(): void {
    const { cells, faces, grid } = this.surface;
    const [, depth, height] = grid.size;
    for (let voxel = 0, at = 0; voxel < cells.length; voxel++) {
      const column = (cells[voxel] / height) | 0;
      const x = (column / depth) | 0;
      const y = column - x * depth;
      const z = cells[voxel] - column * height;
      for (let rest = faces[voxel]; rest !== 0; rest &= rest - 1, at += 4) {
        const axis = lowestBit(rest) >> 1;
        this.paintFace(voxel, at, axis, 2 * (axis === 0 ? y : x), 2 * (axis === 2 ? y : z));
      }
    }
  }

  /** Parts too thin for any face to see take their colour from the edges that made them solid. */
  visit(triangle: number): void {
    const { point, sums, shader } = this;
    const { size } = this.surface.grid;
    const voxel = sums.voxelAt(
      nearestCell(point[0], size[0]),
      nearestCell(point[1], size[1]),
      nearestCell(point[2], size[2]),
    );
    if (voxel < 0 || sums.weights[voxel] > 0) return;
    shader.shade(triangle, 2);
    sums.add(voxel, shader.colour, 0, shader.colour[3]);
  }

  /** A face that sees one triangle all over is one patch, and any other is four. */
  private paintFace(voxel: number, at: number, axis: number, row: number, sample: number): void {
    const { shader, sums } = this;
    const { triangles, depths } = this.sight;
    const first = triangles[at];
    const span = first === triangles[at + 1] && first === triangles[at + 2] && first === triangles[at + 3] ? 2 : 1;
    for (let place = 0; place < 4; place += span * span) {
      if (triangles[at + place] === 0) continue;
      if (span === 2) aim(this.point, axis, row + 0.5, sample + 0.5, (depths[at] + depths[at + 3]) / 2);
      else aim(this.point, axis, row + (place >> 1), sample + (place & 1), depths[at + place]);
      shader.shade(triangles[at + place] - 1, span);
      // A patch seen at a slant counts less, as another face sees it better.
      const cosine = Math.abs(shader.normal[axis]);
      const weight = (cosine > GRAZING ? cosine : 1e-6 * cosine) * span * span * shader.colour[3];
      if (this.isSharp) {
        if (weight <= sums.weights[voxel]) continue;
        sums.clear(voxel);
      }
      sums.add(voxel, shader.colour, 0, weight);
    }
  }
}
