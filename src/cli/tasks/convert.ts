import { usageError } from '../../core/errors.js';
import { extensionOf } from '../../core/paths.js';
import { groupDigits, plural } from '../../core/text.js';
import { formatSize } from '../../core/vec.js';
import type { ModelFormat } from '../../formats/voxel/index.js';
import { extensionFor } from '../../formats/voxel/index.js';
import type { Series } from '../../node/disk/series.js';
import { parallelMap } from '../../node/workers/parallel.js';
import { defineTask } from '../../node/workers/task.js';
import type { PoseVoxelizer } from '../../operations/convert/from-mesh.js';
import { type ConvertedModel, convert } from '../../operations/convert/index.js';
import { type ConvertOptions, settingsOf } from '../../operations/convert/options.js';
import { DEFAULT_TARGET, targetNeedsPalette } from '../../ports/index.js';
import { standsOnPivot } from '../../ports/placement.js';
import type { BatchInput, FileResult } from '../batch/file-task.js';
import voxelizeTask from './voxelize.js';
import writeModelTask from './write-model.js';

const OWN_PALETTE_ADVICE =
  'the model has a palette of its own; Build games need theirs, so give --palette or --game-dir';

/** `tower_1.kvx`, `tower_2.kvx` and so on. */
export const PARTS: Series = { what: 'parts', suffix: /_\d+$/ };

/** `walk000.kvx`, `walk001.kvx` and so on. */
export const FRAMES: Series = { what: 'frames', suffix: /\d{3}$/ };

/** A voxel is this many z units tall at a y repeat of 64. */
const Z_UNITS = 256;

const voxelizeOnAllCores: PoseVoxelizer = (poses, fit, filter) =>
  parallelMap(
    voxelizeTask,
    poses.map(({ positions, normals }) => ({ positions, normals })),
    { mesh: poses[0], fit, filter },
  );

/** Converts one mesh or voxel file, with all its frames or parts. */
export default defineTask(
  'convert',
  async (input: BatchInput, options: ConvertOptions, lookup): Promise<FileResult> => {
    const { models, scale, hasOwnPalette, notes } = await convert(input.path, lookup, options, voxelizeOnAllCores);
    const { output } = settingsOf(options);
    if (models.length === 1) checkOutputName(input.output, output.format);
    const files = await parallelMap(
      writeModelTask,
      models.map(({ model }) => model),
      output,
    );
    const isForBuild = output.format === 'kvx' && targetNeedsPalette(output.target);
    const { data, text } = models[0].place ? describeParts(models, options) : describeModels(models);
    return {
      outputs: files.map((bytes, i) => ({ bytes, suffix: suffixOf(models[i], i) })),
      data: { format: output.format, scale, ...data },
      text,
      notes,
      advice: hasOwnPalette && isForBuild ? [OWN_PALETTE_ADVICE] : [],
    };
  },
);

/** A name must not belie the content: a KVX under another extension crashes some engines. */
function checkOutputName(output: string, format: ModelFormat): void {
  if (extensionOf(output) === extensionFor(format)) return;
  throw usageError(`cannot write a .${extensionOf(output)} file`, 'Name the output .kvx, .kv6 or .vox.');
}

function suffixOf({ frame, place }: ConvertedModel, index: number): string {
  return place ? `_${index + 1}` : frame === undefined ? '' : String(frame).padStart(3, '0');
}

function describeModels(models: ConvertedModel[]): FileResult {
  const [{ model, frame }] = models;
  const { size, pivot, cells } = model;
  if (frame !== undefined)
    return { data: { size, pivot, frames: models.map(({ frame }) => frame) }, text: formatSize(size) };
  return { data: { size, pivot, voxels: cells.length }, text: `${formatSize(size)}, ${plural(cells.length, 'voxel')}` };
}

function describeParts(models: ConvertedModel[], { target = DEFAULT_TARGET }: ConvertOptions): FileResult {
  const parts = models.map(({ model: { size, pivot }, place }, i) => ({
    suffix: suffixOf(models[i], i),
    size,
    pivot,
    corner: place?.corner,
    offset: [0, 0, Math.round((place?.drop ?? 0) * Z_UNITS)],
    centredOffset: [0, 0, Math.round((place?.centredDrop ?? 0) * Z_UNITS)],
  }));
  const signed = (value: number): string => (value < 0 ? `-${groupDigits(-value)}` : `+${groupDigits(value)}`);
  const lines = parts.map(({ suffix, size, offset, centredOffset }) => {
    const shift = standsOnPivot(target) ? '' : `, z ${signed(offset[2])} (centred: ${signed(centredOffset[2])})`;
    return `  ${suffix}: ${formatSize(size)}${shift}`;
  });
  const rule = standsOnPivot(target)
    ? "place each part's actor at the same position and angle"
    : "give each part's sprite the same x, y, angle and repeats, and add this to its z (at y repeat 64; down is +)";
  return { data: { parts }, text: [`${rule}:`, ...lines].join('\n') };
}
