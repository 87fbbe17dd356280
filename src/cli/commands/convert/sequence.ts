// With --sequence, all that the operands stand for is one input of the batch.

import { inFile } from '../../../core/errors.js';
import { extensionsOf } from '../../../core/format.js';
import { compareCounting } from '../../../core/lists.js';
import { baseName, extensionOf, folderOf, joinPath } from '../../../core/paths.js';
import { findSequence, MESH_FORMATS, sequenceName } from '../../../formats/mesh/index.js';
import { findInputs, type InputKinds } from '../../../node/disk/inputs.js';
import type { Call } from '../../arguments/command.js';
import type { FoundInputs } from '../../batch/batch-plan.js';

const MESHES = { what: 'meshes', extensions: extensionsOf(MESH_FORMATS) };

/** The frames' files, and the input that stands for them. It is named as they are, without the number. */
export function sequenceInput(
  { operands, lookup }: Call,
  kinds: InputKinds = MESHES,
): { found: FoundInputs; sequenceFiles: string[] } {
  const { inputs, errors } = findInputs(operands, kinds, lookup);
  // With a frame missing, those after it would get the wrong numbers.
  if (errors.length > 0) return { found: { inputs: [], errors }, sequenceFiles: [] };
  const [first, second] = inputs.sort((a, b) => compareCounting(a.path, b.path));
  const sequenceFiles = second
    ? inputs.map(({ path }) => path)
    : inFile(first.name, () => findSequence(first.path, lookup));
  const folder = folderOf(first.path);
  const path = joinPath(
    folder,
    `${sequenceName(first.path) || baseName(folder) || 'frame'}.${extensionOf(first.path)}`,
  );
  // No one frame stands for all in a message, where it would be taken for the one at fault.
  const name = first.name.replace(/\d+(?=\)?\.\w+$)/, '*');
  const frames = sequenceFiles.map((file) => lookup.archiveAround(file) ?? file);
  return { found: { inputs: [{ ...first, path, name, frames }], errors }, sequenceFiles };
}
