import { checkNotEmpty, VoxtoolError } from '../../core/errors.js';
import { findFormat } from '../../core/format.js';
import { describeArchive } from '../../node/describe/archives.js';
import { type Description, descriptionText } from '../../node/describe/describer.js';
import { DESCRIBERS } from '../../node/describe/index.js';
import { describeMeshAt } from '../../node/describe/meshes.js';
import { describeByName } from '../../node/describe/scripts.js';
import type { DiskLookup } from '../../node/disk/disk-lookup.js';
import { statOf } from '../../node/disk/file-tree.js';
import { defineTask } from '../../node/workers/task.js';
import type { BatchInput, FileResult } from '../batch/file-task.js';

/** Describes one input. */
export default defineTask('info', async (input: BatchInput, _: undefined, lookup): Promise<FileResult> => {
  const description = await describe(input, lookup);
  return { data: description.data, text: descriptionText(description), notes: description.notes };
});

function describe({ path, isFolder }: BatchInput, lookup: DiskLookup): Description | Promise<Description> {
  if (isFolder) return describeMeshAt({ path, lookup });
  const archive = lookup.archive(path);
  if (archive) return describeArchive(archive, statOf(path)?.size ?? lookup.read(path).length);

  const bytes = lookup.read(path);
  checkNotEmpty(bytes);
  const named = describeByName({ path, bytes, lookup });
  if (named) return named;
  const describer = findFormat(DESCRIBERS, bytes, path);
  if (describer) return describer.describe({ path, bytes, lookup });
  throw new VoxtoolError('unsupported', 'not a kind of file that voxtool reads', {
    hint: `It reads archives and ${DESCRIBERS.map(({ name }) => name).join(', ')}.`,
  });
}
