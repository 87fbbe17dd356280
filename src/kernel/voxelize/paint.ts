import { fourthOf } from '../colour';
import { ColourSums } from '../colour-sums';
import { Floats } from '../numbers';
import { SharedLoop, share } from '../second-thread';
import { blank, mark, release } from '../stack';
import { Surface } from '../surface';
import { Bands } from './bands';
import { nearestCell, xOf, yOf, zOf } from './cells';
import { Detail } from './detail';
import { EdgeVisitor, walkEdges } from './edges';
import { PatchFinder } from './patch-finder';
import { Patches } from './patches';
import { PlacedMesh } from './place';
import { Shader } from './shader';
import { Sight } from './sight';

/**
 * The linear colour of each voxel of `surface`: the average of what its exposed faces see of the mesh. Any `detail` is
 * shown the same.
 */
export function paint(mesh: PlacedMesh, surface: Surface, shader: Shader, detail: Detail | null): Floats {
  const sums = new ColourSums(surface);
  const painter = new Painter(surface, shader, sums, detail);
  const start = mark();
  const bands = new Bands(mesh, surface);
  share(new BandPainting(mesh, bands, painter, blank<f32>(3 * mesh.count)), bands.count);
  release(start);
  const isAnyBare = sums.isAnyBare();
  for (let triangle = 0; triangle < mesh.count && isAnyBare; triangle++) walkEdges(mesh, triangle, painter);
  return sums.finish();
}

class BandPainting implements SharedLoop {
  private readonly sight: Sight;
  private readonly finder: PatchFinder;

  constructor(
    private readonly mesh: PlacedMesh,
    private readonly bands: Bands,
    private readonly painter: Painter,
    weights: Floats,
  ) {
    const sight = new Sight(mesh, painter.surface, painter.shader, bands, weights);
    this.sight = sight;
    this.finder = new PatchFinder(painter.surface, sight, painter.shader.isSharp);
  }

  doPiece(band: i32): void {
    const finder = this.finder;
    this.sight.turnTo(band);
    finder.restart();
    for (let voxel = this.bands.firstVoxels[band], end = this.bands.firstVoxels[band + 1]; voxel < end; ) {
      voxel = finder.findPiece(voxel, end);
      this.painter.paintPiece(finder.patches);
    }
  }

  twin(): SharedLoop {
    return new BandPainting(this.mesh, this.bands, this.painter, this.sight.weights);
  }
}

class Painter implements EdgeVisitor {
  constructor(
    readonly surface: Surface,
    readonly shader: Shader,
    private readonly sums: ColourSums,
    private readonly detail: Detail | null,
  ) {}

  paintPiece(patches: Patches): void {
    const detail = this.detail;
    this.shader.shadeAll(patches);
    for (let patch = 0; patch < patches.count; patch++) {
      const voxel = patches.voxels[patch];
      const colour = patches.colours[patch];
      const weight = patches.areas[patch] * fourthOf(colour);
      this.sums.add(voxel, colour, weight);
      if (!detail) continue;
      const outward = patches.outwardOf(patch);
      detail.add(voxel, patches.triangles[patch], patches.middles[patch], patches.widths[patch], outward, weight);
    }
  }

  skips(_triangle: i32, _from: i32, _to: i32): bool {
    return false;
  }

  /** Parts too thin for any face to see take their colour from the edges that made them solid. */
  visit(triangle: i32, point: v128): void {
    const cell = nearestCell(this.surface.grid, point);
    const voxel = this.surface.rankAt(xOf(cell), yOf(cell), zOf(cell));
    if (voxel < 0 || !this.sums.isBare(voxel)) return;
    const colour = this.shader.shade(triangle, point, 2);
    this.sums.add(voxel, colour, fourthOf(colour));
    const detail = this.detail;
    if (detail) detail.add(voxel, triangle, point, 2, outwardOf(i32(this.surface.faces[voxel])), fourthOf(colour));
  }
}

/** The sum of the directions in which some faces look. */
function outwardOf(faces: i32): v128 {
  const low = i32x4(faces & 1, (faces >> 2) & 1, (faces >> 4) & 1, 0);
  return f32x4.convert_i32x4_s(i32x4.sub(i32x4((faces >> 1) & 1, (faces >> 3) & 1, (faces >> 5) & 1, 0), low));
}
