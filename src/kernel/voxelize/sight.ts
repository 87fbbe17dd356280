import { lanesAt, setLanes } from '../lanes';
import { Floats, Ints, PIECE } from '../numbers';
import { blank } from '../stack';
import { Surface } from '../surface';
import { Bands, SIGHT_RANGE } from './bands';
import { FaceFinder } from './face-finder';
import { PlacedMesh } from './place';
import { Projection, pointOnLine } from './projection';
import { Shader } from './shader';

/** A face that meets the mesh at a smaller cosine may have looked in under its outer layer. It is a last resort. */
const GRAZING: f32 = 0.4;

/** Of two surfaces this close together the first stays, so that they do not speckle. */
const SAME_DEPTH: f32 = 1e-3;

/**
 * What is seen by looking straight into each exposed face of a band's voxels, at 2×2 places: a small depth buffer, so that
 * only the mesh's outermost layer gives colour. Faces come in the order of their voxels and then of their bits, and
 * place `2 * row + sample` of face `f` is at `4 * f` plus that.
 */
export class Sight {
  /** The nearest triangle plus one, or 0 where none is in reach. */
  readonly triangles: Ints;
  /** Where along the face's axis it was met. */
  readonly depths: Floats;

  private readonly finder: FaceFinder;
  private readonly view: Projection;
  private firstPlane: i32 = 0;
  private lastPlane: i32 = 0;

  /** It writes `weights`: for each triangle that is seen, what a place counts along each axis. That is mostly its cosine. */
  constructor(
    mesh: PlacedMesh,
    surface: Surface,
    private readonly shader: Shader,
    private readonly bands: Bands,
    readonly weights: Floats,
  ) {
    this.finder = new FaceFinder(surface, bands.mostVoxels);
    this.view = new Projection(mesh, 2);
    this.triangles = blank<i32>(4 * bands.mostFaces);
    this.depths = blank<f32>(4 * bands.mostFaces);
  }

  turnTo(band: i32): void {
    const bands = this.bands;
    const faces = this.finder.turnTo(bands.firstVoxels[band], bands.firstVoxels[band + 1]);
    this.triangles.fill(0, 0, 4 * faces);
    this.firstPlane = bands.firstPlanes[band];
    this.lastPlane = bands.firstPlanes[band + 1] - 1;
    for (let first = 0; first < bands.ofTriangles.length; first += PIECE) this.drawPiece(first, band);
  }

  private drawPiece(first: i32, band: i32): void {
    const bands = this.bands.ofTriangles;
    for (let triangle = first, end = min(first + PIECE, bands.length); triangle < end; triangle++) {
      if ((bands[triangle] >> band) & 1) for (let axis = 0; axis < 3; axis++) this.draw(triangle, axis);
    }
  }

  /** Seen along x, the band is a range of depths. Seen along the other axes, it is a range of rows. */
  private draw(triangle: i32, axis: i32): void {
    const view = this.view;
    if (!view.look(triangle, axis)) return;
    const cosine = f32(view.cosine());
    // Both threads may write this, with the same number.
    this.weights[3 * triangle + axis] = cosine > GRAZING ? cosine : 1e-6 * cosine;
    const first = axis === 0 ? view.firstRow >> 1 : max(view.firstRow >> 1, this.firstPlane);
    const last = axis === 0 ? view.lastRow >> 1 : min(view.lastRow >> 1, this.lastPlane);
    if (axis === 0) view.limitDepth(this.firstPlane - SIGHT_RANGE, this.lastPlane + SIGHT_RANGE);
    for (let row = first; row <= last; row++) this.drawRow(triangle, axis, row);
  }

  /** Draws the two rows of samples that fall on one row of cells. */
  private drawRow(triangle: i32, axis: i32, row: i32): void {
    const view = this.view;
    const finder = this.finder;
    const upperFirst = view.openSpan(2 * row);
    const upperLast = view.last;
    const lowerFirst = view.openSpan(2 * row + 1);
    const lowerLast = view.last;
    let first = min(upperFirst, lowerFirst) >> 1;
    let last = max(upperLast, lowerLast) >> 1;
    if (view.isLimited) {
      const limits = view.limitsOf(f64(2 * row) + 0.5);
      first = max(first, i32x4.extract_lane(limits, 0) >> 1);
      last = min(last, i32x4.extract_lane(limits, 1) >> 1);
    }
    const count = last + 1 - first;
    if (count <= 0) return;
    view.findHalves(f64(2 * row) + 0.5, f64(2 * first) + 0.5, 2, count, 3, finder.halves);
    let found = finder.find(axis, row, first, count);
    if (this.shader.hasHoles(triangle)) found = this.dropHoles(triangle, axis, row, found);
    if (found === 0) return;
    const firsts = i32x4(upperFirst, upperFirst, lowerFirst, lowerFirst);
    this.drawFaces(triangle, row, found, firsts, i32x4(upperLast, upperLast, lowerLast, lowerLast));
  }

  /** Keeps those of the finder's faces that see the skin where it is solid, and returns how many. */
  private dropHoles(triangle: i32, axis: i32, row: i32, found: i32): i32 {
    const finder = this.finder;
    let kept = 0;
    for (let at = 0, tried = -1, isOpaque: bool = false; at < found; at++) {
      const cell = finder.cells[at];
      if (cell !== tried) {
        const depth = this.view.depthAt(f64(2 * row) + 0.5, f64(2 * cell) + 0.5);
        isOpaque = this.shader.isOpaque(triangle, pointOnLine(axis, row, cell, depth));
        tried = cell;
      }
      finder.faces[kept] = finder.faces[at];
      finder.cells[kept] = cell;
      kept += i32(isOpaque);
    }
    return kept;
  }

  /** Draws into the finder's faces. For each of a face's places, the triangle covers the samples from `firsts` to `lasts`. */
  private drawFaces(triangle: i32, row: i32, found: i32, firsts: v128, lasts: v128): void {
    const view = this.view;
    const triangles = this.triangles;
    const seenDepths = this.depths;
    const faces = this.finder.faces;
    const cells = this.finder.cells;
    const atZero = view.planeAt(2 * row, 0);
    const perSample = view.depthPerSample;
    const steps = f32x4(0, f32(perSample), f32(view.depthPerRow), f32(view.depthPerRow + perSample));
    let next = 0;
    do {
      const sample = 2 * cells[next];
      const at = 4 * (faces[next] >> 1);
      const samples = i32x4.add(i32x4.splat(sample), i32x4(0, 1, 0, 1));
      const outside = v128.or(i32x4.gt_s(firsts, samples), i32x4.gt_s(samples, lasts));
      const depths = f32x4.add(f32x4.splat(f32(atZero + perSample * sample)), steps);
      const seen = lanesAt(triangles, at);
      // How far in front of what was seen it lies. To a face that looks up its axis, the greater depth is the nearer.
      const lead = v128.xor(f32x4.sub(lanesAt(seenDepths, at), depths), i32x4.splat(faces[next] << 31));
      const wins = v128.andnot(
        v128.or(i32x4.eq(seen, i32x4.splat(0)), f32x4.gt(lead, f32x4.splat(SAME_DEPTH))),
        outside,
      );
      setLanes(triangles, at, v128.bitselect(i32x4.splat(triangle + 1), seen, wins));
      setLanes(seenDepths, at, v128.bitselect(depths, lanesAt(seenDepths, at), wins));
    } while (++next < found);
  }
}
