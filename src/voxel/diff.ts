// Which visible voxels differ between two models.

import { getBit } from '../core/bit-grid.js';
import { sameNumbers } from '../core/lists.js';
import { add, scale, subtract, type Vec3, vec3 } from '../core/vec.js';
import { cellPosition, type VoxelModel, voxelAt } from '../core/voxel-model.js';
import { boxOfCells } from './crop.js';

/** The visible surface of a model, with a number for each voxel that is the same wherever the look is. */
export interface ComparedModel {
  model: VoxelModel;
  looks: Uint32Array;
}

/** What became of a voxel. One that another voxel has covered or laid bare is `same`. */
export const CHANGE = { same: 0, added: 1, removed: 2, recoloured: 3, holed: 4 } as const;

/** Two models laid over one another. */
export interface Overlay {
  /** From a cell of the first model to the same cell of the second. */
  offset: Vec3;
  /** For each voxel of the first model, `same` or `removed`. */
  before: Uint8Array;
  /** For each voxel of the second, `same`, `added` or `recoloured`. */
  after: Uint8Array;
}

/** The voxels of each model by which the likely offsets are ranked. */
const SAMPLES = 400;

/** A model is often painted all over, so its shape says more of how it lies than its colours do. */
const RECOLOURED_WEIGHT = 0.25;

/** The pivots are taken to have moved only if that leaves less than this share of the changes. */
const SHARE_LEFT = { ordinarily: 0.75, inOneBox: 0.25 };

/**
 * Lays two models together by their pivots. If they agree far better in another way, the pivot was moved, and they are
 * laid together by their voxels: otherwise every one of those would count as changed.
 */
export function overlay(a: ComparedModel, b: ComparedModel): Overlay {
  const exact = subtract(b.model.pivot, a.model.pivot);
  const nearest = vec3((axis) => Math.round(exact[axis]));
  if (isSameGrid(a, b)) {
    const same = (): Uint8Array => new Uint8Array(a.looks.length);
    return { offset: [0, 0, 0], before: same(), after: same() };
  }
  const byPivots = overlayAt(a, b, nearest);
  const changes = changesIn(byPivots);
  if (changes === 0 || a.model.cells.length === 0 || b.model.cells.length === 0) return byPivots;

  const ranked = likelyOffsets(a.model, b.model, nearest)
    .map((offset) => ({ offset, changes: changesIn(overlayAt(a, b, offset, SAMPLES)) }))
    .sort((one, other) => one.changes - other.changes);
  if (sameNumbers(ranked[0].offset, nearest)) return byPivots;
  const best = overlayAt(a, b, ranked[0].offset);
  const isOneBox = sameNumbers(a.model.size, b.model.size) && sameNumbers(a.model.pivot, b.model.pivot);
  const isAsNear = subtract(best.offset, exact).every((part) => Math.abs(part) <= 0.5);
  const share = isAsNear ? 1 : SHARE_LEFT[isOneBox ? 'inOneBox' : 'ordinarily'];
  return changesIn(best) < changes * share ? best : byPivots;
}

/** Most models of a pack are like this, and need no search. */
function isSameGrid({ model: a, looks }: ComparedModel, { model: b, looks: others }: ComparedModel): boolean {
  return sameNumbers(a.size, b.size) && sameNumbers(a.cells, b.cells) && sameNumbers(looks, others);
}

/** Along each axis, editors keep the pivot, the grid's corner, or an end or the middle of the voxels. */
function likelyOffsets(a: VoxelModel, b: VoxelModel, byPivots: Vec3): Vec3[] {
  const [from, to] = [a, b].map(({ size, cells }) => boxOfCells(size, cells));
  const [low, high] = [subtract(to.min, from.min), subtract(to.max, from.max)];
  const [xs, ys, zs] = [0, 1, 2].map((axis) => [
    ...new Set([byPivots[axis], 0, low[axis], high[axis], (low[axis] + high[axis]) >> 1]),
  ]);
  return xs.flatMap((x) => ys.flatMap((y) => zs.map((z): Vec3 => [x, y, z])));
}

function overlayAt(a: ComparedModel, b: ComparedModel, offset: Vec3, most = Number.POSITIVE_INFINITY): Overlay {
  const before = changesOf(a.model, offset, most, (place) =>
    getBit(b.model.solid, ...place) ? CHANGE.same : CHANGE.removed,
  );
  const after = changesOf(b.model, scale(offset, -1), most, (place, voxel) => {
    if (!getBit(a.model.solid, ...place)) return CHANGE.added;
    const old = voxelAt(a.model, ...place);
    return old < 0 || a.looks[old] === b.looks[voxel] ? CHANGE.same : CHANGE.recoloured;
  });
  return { offset, before, after };
}

/** Judges each voxel by its place in the other model, or the `most` of them that are evenly spread. */
function changesOf(
  { size, cells }: VoxelModel,
  offset: Vec3,
  most: number,
  judge: (place: Vec3, voxel: number) => number,
): Uint8Array {
  const changes = new Uint8Array(Math.min(cells.length, most));
  const step = cells.length / changes.length;
  for (let at = 0; at < changes.length; at++) {
    const voxel = Math.floor(at * step);
    changes[at] = judge(add(cellPosition(size, cells[voxel]), offset), voxel);
  }
  return changes;
}

function changesIn({ before, after }: Overlay): number {
  return (
    countOf(before, CHANGE.removed) +
    countOf(after, CHANGE.added) +
    RECOLOURED_WEIGHT * countOf(after, CHANGE.recoloured)
  );
}

/** How many of `changes` are of one kind. */
export function countOf(changes: Uint8Array, kind: number): number {
  let count = 0;
  for (let i = 0; i < changes.length; i++) if (changes[i] === kind) count++;
  return count;
}
