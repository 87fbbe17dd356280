import { type ModelJob, runModelJob } from '../../mod/check/model-job.js';
import { defineTask } from '../task.js';

/** Checks one model. */
export default defineTask('check', (job: ModelJob, _: undefined, lookup) => runModelJob(job, lookup));
