import type { Finding } from '../../core/finding.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Palette } from '../../core/palette.js';
import { readVoxelFile } from '../../formats/voxel/index.js';
import type { Target } from '../../ports/index.js';
import { tryReading } from '../packs/bad-input.js';
import { examineModel, type ModelReport } from './model.js';
import type { PackModel } from './survey.js';

/** One model to check. It is plain data, so that it can cross to a worker. */
export interface CheckJob extends PackModel {
  target: Target;
  palette?: Palette;
}

/** Reads one model and checks it. */
export function runCheckJob({ path, ...options }: CheckJob, lookup: FileLookup): ModelReport {
  const findings: Finding[] = [];
  const bytes = tryReading(path, findings, () => readVoxelFile(path, lookup));
  return bytes ? examineModel(bytes, path, options) : { file: path, findings };
}
