// The options of a conversion, by the stage that gets them. A line in one of the five tables makes a flag of
// `convert`, a key of a project's models, and an option of the library's `convert`.

import { usageError } from '../../core/errors.js';
import { option } from '../../core/option-names.js';
import { conflictIn, type OptionsOf, optionsIn, type WithDefaults } from '../../core/options.js';
import { FULLBRIGHTS_OPTION, type Palette } from '../../core/palette.js';
import { between, either, oneOf, text, wholeNumber, xyz } from '../../core/values.js';
import type { Vec3 } from '../../core/vec.js';
import { CLIP_OPTIONS } from '../../formats/mesh/clips.js';
import { SELECTION_OPTIONS } from '../../formats/mesh/selection.js';
import { SKIN_OPTIONS } from '../../formats/mesh/source.js';
import { MODEL_FORMATS, type ModelFormat } from '../../formats/voxel/index.js';
import { TARGETS } from '../../ports/index.js';
import { standsOnPivot } from '../../ports/placement.js';
import type { NamedPivot } from '../../ports/types.js';
import { AVOID_OPTION } from '../../voxel/avoided-indices.js';
import { GRID_OPTIONS } from '../../voxel/fit.js';
import { LIGHT_OPTIONS } from '../../voxel/light.js';
import { REMAP_OPTIONS, type RemapOptions } from '../remap.js';
import { TARGET_OPTION } from '../shared-options.js';

/** For loading a mesh and posing it. */
const READ = {
  ...SKIN_OPTIONS,
  frame: {
    describe: 'The pose to take, or the clip to take it from',
    type: { ...either(text(''), wholeNumber(0)), placeholder: 'N|NAME', expects: "a frame's number or name" },
    example: 0,
    conflicts: ['frames'],
  },
  frames: {
    describe: 'Write these poses, or those of this clip, as NAME000.kvx and so on',
    type: text('A-B|NAME|all', 'a range such as "0-7", the name of an animation or "all"'),
    example: '0-7',
    conflicts: ['split'],
  },
  ...CLIP_OPTIONS,
  sequence: { describe: 'The inputs are the frames of one animation, in counting order', conflicts: ['split'] },
  ...SELECTION_OPTIONS,
} as const;

/** For making the voxels and placing them. */
const FIT = {
  ...GRID_OPTIONS,
  pivot: {
    describe: `Where the pivot goes (center, or feet for ${TARGETS.filter(standsOnPivot).join(' and ')})`,
    type: either(oneOf(['center', 'feet', 'origin']), xyz),
  },
  filter: {
    describe: 'Average the skin under a voxel, or keep pixel art crisp',
    type: oneOf(['area', 'nearest']),
    default: 'area',
  },
} as const;

/** For baking light and tone into the colours. */
export const LOOK_OPTIONS = {
  ...LIGHT_OPTIONS,
  grain: { describe: 'How much a plain surface varies, from 0 to 1', type: between(0, 1), example: 0.4 },
  like: {
    describe: `Take tone and grain from a pack, a model, an ART file or a game's folder, with ${option('light', 'soft')}`,
    type: text('PATH', 'a path'),
    example: 'packs/blood-voxels.zip',
  },
  glow: { describe: 'Make emissive surfaces fullbrights, and nothing else' },
} as const;

/** For giving the voxels a palette. A script may also give the options of `remapModel`. */
const COLOUR = {
  ...FULLBRIGHTS_OPTION,
  ...AVOID_OPTION,
} as const;

/** For making models that can be written. */
const OUTPUT = {
  split: { describe: 'Cut a model that is too large into parts, and say where they go' },
} as const;

/** The options that each model of a project has for itself. */
export const MODEL_OPTIONS = { ...FIT, ...READ, ...LOOK_OPTIONS, ...COLOUR, ...OUTPUT } as const;

/** All options but the palette, which each front end finds in its own way. */
export const CONVERT_OPTIONS = {
  ...MODEL_OPTIONS,
  format: { describe: 'The format to write, if not that of the output or KVX', type: oneOf(MODEL_FORMATS) },
  ...TARGET_OPTION,
} as const;

/** Where the pivot goes: a named place, the mesh's own origin, or a point in voxels from the grid's corner. */
export type PivotChoice = NamedPivot | 'origin' | Vec3;

/** The options of `voxtool convert`, under the same names. */
export interface ConvertOptions extends OptionsOf<typeof CONVERT_OPTIONS> {
  /** The colours to match. Without it a mesh gets the palette that suits it best, and a voxel file keeps its own. */
  palette?: Palette;
  /** With `sequence`: the paths of the frames, where they are not those that the one path stands for. */
  sequenceFiles?: readonly string[];
}

/** Each stage's part of the options. */
export interface Settings {
  read: WithDefaults<typeof READ> & Pick<ConvertOptions, 'sequenceFiles'>;
  fit: WithDefaults<typeof FIT>;
  look: WithDefaults<typeof LOOK_OPTIONS>;
  colour: WithDefaults<typeof COLOUR> & RemapOptions & { palette?: Palette };
  output: WithDefaults<typeof OUTPUT & typeof TARGET_OPTION & typeof FULLBRIGHTS_OPTION> & { format: ModelFormat };
}

/** Fills in the defaults, refuses options that do not go together, and sorts the rest by stage. */
export function settingsOf(options: ConvertOptions & RemapOptions): Settings {
  const conflict = conflictIn(CONVERT_OPTIONS, options);
  if (conflict) throw usageError(`${conflict.join(' and ')} do not go together`, 'Give only one of them.');
  const { palette, format = 'kvx' } = options;
  const output = { ...optionsIn({ ...OUTPUT, ...TARGET_OPTION, ...FULLBRIGHTS_OPTION }, options), format };
  const frames = framesOf(options);
  // Frames cannot be split, so it is not offered for them.
  if (frames !== undefined) output.split = undefined;
  return {
    read: { ...optionsIn(READ, options), frames, sequenceFiles: options.sequenceFiles },
    fit: optionsIn(FIT, options),
    look: optionsIn(LOOK_OPTIONS, options),
    colour: { ...optionsIn({ ...REMAP_OPTIONS, ...COLOUR }, options), palette },
    output,
  };
}

/** The `frames` that the options ask for. A sequence gives all of its own, unless some are chosen. */
export function framesOf({
  frame,
  frames,
  sequence,
}: Pick<ConvertOptions, 'frame' | 'frames' | 'sequence'>): string | undefined {
  return frames ?? (sequence && frame === undefined ? 'all' : undefined);
}

/** The light, tone and grain that leave a model's colours as they are. */
export const PLAIN_LOOK = { light: 'none', exposure: 0, contrast: 1, grain: 0 } as const;

/** Whether the options ask for light, tone or grain. */
export function isToned(look: Settings['look']): boolean {
  return Object.entries(PLAIN_LOOK).some(([key, plain]) => (Reflect.get(look, key) ?? plain) !== plain);
}

/** The options that leave the voxels of a voxel file as they are, but for matching them to a palette. */
const LEAVE_VOXELS = [...Object.keys({ ...READ, ...LOOK_OPTIONS, ...COLOUR }), 'up', 'front', 'filter', 'pivot'];

/** Whether a voxel file needs converting for these options, and not just another palette or pivot. */
export function changesVoxels(options: ConvertOptions): boolean {
  if (isToned(options) || options.like) return true;
  const defaults: Record<string, unknown> = optionsIn(MODEL_OPTIONS, {});
  return Object.entries(optionsIn(MODEL_OPTIONS, options)).some(
    ([key, value]) => !LEAVE_VOXELS.includes(key) && (value ?? false) !== (defaults[key] ?? false),
  );
}
