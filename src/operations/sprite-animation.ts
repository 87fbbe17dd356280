// The frames of a clip, of any other animation, or of a row of voxel files, as one animated GIF.

import { readModel } from '../assets/model-files.js';
import { inFile, usageError } from '../core/errors.js';
import { findFormat } from '../core/format.js';
import { compareCounting } from '../core/lists.js';
import type { FileLookup } from '../core/lookup.js';
import { option } from '../core/option-names.js';
import type { VoxelModel } from '../core/voxel-model.js';
import { writeGif } from '../formats/image/write-gif.js';
import { readVoxelFile, VOXEL_FORMATS } from '../formats/voxel/index.js';
import { type AnimationOptions, DEFAULT_RATE, LAST_REST, renderFrames } from '../voxel/sprite.js';
import { type Conversion, convert } from './convert/index.js';
import type { ConvertOptions } from './convert/options.js';
import { drawableModel, type SpriteColours } from './sprite-files.js';

/** An animated GIF. */
export interface Animation {
  bytes: Uint8Array;
  width: number;
  height: number;
  frames: number;
  /** Frames a second. */
  rate: number;
}

/** How an animation is made. `conversion` has its palette. */
export interface AnimationFileOptions extends AnimationOptions {
  conversion: ConvertOptions;
}

/** In hundredths of a second, as a GIF counts. Browsers slow a shorter frame down to ten. */
const SHORTEST_FRAME = 2;

/** A GIF of models in turn, with their pivots together. All get the palette of the first, unless one is given. */
export async function writeAnimation(
  models: readonly VoxelModel[],
  { rate = DEFAULT_RATE, loops = true, ...options }: AnimationOptions & SpriteColours & { loops?: boolean } = {},
): Promise<Animation> {
  const first = drawableModel({ model: models[0], notes: [] }, options);
  const { palette } = first.indexed;
  const others = models.slice(1).map((model) => drawableModel({ model, notes: [] }, { ...options, palette }));
  const picture = renderFrames([first, ...others], options);
  // Rounding each frame's end, and not its length, keeps the rate.
  const endOf = (frame: number): number => Math.round((100 * (frame + 1)) / rate);
  const lengths = models.map((_, frame) => endOf(frame) - endOf(frame - 1));
  if (!loops) lengths[lengths.length - 1] += 100 * LAST_REST;
  const milliseconds = lengths.map((length) => 10 * Math.max(length, SHORTEST_FRAME));
  const bytes = await writeGif({ ...picture, colours: palette.colours, milliseconds });
  return { ...picture, bytes, frames: models.length, rate };
}

/** The GIF of a file's `frames`, or of a sequence of files. */
export async function animationFile(
  { path }: { path: string },
  { conversion, ...options }: AnimationFileOptions,
  lookup: FileLookup,
): Promise<Animation & Pick<Conversion, 'clip' | 'notes'>> {
  const { models, clip, notes } = storedFrames(conversion, lookup) ?? (await convert(path, lookup, conversion));
  const { palette, fullbrights } = conversion;
  const timing = { rate: options.rate ?? clip?.rate, loops: clip?.loops };
  const frames = models.map(({ model }) => model);
  const animation = await writeAnimation(frames, { ...options, ...timing, palette, fullbrights });
  const still = frames.length > 1 ? [] : ['it has only one frame, so nothing moves'];
  return { ...animation, clip, notes: [...notes, ...still] };
}

/** The models of a sequence, if it is one of voxel files. */
function storedFrames(
  { sequenceFiles = [], frames, palette, fullbrights }: ConvertOptions,
  lookup: FileLookup,
): Pick<Conversion, 'models' | 'clip' | 'notes'> | undefined {
  const [first] = sequenceFiles;
  if (first === undefined || !findFormat(VOXEL_FORMATS, readVoxelFile(first, lookup), first)) return undefined;
  if (frames !== undefined) throw usageError(`${option('frames')} picks no voxel files`, 'Name the files to take.');
  const files = sequenceFiles.toSorted(compareCounting).map((path) =>
    inFile(path, () => {
      const file = readModel(readVoxelFile(path, lookup), path);
      return { ...file, model: drawableModel(file, { palette, fullbrights }) };
    }),
  );
  return { models: files, notes: [...new Set(files.flatMap(({ notes }) => notes))] };
}
