import { fillEnclosed } from '../core/flood.js';
import { visibleSurface } from '../core/surface.js';
import { subtract, type Vec3 } from '../core/vec.js';
import { gridOfCells, pickVoxels, type VoxelModel } from '../core/voxel-model.js';
import { boxOfCells, cellsInBox } from './crop.js';

/** A piece of a model. Its pivot lies on the same point as the whole's. */
export interface Part {
  model: VoxelModel;
  /** Where its grid starts in the whole's, in voxels. */
  corner: Vec3;
}

/** Some of a model's voxels, by their places in its `cells`. */
type Piece = Uint32Array;

const AXIS_ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
];

/**
 * Cuts a model into as few parts as straight cuts allow, each at most `largest` in size and passing `fits`. The parts
 * hold just the visible voxels of the whole, so no wall appears where they meet.
 */
export function split(whole: VoxelModel, largest: Vec3, fits: (part: VoxelModel) => boolean): Part[] {
  const { model } = visibleSurface(whole);
  const everything: Piece = model.cells.map((_, place) => place);
  const lengthOf = (piece: Piece, axis: number): number => {
    const { min, max } = boxOfCells(model.size, cellsOf(model, piece));
    return max[axis] - min[axis];
  };

  // Each slice is measured afresh before the next axis is cut, so a car's roof needs fewer parts than its floor.
  const plans = AXIS_ORDERS.map((order) =>
    order.reduce(
      (pieces, axis) =>
        pieces.flatMap((piece) => slice(model, piece, axis, Math.ceil(lengthOf(piece, axis) / largest[axis]))),
      [everything],
    ),
  );

  /** A piece of the right size may still hold too much in one x plane, which only a cut along y or z relieves. */
  function partsOf(piece: Piece): Part[] {
    for (let count = 1; ; count++) {
      for (const axis of count === 1 ? [1] : [1, 2]) {
        const parts = slice(model, piece, axis, count).map((smaller) => partOf(model, smaller));
        if (parts.every((part) => fits(part.model))) return parts;
      }
    }
  }

  let best: Part[] | undefined;
  for (const plan of plans.sort((a, b) => a.length - b.length)) {
    if (best && plan.length >= best.length) break;
    const parts = plan.flatMap(partsOf);
    if (!best || parts.length < best.length) best = parts;
  }
  return best ?? [];
}

const cellsOf = ({ cells }: VoxelModel, piece: Piece): Uint32Array => piece.map((place) => cells[place]);

/** Cuts a piece into `count` slices of even thickness, and leaves out any that is empty. */
function slice(model: VoxelModel, piece: Piece, axis: number, count: number): Piece[] {
  if (count === 1) return [piece];
  const { size, cells } = model;
  const { min, max } = boxOfCells(size, cellsOf(model, piece));
  const stride = [size[1] * size[2], size[2], 1][axis];
  const sliceOf = (place: number): number =>
    Math.floor((((Math.floor(cells[place] / stride) % size[axis]) - min[axis]) * count) / (max[axis] - min[axis]));
  const slices = Array.from({ length: count }, (): number[] => []);
  for (const place of piece) slices[sliceOf(place)].push(place);
  return slices.filter(({ length }) => length > 0).map((places) => Uint32Array.from(places));
}

function partOf(model: VoxelModel, piece: Piece): Part {
  const picked = pickVoxels(model, piece);
  const box = boxOfCells(model.size, picked.cells);
  const size = subtract(box.max, box.min);
  const cells = cellsInBox(model.size, picked.cells, box);
  const solid = fillEnclosed(gridOfCells(size, cells));
  return { model: { ...picked, size, pivot: subtract(model.pivot, box.min), cells, solid }, corner: box.min };
}
