import { inPieces } from '../../core/pieces.js';
import type { Surface } from '../../core/surface.js';
import { ColourSums } from '../colour-sums.js';
import { type EdgeVisitor, nearestCell, walkEdges } from './edges.js';
import { Patches } from './patches.js';
import type { PlacedMesh } from './place.js';
import type { Filter, Shader } from './shader.js';
import { Sight } from './sight.js';

/** A patch that weighs less than this share of its voxel's heaviest cannot change the colour. */
const NEGLIGIBLE = 1e-3;

/** The linear colour of each voxel of `surface`: the average of what its exposed faces see of the mesh. */
export function paint(placed: PlacedMesh, surface: Surface, shader: Shader, filter: Filter): Float32Array {
  const sums = new ColourSums(surface);
  const painter = new Painter(surface, new Patches(surface, new Sight(placed, surface, shader)), shader, sums, filter);
  inPieces(surface.cells.length, (from, to) => painter.paintSome(from, to));
  if (sums.weights.includes(0)) {
    for (let triangle = 0; 3 * triangle < placed.triangles.length; triangle++) walkEdges(placed, triangle, painter);
  }
  return sums.finish();
}

class Painter implements EdgeVisitor {
  readonly point: Float64Array;
  private readonly surface: Surface;
  private readonly patches: Patches;
  private readonly shader: Shader;
  private readonly sums: ColourSums;
  private readonly isSharp: boolean;

  constructor(surface: Surface, patches: Patches, shader: Shader, sums: ColourSums, filter: Filter) {
    this.point = shader.point;
    this.surface = surface;
    this.patches = patches;
    this.shader = shader;
    this.sums = sums;
    this.isSharp = filter === 'nearest';
  }

  paintSome(from: number, to: number): void {
    for (let voxel = from; voxel < to; voxel++) this.paintVoxel(voxel);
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

  private paintVoxel(voxel: number): void {
    const { patches, shader, sums } = this;
    const { triangles, areas } = patches;
    patches.gatherNext();
    for (let patch = 0; patch < patches.count; patch++) {
      const area = areas[patch];
      if (this.isSharp ? patch !== patches.largest : area < NEGLIGIBLE * areas[patches.largest]) continue;
      patches.findCentre(patch, this.point);
      shader.shade(triangles[patch], patches.halvesOf(patch));
      sums.add(voxel, shader.colour, 0, area * shader.colour[3]);
    }
  }
}
