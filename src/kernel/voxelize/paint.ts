import { ColourSums } from '../colour-sums';
import { Floats } from '../numbers';
import { Surface } from '../surface';
import { EdgeVisitor, nearestCell, walkEdges } from './edges';
import { Patches } from './patches';
import { PlacedMesh } from './place';
import { Shader } from './shader';
import { Sight } from './sight';

/** A patch that weighs less than this share of its voxel's heaviest cannot change the colour. */
const NEGLIGIBLE = 1e-3;

/** The linear colour of each voxel of `surface`: the average of what its exposed faces see of the mesh. */
export function paint(mesh: PlacedMesh, surface: Surface, shader: Shader): Floats {
  const sums = new ColourSums(surface);
  const painter = new Painter(surface, new Patches(surface, new Sight(mesh, surface, shader)), shader, sums);
  for (let voxel = 0; voxel < surface.cells.length; voxel++) painter.paintVoxel(voxel);
  if (sums.weights.includes(0)) {
    for (let triangle = 0; triangle < mesh.count; triangle++) walkEdges(mesh, triangle, shader.point, painter);
  }
  return sums.finish();
}

class Painter implements EdgeVisitor {
  constructor(
    private readonly surface: Surface,
    private readonly patches: Patches,
    private readonly shader: Shader,
    private readonly sums: ColourSums,
  ) {}

  paintVoxel(voxel: i32): void {
    const patches = this.patches;
    const shader = this.shader;
    patches.gatherNext();
    for (let patch = 0; patch < patches.count; patch++) {
      const area = patches.areas[patch];
      if (shader.isSharp ? patch !== patches.largest : area < NEGLIGIBLE * patches.areas[patches.largest]) continue;
      patches.findCentre(patch, shader.point);
      shader.shade(patches.triangles[patch], patches.halvesOf(patch));
      this.sums.add(voxel, shader.colour, 0, area * shader.colour[3]);
    }
  }

  /** Parts too thin for any face to see take their colour from the edges that made them solid. */
  visit(triangle: i32): void {
    const shader = this.shader;
    const grid = this.surface.grid;
    const voxel = this.surface.rankAt(
      nearestCell(shader.point[0], grid.width),
      nearestCell(shader.point[1], grid.depth),
      nearestCell(shader.point[2], grid.height),
    );
    if (voxel < 0 || this.sums.weights[voxel] > 0) return;
    shader.shade(triangle, 2);
    this.sums.add(voxel, shader.colour, 0, shader.colour[3]);
  }
}
