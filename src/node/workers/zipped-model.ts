import type { Palette } from '../../core/palette.js';
import { compress } from '../../formats/archive/zip-writer.js';
import type { ModelJob } from '../../mod/build/make-model.js';
import { zipEntryOf } from '../../mod/targets/made-model.js';
import type { DiskLookup } from '../disk/disk-lookup.js';
import { type ModelResult, makeRecordedModel } from './make-model.js';

/** Makes a model and compresses it. That is most of a pack's build, and here it is done once for all targets and kept. */
export async function makeZippedModel(
  job: ModelJob,
  palette: Palette | undefined,
  disk: DiskLookup,
): Promise<ModelResult> {
  const result = await makeRecordedModel(job, palette, disk);
  if ('problem' in result.outcome) return result;
  const { value } = result.outcome;
  const pieces = value.pieces.map((piece) => ({ ...piece, packed: compress(zipEntryOf(piece, '')) }));
  return { ...result, outcome: { value: { ...value, pieces } } };
}
