import { isForeignPicture, PICTURE_FORMATS } from '../../assets/tile-picture.js';
import type { Bitmap } from '../../core/bitmap.js';
import { usageError } from '../../core/errors.js';
import { baseName, joinPath, withoutExtension } from '../../core/paths.js';
import { plural } from '../../core/text.js';
import { fitsInTile } from '../../core/tile.js';
import { oneOf } from '../../core/values.js';
import { formatSize } from '../../core/vec.js';
import { filesOnDisk } from '../../node/disk/inputs.js';
import type { Series } from '../../node/disk/series.js';
import { absolutePath, commonFolder, shownLike } from '../../node/disk/user-paths.js';
import { TASKS } from '../../node/workers/tasks.js';
import type { CardOptions } from '../../operations/sheet-card.js';
import type { SpriteFiles } from '../../operations/sprite-files.js';
import { SPRITE_OPTIONS } from '../../voxel/sprite.js';
import { namedPalette } from '../arguments/chosen-palette.js';
import { type Call, defineCommand } from '../arguments/command.js';
import { JOBS_OPTION, OUTPUT_OPTIONS, PALETTE_OPTIONS } from '../arguments/options.js';
import { namesFile } from '../arguments/output-option.js';
import { pictureFormat } from '../arguments/picture-format.js';
import { runBatch } from '../batch/batch.js';
import { VOXEL_FILES } from '../batch/editing.js';
import type { BatchInput, FileResult } from '../batch/file-task.js';
import { type SaveOptions, saverFor } from '../batch/save.js';
import { ANIMATION_FLAGS, isAnimation, writeAnimations } from './sprite/animation.js';

/** `crate-0.gif`, `crate-1.gif` and so on. */
const VIEWS: Series = { what: 'views', suffix: /-\d$/ };

/** `voxtool sprite`. */
export default defineCommand({
  operands: 'FILE...',
  about:
    "A sprite is the front view, one pixel to the voxel, in the model's own palette indices with 255 transparent. " +
    'It lies exactly over the model at the offsets that are printed, and "voxtool art add" reads them from the file.\n\n' +
    'With --frames or --sequence it writes an animated GIF, and converts a mesh for it as "voxtool convert" does.',
  options: {
    format: { describe: 'The kind of picture, if -o does not say; GIF otherwise', type: oneOf(PICTURE_FORMATS) },
    ...SPRITE_OPTIONS,
    turntable: { describe: 'Write an animated GIF of the model turning', conflicts: ['angles', 'order', 'sheet'] },
    sheet: {
      describe: 'Write one PNG of all models, with names, sizes and pivots',
      conflicts: ['angles', 'order', 'scale'],
    },
    flat: { describe: 'Leave the sheet unlit, as the games draw voxels' },
    ...ANIMATION_FLAGS,
    ...PALETTE_OPTIONS,
    ...OUTPUT_OPTIONS,
    ...JOBS_OPTION,
  },
  examples: [
    ['sprite crate.kvx', 'Write crate.gif, and print its offsets'],
    ['sprite robot.kvx --angles 8 --format png -o views', 'Write the eight views of a rotation set'],
    ['sprite robot.kvx --turntable --scale 4', 'Write a large animation to show the model off'],
    ['sprite ogre.glb --frames walk --light soft --scale 3', 'Write ogre-walk.gif, which plays a clip at its own rate'],
    ['sprite walk000.kvx --sequence --rate 8', 'Write walk.gif from walk000.kvx, walk001.kvx and so on'],
    ['sprite voxels --sheet -o voxels.png', 'See a whole folder at a glance'],
  ],
  async run(call) {
    const { angles, turntable, sheet, flat, fullbrights } = call.options;
    if (flat && !sheet) throw usageError('--flat needs --sheet', 'Leave it out: a sprite is always unlit.');
    const animates = isAnimation(call.options);
    const format = pictureFormat(call.options, sheet ? ['png'] : turntable || animates ? ['gif'] : PICTURE_FORMATS);
    // The installed game's palette is not taken unasked: a sprite has the indices of its model.
    const palette = await namedPalette(call);
    if (animates) return writeAnimations(call, palette);
    if (sheet) return writeSheet(call, { palette, fullbrights, flat });
    const hasViews = (angles ?? 1) > 1;
    await runBatch(call, {
      takes: VOXEL_FILES,
      writes: turntable
        ? { extension: format, several: true, isForeign: () => hasChosenName(call.options) }
        : { extension: format, several: hasViews, series: hasViews ? VIEWS : undefined, isForeign: isForeignPicture },
      task: TASKS.sprite,
      present: turntable ? describeTurntable : describeViews,
      options: { ...call.options, format, palette },
      done: 'rendered',
      msEach: turntable ? 80 : 3 * (angles ?? 1),
    });
  },
});

/** Nothing in a sheet or a turntable tells it from an artist's picture, so under any other name the old file is kept. */
function hasChosenName({ output }: SaveOptions): boolean {
  return output !== undefined && namesFile(output) && !/(sheet|turntable)\.\w+$/i.test(output);
}

function describeTurntable({ files: [bytes], tile: { width, height }, notes }: SpriteFiles): FileResult {
  const data = { width, height, offset: null };
  return { outputs: [{ bytes, suffix: '-turntable' }], data, text: formatSize([width, height]), notes };
}

function describeViews({ files, tile, notes }: SpriteFiles): FileResult {
  const tooFar = 'a tile holds offsets from -128 to 127 only; "voxtool pivot" can bring the pivot nearer to the centre';
  return {
    outputs: files.map((bytes, view) => ({ bytes, suffix: files.length > 1 ? `-${view}` : undefined })),
    data: tile,
    text: `${formatSize([tile.width, tile.height])}, offset ${tile.offset.join(',')}`,
    notes: [...notes, ...(fitsInTile(tile.offset) ? [] : [tooFar])],
  };
}

/** The models that cannot be read are reported, and the sheet shows the rest. */
async function writeSheet(call: Call<SaveOptions>, options: CardOptions): Promise<void> {
  const cards: Bitmap[] = [];
  const inputs: BatchInput[] = [];
  await runBatch(call, {
    takes: VOXEL_FILES,
    task: TASKS.sheetCard,
    present: ({ card, notes }) => ({ data: card, notes }),
    options,
    done: 'drawn',
    msEach: 5,
    onResult({ data }, input) {
      if (data) cards.push(data);
      inputs.push(input);
    },
  });
  if (cards.length === 0) return;

  const [{ layOutSheet }, { encodePng }] = await Promise.all([
    import('../../voxel/sheet.js'),
    import('../../formats/image/write-png.js'),
  ]);
  const sheet = layOutSheet(cards);
  const path = sheetPath(inputs, call.options.output);
  const saver = saverFor(call, {
    inputs: filesOnDisk(inputs),
    backup: !call.options.output || hasChosenName(call.options),
  });
  await saver.save([{ path, bytes: await encodePng(sheet) }]);
  const { width, height } = sheet;
  const [file, output] = [call.operands[0], shownLike(call.options.output ?? call.operands[0], path)];
  call.terminal.result(
    { file, output, width, height, offset: null, files: inputs.map(({ name }) => name) },
    `${output}: ${plural(cards.length, 'model')}, ${formatSize([width, height])}`,
  );
}

/** A sheet is named for the folder or archive that it shows, and goes into the current folder unless `-o` says otherwise. */
function sheetPath(inputs: readonly BatchInput[], output = '.'): string {
  if (namesFile(output)) return absolutePath(output);
  const shown =
    inputs.length === 1 && inputs[0].isNamed ? inputs[0].path : commonFolder(inputs.map(({ root }) => root));
  return joinPath(absolutePath(output), `${withoutExtension(baseName(shown ?? '')) || 'voxels'}-sheet.png`);
}
