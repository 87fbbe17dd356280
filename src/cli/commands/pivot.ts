import { usageError } from '../../core/errors.js';
import { wholeNumber } from '../../core/values.js';
import { formatSize, type Vec3 } from '../../core/vec.js';
import { absolutePath } from '../../node/disk/user-paths.js';
import { TASKS } from '../../node/workers/tasks.js';
import { PIVOT_OPTIONS, type PivotChange } from '../../operations/pivot.js';
import type { PivotedFile } from '../../operations/pivot-file.js';
import { TARGET_OPTION } from '../../operations/shared-options.js';
import { PORT_FACTS, PORTS, type Target } from '../../ports/index.js';
import { heightInWords, standsOnPivot, type TileBox } from '../../ports/placement.js';
import { type Call, defineCommand } from '../arguments/command.js';
import { BATCH_OPTIONS, GAME_DIR_OPTION } from '../arguments/options.js';
import { runBatch } from '../batch/batch.js';
import { formatPoint, VOXEL_FILES } from '../batch/editing.js';
import type { FileResult } from '../batch/file-task.js';

/** `voxtool pivot`. */
export default defineCommand({
  operands: 'FILE...',
  about:
    'A pivot is in voxels from the corner of the box: x to the right, y towards the viewer, z down. In Build a model ' +
    'stands on the floor when its pivot is at the centre, and in GZDoom when it is at the feet. Nothing but the ' +
    'pivot changes, and the results go into a folder "pivoted" beside the inputs.',
  options: {
    ...PIVOT_OPTIONS,
    matchTile: {
      describe: 'Stand the model where this tile of --game-dir stands',
      type: wholeNumber(0),
      conflicts: ['set'],
    },
    ...GAME_DIR_OPTION,
    target: { ...TARGET_OPTION.target, describe: 'The port in which the model is to stand right' },
    ...BATCH_OPTIONS,
  },
  examples: [
    ['pivot crate.kvx', 'Show how far above or below the floor it will stand in each port'],
    ['pivot voxels --set center --in-place', 'Stand every model in a folder on the floor in Build'],
    ['pivot lamp.kvx --move 0,0,2.5', 'Raise a model by two and a half voxels'],
    ['pivot barrel.kvx --match-tile 907 --game-dir C:/Blood', "Take the place of one of the game's sprites"],
  ],
  async run(call) {
    const { set, move, matchTile, target, output, inPlace } = call.options;
    const match = matchTile === undefined ? undefined : { tile: await gameTile(call, matchTile), port: target };
    const change = set || move || match ? { set, move, match } : undefined;
    if (!change && (output !== undefined || inPlace)) {
      throw usageError('pivot has no change to write', 'Add --set, --move or --match-tile.');
    }
    await runBatch(call, {
      takes: VOXEL_FILES,
      writes: change && { folder: 'pivoted' },
      task: TASKS.pivot,
      present: (file) => (change ? describeChange(file, change, target) : describe(file)),
      options: { change },
      done: change ? 'pivoted' : 'shown',
      msEach: 1,
    });
  },
});

async function gameTile({ options, lookup }: Call<{ gameDir?: string }>, number: number): Promise<TileBox> {
  if (options.gameDir === undefined) {
    throw usageError('--match-tile needs --game-dir', 'Name the folder in which the game is installed.');
  }
  const { findTile } = await import('../../assets/game-tiles.js');
  const { width, height, offset } = findTile(absolutePath(options.gameDir), number, lookup);
  return { width, height, offset };
}

const FEET_ADVICE = 'a pivot at the feet suits GZDoom; in Build the model then floats, and "--set center" stands it up';

function describeChange(file: PivotedFile, { set, match }: PivotChange, target: Target): FileResult {
  const { bytes, size, pivot, oldPivot, aboveFloor } = file;
  return {
    outputs: [{ bytes }],
    data: { size, pivot, oldPivot, aboveFloor },
    text: `pivot ${formatPoint(oldPivot)} to ${formatPoint(pivot)}; ${heightInWords(aboveFloor[target])} in ${target}`,
    notes: match ? sizeNotes(size, match.tile) : [],
    advice: set === 'feet' && !standsOnPivot(target) ? [FEET_ADVICE] : [],
  };
}

function describe({ size, pivot, aboveFloor, aboveFloorCentred }: PivotedFile): FileResult {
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
