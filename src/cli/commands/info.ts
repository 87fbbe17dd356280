import { extensionsOf } from '../../core/format.js';
import { ARCHIVE_FORMATS } from '../../formats/archive/index.js';
import { isPlayerFolder } from '../../formats/mesh/index.js';
import { descriptionText } from '../../node/describe/describer.js';
import { DESCRIBERS } from '../../node/describe/index.js';
import { TASKS } from '../../node/workers/tasks.js';
import { defineCommand } from '../arguments/command.js';
import { JOBS_OPTION } from '../arguments/options.js';
import { runBatch } from '../batch/batch.js';

/** A game folder is full of `.dat` files that are no palettes, so a search leaves those alone. */
const extensions = extensionsOf([...DESCRIBERS, ...ARCHIVE_FORMATS]).filter((extension) => extension !== 'dat');

/** `voxtool info`. */
export default defineCommand({
  operands: 'FILE...',
  about: 'It describes meshes, voxel models, pictures, palettes and ART files, and lists archives.',
  options: JOBS_OPTION,
  examples: [
    ['info crate.3ds', "Show a mesh's frames and materials, and which skins are found"],
    ['info voxels --json', 'Give the size and pivot of every model in a folder'],
    ['info BLOOD.RFF', 'List an archive'],
    ['info "mod.grp/*.kvx"', 'Describe the models inside an archive'],
  ],
  async run(call) {
    const takes = { what: 'files that voxtool reads', extensions, wholeArchives: true, isOneInput: isPlayerFolder };
    await runBatch(call, {
      takes,
      task: TASKS.describe,
      options: undefined,
      present: (found) => ({ data: found.data, text: descriptionText(found), notes: found.notes }),
      done: 'described',
    });
  },
});
