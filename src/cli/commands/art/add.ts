import { usageError, VoxtoolError } from '../../../core/errors.js';
import { extensionsOf } from '../../../core/format.js';
import { compareCounting } from '../../../core/lists.js';
import { baseName, extensionOf, joinPath } from '../../../core/paths.js';
import { IMAGE_FORMATS } from '../../../formats/image/index.js';
import { VOXEL_FORMATS } from '../../../formats/voxel/index.js';
import { filesOnDisk, findInputs, type Input } from '../../../node/disk/inputs.js';
import { withoutTwins } from '../../../node/disk/second-choices.js';
import { absolutePath, shownLike } from '../../../node/disk/user-paths.js';
import { ADD_OPTIONS, addToArt, filesChangedBy } from '../../../operations/art/add.js';
import { type Call, defineCommand } from '../../arguments/command.js';
import { OUTPUT_OPTIONS, PALETTE_OPTIONS } from '../../arguments/options.js';
import { checkOutputExtension, namesFile } from '../../arguments/output-option.js';
import { type SaveOptions, saverFor } from '../../batch/save.js';
import { runUpdate } from '../../batch/update.js';
import { paletteFor, tileData, tileText } from './shared.js';

const SOURCES = {
  what: 'pictures or voxel files',
  extensions: extensionsOf([...IMAGE_FORMATS, ...VOXEL_FORMATS]),
};

/** `voxtool art add`. */
export const add = defineCommand({
  summary: 'Put pictures or the sprites of models into tiles, or change attributes',
  operands: 'ART [PICTURE...]',
  about:
    'The ART file is made if it does not exist. An indexed picture in the palette of the game keeps its indices, ' +
    'and any other is matched to it. A voxel model gives its front view and its offsets. ' +
    'Other tiles, and the attributes that are not named, stay as they are.',
  options: { ...ADD_OPTIONS, ...PALETTE_OPTIONS, ...OUTPUT_OPTIONS },
  examples: [
    ['art add TILES015.ART crate.gif --tile 4000', 'Put a picture into a tile'],
    ['art add TILES015.ART crate.kvx --tile 4000 --view voxel --voxel-id 40', "Make a model's tile for Blood"],
    ['art add TILES015.ART flame*.png --tile 4010 --animate 3,forward,4', 'Add four frames, and animate them'],
    ['art add TILES015.ART --tile 4000 --offset 0,-2', 'Change only the offsets'],
    ['art add TILES015.ART TILES015', 'Put back a folder that "art extract" wrote'],
  ],
  async run(call) {
    const { options, lookup, terminal } = call;
    const [typed, ...pictures] = call.operands;
    const { offset, view, animate, voxelId } = options;
    if (pictures.length === 0 && [offset, view, animate, voxelId].every((change) => change === undefined)) {
      throw usageError('there is nothing to add', 'Name a picture or a model, or an attribute such as --offset.');
    }
    const { art, output } = artPaths(typed, call);
    const found = pictures.map((operand) => findInputs([operand], SOURCES, lookup));
    const inputs = found.flatMap((each) => inCountingOrder(withoutTwins(each.inputs, terminal)));
    const errors = found.flatMap((each) => each.errors);
    for (const error of errors) terminal.error(error);
    if (errors.length > 0) return;

    const palette = inputs.length > 0 ? await paletteFor(art, call) : undefined;
    const sources = inputs.map(({ path }) => path);
    const gameDir = options.gameDir && absolutePath(options.gameDir);
    const addition = { ...options, gameDir, art, output, sources, palette };
    const added = await runUpdate(call, filesChangedBy(addition), async (fresh, updates) => {
      const result = await addToArt(addition, fresh.lookup);
      await saverFor(call, { inputs: filesOnDisk(inputs), backup: false, updates }).save(result.files);
      return result;
    });

    for (const { message, file } of added.notes) terminal.note(message, file);
    if (!palette && inputs.length > 0) {
      terminal.note("indices were kept unchecked; --palette or --game-dir makes sure that they are the game's");
    }
    const written = shownLike(options.output ?? typed, added.files[0].path);
    for (const { number, tile, source, voxelId: id } of added.tiles) {
      const file = inputs.find(({ path }) => path === source)?.name;
      terminal.result(
        { file: file ?? typed, output: written, ...tileData(number, tile), voxelId: id },
        `${file ? `${file} → ` : ''}${written}: tile ${number}, ${tileText(tile, id)}`,
      );
    }
  },
});

/** Puts walk2 before walk10, as the frames of an animation must be. */
const inCountingOrder = (inputs: readonly Input[]): Input[] =>
  inputs.toSorted((a, b) => compareCounting(a.path, b.path));

function artPaths(typed: string, { options: { output }, lookup }: Call<SaveOptions>): { art: string; output?: string } {
  const art = absolutePath(typed);
  if (extensionOf(art) !== 'art' && lookup.find(art) === undefined) {
    throw usageError(`${typed} is not the name of an ART file`, 'Name the ART file first, and then the pictures.');
  }
  if (output === undefined && lookup.archiveAround(art) !== undefined) {
    throw new VoxtoolError('conflict', 'a file inside an archive cannot be changed', {
      file: typed,
      hint: 'Write it somewhere with -o, and put it back with "voxtool pack --update".',
    });
  }
  if (output === undefined) return { art };
  checkOutputExtension(output, ['art'], art);
  return { art, output: namesFile(output) ? absolutePath(output) : joinPath(absolutePath(output), baseName(art)) };
}
