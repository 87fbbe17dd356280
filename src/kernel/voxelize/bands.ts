import { longAt } from '../lanes';
import { Bytes, below, Ints, PIECE } from '../numbers';
import { blank } from '../stack';
import { Surface } from '../surface';
import { REACH } from './face-finder';
import { PlacedMesh } from './place';

/** What this many voxels see fits into the processor's cache. */
const LEAST_VOXELS = 8192;

/** A triangle is drawn again for each band that it comes near, so bands are neither thin nor many. */
const LEAST_PLANES = 8;
const MOST_BANDS = 31;

/** How far from a voxel's centre a triangle can be, and still be seen by it. */
export const SIGHT_RANGE = REACH + 1;

/** A surface as bands of whole x planes, each of which can be painted by itself. */
export class Bands {
  count: i32 = 0;
  /** Where each band starts, and then where the last ends. */
  readonly firstPlanes: Ints = blank<i32>(MOST_BANDS + 1);
  readonly firstVoxels: Ints = blank<i32>(MOST_BANDS + 1);
  /** For each triangle, a bit for each band that may see it. */
  readonly ofTriangles: Ints;
  /** The most voxels, and the most exposed faces, that any band has. */
  mostVoxels: i32 = 0;
  mostFaces: i32 = 0;

  constructor(mesh: PlacedMesh, surface: Surface) {
    this.ofTriangles = blank<i32>(mesh.count);
    const least = max(LEAST_VOXELS, surface.cells.length / MOST_BANDS + 1);
    const bandOfPlane = blank<i32>(mesh.width);
    let count = 0;
    for (let x = 0, start = 0, first = 0; x < mesh.width; x++) {
      const voxel = surface.countBefore(x * mesh.depth, 0);
      if (x === 0 || (voxel - first >= least && min(x - start, mesh.width - x) >= LEAST_PLANES)) {
        this.firstPlanes[count] = start = x;
        this.firstVoxels[count++] = first = voxel;
      }
      bandOfPlane[x] = count - 1;
    }
    this.firstPlanes[count] = mesh.width;
    this.firstVoxels[count] = surface.cells.length;
    this.count = count;
    for (let first = 0; first < mesh.count; first += PIECE) sortPiece(mesh, first, bandOfPlane, this.ofTriangles);
    for (let band = 0; band < count; band++) {
      const first = this.firstVoxels[band];
      const end = this.firstVoxels[band + 1];
      this.mostVoxels = max(this.mostVoxels, end - first);
      this.mostFaces = max(this.mostFaces, countBits(surface.faces, first, end));
    }
  }
}

function countBits(bytes: Bytes, at: i32, end: i32): i32 {
  let count = 0;
  for (; at + 8 <= end; at += 8) count += i32(popcnt(longAt(bytes, at)));
  for (; at < end; at++) count += popcnt(i32(bytes[at]));
  return count;
}

function sortPiece(mesh: PlacedMesh, first: i32, bandOfPlane: Ints, ofTriangles: Ints): void {
  const lastPlane = mesh.width - 1;
  for (let triangle = first, end = min(first + PIECE, mesh.count); triangle < end; triangle++) {
    const low = below(f32x4.extract_lane(mesh.lowCornerOf(triangle), 0)) - SIGHT_RANGE;
    const high = below(f32x4.extract_lane(mesh.highCornerOf(triangle), 0)) + SIGHT_RANGE;
    const from = bandOfPlane[min(max(low, 0), lastPlane)];
    const to = bandOfPlane[min(max(high, 0), lastPlane)];
    ofTriangles[triangle] = (2 << to) - (1 << from);
  }
}
