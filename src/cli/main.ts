// The entry of the command: finds the command that was asked for, reads its arguments and runs it.

import { debugging, errorData, usageError } from '../core/errors.js';
import { suggest } from '../core/suggest.js';
import { diskLookup } from '../node/disk/disk-lookup.js';
import { limitThreads } from '../node/workers/pool.js';
import { parseArguments } from './arguments/arguments.js';
import type { AnyCommand } from './arguments/command.js';
import { asksForHelp, HELP_FLAGS } from './arguments/help-flags.js';
import { REPORT_OPTIONS } from './arguments/options.js';
import { COMMANDS } from './command-table.js';
import { Terminal } from './terminal/terminal.js';

/** The package's version, which the build fills in. */
declare const VERSION: string;

const VERSION_FLAGS = ['--version', '-v', 'version'];

/** What people try for a command, and the command that does it. */
const OTHER_WORDS = new Map([
  ['resize', 'transform'],
  ['scale', 'transform'],
  ['rotate', 'transform'],
  ['flip', 'transform'],
  ['remap', 'palette'],
  ['compare', 'diff'],
  ['combine', 'merge'],
  ['export', 'convert'],
  ['extract', 'unpack'],
  ['list', 'info'],
  ['show', 'view'],
]);

/** Runs a command line, and sets the exit status. */
export async function main(args: readonly string[]): Promise<void> {
  debugging.stacks = Boolean(process.env.VOXTOOL_DEBUG);
  const terminal = new Terminal();
  const [word, ...rest] = args[0] === 'help' ? [...args.slice(1), '--help'] : args;
  await reportingErrors(terminal, 'voxtool', async () => {
    if (VERSION_FLAGS.includes(word)) return terminal.result(undefined, VERSION);
    if (word === undefined || HELP_FLAGS.includes(word)) {
      const overview = await (await import('./arguments/help.js')).overview();
      if (word !== undefined) return terminal.result(undefined, overview);
      terminal.say(`${overview}\n`);
    }
    const name = pick(word, Object.keys(COMMANDS));
    const [, load] = COMMANDS[name];
    await runCommand(name, (await load()).default, rest, terminal);
  });
}

/** What a worker thread runs in place of a command line. */
export const loadWorker = (): Promise<typeof import('../node/workers/worker.js')> =>
  import('../node/workers/worker.js');

/** Converts two of the samples in silence and writes nothing, so that V8 compiles what most runs need. */
export async function warmUp(samples: string): Promise<void> {
  const ignore = (): void => {};
  const terminal = Object.assign<Terminal, object>(new Terminal(), { fail: ignore, write: ignore, progress: ignore });
  const meshes = ['crate.3ds', 'robot.md3'].map((name) => `${samples}/${name}`);
  const [, load] = COMMANDS.convert;
  const args = [...meshes, '--size', '16', '--jobs', '1', '--dry-run'];
  await runCommand('convert', (await load()).default, args, terminal);
}

function runCommand(name: string, command: AnyCommand, args: string[], terminal: Terminal): Promise<void> {
  return reportingErrors(terminal, `voxtool ${name}`, async () => {
    if ('subcommands' in command && !HELP_FLAGS.includes(args[0])) {
      const word = pick(args[0], Object.keys(command.subcommands));
      return runCommand(`${name} ${word}`, command.subcommands[word], args.slice(1), terminal);
    }
    if ('subcommands' in command || asksForHelp(args)) {
      return terminal.result(undefined, await (await import('./arguments/help.js')).commandHelp(name, command));
    }
    if ('runRaw' in command) return command.runRaw({ operands: args, options: {}, terminal, lookup: diskLookup() });

    const { operands, options } = parseArguments(args, {
      ...command,
      options: { ...command.options, ...REPORT_OPTIONS },
    });
    terminal.json = options.json === true;
    terminal.quiet = options.quiet === true;
    limitThreads(options.jobs as number | undefined);
    await command.run({ operands, options: options as never, terminal, lookup: diskLookup() });
    if (options.dryRun) terminal.say('dry run: nothing was written');
  });
}

function pick(word: string | undefined, names: readonly string[]): string {
  const isFlagOrPath = word !== undefined && /^-|[./\\]/.test(word);
  if (word === undefined || isFlagOrPath) throw usageError(`a command must come first: ${names.join(', ')}`);
  if (names.includes(word.toLowerCase())) return word.toLowerCase();
  const meant = names.find((name) => name === OTHER_WORDS.get(word.toLowerCase())) ?? suggest(word, names);
  throw usageError(`unknown command "${word}"`, meant && `Did you mean "${meant}"?`);
}

async function reportingErrors(terminal: Terminal, command: string, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    const failure = errorData(error);
    terminal.fail(
      failure.code === 'usage' ? { ...failure, hint: failure.hint ?? `See "${command} --help".` } : failure,
    );
  } finally {
    terminal.endProgress();
  }
}
