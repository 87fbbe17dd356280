import { type CheckJob, runCheckJob } from '../../mod/check/job.js';
import { defineTask } from '../task.js';

/** Checks one model. */
export default defineTask('check', (job: CheckJob, _: undefined, lookup) => runCheckJob(job, lookup));
