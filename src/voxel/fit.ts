import { VoxtoolError } from '../core/errors.js';
import { inKernel } from '../core/kernel.js';
import type { Mesh, MeshAxes } from '../core/mesh.js';
import { option } from '../core/option-names.js';
import type { OptionsOf } from '../core/options.js';
import { expectWork } from '../core/second-thread.js';
import { oneOf, positiveNumber, wholeNumber } from '../core/values.js';
import {
  type Box,
  cross,
  direction,
  dot,
  SIGNED_AXES,
  type SignedAxis,
  scale,
  subtract,
  type Vec3,
  vec3,
} from '../core/vec.js';

const signedAxis = oneOf(SIGNED_AXES);
const AXIS = {
  ...signedAxis,
  placeholder: 'AXIS',
  parse: (typed: string) => signedAxis.parse(typed.replace(/^\+/, '')),
};

/** How a mesh is sized and turned. */
export const GRID_OPTIONS = {
  size: {
    describe: 'Voxels along the longest side (64 for a mesh)',
    type: wholeNumber(1),
    example: 64,
    conflicts: ['height', 'scale'],
  },
  height: { describe: 'Voxels from top to bottom', type: wholeNumber(1), example: 64, conflicts: ['scale'] },
  scale: { describe: 'Voxels for each unit of the mesh', type: positiveNumber, example: 2.5 },
  aspect: {
    describe: 'Sample cubes, or cells shaped as Build draws them',
    type: oneOf(['cube', 'build']),
    default: 'cube',
  },
  up: { describe: "The mesh's axis that points up, such as y or -z", type: AXIS },
  front: { describe: "The mesh's axis that its front faces", type: AXIS },
} as const;

/** The values of {@link GRID_OPTIONS}. */
export type FitOptions = OptionsOf<typeof GRID_OPTIONS>;

/** The longest side when no size is given. */
export const DEFAULT_SIZE = 64;

/** Where a mesh lies in a voxel grid: part `i` of a point's place is `dot(rows[i], point) + origin[i]`. */
export interface GridFit {
  size: Vec3;
  rows: readonly [Vec3, Vec3, Vec3];
  /** Where the mesh's origin lands, in voxels. */
  origin: Vec3;
  /** Voxels for each unit of the mesh, upwards. */
  scale: number;
}

/** The one grid that holds all of `poses`, with their box centred in it. */
export function fitGrid(poses: readonly Mesh[], options: FitOptions = {}): GridFit {
  const { up, front } = resolveAxes(poses[0].axes, options);
  const widen = widthFactor(options);
  const turn = [
    scale(cross(direction(up), direction(front)), widen),
    scale(direction(front), widen),
    scale(direction(up), -1),
  ];
  const { min, max } = boundsOf(poses);
  const extent = vec3((axis) => Math.abs(dot(turn[axis], subtract(max, min))));
  const factor = voxelsPerUnit(extent, options);
  const rows = [scale(turn[0], factor), scale(turn[1], factor), scale(turn[2], factor)] as const;
  const size = vec3((axis) => Math.max(1, Math.round(extent[axis] * factor)));
  const origin = vec3((axis) => (size[axis] - dot(rows[axis], min) - dot(rows[axis], max)) / 2);
  return { size, rows, origin, scale: factor };
}

/** A grid for the poses of a clip. */
export interface FigureFit extends GridFit {
  /** The point of the grid on which the figure stands, in voxels. Its z is a whole number. */
  feet: Vec3;
}

/** As in {@link fitGrid}, where rounding does it, a mesh may stick out of its grid by a quarter of a voxel. */
const OVERHANG = 0.251;

/**
 * The grid of `rest`, cut back or grown by whole cells to hold `poses` and to reach the floor, which is the bottom of
 * `rest`. So all clips of one figure have the same scale and the same cells.
 */
export function fitFigure(rest: Mesh, poses: readonly Mesh[], options: FitOptions = {}): FigureFit {
  const fit = fitGrid([rest], options);
  const { min, max } = boundsOf(poses);
  const ends = (axis: number): number[] => [min, max].map((corner) => dot(fit.rows[axis], corner) + fit.origin[axis]);
  const floor = fit.size[2];
  const low = vec3((axis) => Math.floor(Math.min(...ends(axis)) + OVERHANG));
  const high = vec3((axis) =>
    Math.max(Math.ceil(Math.max(...ends(axis)) - OVERHANG), low[axis] + 1, axis === 2 ? floor : -Infinity),
  );
  // A figure is rigged on its origin, and a weapon draws the middle of its box away from the body.
  const isOverOrigin = [0, 1].every((axis) => Math.abs(fit.origin[axis] / fit.size[axis] - 0.5) < 0.45);
  const [x, y] = isOverOrigin ? fit.origin : scale(fit.size, 0.5);
  return { ...fit, size: subtract(high, low), origin: subtract(fit.origin, low), feet: subtract([x, y, floor], low) };
}

/** How many more voxels a length gets when it lies flat than when it stands. */
export function widthFactor({ aspect }: FitOptions): number {
  return aspect === 'build' ? 5 / 4 : 1;
}

/** The factor that brings a box of `extent` to the size that the options ask for. */
export function voxelsPerUnit(extent: Vec3, { size, height, scale: fixed }: FitOptions): number {
  if (height === undefined) return fixed ?? (size ?? DEFAULT_SIZE) / Math.max(...extent);
  if (extent[2] > 0) return height / extent[2];
  throw new VoxtoolError('unsupported', 'the mesh lies flat, so it has no height', {
    hint: `Use ${option('size')}, or stand it up with ${option('up')}.`,
  });
}

function resolveAxes(own: MeshAxes, { up = own.up, front }: FitOptions): MeshAxes {
  const isAcross = (axis: SignedAxis): boolean => dot(direction(axis), direction(up)) === 0;
  // When the new top was the front, tip the model over as exporters do between Y-up and Z-up.
  const chosen = front ?? (isAcross(own.front) ? own.front : up.endsWith('z') ? '-y' : 'z');
  if (isAcross(chosen)) return { up, front: chosen };
  throw new VoxtoolError('usage', `the front (${chosen}) lies along the up axis (${up})`, {
    hint: `Give ${option('up')} and ${option('front')} different axes, such as ${option('up', 'y')} ${option('front', '-z')}.`,
  });
}

/** The box around the triangles that have an area. Stray vertices and slivers must not set the size. */
function boundsOf(poses: readonly Mesh[]): Box {
  let box = new Float32Array(6).fill(Number.POSITIVE_INFINITY, 0, 3).fill(Number.NEGATIVE_INFINITY, 3);
  for (const { positions, triangles } of poses) {
    expectWork(triangles.length / 3);
    box = inKernel((kernel) => {
      const widened = kernel.put(box);
      kernel.call.widenToHold(widened, kernel.put(positions), kernel.put(triangles));
      return kernel.take(widened, Float32Array);
    });
  }
  const [min, max] = [vec3((axis) => box[axis]), vec3((axis) => box[3 + axis])];
  if (min[0] > max[0]) {
    throw new VoxtoolError('unsupported', 'the mesh has no faces with any area', {
      hint: 'Export its faces too, not only points or lines.',
    });
  }
  if (!Number.isFinite(max[0] - min[0] + max[1] - min[1] + max[2] - min[2])) {
    throw new VoxtoolError('damaged', 'the mesh has coordinates that are not finite', { hint: 'Export it again.' });
  }
  return { min, max };
}
