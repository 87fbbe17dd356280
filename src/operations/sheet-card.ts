import { readModel } from '../assets/model-files.js';
import type { Bitmap } from '../core/bitmap.js';
import type { FileLookup } from '../core/lookup.js';
import { readVoxelFile } from '../formats/voxel/index.js';
import { renderCard } from '../voxel/sheet.js';
import { drawableModel, type SpriteColours } from './sprite-files.js';

/** How the cards of a sheet are drawn. */
export type CardOptions = SpriteColours & { flat?: boolean };

/** One voxel file's card for a sheet, with `label` below it. */
export function sheetCard(
  { path, label }: { path: string; label: string },
  options: CardOptions,
  lookup: FileLookup,
): { card: Bitmap; notes: string[] } {
  const { model, notes } = readModel(readVoxelFile(path, lookup), path);
  // Packs hold empty models on purpose, to hide a sprite. They get a card with no picture.
  const shown = model.cells.length > 0 ? drawableModel({ model, notes }, options) : model;
  return { card: renderCard(shown, label, options), notes };
}
