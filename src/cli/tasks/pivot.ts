import { readModel } from '../../assets/model-files.js';
import { usageError } from '../../core/errors.js';
import { formatSize, type Vec3 } from '../../core/vec.js';
import type { VoxelModel } from '../../core/voxel-model.js';
import { defineTask } from '../../node/workers/task.js';
import { changedPivot, heightsAboveFloor, type PivotChange, setPivot } from '../../operations/pivot.js';
import { PORT_FACTS, PORTS, type Target } from '../../ports/index.js';
import { heightInWords, standsOnPivot, type TileBox } from '../../ports/placement.js';
import { formatPoint, otherFormat } from '../batch/editing.js';
import type { BatchInput, FileResult } from '../batch/file-task.js';

/** Without a change the pivot is only shown. */
interface PivotOptions {
  change?: PivotChange;
  target: Target;
}

/** Shows or changes the pivot of one voxel file. */
export default defineTask('pivot', (input: BatchInput, { change, target }: PivotOptions, lookup): FileResult => {
  const { path } = input;
  if (otherFormat(input)) {
    throw usageError('pivot keeps the format of a file', 'Change it with "voxtool convert".');
  }
  const bytes = lookup.read(path);
  const { model } = readModel(bytes, path);
  if (!change) return describe(model);

  const pivot = changedPivot(model, change);
  const tile = change.match?.tile;
  const aboveFloor = heightsAboveFloor({ ...model, pivot }, { tile });
  return {
    outputs: [{ bytes: setPivot(bytes, pivot, path) }],
    data: { size: model.size, pivot, oldPivot: model.pivot, aboveFloor },
    text: `pivot ${formatPoint(model.pivot)} to ${formatPoint(pivot)}; ${heightInWords(aboveFloor[target])} in ${target}`,
    notes: tile ? sizeNotes(model.size, tile) : [],
    advice: change.set === 'feet' && !standsOnPivot(target) ? [FEET_ADVICE] : [],
  };
});

const FEET_ADVICE = 'a pivot at the feet suits GZDoom; in Build the model then floats, and "--set center" stands it up';

function describe(model: VoxelModel): FileResult {
  const { size, pivot } = model;
  const aboveFloor = heightsAboveFloor(model);
  const aboveFloorCentred = heightsAboveFloor(model, { centred: true });
  const rows = PORTS.map((port) => {
    const [standing, centred] = [aboveFloor[port], aboveFloorCentred[port]].map(heightInWords);
    return `  ${PORT_FACTS[port].label.padEnd(25)}${standing}${centred === standing ? '' : `; ${centred} on a centred sprite`}`;
  });
  return {
    data: { size, pivot, aboveFloor, aboveFloorCentred },
    text: [`${formatSize(size)}, pivot ${formatPoint(pivot)}`, ...rows].join('\n'),
  };
}

function sizeNotes([width, , height]: Vec3, tile: TileBox): string[] {
  if (width === tile.width && height === tile.height) return [];
  const [model, picture] = [formatSize([width, height]), formatSize([tile.width, tile.height])];
  return [`the sizes differ: the model's front is ${model} and the tile is ${picture}, so their bottom middles meet`];
}
