// The library's way from pictures to models.

import { inFileAsync, usageError } from '../core/errors.js';
import type { FileLookup } from '../core/lookup.js';
import type { TileSpan } from '../core/tile.js';
import { either, tuple, wholeNumber } from '../core/values.js';
import { findSpriteSubjects, findTileSubjects, withOwnPalette } from '../operations/sculpt/find.js';
import * as sculpting from '../operations/sculpt/index.js';
import { SCULPT_OPTIONS, type SculptOptions as Shared, SPRITE_NAME } from '../operations/sculpt/options.js';
import { type Subject, subjectOfFiles } from '../operations/sculpt/subjects.js';
import { checkAllOptions, checkArgument, checkPath, existingPath, listOf, PALETTE, PATH } from './arguments.js';
import { forScript } from './messages.js';
import { scriptConversion } from './script-edits.js';

/** The options of `voxtool sculpt`, under the same names. */
export interface SculptOptions extends Shared {
  /** A tile of the source, or the first and the last of several. */
  tile?: number | TileSpan;
  /** A Doom sprite of the source, such as `TROO`, or one of its frames. */
  sprite?: string;
}

const TILE = wholeNumber(0);
const OPTIONS = {
  ...SCULPT_OPTIONS,
  tile: { type: either(TILE, tuple('A,B', ',', [TILE, TILE])) },
  sprite: { type: SPRITE_NAME },
  palette: { type: PALETTE },
};

/**
 * Makes a model of a picture file, or of a list of its views. With `tile` or `sprite`, the source is an ART file, a
 * WAD, a PK3 or a game's folder, and there is a model for each tile, rotation set or frame.
 */
export async function sculpt(
  source: string | readonly string[],
  lookup: FileLookup,
  options: SculptOptions = {},
): Promise<sculpting.Sculpture> {
  checkArgument('the source', source, either(PATH, listOf(PATH)));
  const paths = [source].flat();
  checkPath(paths[0], lookup);
  checkAllOptions(options, OPTIONS);
  const work = inFileAsync(paths[0], async () =>
    sculpting.sculpt(await subjectsOf(paths, lookup, options), lookup, options),
  );
  return scriptConversion(await forScript(work, { gameDir: "the game's folder as the source" }));
}

async function subjectsOf(paths: readonly string[], lookup: FileLookup, options: SculptOptions): Promise<Subject[]> {
  const { tile, sprite } = options;
  const found = paths.map((path) => existingPath(path, lookup));
  if (tile !== undefined && sprite) throw usageError('tile and sprite do not go together', 'Give only one of them.');
  if (sprite) return findSpriteSubjects(found[0], sprite, options, lookup);
  if (tile === undefined) return [await withOwnPalette(subjectOfFiles(found), lookup)];
  return findTileSubjects(found[0], [typeof tile === 'number' ? [tile, tile] : tile], options, lookup);
}
