import { BitGrid } from '../bit-grid';
import { nextBit } from '../lanes';
import { Ints, PIECE, piecesOf, zeros } from '../numbers';
import { hasSecondThread, SharedLoop, share } from '../second-thread';
import { cellAfter, cellBefore, lastCellOf, nearestCell, xOf, yOf, zOf } from './cells';
import { EdgeVisitor, walkEdges } from './edges';
import { PlacedMesh } from './place';
import { Shader } from './shader';
import { ShapeBuilder } from './shape-builder';

const EDGE_HASH_BITS = 12;

/** Adds the nearest cell wherever an edge passes between centres that are all air, which keeps thin rods unbroken. */
export function addRods(shape: ShapeBuilder, mesh: PlacedMesh, shader: Shader): void {
  const pieces = piecesOf(mesh.count);
  const rods = new Rods(shape, mesh, shader, null);
  if (!hasSecondThread()) {
    for (let piece = 0; piece < pieces; piece++) rods.doPiece(piece);
    return;
  }
  // A cell that is added can make a later one needless. So the threads only find the few triangles that may add any.
  const wanting = zeros<i32>(mesh.count / 32 + 1);
  share(new Rods(shape, mesh, shader, wanting), pieces);
  for (let triangle = nextBit(wanting, 0); triangle < mesh.count; triangle = nextBit(wanting, triangle + 1)) {
    walkEdges(mesh, triangle, rods);
  }
}

class Rods implements EdgeVisitor, SharedLoop {
  private readonly solid: BitGrid;
  private readonly lastCell: v128;
  /** The words from one cell to the next along x and y. */
  private readonly strides: v128;
  /** The ends of the edges that were walked lately, by their hash. */
  private readonly walked: StaticArray<i64> = zeros<i64>(1 << EDGE_HASH_BITS);
  private lastSlot: i32 = 0;

  /** With `wanting`, it adds no cell, and sets the triangle's bit there instead. */
  constructor(
    private readonly shape: ShapeBuilder,
    private readonly mesh: PlacedMesh,
    private readonly shader: Shader,
    private readonly wanting: Ints | null,
  ) {
    this.solid = shape.solid;
    this.lastCell = lastCellOf(shape.solid);
    this.strides = i32x4(shape.solid.stride(0) >> 5, shape.solid.stride(1) >> 5, 0, 0);
  }

  /** All of a small triangle lies beside the same few centres, and one of them is nearly always solid. */
  doPiece(piece: i32): void {
    const mesh = this.mesh;
    for (let triangle = piece * PIECE, end = min(triangle + PIECE, mesh.count); triangle < end; triangle++) {
      const isBeside = this.anySolid(cellBefore(mesh.highCornerOf(triangle)), cellAfter(mesh.lowCornerOf(triangle)));
      if (!isBeside) walkEdges(mesh, triangle, this);
    }
  }

  twin(): SharedLoop {
    return new Rods(this.shape, this.mesh, this.shader, this.wanting);
  }

  /** Two triangles share most edges, but each has holes of its own. */
  skips(triangle: i32, from: i32, to: i32): bool {
    if (this.shader.hasHoles(triangle)) return false;
    const ends = (i64(from) << 32) | to;
    const slot = (from * 0x2545f491 + to * 0x61c88647) >>> (32 - EDGE_HASH_BITS);
    const isWalked = this.walked[slot] === ends;
    this.walked[slot] = ends;
    this.lastSlot = slot;
    return isWalked;
  }

  visit(triangle: i32, point: v128): void {
    if (this.anySolid(cellBefore(point), cellAfter(point))) return;
    if (this.shader.hasHoles(triangle) && !this.shader.isOpaque(triangle, point)) return;
    const wanting = this.wanting;
    if (wanting) {
      wanting[triangle >> 5] |= 1 << triangle;
      // The edge's other triangle may come first in the mesh, and must not skip it.
      this.walked[this.lastSlot] = 0;
      return;
    }
    const cell = nearestCell(this.solid, point);
    this.shape.add(xOf(cell), yOf(cell), zOf(cell));
  }

  /** Whether any cell is solid from `first` to `last`: at most two each way, which may reach outside the grid. */
  private anySolid(first: v128, last: v128): bool {
    const bits = this.solid.bits;
    const from = i32x4.max_s(first, i32x4.splat(0));
    const to = i32x4.min_s(last, this.lastCell);
    if (i32x4.bitmask(i32x4.sub(to, from)) & 0b111) return false;
    const near = i32x4.mul(from, this.strides);
    const far = i32x4.mul(to, this.strides);
    // The first words of the four columns.
    const columns = i32x4.add(i32x4.shuffle(near, far, 0, 0, 4, 4), i32x4.shuffle(near, far, 1, 5, 1, 5));
    const top = zOf(from);
    const bottom = zOf(to);
    const upper = unionOfFour(bits, columns, top >> 5);
    const lower = (top ^ bottom) < 32 ? upper : unionOfFour(bits, columns, bottom >> 5);
    return (((upper >> top) | (lower >> bottom)) & 1) !== 0;
  }
}

function unionOfFour(bits: Ints, columns: v128, word: i32): i32 {
  const at = i32x4.add(columns, i32x4.splat(word));
  return bits[xOf(at)] | bits[yOf(at)] | bits[zOf(at)] | bits[i32x4.extract_lane(at, 3)];
}
