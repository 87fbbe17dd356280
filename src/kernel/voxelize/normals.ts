import { fourthOf, withFourth } from '../colour';
import { lanesAt, setTriple } from '../lanes';
import { Floats, Ints, zeros } from '../numbers';
import { blank, mark, release } from '../stack';
import { cross, DrawnMesh, dot, times, unit } from './directions';
import { Smoother } from './smoother';

/**
 * A material's normals are taken for rubbish if they meet its faces at a smaller mean cosine. A smoothed cube has 0.9,
 * and normals that are all alike, or in other axes, have about a half.
 */
const LEAST_AGREEMENT: f32 = 0.7;

/** The normals of a mesh. Those of a triangle all point to one side of it, which may be the inside. */
export class Normals {
  /** For each triangle, its own normal and then its area. */
  readonly faces: StaticArray<v128>;
  private readonly corners: Floats;

  /** `given` and `smoothing` are those of `core/mesh.ts`. Either may be empty. */
  constructor(
    private readonly mesh: DrawnMesh,
    private readonly given: Floats,
    smoothing: Ints,
    materialCount: i32,
  ) {
    const count = mesh.placed.count;
    this.faces = blank<v128>(count);
    this.corners = blank<f32>(9 * count);
    const start = mark();
    const agreements = blank<f32>(count);
    const margins = zeros<f64>(materialCount);
    for (let triangle = 0; triangle < count; triangle++) {
      const agreement = this.measure(triangle);
      agreements[triangle] = agreement;
      if (agreement === 0) continue;
      margins[mesh.placed.materials[triangle]] += (abs(agreement) - LEAST_AGREEMENT) * fourthOf(this.faces[triangle]);
    }
    let isAnyLacking = false;
    for (let triangle = 0; triangle < count; triangle++) {
      if (margins[mesh.placed.materials[triangle]] < 0) agreements[triangle] = 0;
      if (agreements[triangle] === 0) isAnyLacking = true;
    }
    if (isAnyLacking) new Smoother(mesh, this.faces, smoothing).write(this.corners);
    for (let triangle = 0; triangle < count; triangle++) {
      if (agreements[triangle] !== 0) this.takeGiven(triangle, agreements[triangle] < 0 ? -1 : 1);
    }
    release(start);
  }

  /** The normal at a corner of a triangle. */
  at(triangle: i32, corner: i32): v128 {
    return withFourth(lanesAt(this.corners, 9 * triangle + 3 * corner), 0);
  }

  /** Sets a triangle's face, and returns the cosine between that and its given normals, or 0 if it lacks any. */
  private measure(triangle: i32): f32 {
    const across = cross(this.mesh.edge(triangle, 0, 1), this.mesh.edge(triangle, 0, 2));
    const face = unit(across);
    this.faces[triangle] = withFourth(face, dot(across, face) / 2);
    if (this.given.length === 0) return 0;
    let sum = f32x4.splat(0);
    for (let corner = 0; corner < 3; corner++) {
      const normal = this.givenAt(triangle, corner);
      if (dot(normal, normal) === 0) return 0;
      sum = f32x4.add(sum, normal);
    }
    return dot(unit(sum), face);
  }

  private takeGiven(triangle: i32, sign: f32): void {
    for (let corner = 0; corner < 3; corner++) {
      setTriple(this.corners, 9 * triangle + 3 * corner, times(sign, this.givenAt(triangle, corner)));
    }
  }

  private givenAt(triangle: i32, corner: i32): v128 {
    return this.mesh.turn(this.given, this.mesh.placed.corner(triangle, corner));
  }
}
