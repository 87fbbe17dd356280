import { readModel } from '../../assets/model-files.js';
import type { Bitmap } from '../../core/bitmap.js';
import { pathBelow } from '../../node/disk/user-paths.js';
import { defineTask } from '../../node/workers/task.js';
import { drawableModel, type SpriteColours } from '../../operations/sprite-files.js';
import { renderCard } from '../../voxel/sheet.js';
import type { BatchInput, FileResult } from '../batch/file-task.js';

/** How the cards of a sheet are drawn. */
export type CardOptions = SpriteColours & { flat?: boolean };

/** One model's card for `sprite --sheet`. */
export default defineTask('sheet-card', (input: BatchInput, options: CardOptions, lookup): FileResult<Bitmap> => {
  const { model, notes } = readModel(lookup.read(input.path), input.path);
  // Packs hold empty models on purpose, to hide a sprite. They get a card with no picture.
  const shown = model.cells.length > 0 ? drawableModel({ model, notes }, options) : model;
  return { data: renderCard(shown, pathBelow(input.root, input.path), options), notes };
});
