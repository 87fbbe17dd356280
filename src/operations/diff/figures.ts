// The three models that show a comparison: before, after, and the changes marked on a grey one.

import { isBlank, withOpaqueIndices } from '../../assets/model-files.js';
import { lightToByte, luminanceAt } from '../../core/colour.js';
import { PALETTE_BYTES, type Palette } from '../../core/palette.js';
import { add, subtract, type Vec3 } from '../../core/vec.js';
import {
  cellNumber,
  cellPosition,
  coloursOfIndices,
  type IndexedModel,
  modelFromVoxels,
  type VoxelModel,
} from '../../core/voxel-model.js';
import { DEFAULT_TARGET, type Target } from '../../ports/index.js';
import { modelAnchor } from '../../ports/placement.js';
import { CHANGE } from '../../voxel/diff.js';
import { boxAround } from '../../voxel/merge.js';
import type { Comparison } from './models.js';
import { MARKS } from './wording.js';

/** The pivot of each is the point that the port puts on the sprite, so that they can be drawn as they stand. */
export interface Figures {
  before?: IndexedModel;
  after?: IndexedModel;
  /** Its indices below {@link FIRST_GREY} are kinds of `CHANGE`. */
  changes: IndexedModel;
}

/** The first index of the voxels that are the same. */
export const FIRST_GREY = 8;

/** So many greys, from this one up, keep the paintwork recognisable and leave the marks to stand out. */
const [GREYS, DARKEST] = [96, 72];

const MARK_PALETTE: Palette = { colours: new Uint8Array(PALETTE_BYTES) };
MARK_PALETTE.colours.set(Object.values(MARKS).flat(), 3 * CHANGE.added);
for (let grey = 0; grey < GREYS; grey++) {
  MARK_PALETTE.colours.fill(DARKEST + grey, 3 * (FIRST_GREY + grey), 3 * (FIRST_GREY + grey + 1));
}

/** The figures of a comparison, as they stand in `target`. */
export function figuresOf({ before, after, overlay }: Comparison, target: Target = DEFAULT_TARGET): Figures {
  const standing = (model: VoxelModel | undefined, other: VoxelModel | undefined): IndexedModel | undefined =>
    model && { ...withColours(model, other), pivot: modelAnchor(model, target) };
  const figures = { before: standing(before, after), after: standing(after, before) };
  const parts = [
    { model: figures.after, corner: [0, 0, 0] as Vec3, changes: overlay.after },
    { model: figures.before, corner: overlay.offset, changes: overlay.before },
  ].flatMap(({ model, ...part }) => (model ? { model, ...part } : []));

  const { min, max } = boxAround(parts);
  const size = subtract(max, min);
  const [cells, indices]: number[][] = [[], []];
  for (const { model, corner, changes } of parts) {
    const start = subtract(corner, min);
    for (let voxel = 0; voxel < changes.length; voxel++) {
      if (changes[voxel] === CHANGE.same && model !== figures.after) continue;
      cells.push(cellNumber(size, ...add(cellPosition(model.size, model.cells[voxel]), start)));
      indices.push(changes[voxel] || greyOf(model.colours, voxel));
    }
  }
  const pivot = subtract(parts[0].model.pivot, min);
  const colours = { palette: MARK_PALETTE, indices: Uint8Array.from(indices) };
  return { ...figures, changes: modelFromVoxels({ size, pivot, cells: Uint32Array.from(cells), colours }) };
}

function greyOf(colours: Float32Array, voxel: number): number {
  return FIRST_GREY + Math.min(GREYS - 1, lightToByte(luminanceAt(colours, voxel)) >> 1);
}

/** The model with a palette in which it can be drawn. A blank one gives way to that of the `other` version. */
function withColours(model: VoxelModel, other: VoxelModel | undefined): IndexedModel {
  if (!model.indexed) return withOpaqueIndices(model);
  const palette = (isBlank(model.indexed.palette) && other?.indexed?.palette) || model.indexed.palette;
  const indexed = { ...model.indexed, palette };
  return { ...model, indexed, colours: coloursOfIndices(indexed) };
}
