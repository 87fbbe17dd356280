// A model whose source is a picture.

import { inFileAsync } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Conversion } from '../../operations/convert/index.js';
import { withOwnPalette } from '../../operations/sculpt/find.js';
import type { SculptOptions } from '../../operations/sculpt/options.js';
import { isPictureName, type Subject, subjectOfFiles } from '../../operations/sculpt/subjects.js';
import { standsAs } from '../../ports/placement.js';
import type { ModelOptions } from '../project/project.js';

/** The pictures that a model is sculpted from, if it is. */
export function subjectOf({ source, options }: { source: string; options?: ModelOptions }): Subject | undefined {
  return options?.subject ?? (isPictureName(source) ? subjectOfFiles([source]) : undefined);
}

/** Sculpts a model. A project's is placed as for the port by which a build then moves it. */
export function sculptModel(
  subject: Subject,
  lookup: FileLookup,
  options: SculptOptions & Pick<ModelOptions, 'subject' | 'sides'>,
): Promise<Conversion> {
  const standsIn = options.subject && options.target && standsAs(options.target);
  return inFileAsync(subject.pictures[0].path, async () => {
    const { sculpt } = await import('../../operations/sculpt/index.js');
    return sculpt([await withOwnPalette(subject, lookup)], lookup, { ...options, views: options.sides }, standsIn);
  });
}
