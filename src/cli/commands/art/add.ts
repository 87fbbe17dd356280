import { LAST_TILE } from '../../../assets/art-edit.js';
import { usageError, VoxtoolError } from '../../../core/errors.js';
import { extensionsOf } from '../../../core/format.js';
import { compareText } from '../../../core/lists.js';
import { baseName, extensionOf, joinPath } from '../../../core/paths.js';
import { ANIMATION_TYPES, VIEW_TYPES } from '../../../core/tile.js';
import { oneOf, positiveNumber, tuple, wholeNumber } from '../../../core/values.js';
import { IMAGE_FORMATS } from '../../../formats/image/index.js';
import { VOXEL_FORMATS } from '../../../formats/voxel/index.js';
import { filesOnDisk, findInputs, type Input } from '../../../node/disk/inputs.js';
import { absolutePath, shownLike } from '../../../node/disk/user-paths.js';
import { addToArt, filesChangedBy } from '../../../operations/art/add.js';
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
  options: {
    tile: {
      describe: 'The tile, or the first of several; otherwise the N of tileN.png',
      type: wholeNumber(0, LAST_TILE),
    },
    offset: {
      describe: 'Move the picture left and up by this many pixels',
      type: tuple('X,Y', ',', [wholeNumber(-128, 127), wholeNumber(-128, 127)]),
    },
    view: { describe: "Blood's view type; five and eight render a model's whole set", type: oneOf(VIEW_TYPES) },
    animate: {
      describe: 'Run forward, backward or oscillate through FRAMES more tiles, each for 2^SPEED/120 s',
      type: tuple('FRAMES,TYPE,SPEED', ',', [wholeNumber(0, 63), oneOf(ANIMATION_TYPES), wholeNumber(0, 15)]),
    },
    voxelId: { describe: "The tile's id in the VOXEL.DAT beside the ART file, or -1", type: wholeNumber(-1, 32_767) },
    scale: { describe: "Pixels to the voxel for a model: the same as the DEF's scale", type: positiveNumber },
    replaceAttributes: { describe: 'Take the attributes that a picture carries even for a tile in use' },
    ...PALETTE_OPTIONS,
    ...OUTPUT_OPTIONS,
  },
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
    const inputs = found.flatMap((each) => inCountingOrder(each.inputs));
    const errors = found.flatMap((each) => each.errors);
    for (const error of errors) terminal.error(error);
    if (errors.length > 0) return;

    const palette = inputs.length > 0 ? await paletteFor(art, call) : undefined;
    const animation = animate && { frames: animate[0], type: animate[1], speed: animate[2] };
    const sources = inputs.map(({ path }) => path);
    const gameDir = options.gameDir && absolutePath(options.gameDir);
    const addition = { ...options, gameDir, art, output, sources, palette, animation };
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
function inCountingOrder(inputs: readonly Input[]): Input[] {
  const key = ({ path }: Input): string => path.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, '0'));
  return inputs.toSorted((a, b) => compareText(key(a), key(b)));
}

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
