// Each voxel takes the index of one pixel, from the view that faces it best. Nothing is mixed.

import { CellCursor } from '../bit-grid';
import { oklabOfBytes } from '../colour';
import { Bytes, Floats, zeros } from '../numbers';
import { blank, mark, release } from '../stack';
import { Surface } from '../surface';
import { blur } from './blur';
import { Shorts } from './paths';
import { spreadColours } from './spread';
import { HOLE, View } from './view';

/** A view sees a voxel that lies less than this far behind the first. */
const DEEPEST: f32 = 2.5;
/** What a view's merit loses for each voxel of that, and for a pixel on its edge, which is often a dark outline. */
const HIDDEN_COST: f32 = 0.2;
const EDGE_COST: f32 = 0.3;

/** The index of each voxel of `surface`. `glows` says which indices do. The grid's rim must be empty. */
export function paintViews(
  surface: Surface,
  views: StaticArray<View>,
  palette: Bytes,
  glows: Bytes,
  isFreehand: bool,
): Bytes {
  const painter = new Painter(surface, glows, isFreehand);
  for (let i = 0; i < views.length; i++) painter.paintFrom(views[i]);
  spreadColours(surface, painter.indices, oklabOfBytes(palette), glows);
  paintUnseen(painter.indices, views);
  return painter.indices;
}

/** A loose piece that no view sees takes the index of the voxel before it, or else of any pixel. */
function paintUnseen(indices: Bytes, views: StaticArray<View>): void {
  let last = HOLE;
  for (let i = 0; i < views.length && last === HOLE; i++) {
    for (let pixel = 0; pixel < views[i].indices.length && last === HOLE; pixel++) last = i32(views[i].indices[pixel]);
  }
  for (let voxel = 0; voxel < indices.length; voxel++) {
    if (i32(indices[voxel]) === HOLE) indices[voxel] = u8(last);
    last = i32(indices[voxel]);
  }
}

class Painter {
  /** `HOLE` until a view sees the voxel. */
  readonly indices: Bytes;
  /** How well the view that gave each index sees its voxel. */
  private readonly merits: Floats;
  /** x, y and z for each voxel, pointing out, of a shape so smooth that neighbours choose the same view. */
  private readonly normals: Floats;

  constructor(
    private readonly surface: Surface,
    private readonly glows: Bytes,
    private readonly isFreehand: bool,
  ) {
    this.indices = blank<u8>(surface.cells.length).fill(u8(HOLE));
    this.merits = blank<f32>(surface.cells.length).fill(-Infinity);
    this.normals = normalsOf(surface, isFreehand ? 8 : 3);
  }

  paintFrom(view: View): void {
    const start = mark();
    const cells = this.surface.cells;
    const nearest = this.nearestDepths(view);
    const at = new CellCursor(this.surface.solid);
    for (let voxel = 0; voxel < cells.length; voxel++) {
      at.moveTo(cells[voxel]);
      const pixel = view.pixelOf(at.x, at.y, at.z);
      const hidden = view.depthOf(at.x, at.y, at.z) - nearest[pixel];
      if (view.shows(pixel) && hidden < DEEPEST) this.offer(voxel, view, pixel, hidden);
    }
    release(start);
  }

  /** `hidden` is how far the voxel lies behind the first on its ray. */
  private offer(voxel: i32, view: View, pixel: i32, hidden: f32): void {
    const index = i32(view.indices[pixel]);
    if (this.glows[index] !== 0 && hidden > 0.75) return;
    const normals = this.normals;
    const facing = view.isFromTop
      ? -normals[3 * voxel + 2]
      : normals[3 * voxel] * view.sin + normals[3 * voxel + 1] * view.cos;
    let merit = facing + preferenceFor(view, this.isFreehand) - hidden * HIDDEN_COST;
    if (this.isFreehand && view.isOnEdge(pixel)) merit -= EDGE_COST;
    if (merit <= this.merits[voxel]) return;
    this.merits[voxel] = merit;
    this.indices[voxel] = u8(index);
  }

  /** For each pixel, the depth of the first voxel behind it. */
  private nearestDepths(view: View): Floats {
    const cells = this.surface.cells;
    const nearest = blank<f32>(view.indices.length).fill(Infinity);
    const at = new CellCursor(this.surface.solid);
    for (let voxel = 0; voxel < cells.length; voxel++) {
      at.moveTo(cells[voxel]);
      const pixel = view.pixelOf(at.x, at.y, at.z);
      nearest[pixel] = min(nearest[pixel], view.depthOf(at.x, at.y, at.z));
    }
    return nearest;
  }
}

/**
 * Views that were drawn freehand put an eye in different places, so seams between them show. The front is then given
 * the whole face, and the sides and the back most of the rest.
 */
function preferenceFor(view: View, isFreehand: bool): f32 {
  const rank: f32 = view.isFromTop || view.cos * view.sin !== 0 ? 0 : view.cos === 1 ? 0.55 : 0.25;
  return (isFreehand ? rank : rank / 3) - (view.isStandIn ? 0.1 : 0);
}

function normalsOf(surface: Surface, blurs: i32): Floats {
  const solid = surface.solid;
  const normals = blank<f32>(3 * surface.cells.length);
  const start = mark();
  const density: Shorts = zeros<i16>(solid.width * solid.depth * solid.height);
  for (let at = 0; at < solid.bits.length; at++) {
    const first = (at / solid.words) * solid.height + 32 * (at % solid.words);
    for (let rest = solid.bits[at]; rest !== 0; rest &= rest - 1) density[first + ctz(rest)] = 4096;
  }
  blur(density, solid, blurs);
  for (let voxel = 0; voxel < surface.cells.length; voxel++) {
    const cell = surface.cells[voxel];
    const x = fall(density, cell, solid.depth * solid.height);
    const y = fall(density, cell, solid.height);
    const z = fall(density, cell, 1);
    const length = max<f32>(sqrt(x * x + y * y + z * z), 1);
    normals[3 * voxel] = x / length;
    normals[3 * voxel + 1] = y / length;
    normals[3 * voxel + 2] = z / length;
  }
  release(start);
  return normals;
}

function fall(density: Shorts, cell: i32, stride: i32): f32 {
  return f32(i32(density[cell - stride]) - i32(density[cell + stride]));
}
