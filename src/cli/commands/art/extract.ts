import { builtinPalette } from '../../../assets/builtin-palette.js';
import { loadArt } from '../../../assets/game-tiles.js';
import { isForeignPicture, PICTURE_FORMATS, writeTilePicture } from '../../../assets/tile-picture.js';
import { blame, VoxtoolError } from '../../../core/errors.js';
import { safePath } from '../../../core/file-names.js';
import type { Palette } from '../../../core/palette.js';
import { stemOf, withoutExtension } from '../../../core/paths.js';
import { plural } from '../../../core/text.js';
import type { Tile, TileSpan } from '../../../core/tile.js';
import { oneOf } from '../../../core/values.js';
import { filesOnDisk, findInputs, type Input } from '../../../node/disk/inputs.js';
import { clashGuard } from '../../../node/disk/output-guard.js';
import { absolutePath, shownLike } from '../../../node/disk/user-paths.js';
import { type Call, defineCommand } from '../../arguments/command.js';
import { GAME_DIR_OPTION, OUTPUT_OPTIONS, PALETTE_OPTIONS } from '../../arguments/options.js';
import { namesFile } from '../../arguments/output-option.js';
import { pictureFormat } from '../../arguments/picture-format.js';
import { type SaveOptions, saverFor } from '../../batch/save.js';
import { ART_FILES, chosenTiles, paletteFor, TILES_OPTION, tileData, tileText } from './shared.js';

/** A tile to write, and where it comes from. */
interface Found {
  input: Input;
  number: number;
  tile: Tile;
  palette: Palette;
}

/** `voxtool art extract`. */
export const extract = defineCommand({
  summary: 'Write tiles as indexed pictures',
  operands: 'ART...',
  about:
    'The pictures go into a folder named for the ART file, as tile0123.png. Each keeps its indices and carries ' +
    'its offsets and attributes, so that "voxtool art add" puts it back without loss.',
  options: {
    ...TILES_OPTION,
    format: { describe: 'The kind of picture, if -o does not say; PNG otherwise', type: oneOf(PICTURE_FORMATS) },
    palette: PALETTE_OPTIONS.palette,
    ...GAME_DIR_OPTION,
    ...OUTPUT_OPTIONS,
  },
  examples: [
    ['art extract TILES015.ART --palette BLOOD.RFF', 'Write every tile into the folder TILES015'],
    ['art extract DUKE3D.GRP --tile 951 -o box.png', 'Write one tile of a game'],
  ],
  async run(call) {
    const { output } = call.options;
    const format = pictureFormat(call.options, ['png', 'gif', 'pcx']);
    const found = await findTiles(call);
    const isFile = output !== undefined && found.length === 1 && namesFile(output);
    const claim = clashGuard();
    const files = [];
    for (const { input, number, tile, palette } of found) {
      const folder = output ?? (input.archive ? safePath(stemOf(input.path)) : withoutExtension(input.path));
      const path = absolutePath(isFile ? output : `${folder}/tile${String(number).padStart(4, '0')}.${format}`);
      claim(path, input.name);
      files.push({
        path,
        bytes: await writeTilePicture(tile, { palette, format, comment: { number, attributes: tile } }),
      });
    }
    const inputs = filesOnDisk(found.map(({ input }) => input));
    await saverFor(call, { inputs, backup: !isFile || isForeignPicture }).save(files);
    for (const [place, { input, number, tile }] of found.entries()) {
      const written = shownLike(output ?? (input.archive ? '.' : input.name), files[place].path);
      call.terminal.result(
        { file: input.name, output: written, ...tileData(number, tile) },
        `${written}: ${tileText(tile)}`,
      );
    }
    if (found.length > 1)
      call.terminal.say(`${plural(found.length, 'tile')} ${call.options.dryRun ? 'would be ' : ''}extracted`);
  },
});

/** The chosen tiles that have pixels. An ART file that cannot be read is reported, and the rest go on. */
async function findTiles(call: Call<SaveOptions & { tile: TileSpan[] }>): Promise<Found[]> {
  const { operands, options, lookup, terminal } = call;
  const { inputs, errors: unfound } = findInputs(operands, ART_FILES, lookup);
  const errors: unknown[] = unfound;
  const found: Found[] = [];
  for (const input of inputs) {
    try {
      const tiles = chosenTiles(loadArt(input.path, lookup), options.tile, inputs.length === 1);
      const palette = await paletteFor(input.path, call);
      if (!palette)
        terminal.advise('without --palette or --game-dir the colours look wrong, though the indices are right');
      for (const [number, tile] of tiles) {
        if (tile.indices.length > 0) found.push({ input, number, tile, palette: palette ?? builtinPalette() });
        else terminal.note(`tile ${number} has attributes but no pixels, so no picture can hold it`, input.name);
      }
    } catch (error) {
      errors.push(blame(error, input.name));
    }
  }
  for (const error of errors) terminal.error(error);
  if (found.length > 0 || errors.length > 0) return found;
  throw new VoxtoolError('missing', options.tile.length > 0 ? 'none of those tiles has pixels' : 'no tile has pixels', {
    file: operands[0],
    hint: '"voxtool art list" shows the tiles in use.',
  });
}
