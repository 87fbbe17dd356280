// What a batch says about its outputs once they are all written.

import { baseName, extensionOf, folderOf, isBelow, withoutExtension } from '../../core/paths.js';
import { groupDigits, shortList } from '../../core/text.js';
import { MODEL_FORMATS } from '../../formats/voxel/index.js';
import { diskLookup } from '../../node/disk/disk-lookup.js';
import { leftOverFiles } from '../../node/disk/series.js';
import { absolutePath } from '../../node/disk/user-paths.js';
import type { Call } from '../arguments/command.js';
import type { BatchPlan, Writes } from './batch-plan.js';
import type { BatchInput } from './file-task.js';
import type { SaveOptions } from './save.js';

/** Names the files that would pass for members of a series that was just written. They may be the user's own. */
export function noteLeftOvers(
  { terminal }: Call,
  { series }: Writes,
  plan: BatchPlan,
  written: ReadonlyMap<BatchInput, string[]>,
): void {
  if (!series) return;
  const inputs = [...written.keys()];
  const current = [...[...written.values()].flat(), ...plan.inputs.map(({ path }) => path)];
  for (const [place, files] of leftOverFiles(inputs.map(plan.baseOf), series, current, diskLookup()).entries()) {
    if (files.length === 0) continue;
    const names = shortList(files.map(baseName), 12);
    terminal.note(`named like its ${series.what}, but not written by this run: ${names}`, inputs[place].name);
  }
}

/** `-o x.kvx` is a folder unless there is just one output, which whoever typed it may not expect. */
export function warnOfFolderNamedAsFile({ options: { output }, terminal }: Call<SaveOptions>, paths: string[]): void {
  if (output === undefined || !paths.some((path) => isBelow(path, absolutePath(output)))) return;
  const extensions = [...MODEL_FORMATS, ...paths.map(extensionOf)].filter(Boolean);
  if (!extensions.includes(extensionOf(output))) return;
  const reason = paths.length > 1 ? `, since there are ${groupDigits(paths.length)} results` : '';
  terminal.warn(
    `"${output}" is a folder and not a file${reason}. For a plain folder, write -o ${withoutExtension(output)}`,
  );
}

/** Without -o, the outputs may not be where the user looks for them. */
export function adviseOnOutputs(
  { operands, options, terminal }: Call<SaveOptions>,
  { folder }: Writes,
  plan: BatchPlan,
): void {
  if (options.output !== undefined || options.inPlace || plan.inputs.length === 0) return;
  const last = operands.at(-1);
  const isPair = plan.inputs.length === 1 && operands.length === 2;
  if (isPair && plan.errors.some(({ file }) => file === last))
    terminal.advise(`if "${last}" is the output, put -o before it`);
  const folders = new Set(plan.inputs.map(({ output }) => folderOf(output))).size;
  if (folder && folders > 1) {
    terminal.advise(
      `the results go into ${groupDigits(folders)} folders called "${folder}"; -o FOLDER keeps them in one place`,
    );
  }
}
