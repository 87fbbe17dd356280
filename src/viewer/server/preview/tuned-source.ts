// A source with the Convert panel's values in place of its own.

import { modelsFor } from '../../../mod/project/for-target.js';
import type { ModelOptions } from '../../../mod/project/project.js';
import { plainOptions, type Tone } from '../../../operations/convert/like.js';
import { HEEDED_BY } from '../../../operations/sculpt/options.js';
import type { Target } from '../../../ports/index.js';
import { TUNING_OPTIONS, type Tuning } from '../../shared/tuning.js';
import { type ModelSource, targetOfProject } from './sources.js';

/** `source` as `wanted` gets it with `tuning`. A project's `like` becomes plain options, if `toneOf` can measure it. */
export async function tunedSource(
  source: ModelSource,
  wanted: Target,
  tuning: Tuning,
  toneOf: (path: string) => Promise<Tone | undefined>,
): Promise<ModelSource> {
  const { project, options = {} } = source;
  if (!project) return { ...source, options: { ...options, ...changesTo(options, tuning) } };

  const target = targetOfProject(project, wanted);
  const own = modelsFor(project, target)[0]?.options ?? {};
  const tone = own.like === undefined ? undefined : await toneOf(own.like);
  const plain = tone && { like: undefined, ...plainOptions(own, tone) };
  // The model's table for one target has the last word.
  const [entry] = project.models;
  const { settings, lines = {} } = entry.overrides[target] ?? {};
  const last = { settings: { ...settings, ...plain, ...changesTo(own, tuning) }, lines };
  const models = [{ ...entry, overrides: { ...entry.overrides, [target]: last } }];
  return { ...source, project: { ...project, models } };
}

/** `tuning`, and `undefined` for the options that it leaves with no meaning. */
function changesTo(own: ModelOptions, tuning: Tuning): ModelOptions {
  const lostKeyLight = (tuning.light ?? tuning.lightFrom) !== undefined && (tuning.light ?? own.light) !== 'hard';
  const changes: ModelOptions = { ...tuning, ...(lostKeyLight && { lightFrom: undefined }) };
  for (const rival of tuning.size === undefined ? [] : TUNING_OPTIONS.size.conflicts) changes[rival] = undefined;
  for (const [key, shapes] of Object.entries(HEEDED_BY)) {
    if (tuning.shape && !shapes.includes(tuning.shape)) Reflect.set(changes, key, undefined);
  }
  return changes;
}
