import { baseName } from '../../../core/paths.js';
import { plural, shortList } from '../../../core/text.js';
import { withOutput } from '../../../mod/targets/launch.js';
import { shownPath } from '../../../node/disk/user-paths.js';
import type { Call } from '../../arguments/command.js';
import type { SaveOptions } from '../../batch/save.js';
import { commandSteps } from '../../terminal/shell.js';
import type { Mod, ModPlace } from './outputs.js';

/** A mod that was built. Of its models, `converted` did not come from the cache. */
export type BuiltMod = Mod & ModPlace & { models: number; converted: number };

const NAMES_SHOWN = 6;

/** Says what was built, and how to install or launch each result. */
export function reportMods({ terminal, options }: Call<SaveOptions>, mods: readonly BuiltMod[]): void {
  for (const { target, folder, paths, changed, models, converted, command, instructions = [] } of mods) {
    const output = target === 'dos' ? folder : paths[0];
    const state = changed ? `${converted} converted` : 'up to date';
    const lines = [
      `${target} ${options.dryRun ? 'would be' : '→'} ${shownPath(output)}: ${plural(models, 'model')}, ${state}`,
    ];
    if (target === 'dos') lines.push(`It holds ${shortList(paths.map(baseName), NAMES_SHOWN)}.`);
    // A port starts in its own folder, so it needs the whole path.
    const filled = (texts: string[]): string[] => texts.map((text) => withOutput(text, output));
    const steps = [...(command ? commandSteps('Run', filled(command)) : []), ...filled(instructions)];
    const outputs = paths.map((path) => shownPath(path));
    const data = { target, output: shownPath(output), outputs, models, converted, changed, instructions: steps };
    terminal.result(data, [...lines, ...steps].join('\n  '));
  }
}
