import yargs, { type Argv } from 'yargs';
import { spell } from '../../core/option-names.js';
import { dashed } from '../../core/options.js';
import { COMMANDS } from '../command-table.js';
import type { AnyCommand, Help, Options } from './command.js';
import { REPORT_OPTIONS } from './options.js';
import { asFlag } from './spelling.js';

const OVERVIEW_EXAMPLES: Help['examples'] = [
  ['convert crate.3ds --palette BLOOD.PAL', 'Make crate.kvx from a mesh'],
  ['halve voxels', 'Halve every model in a folder'],
  ['convert --help', "Show one command's options"],
];

/** The text of `voxtool --help`. */
export function overview(): Promise<string> {
  const page = newPage('voxtool COMMAND [options]\n\nTurn meshes into voxel mods for Build-engine games');
  for (const [name, [summary]] of Object.entries(COMMANDS)) page.command(name, summary);
  addOptions(page, { version: { describe: 'Show the version' } });
  return finish(page, OVERVIEW_EXAMPLES);
}

/** The help of a command. `name` includes any subcommand, as in `art add`. */
export function commandHelp(name: string, command: AnyCommand): Promise<string> {
  const summary = ('summary' in command && command.summary) || COMMANDS[name][0];
  const operands = 'subcommands' in command ? Object.keys(command.subcommands).join('|') : command.operands;
  const usage = `voxtool ${name} ${operands}${'runRaw' in command ? '' : ' [options]'}`;
  const page = newPage([usage, summary, command.about].filter(Boolean).join('\n\n'));
  if ('options' in command) addOptions(page, { ...command.options, ...REPORT_OPTIONS });
  if ('subcommands' in command) {
    page.scriptName(`voxtool ${name}`);
    for (const [word, subcommand] of Object.entries(command.subcommands)) page.command(word, subcommand.summary ?? '');
  }
  return finish(page, command.examples);
}

function newPage(usage: string): Argv {
  const width = Math.min(process.stdout.columns || 100, 120);
  return yargs([]).scriptName('voxtool').locale('en').help(false).version(false).wrap(width).usage(usage);
}

function addOptions(page: Argv, options: Options): void {
  for (const [key, { describe, type, short, many, env, default: fallback }] of Object.entries(options)) {
    const remarks = [many && 'repeatable', env && `default ${env}`, fallback !== undefined && `default ${fallback}`];
    const remark = remarks.filter(Boolean).join('; ');
    // A long list of choices would push every description to the right, so it joins its own.
    const isLong = type !== undefined && type.placeholder.length > 16;
    const flag = [dashed(key), isLong ? 'VALUE' : type?.placeholder].filter(Boolean).join(' ');
    const choices = isLong ? `: ${type.placeholder.replaceAll('|', ' | ')}` : '';
    page.option(flag, { alias: short, describe: `${spell(describe, asFlag)}${choices}${remark && ` (${remark})`}` });
  }
}

async function finish(page: Argv, examples: Help['examples']): Promise<string> {
  addOptions(page, { help: { describe: 'Show this help', short: 'h' } });
  // Yargs would fold an example into a narrow column, from which it cannot be copied.
  const lines = examples.map(([line, effect]) => `  voxtool ${line}\n      ${effect}`);
  return `${await page.getHelp()}\n\nExamples:\n${lines.join('\n')}`;
}
