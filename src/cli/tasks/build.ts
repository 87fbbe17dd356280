import { makeRecordedModel } from '../../node/workers/make-model.js';
import { defineTask } from '../../node/workers/task.js';

/** Makes one model of a project. */
export default defineTask('build', makeRecordedModel);
