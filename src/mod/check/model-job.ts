import type { Finding } from '../../core/finding.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Palette } from '../../core/palette.js';
import type { Target } from '../../core/target.js';
import { attempt } from '../bindings/pack.js';
import { examineModel, type ModelReport } from './model.js';
import type { PackModel } from './survey.js';

/** One model to check. It is plain data, so that it can cross to a worker. */
export interface ModelJob extends PackModel {
  target: Target;
  palette?: Palette;
}

/** Reads one model and checks it. */
export function runModelJob({ path, ...options }: ModelJob, lookup: FileLookup): ModelReport {
  const findings: Finding[] = [];
  const bytes = attempt(path, findings, () => lookup.read(path));
  return bytes ? examineModel(bytes, path, options) : { file: path, findings };
}
