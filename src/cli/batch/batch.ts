// Runs a task on every input of a command: plans the outputs, refuses clashes, writes, and reports.

import { attempt, type ErrorData, errorData, type Outcome } from '../../core/errors.js';
import { extensionOf } from '../../core/paths.js';
import { groupDigits, plural } from '../../core/text.js';
import { MODEL_FORMATS, type ModelFormat } from '../../formats/voxel/index.js';
import { isEditorScene } from '../../formats/voxel/magica-chunks.js';
import { versionsOf } from '../../node/disk/file-versions.js';
import { filesOnDisk, type InputKinds } from '../../node/disk/inputs.js';
import { clashGuard } from '../../node/disk/output-guard.js';
import { mayClashWithSuffixes } from '../../node/disk/output-plan.js';
import { isSecondChoice } from '../../node/disk/second-choices.js';
import { pathBelow, shownLike } from '../../node/disk/user-paths.js';
import type { BackupRule } from '../../node/disk/write-files.js';
import { outcomesOf, type Task } from '../../node/workers/pool.js';
import type { FileJob } from '../../node/workers/tasks.js';
import type { Call } from '../arguments/command.js';
import { type BatchPlan, type FoundInputs, planBatch, type Writes } from './batch-plan.js';
import { adviseOnOutputs, noteLeftOvers, warnOfFolderNamedAsFile } from './batch-remarks.js';
import type { BatchInput, FileResult } from './file-task.js';
import { onInterruption, uninterrupted } from './interruption.js';
import { type SaveOptions, type Saver, saverFor } from './save.js';

/** What a command does with its inputs. */
export interface Batch<Shared, Result, Data extends object> {
  takes: InputKinds;
  /** The inputs, where they are not simply the files that the operands stand for. */
  found?: FoundInputs;
  /** Absent for a command that only reads. */
  writes?: Writes;
  task: Task<FileJob, Shared, Result>;
  /** What the task gets beside each input. */
  options: Shared;
  /** What to write and say, given what the task made of an input. */
  present(result: Result, input: BatchInput): FileResult<Data>;
  /** For the count at the end, such as "halved". */
  done: string;
  /** A rough time for one input, in milliseconds. */
  msEach?: number;
  /** Takes each result, in order, in place of the line that would be printed for it. */
  onResult?(result: FileResult<Data>, input: BatchInput): void | Promise<void>;
}

/** The outputs of a trial run are kept for the real one up to this many bytes. */
const KEPT_TRIAL_BYTES = 64 * 1024 * 1024;

/** Runs a batch to its end, and returns whether every input succeeded. It throws only before anything is written. */
export async function runBatch<Shared, Result, Data extends object>(
  call: Call<SaveOptions>,
  batch: Batch<Shared, Result, Data>,
): Promise<boolean> {
  const { terminal } = call;
  const done = call.options.dryRun ? `would be ${batch.done}` : batch.done;
  const plan = planBatch(call, batch.takes, batch.writes, batch.found);
  const updates = call.options.inPlace ? versionsOf(plan.inputs.map(({ path }) => path)) : undefined;
  const saver = saverFor(call, { inputs: protectedInputs(call, plan), updates });
  const tried = batch.writes ? await refuseClashes(call, batch, plan, saver) : new Map<never, never>();
  const untried = plan.inputs.filter((input) => !tried.has(input));
  const outcomes = run(call, batch, untried);
  const failures = plan.errors.map((error) => errorData(error));
  const written = new Map<BatchInput, string[]>();
  const hasFirstChoices = !plan.inputs.every(isSecondChoice);
  let total = plan.inputs.length + plan.errors.length;

  for (const [place, input] of plan.inputs.entries()) {
    const outcome: Outcome<FileResult<Data>> = tried.get(input) ?? (await outcomes.next()).value;
    if (!batch.writes) await take(outcome, input);
    else {
      await uninterrupted(async () => {
        await take(outcome, input);
        onInterruption(() => reportStop(plan.inputs.at(place + 1)));
      });
    }
    await terminal.progress(place + 1, plan.inputs.length, batch.done);
  }
  await outcomes.return(undefined);
  onInterruption(undefined);
  if (batch.writes) {
    noteLeftOvers(call, batch.writes, plan, written);
    adviseOnOutputs(call, batch.writes, plan);
    warnOfFolderNamedAsFile(call, [...written.values()].flat());
  }

  if (total > 1) terminal.say(summary(total, failures.length, done));
  for (const failure of failures) terminal.fail(failure);
  return failures.length === 0;

  async function take(outcome: Outcome<FileResult<Data>>, input: BatchInput): Promise<void> {
    try {
      if ('value' in outcome) await deliver(outcome.value, input);
      else if (batch.writes && hasFirstChoices && isSecondChoice(input)) passOver(failureFor(input, outcome.problem));
      else failures.push(failureFor(input, outcome.problem));
    } catch (error) {
      failures.push(failureFor(input, errorData(error)));
    }
  }

  function passOver({ message, hint, file, line }: ErrorData): void {
    total--;
    terminal.warn(`passed over: ${message}${hint ? `. ${hint}` : ''}`, file, line);
  }

  async function deliver(result: FileResult<Data>, input: BatchInput): Promise<void> {
    const { outputs = [], notes = [], advice = [] } = result;
    const paths = plan.pathsOf(input, outputs);
    const files = paths.map((path, place) => ({ path, bytes: outputs[place].bytes }));
    if (batch.writes) await saver.save(files, { backup: backupRule(call, batch.writes, input, paths) });
    written.set(input, paths);
    for (const note of notes) terminal.note(note, input.name);
    for (const remark of advice) terminal.advise(remark);
    if (batch.onResult) await batch.onResult(result, input);
    else report(call, input, result, paths);
  }

  function reportStop(next: BatchInput | undefined): void {
    terminal.endProgress();
    for (const failure of failures) terminal.fail(failure);
    const rest = next ? `; ${next.name} and those after it were not` : '';
    const count = `${groupDigits(written.size)} of ${plural(total, 'file')} ${done}`;
    terminal.fail({ code: 'io', message: `interrupted: ${count}${rest}` });
  }
}

async function* run<Shared, Result, Data extends object>(
  { lookup }: Call,
  { task, options, present, msEach = 2 }: Batch<Shared, Result, Data>,
  inputs: readonly BatchInput[],
): AsyncGenerator<Outcome<FileResult<Data>>> {
  const jobs = inputs.map((input) => ({
    path: input.path,
    label: pathBelow(input.root, input.path),
    format: otherFormat(input),
  }));
  let place = 0;
  for await (const outcome of outcomesOf(task, jobs, options, { msEach, lookup })) {
    const input = inputs[place++];
    yield 'value' in outcome ? attempt(() => present(outcome.value, input)) : outcome;
  }
}

/** The format that `-o` asks for, if it ends in another voxel format's extension than the input does. */
function otherFormat({ path, output }: BatchInput): ModelFormat | undefined {
  return MODEL_FORMATS.find((format) => format === extensionOf(output) && format !== extensionOf(path));
}

/** Whether what is at an output's path is kept. A name after -o says that earlier results may be replaced. */
function backupRule({ options }: Call<SaveOptions>, writes: Writes, input: BatchInput, [first]: string[]): BackupRule {
  // Whoever asks for --in-place means the input to go, but not the layers and materials that only a VOX holds.
  if (first === input.path) return extensionOf(input.path) === 'vox';
  return options.output === undefined || (writes.isForeign ?? isEditorScene);
}

/** With --in-place an input may be replaced by its own output, and still by no other's. */
function protectedInputs({ options }: Call<SaveOptions>, { inputs }: BatchPlan): string[] {
  return filesOnDisk(inputs.filter(({ path, output }) => !options.inPlace || path !== output));
}

/**
 * Throws if two outputs would meet, or one is protected. Inputs whose suffixes could make them meet are given a trial
 * run to learn their names; it returns what came of that, so that the work need not be done twice.
 */
async function refuseClashes<Shared, Result, Data extends object>(
  call: Call,
  batch: Batch<Shared, Result, Data>,
  { inputs, pathsOf }: BatchPlan,
  saver: Saver,
): Promise<Map<BatchInput, Outcome<FileResult<Data>>>> {
  const claim = clashGuard();
  const check = (path: string, { name }: BatchInput): void => {
    claim(path, name);
    saver.check(path);
  };
  for (const input of inputs) check(input.output, input);

  const places = batch.writes?.several ? mayClashWithSuffixes(inputs.map(({ output }) => output)) : [];
  const suspects = places.map((place) => inputs[place]);
  const tried = new Map<BatchInput, Outcome<FileResult<Data>>>();
  let [done, bytes] = [0, 0];
  for await (const outcome of run(call, batch, suspects)) {
    const input = suspects[done++];
    const outputs = ('value' in outcome && outcome.value.outputs) || [];
    for (const path of pathsOf(input, outputs)) check(path, input);
    for (const output of outputs) bytes += output.bytes.length;
    if (bytes <= KEPT_TRIAL_BYTES) tried.set(input, outcome);
    await call.terminal.progress(done, suspects.length, 'checked for clashing names');
  }
  return tried;
}

function report(
  { options, terminal }: Call<SaveOptions>,
  input: BatchInput,
  result: FileResult,
  paths: string[],
): void {
  const outputs = paths.map((path) => shownLike(options.output ?? (input.archive ? '.' : input.name), path));
  const [output] = outputs;
  const written = outputs.length > 1 ? `${output} … ${outputs.at(-1)} (${plural(outputs.length, 'file')})` : output;
  const heading = output === undefined ? input.name : `${input.name} → ${written}`;
  terminal.result(
    { file: input.name, ...(output !== undefined && { output, outputs }), ...result.data },
    result.text ? `${heading}: ${result.text}` : heading,
  );
}

/** The list at the end must name the input, even where the fault lies in its skin or its output. */
function failureFor({ path, name }: BatchInput, failure: ErrorData): ErrorData {
  if (failure.file === undefined || failure.file === path) return { ...failure, file: name };
  const line = failure.line === undefined ? '' : `:${failure.line}`;
  const message = `${shownLike(name, failure.file)}${line}: ${failure.message}`;
  return { ...failure, file: name, line: undefined, message };
}

function summary(total: number, failed: number, done: string): string {
  if (failed === 0) return `${plural(total, 'file')} ${done}`;
  return `${groupDigits(total - failed)} of ${plural(total, 'file')} ${done}; ${groupDigits(failed)} failed:`;
}
