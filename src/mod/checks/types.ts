import type { Finding } from '../../core/finding.js';
import type { Target } from '../../ports/index.js';
import type { ModelMaker } from '../build/make-models.js';
import type { CheckJob } from './job.js';
import type { ModelReport } from './model.js';
import type { CheckSettings } from './plan.js';

/** How a check is run. */
export interface CheckOptions extends CheckSettings {
  /** Reports harmless oddities too, as warnings. */
  strict?: boolean;
  /** Runs `runCheckJob` on each job, perhaps on several threads. */
  runJobs?(jobs: CheckJob[]): Promise<ModelReport[]>;
  /** Converts a project's models, perhaps on several threads. */
  makeModels?: ModelMaker;
}

/** What a check found. */
export interface CheckResult {
  /** Errors first, and then by file and line. */
  findings: Finding[];
  /** How many models were opened. */
  models: number;
  /** The targets for which something was checked. There are none if there was nothing to check. */
  targets: Target[];
}
