import { usageError, VoxtoolError } from '../core/errors.js';
import { option } from '../core/option-names.js';
import type { OptionsOf } from '../core/options.js';
import { hasPalette, type Palette } from '../core/palette.js';
import { plural } from '../core/text.js';
import { xyz } from '../core/values.js';
import { add, subtract, type Vec3, vec3 } from '../core/vec.js';
import type { VoxelModel } from '../core/voxel-model.js';
import { PIVOT_STEPS } from '../formats/voxel/kvx.js';
import { cutOut, type Placed, unite } from '../voxel/merge.js';
import { remapModel } from './remap.js';

/** How models are put together. */
export const MERGE_OPTIONS = {
  at: { describe: 'Move an input by so many voxels; once for each input after the first', type: xyz, many: true },
  subtract: { describe: 'Cut the later inputs out of the first' },
} as const;

/** The values of {@link MERGE_OPTIONS}, and the colours of the result. */
export interface MergeOptions extends Omit<OptionsOf<typeof MERGE_OPTIONS>, 'at'> {
  /** How far each model after the first is moved. */
  at?: readonly Vec3[];
  /** The palette of the result, if not that of the first model. */
  palette?: Palette;
  fullbrights?: boolean;
}

/** Models that were put together. */
export interface Merged {
  model: VoxelModel;
  /** For each input, what the user should be told of it. */
  notes: string[][];
}

/** One model of several, with their pivots together. */
export function mergeModels(models: readonly VoxelModel[], options: MergeOptions = {}): Merged {
  const [first] = models;
  const { at = [], subtract: cuts, palette = first.indexed?.palette, fullbrights } = options;
  if (at.length > 0 && at.length !== models.length - 1) {
    throw usageError(
      `${option('at')} gives ${plural(at.length, 'place')} for ${plural(models.length - 1, 'model')} after the first`,
      'Give one for each of them. 0,0,0 leaves a model where it is.',
    );
  }
  const notes = models.map((): string[] => []);
  const parts = models.map((model, place): Placed => {
    const exact = add(subtract(first.pivot, model.pivot), at[place - 1] ?? [0, 0, 0]);
    const corner = vec3((axis) => Math.round(exact[axis]));
    const rounding = subtract(corner, exact);
    if (rounding.some((part) => Math.abs(part) >= 1 / PIVOT_STEPS)) {
      const by = rounding.map((part) => Number(part.toFixed(3)));
      notes[place].push(`it was moved by ${by} to put its voxels on the first model's grid`);
    }
    if (!palette || (cuts && place > 0)) return { model, corner };
    if (!hasPalette(model, palette)) {
      notes[place].push(`its colours were matched to ${options.palette ? 'the' : "the first model's"} palette`);
    }
    return { model: remapModel(model, palette, { fullbrights }), corner };
  });
  if (!cuts) return { model: unite(parts), notes };

  const { model, taken } = cutOut(parts[0].model, parts.slice(1));
  if (model.cells.length === 0) {
    throw new VoxtoolError('unsupported', 'nothing is left of the first model', {
      hint: `Name the model to keep first, or move the others with ${option('at')}.`,
    });
  }
  for (const [cutter, cells] of taken.entries()) {
    if (cells === 0) notes[cutter + 1].push(`it misses the first model, so it cut nothing; ${option('at')} moves it`);
  }
  return { model, notes };
}
