// Everything that can run on another thread. A task's modules are loaded only when it is first run.

import { readWithinLimits } from '../../core/format.js';
import type { Palette } from '../../core/palette.js';
import type { ModelFormat } from '../../formats/voxel/index.js';
import type { SharedSteps } from '../../operations/convert/files.js';
import type { RemapOptions } from '../../operations/remap.js';
import type { DiskLookup } from '../disk/disk-lookup.js';
import { map, type Work } from './pool.js';

/** The item of a task that a batch runs. */
export interface FileJob {
  path: string;
  /** The path from the folder that was searched. */
  label: string;
  /** The voxel format that its output is to have, if not the file's own. */
  format?: ModelFormat;
}

/** The tasks, for `map` and `run`. */
export const TASKS = named({
  halve: async () => onFile((await import('../../operations/halve.js')).halveFile),
  transform: async () => onFile((await import('../../operations/transform.js')).transformFile),
  remap: async () => {
    const { remapFile } = await import('../../operations/remap.js');
    return onFile((bytes, path, options: RemapOptions & { palette: Palette }) =>
      remapFile(bytes, path, options.palette, options),
    );
  },
  swap: async () => onFile((await import('../../operations/swap.js')).swapFile),
  pivot: async () => onFile((await import('../../operations/pivot-file.js')).pivotFile),
  diff: async () => (await import('../../operations/diff/index.js')).diffPair,
  drawDiff: async () => (await import('../../operations/diff/index.js')).drawPair,
  sprite: async () => onFile((await import('../../operations/sprite-files.js')).spriteFile),
  animation: async () => (await import('../../operations/sprite-animation.js')).animationFile,
  sheetCard: async () => (await import('../../operations/sheet-card.js')).sheetCard,
  describe: async () => {
    const { describeFile } = await import('../describe/index.js');
    return withoutOptions(({ path }: FileJob, lookup) => describeFile(path, lookup));
  },
  convert: async () => (await import('../../operations/convert/files.js')).fileConverter(ON_ALL_CORES),
  exportMesh: async () => (await import('../../operations/export-mesh.js')).exportFile,
  sculpt: async () => (await import('../../operations/sculpt/files.js')).sculptFiles,
  needsLight: async () => withoutOptions((await import('../../operations/convert/files.js')).needsLight),
  voxelize: async () => (await import('../../operations/convert/files.js')).voxelizePose,
  writeModel: async () => (await import('../../assets/model-files.js')).writeModel,
  makeModel: async () => (await import('./make-model.js')).makeRecordedModel,
  makeZippedModel: async () => (await import('./zipped-model.js')).makeZippedModel,
  remakeModel: async () => (await import('./make-model.js')).remakeModel,
  checkModel: async () => withoutOptions((await import('../../mod/checks/job.js')).runCheckJob),
  checkFiles: async () => lookupSecond((await import('../../mod/checks/index.js')).checkFiles),
  vis: async () => optionsFirst((await import('../../level/vis-flow.js')).flowPortals),
});

/** The frames or parts of one conversion are shared out in their turn. */
const ON_ALL_CORES: SharedSteps = {
  voxelize: (poses, shared) => map(TASKS.voxelize, poses, shared),
  write: (models, options) => map(TASKS.writeModel, models, options),
};

function named<Loaders extends object>(
  loaders: Loaders,
): { [Name in keyof Loaders]: { name: Name; load: Loaders[Name] } } {
  return Object.fromEntries(Object.entries(loaders).map(([name, load]) => [name, { name, load }])) as never;
}

/** The work of an operation from a voxel file's bytes. */
async function onFile<Options, Result>(
  operation: (bytes: Uint8Array, path: string, options: Options) => Result | Promise<Result>,
): Promise<Work<FileJob, Options, Result>> {
  const { VOXEL_FORMATS } = await import('../../formats/voxel/index.js');
  return ({ path, format }, options, lookup) =>
    operation(readWithinLimits(VOXEL_FORMATS, path, lookup), path, { format, ...options });
}

function withoutOptions<Item, Result>(
  work: (item: Item, lookup: DiskLookup) => Result | Promise<Result>,
): Work<Item, undefined, Result> {
  return (item, _, lookup) => work(item, lookup);
}

function lookupSecond<Item, Options, Result>(
  work: (item: Item, lookup: DiskLookup, options: Options) => Promise<Result>,
): Work<Item, Options, Result> {
  return (item, options, lookup) => work(item, lookup, options);
}

function optionsFirst<Item, Options, Result>(
  work: (options: Options, item: Item) => Result,
): Work<Item, Options, Result> {
  return (item, options) => work(options, item);
}
