// From the rays under a pointer to changes of the cells. All that a stroke sets waits in the buffer for one commit.

import { boxBetween, EVERYWHERE, holds, isEmpty, overlap, union, withPart, withSpan } from '../../core/box.js';
import { add, type Box, scale, subtract, type Vec3, vec3 } from '../../core/vec.js';
import { type CellRay, firstHit, type RayHit } from '../ray.js';
import { applyDab, brushBox, type Dab, type Effect, type Mirrors, withImages } from './brush.js';
import { AIR, type ChunkBuffer } from './chunk-buffer.js';

/** One layer of cells along an axis. */
export interface Layer {
  axis: number;
  layer: number;
}

/** A cut through the model. It leaves its layer and those further along the axis if `keeps` is 1, and if -1 the others. */
export interface Slice extends Layer {
  keeps: 1 | -1;
}

/** What a stroke is made with. */
export interface Brush {
  effect: Effect;
  /** A `box` is dragged from corner to corner. */
  shape: 'ball' | 'cube' | 'box';
  size: number;
  mirrors: Mirrors;
  slice?: Slice;
  /** The row below the grid. A brush that adds above it stops there, or the model would sink into the game's floor. */
  floor?: number;
  /** Where voxels are added if the ray meets none: a layer, and the box in which a stroke may start on it. */
  ground?: Layer & { within: Box };
}

/** A cell that a tool would work on. `isOnGround` if no voxel is there to build on. */
export type Aim = RayHit & { isOnGround?: boolean };

/** A stroke that runs along its plane towards the horizon stops this far from the grid. */
const FURTHEST = 256;

/** What a slice leaves. */
export function regionOf(slice?: Slice): Box {
  if (!slice) return EVERYWHERE;
  const { axis, layer, keeps } = slice;
  const [first, end] = keeps > 0 ? [layer, EVERYWHERE.max[axis]] : [EVERYWHERE.min[axis], layer + 1];
  return withSpan(EVERYWHERE, axis, first, end);
}

/** The first voxel on a ray that a slice leaves, as they were at the last commit. */
export function voxelOnRay(buffer: ChunkBuffer, ray: CellRay, slice?: Slice): RayHit | undefined {
  const box = overlap(buffer.box, regionOf(slice));
  return isEmpty(box) ? undefined : firstHit(box, ray, (cell) => buffer.getBefore(...cell) !== AIR);
}

/** The cell of a layer at which a ray goes into it or, with `far`, comes out of it. */
export function cellInLayer({ origin, direction }: CellRay, { axis, layer }: Layer, far = false): Vec3 | undefined {
  const time = (layer + Number(direction[axis] < 0 !== far) - origin[axis]) / direction[axis];
  if (!(time > 0 && Number.isFinite(time))) return undefined;
  return vec3((other) => (other === axis ? layer : Math.floor(origin[other] + time * direction[other])));
}

/** Where a brush would start. It adds in front of a face, in the layer of a slice, or else on the ground. */
export function aimOf(buffer: ChunkBuffer, ray: CellRay, { effect, slice, ground }: Brush): Aim | undefined {
  const hit = voxelOnRay(buffer, ray, slice);
  if (effect.kind !== 'add') return hit;
  const inCut = slice && ray.direction[slice.axis] * slice.keeps > 0 && cellInLayer(ray, slice);
  if (inCut && holds(buffer.box, ...inCut)) return { cell: inCut, axis: slice.axis };
  if (hit) return { ...hit, cell: add(hit.cell, outOf(hit, ray)) };
  const cell = ground && cellInLayer(ray, ground, true);
  return cell && holds(ground.within, ...cell) ? { cell, axis: ground.axis, isOnGround: true } : undefined;
}

const outOf = ({ axis }: RayHit, { direction }: CellRay): Vec3 =>
  withPart([0, 0, 0], axis, -Math.sign(direction[axis]));

/** The dabs of a brush at an aim. A dragged box runs there `from` another. */
export function dabsAt(aim: Aim, ray: CellRay, brush: Brush, from = aim): Dab[] {
  const { effect, shape, mirrors, slice, floor } = brush;
  const isAboveFloor = effect.kind === 'add' && floor !== undefined && aim.cell[2] < floor;
  const region = regionOf(slice);
  const box = shape === 'box' ? draggedBox(from, aim, ray, brush) : boxAt(aim, ray, brush);
  return withImages({ box, isRound: shape === 'ball', gaze: ray.direction, region }, mirrors).map((dab) =>
    isAboveFloor ? { ...dab, region: overlap(dab.region, withSpan(EVERYWHERE, 2, EVERYWHERE.min[2], floor)) } : dab,
  );
}

/** A cube that adds, and anything on the floor, stands on the face and not in it. */
function boxAt({ axis, cell, isOnGround }: Aim, ray: CellRay, { effect, shape, size, slice }: Brush): Box {
  const box = brushBox(cell, size);
  if (effect.kind !== 'add' || slice || (isOnGround ? axis !== 2 : shape !== 'cube')) return box;
  const first = ray.direction[axis] < 0 && !isOnGround ? cell[axis] : cell[axis] + 1 - size;
  return withSpan(box, axis, first, first + size);
}

/** It is as thick as the brush's size: out of the face on which it began if it adds, and else into it. */
function draggedBox(from: Aim, to: Aim, ray: CellRay, { effect, size, slice }: Brush): Box {
  const way = effect.kind === 'add' && !slice ? size - 1 : 1 - size;
  return union(boxBetween(from.cell, to.cell), boxBetween(from.cell, add(from.cell, scale(outOf(from, ray), way))));
}

/** A brush on its way over the model. */
export class Stroke {
  private readonly buffer: ChunkBuffer;
  private readonly brush: Brush;
  private readonly start: Aim;
  private readonly bounds: Box;
  private last = '';

  constructor(buffer: ChunkBuffer, brush: Brush, start: Aim) {
    this.buffer = buffer;
    this.brush = brush;
    this.start = start;
    this.bounds = {
      min: vec3((axis) => buffer.box.min[axis] - FURTHEST),
      max: vec3((axis) => buffer.box.max[axis] + FURTHEST),
    };
  }

  /** Goes on to where a ray points, and gives the aim if that is a new one. */
  moveTo(ray: CellRay): Aim | undefined {
    const { buffer, brush, start } = this;
    const aim = aimOf(buffer, ray, start.isOnGround ? brush : { ...brush, ground: undefined }) ?? this.inPlane(ray);
    if (!aim || String(aim.cell) === this.last) return undefined;
    this.last = String(aim.cell);
    if (brush.shape === 'box') buffer.rollBack();
    this.dab(aim, ray);
    return aim;
  }

  /** Runs straight from a cell to the stroke's start, whatever lies between. */
  lineFrom(from: Vec3, ray: CellRay): void {
    const way = subtract(this.start.cell, from);
    const steps = Math.max(...way.map(Math.abs));
    for (let step = 0; step < steps; step++) {
      this.dab({ ...this.start, cell: vec3((axis) => from[axis] + Math.round((way[axis] * step) / steps)) }, ray);
    }
  }

  private dab(aim: Aim, ray: CellRay): void {
    for (const dab of dabsAt(aim, ray, this.brush, this.start)) applyDab(this.buffer, dab, this.brush.effect);
  }

  /** Past the model's edge, adding and dragging a box go on in the layer in which they began. */
  private inPlane(ray: CellRay): Aim | undefined {
    const { brush, start } = this;
    const adds = brush.effect.kind === 'add';
    if (!adds && brush.shape !== 'box') return undefined;
    const cell = cellInLayer(ray, { axis: start.axis, layer: start.cell[start.axis] }, adds && !brush.slice);
    return cell && holds(this.bounds, ...cell) ? { ...start, cell } : undefined;
  }
}
