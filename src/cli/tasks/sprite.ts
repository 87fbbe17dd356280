import { readModel } from '../../assets/model-files.js';
import type { PictureFormat } from '../../assets/tile-picture.js';
import { fitsInTile } from '../../core/tile.js';
import { formatSize } from '../../core/vec.js';
import type { Series } from '../../node/disk/series.js';
import { defineTask } from '../../node/workers/task.js';
import { drawableModel, type SpriteColours, writeSprites, writeTurntable } from '../../operations/sprite-files.js';
import type { SpriteOptions } from '../../voxel/sprite.js';
import type { BatchInput, FileResult } from '../batch/file-task.js';

type Settings = SpriteOptions & SpriteColours & { format: PictureFormat; turntable: boolean };

/** `crate-0.gif`, `crate-1.gif` and so on. */
export const VIEWS: Series = { what: 'views', suffix: /-\d$/ };

/** The sprites or the turntable of one model. */
export default defineTask('sprite', async (input: BatchInput, settings: Settings, lookup): Promise<FileResult> => {
  const file = readModel(lookup.read(input.path), input.path);
  const model = drawableModel(file, settings);
  if (settings.turntable) {
    const { bytes, width, height } = await writeTurntable(model, settings.scale);
    const data = { width, height, offset: null };
    return { outputs: [{ bytes, suffix: '-turntable' }], data, text: formatSize([width, height]), notes: file.notes };
  }
  const { files, tile } = await writeSprites(model, settings);
  const tooFar = 'a tile holds offsets from -128 to 127 only; "voxtool pivot" can bring the pivot nearer to the centre';
  return {
    outputs: files.map((bytes, view) => ({ bytes, suffix: files.length > 1 ? `-${view}` : undefined })),
    data: tile,
    text: `${formatSize([tile.width, tile.height])}, offset ${tile.offset.join(',')}`,
    notes: [...file.notes, ...(fitsInTile(tile.offset) ? [] : [tooFar])],
  };
});
