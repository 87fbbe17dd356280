import { baseName } from '../../../core/paths.js';
import { plural, shortList } from '../../../core/text.js';
import type { DiskBuild } from '../../../node/build/index.js';
import { shownPath } from '../../../node/disk/user-paths.js';
import type { Call } from '../../arguments/command.js';
import { noteBackups, type SaveOptions } from '../../batch/save.js';
import { commandSteps } from '../../terminal/shell.js';

const NAMES_SHOWN = 6;

/** Says what went wrong or what was built, and how to install or launch each result. */
export function reportBuild(
  call: Call<SaveOptions>,
  { mods, written, leftovers, warnings, tones, mistakes }: DiskBuild,
): void {
  const { terminal, options } = call;
  for (const { message } of tones) terminal.note(message);
  for (const { message, file, line } of warnings) terminal.warn(message, file, line);
  for (const mistake of mistakes) terminal.error(mistake);
  if (mistakes.length > 0) terminal.say('Nothing was written.');
  noteBackups(call, written);
  for (const path of leftovers)
    terminal.note('an earlier build left this file, which is no longer part of the mod', path);
  for (const { target, output, paths, changed, models, converted, command, instructions } of mods) {
    const state = changed ? `${converted} converted` : 'up to date';
    const lines = [
      `${target} ${options.dryRun ? 'would be' : '→'} ${shownPath(output)}: ${plural(models, 'model')}, ${state}`,
    ];
    if (output !== paths[0]) lines.push(`It holds ${shortList(paths.map(baseName), NAMES_SHOWN)}.`);
    const steps = [...(command ? commandSteps('Run', command) : []), ...instructions];
    const outputs = paths.map((path) => shownPath(path));
    const data = { target, output: shownPath(output), outputs, models, converted, changed, instructions: steps };
    terminal.result(data, [...lines, ...steps].join('\n  '));
  }
}
