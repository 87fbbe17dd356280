import { checkLimit } from '../core/limits.js';
import type { Mesh } from '../core/mesh.js';
import { add, type Box, cross, direction, dot, magnitude, scale, subtract, type Vec3, vec3 } from '../core/vec.js';
import { toLevelSpace } from './frame.js';
import type { Face, Frame, Level, Winding } from './level.js';
import { findProps } from './mesh/props.js';
import { sharedPlanes } from './mesh/shared-planes.js';
import { PlaneTable } from './planes.js';
import { areaOf, boundsOf, cornersOf } from './winding.js';

const MOST_TRIANGLES = 500_000;

/** A level whose longest side lies outside these is in other units, such as metres or millimetres. */
const [SHORTEST_SIDE, LONGEST_SIDE] = [256, 16_384];

/** Two versions of a mesh whose scales differ by more than this are in different units. */
const MOST_GROWTH = 4;

/** Text formats often keep only a few decimals, so no corner is trusted more closely than this. */
const LEAST_TOLERANCE = 0.005;

/**
 * A mesh as a level: turned y up, centred, and scaled by a power of two if its units are not Quake's. `start` is in the
 * mesh's own coordinates. Props and cut-out materials become detail. The `frame` of an earlier version of the mesh
 * is kept unless the units have changed, so that what stands in the level stays where it is.
 */
export function levelFromMesh(mesh: Mesh, options: { start?: Vec3; frame?: Frame } = {}): Level {
  const count = mesh.triangles.length / 3;
  checkLimit(count, MOST_TRIANGLES, 'triangles in a level', 'Decimate the mesh, or leave its props out.');
  const inFile = Array.from({ length: count }, (_, triangle) => triangleOf(mesh, triangle));
  const bounds = boundsOf(count > 0 ? inFile : [[0, 0, 0]]);
  const fresh = frameOf(mesh, bounds, scaleFor(bounds));
  const frame = options.frame && isAlike(options.frame, fresh) ? options.frame : fresh;
  const factor = magnitude(frame.axes[0]);
  // A 32-bit float is off by up to 2^-24 of its size along each axis.
  const furthest = Math.max(...bounds.max, ...scale(bounds.min, -1));
  const tolerance = Math.max(LEAST_TOLERANCE, 2 ** -23 * furthest * factor);

  const kept = inFile
    .map((points, triangle) => ({ triangle, points: cornersOf(points).flatMap((point) => toLevelSpace(frame, point)) }))
    .filter(({ points }) => areaOf(points) > 1e-9);
  const windings = kept.map(({ points }) => points);
  const table = new PlaneTable();
  const [planes, props] = [sharedPlanes(windings, tolerance, table), findProps(windings)];
  const faces = kept.map(({ triangle, points }, i): Face => {
    const opaque = mesh.materials[mesh.triangleMaterials[triangle]]?.alphaCutoff === undefined;
    const source = { kind: 'triangle', triangle } as const;
    return { points, plane: planes[i], source, opaque, solid: true, detail: props[i] || !opaque };
  });
  return {
    frame,
    planes: table.finish(),
    faces,
    epsilon: 2 * tolerance,
    twoSided: true,
    start: options.start && toLevelSpace(frame, options.start),
    overlaps: [],
  };
}

function triangleOf({ positions, triangles }: Mesh, triangle: number): Winding {
  return [0, 1, 2].flatMap((corner) => vec3((axis) => positions[3 * triangles[3 * triangle + corner] + axis]));
}

function scaleFor({ min, max }: Box): number {
  const side = Math.max(...subtract(max, min));
  if (side > LONGEST_SIDE) return 2 ** Math.floor(Math.log2(LONGEST_SIDE / side));
  return side > 0 && side < SHORTEST_SIDE ? 2 ** Math.ceil(Math.log2((2 * SHORTEST_SIDE) / side)) : 1;
}

function frameOf({ axes }: Mesh, { min, max }: Box, factor: number): Frame {
  const [up, front] = [direction(axes.up), direction(axes.front)];
  return {
    origin: scale(add(min, max), 0.5),
    axes: [scale(cross(up, front), factor), scale(up, factor), scale(front, factor)],
  };
}

/** Whether two frames have the same directions, and about the same scale. */
function isAlike(a: Frame, b: Frame): boolean {
  return a.axes.every((axis, i) => {
    const ratio = dot(axis, b.axes[i]) / dot(axis, axis);
    return ratio >= 1 / MOST_GROWTH && ratio <= MOST_GROWTH;
  });
}
