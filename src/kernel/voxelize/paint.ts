import { CellCursor } from '../bit-grid';
import { fourthOf } from '../colour';
import { ColourSums } from '../colour-sums';
import { Floats, PIECE } from '../numbers';
import { blank, mark, release } from '../stack';
import { Surface } from '../surface';
import { Bands } from './bands';
import { nearestCell, xOf, yOf, zOf } from './cells';
import { Detail } from './detail';
import { EdgeVisitor, walkEdges } from './edges';
import { Patches } from './patches';
import { PlacedMesh } from './place';
import { Shader } from './shader';
import { Sight } from './sight';

/** A patch that weighs less than this share of its voxel's heaviest cannot change the colour. */
const NEGLIGIBLE: f32 = 1e-3;

/**
 * The linear colour of each voxel of `surface`: the average of what its exposed faces see of the mesh. Any `detail` is
 * shown the same.
 */
export function paint(mesh: PlacedMesh, surface: Surface, shader: Shader, detail: Detail | null): Floats {
  const sums = new ColourSums(surface);
  const painter = new Painter(surface, shader, sums, detail);
  const start = mark();
  const bands = new Bands(mesh, surface);
  const sight = new Sight(mesh, surface, shader, bands, blank<f32>(3 * mesh.count));
  const patches = new Patches(sight);
  let isAnyBare: bool = false;
  for (let band = 0; band < bands.count; band++) {
    sight.turnTo(band);
    patches.restart();
    for (let first = bands.firstVoxels[band], end = bands.firstVoxels[band + 1]; first < end; first += PIECE)
      isAnyBare = painter.paintPiece(first, min(first + PIECE, end), patches) || isAnyBare;
  }
  release(start);
  for (let triangle = 0; triangle < mesh.count && isAnyBare; triangle++) walkEdges(mesh, triangle, painter);
  return sums.finish();
}

class Painter implements EdgeVisitor {
  private readonly cursor: CellCursor;

  constructor(
    private readonly surface: Surface,
    private readonly shader: Shader,
    private readonly sums: ColourSums,
    private readonly detail: Detail | null,
  ) {
    this.cursor = new CellCursor(surface.grid);
  }

  /** Tells whether any of its voxels got no colour. The pieces must come in their order. */
  paintPiece(first: i32, end: i32, patches: Patches): bool {
    let isAnyBare = false;
    for (let voxel = first; voxel < end; voxel++) {
      this.paintVoxel(voxel, patches);
      if (this.sums.isBare(voxel)) isAnyBare = true;
    }
    return isAnyBare;
  }

  private paintVoxel(voxel: i32, patches: Patches): void {
    const cursor = this.cursor;
    const shader = this.shader;
    const detail = this.detail;
    const faces = i32(this.surface.faces[voxel]);
    cursor.moveTo(this.surface.cells[voxel]);
    patches.gatherNext(faces, f32x4.convert_i32x4_s(i32x4(cursor.x, cursor.y, cursor.z, 0)));
    const largest = patches.largest();
    for (let patch = 0; patch < patches.count; patch++) {
      const area = patches.areaOf(patch);
      if (shader.isSharp ? patch !== largest : area < NEGLIGIBLE * patches.areaOf(largest)) continue;
      const triangle = patches.triangles[patch];
      const middle = patches.middleOf(patch);
      const halves = patches.halvesOf(patch, faces);
      const colour = shader.shade(triangle, middle, halves);
      const weight = area * fourthOf(colour);
      this.sums.add(voxel, colour, weight);
      if (detail) detail.add(voxel, triangle, middle, halves, patches.outwardOf(patch), weight);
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
