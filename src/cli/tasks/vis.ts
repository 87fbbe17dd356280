import { flowPortals, type VisJob } from '../../level/vis-flow.js';
import { defineTask } from '../../node/workers/task.js';

/** Runs full vis for one batch of portals. */
export default defineTask('vis', (batch: number[], job: VisJob) => flowPortals(job, batch));
