// Which inputs a batch has, and where their outputs go.

import { VoxtoolError } from '../../core/errors.js';
import { foldName } from '../../core/file-names.js';
import { extensionOf, folderOf, joinPath } from '../../core/paths.js';
import { findInputs, type Input, type InputKinds } from '../../node/disk/inputs.js';
import { realPath } from '../../node/disk/output-guard.js';
import { planOutputs, withSuffix } from '../../node/disk/output-plan.js';
import { withoutTwins } from '../../node/disk/second-choices.js';
import type { Series } from '../../node/disk/series.js';
import { absolutePath } from '../../node/disk/user-paths.js';
import type { Call } from '../arguments/command.js';
import { checkOutputExtension, namesFile } from '../arguments/output-option.js';
import type { BatchInput, Output } from './file-task.js';
import type { SaveOptions } from './save.js';

/** What a batch writes for each input. */
export interface Writes {
  /** The folder beside the input, such as `halved`, for a command that keeps the name. */
  folder?: string;
  /** Without the dot. If absent, an output keeps its input's. */
  extension?: string;
  /** Whether an input may give outputs with suffixes, whose names are known only once it has been worked on. */
  several?: boolean;
  /** How those are numbered, so that what an earlier run left of a longer series can be named. */
  series?: Series;
  /** Tells from its content that a file in an output's way is no earlier result, and must be kept. */
  isForeign?(old: Uint8Array): boolean;
}

/** A batch's inputs, and an error for each operand that gave none. */
export type FoundInputs = ReturnType<typeof findInputs>;

/** A batch before it starts. */
export interface BatchPlan {
  inputs: BatchInput[];
  /** For the operands that gave no input. */
  errors: VoxtoolError[];
  /** Where an input's outputs go. */
  pathsOf(input: BatchInput, outputs: readonly Pick<Output, 'suffix' | 'name'>[]): string[];
  /** The path to which the suffixes of an input's outputs are added. */
  baseOf(input: BatchInput): string;
}

/** Finds the inputs of a call, and gives each its output. */
export function planBatch(
  call: Call<SaveOptions>,
  takes: InputKinds,
  writes: Writes | undefined,
  given?: FoundInputs,
): BatchPlan {
  const { output, inPlace } = call.options;
  const outputFolder = output === undefined ? undefined : absolutePath(output);
  const skip = [...(takes.skip ?? []), writes?.folder, outputFolder].filter((folder) => folder !== undefined);
  const { inputs: all, errors } = given ?? findInputs(call.operands, { ...takes, skip }, call.lookup);
  const found = inPlace ? eachFileOnce(all) : all;
  if (!writes)
    return { inputs: found.map((input) => ({ ...input, output: '' })), errors, pathsOf: () => [], baseOf: () => '' };

  if (inPlace) refuseMembers(found);
  const subfolder = inPlace ? undefined : writes.folder;
  const paths = planOutputs(found, { ...writes, outputFolder, subfolder, currentFolder: absolutePath('.') });
  const planned = found.map((input, place) => ({ ...input, output: paths[place] }));
  const distinct = withoutTwins(planned, call.terminal, isBare, ({ output }) => output);
  const preferred = withoutTwins(withoutEarlierOutputs(call, distinct), call.terminal);
  // An earlier result beside its source is no input when the outputs go elsewhere, either.
  const mayBeResult = ({ isNamed, path }: Input): boolean => !isNamed && extensionOf(path) === writes.extension;
  const inputs = withoutTwins(preferred, call.terminal, mayBeResult);

  // One mistyped name must not turn a folder that was meant for two outputs into a file.
  const file = inputs.length + errors.length === 1 && output && namesFile(output) ? outputFolder : undefined;
  if (file && writes.folder && inputs.length > 0) checkOutputExtension(file, takes.extensions ?? [], inputs[0].path);
  const inFolder = file && inputs[0]?.output;
  const baseOf = (input: BatchInput): string => inFolder ?? input.output;
  return {
    inputs: file ? inputs.map((input) => ({ ...input, output: file })) : inputs,
    errors,
    baseOf,
    pathsOf(input, outputs) {
      const only = outputs.filter(({ name }) => name === undefined).length === 1 ? file : undefined;
      return outputs.map(({ suffix, name }) =>
        name === undefined
          ? only || withSuffix(baseOf(input), suffix)
          : joinPath(folderOf(only || baseOf(input)), name),
      );
    },
  };
}

/** A file that links give several names would otherwise be edited once under each. */
function eachFileOnce(inputs: readonly Input[]): Input[] {
  const seen = new Set<string>();
  return inputs.filter(({ path }) => {
    const real = realPath(path);
    return !seen.has(real) && seen.add(real);
  });
}

function refuseMembers(inputs: readonly Input[]): void {
  const member = inputs.find(({ archive }) => archive !== undefined);
  if (!member) return;
  throw new VoxtoolError('conflict', '--in-place cannot change a file inside an archive', {
    file: member.path,
    hint: 'Write it to a folder, and put it back with "voxtool pack --update".',
  });
}

/** `STIMA` beside `STIMA.kvx` would write the same output, and a search takes the one that says what it is. */
const isBare = ({ isNamed, isFolder, path }: Input): boolean => !isNamed && !isFolder && !extensionOf(path);

/** Converting a folder again finds the results of the first time beside their sources. Those are no inputs. */
function withoutEarlierOutputs({ options, terminal }: Call<SaveOptions>, inputs: BatchInput[]): BatchInput[] {
  const isOwnOutput = ({ isNamed, path, output }: BatchInput): boolean => !isNamed && path === output;
  const sources = inputs.filter((input) => !isOwnOutput(input));
  if (sources.length === inputs.length || sources.length === 0) return inputs;
  if (!options.inPlace) {
    terminal.advise('files that would replace themselves are passed over; --in-place takes them too');
    return sources;
  }
  const outputs = new Set(sources.map(({ output }) => foldName(output)));
  return inputs.filter((input) => !isOwnOutput(input) || !outputs.has(foldName(input.path)));
}
