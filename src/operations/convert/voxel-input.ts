import { checkContent, readModel } from '../../assets/model-files.js';
import { VoxtoolError } from '../../core/errors.js';
import type { Format } from '../../core/format.js';
import { option } from '../../core/option-names.js';
import { shortList } from '../../core/text.js';
import type { VoxelModel } from '../../core/voxel-model.js';
import { MESH_FORMATS, pickFrame, pickFrames } from '../../formats/mesh/index.js';
import { voxelFormatOf, voxelFormatsWith } from '../../formats/voxel/index.js';
import { type PickFrames, precheckMagicaVox, type VoxelFrames } from '../../formats/voxel/magica-vox.js';
import type { Settings } from './options.js';

/** What is wanted of a voxel file. Several models share their grid and pivot. */
export interface VoxelInput {
  models: VoxelModel[];
  /** The number of each, when `frames` was given. */
  frames?: number[];
  notes: string[];
  /** The options of reading that had no effect. */
  unused: Settings['read'];
}

type FrameOptions = Pick<Settings['read'], 'frame' | 'frames'>;

/** What can be converted. Voxel formats are tried first, as they are told by exact lengths and signatures. */
export function inputFormats(options: FrameOptions): Format[] {
  return [...voxelFormatsWith((file) => precheckMagicaVox(file, framePicker(options))), ...MESH_FORMATS];
}

/** A voxel file's model, or the frames of its animation that the options pick. */
export function readVoxelInput(bytes: Uint8Array, path: string, read: Settings['read']): VoxelInput {
  const { frame, frames, ...unused } = read;
  const pick = framePicker(read);
  const animation = pick && voxelFormatOf(bytes, path).readFrames?.(bytes, pick);
  if (animation) {
    checkNoneEmpty(animation);
    return { ...animation, frames: frames === undefined ? undefined : animation.frames, unused };
  }
  const { model, notes } = readModel(bytes, path);
  checkContent({ ...model, indexed: undefined }, notes);
  return { models: [model], notes, unused: read };
}

function framePicker({ frame, frames }: FrameOptions): PickFrames | undefined {
  if ((frame ?? frames) === undefined) return undefined;
  return (count) => {
    const framed = { frames: Array.from({ length: count }, (_, number) => String(number)), animations: [] };
    return frames === undefined ? [pickFrame(framed, frame ?? 0)] : pickFrames(framed, frames);
  };
}

/** A model cannot be empty, and to skip it would put the later frames on the wrong tiles. */
function checkNoneEmpty({ frames, models, notes }: VoxelFrames): void {
  const empty = frames.filter((_, at) => models[at].cells.length === 0);
  if (empty.length === 0) return;
  throw new VoxtoolError('unsupported', [`there are no voxels in frame ${shortList(empty, 5)}`, ...notes].join('; '), {
    hint: `Put a voxel there, or pick other frames with ${option('frames')}.`,
  });
}
