// `sprite` with --frames or --sequence: an animated GIF.

import { usageError } from '../../../core/errors.js';
import { safePath } from '../../../core/file-names.js';
import { dashed, type OptionsOf, optionsIn, type WithDefaults } from '../../../core/options.js';
import type { Palette } from '../../../core/palette.js';
import { plural } from '../../../core/text.js';
import { formatSize } from '../../../core/vec.js';
import { TASKS } from '../../../node/workers/tasks.js';
import { LOOK_OPTIONS, MODEL_OPTIONS } from '../../../operations/convert/options.js';
import { ANIMATION_OPTIONS, type AnimationOptions } from '../../../voxel/sprite.js';
import type { Call } from '../../arguments/command.js';
import { plainLook } from '../../arguments/plain-look.js';
import { runBatch } from '../../batch/batch.js';
import type { SaveOptions } from '../../batch/save.js';
import { CONVERTIBLE, skinPath } from '../convert/inputs.js';
import { sequenceInput } from '../convert/sequence.js';

const { frames, sequence, samples, rootMotion, hide, only, skin, size, height, up, front } = MODEL_OPTIONS;
const STILL_FLAGS = ['angles', 'order', 'turntable', 'sheet'];

const CONVERSION_FLAGS = {
  frames: { ...frames, describe: 'Write an animated GIF of this clip or these poses', conflicts: STILL_FLAGS },
  sequence: { ...sequence, conflicts: STILL_FLAGS },
  ...{ samples, rootMotion, hide, only, skin, up, front },
  size: { ...size, conflicts: ['height'] },
  height: { ...height, conflicts: [] },
  ...LOOK_OPTIONS,
} as const;

/** The flags of `sprite` that only an animation heeds. */
export const ANIMATION_FLAGS = {
  ...CONVERSION_FLAGS,
  rate: ANIMATION_OPTIONS.rate,
  viewFrom: ANIMATION_OPTIONS.viewFrom,
} as const;

type Flags = WithDefaults<typeof ANIMATION_FLAGS> & AnimationOptions & SaveOptions & { fullbrights?: boolean };

/** Whether the flags ask for an animation. Its other flags are refused without one. */
export function isAnimation(flags: OptionsOf<typeof ANIMATION_FLAGS>): boolean {
  if (flags.frames !== undefined || flags.sequence) return true;
  const unset = optionsIn(ANIMATION_FLAGS, {});
  const [idle] = Object.entries(optionsIn(ANIMATION_FLAGS, flags)).filter(
    ([key, value]) => String(value ?? '') !== String(Reflect.get(unset, key) ?? '') && value !== false,
  );
  if (!idle) return false;
  throw usageError(
    `--${dashed(idle[0])} needs --frames or --sequence`,
    'For a still picture, make a model with "voxtool convert" first.',
  );
}

/** Writes a GIF for each input, or one for all of a sequence. */
export async function writeAnimations(call: Call<Flags>, palette?: Palette): Promise<void> {
  const { options } = call;
  const { found, sequenceFiles } = options.sequence ? sequenceInput(call, CONVERTIBLE) : {};
  const conversion = {
    ...optionsIn(CONVERSION_FLAGS, options),
    ...(await plainLook(call, palette)),
    skin: skinPath(call),
    fullbrights: options.fullbrights,
    palette,
    sequenceFiles,
  };
  const suffix = options.frames === undefined ? '' : safePath(`-${options.frames.replace(/[\\/]/g, '_')}`);
  await runBatch(call, {
    takes: CONVERTIBLE,
    found,
    // Nothing in an animation tells it from an artist's own.
    writes: { extension: 'gif', several: true, isForeign: () => true },
    task: TASKS.animation,
    present: ({ bytes, notes, ...data }) => ({
      outputs: [{ bytes, suffix }],
      data: { ...data, offset: null },
      text: `${formatSize([data.width, data.height])}, ${plural(data.frames, 'frame')} at ${Number(data.rate.toFixed(1))} a second`,
      notes,
    }),
    options: { ...optionsIn(ANIMATION_OPTIONS, options), conversion },
    done: 'rendered',
    msEach: 300,
  });
}
