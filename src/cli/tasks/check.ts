import { type CheckJob, runCheckJob } from '../../mod/checks/job.js';
import { defineTask } from '../../node/workers/task.js';

/** Checks one model. */
export default defineTask('check', (job: CheckJob, _: undefined, lookup) => runCheckJob(job, lookup));
