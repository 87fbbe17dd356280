// Sculpting as far as the bytes of its files, for a batch.

import { writeModel } from '../../assets/model-files.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Target } from '../../ports/index.js';
import { type ConvertedFiles, convertedFile } from '../convert/files.js';
import { sculpt, targetFor } from './index.js';
import type { SculptOptions, Shape } from './options.js';
import type { Subject } from './subjects.js';

/** What a subject became. */
export type SculptedFiles = ConvertedFiles & {
  shape: Shape;
  target: Target;
  /** Whether it has the palette of its indexed picture, which may be no game's. */
  hasPicturePalette: boolean;
};

/** Sculpts and writes the one of `subjects` that goes by `path`. */
export async function sculptFiles(
  { path }: { path: string },
  { subjects, ...options }: SculptOptions & { subjects: ReadonlyMap<string, Subject> },
  lookup: FileLookup,
): Promise<SculptedFiles> {
  const subject = subjects.get(path) as Subject;
  const [format, target] = [options.format ?? 'kvx', targetFor(subject, lookup, options.target)];
  const { models, ...rest } = await sculpt([subject], lookup, { ...options, target });
  const files = models.map((one) => convertedFile(one, writeModel(one.model, { ...options, format, target })));
  const hasPicturePalette = !(options.palette ?? subject.palette) && !rest.hasOwnPalette;
  return { ...rest, hasPicturePalette, format, target, files, isFlat: false };
}
