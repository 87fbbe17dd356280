// A run needs only yargs's parser. The rest of yargs takes longer to load than most commands take to finish, so only
// the help uses it.

import parser from 'yargs-parser';
import { usageError, type VoxtoolError } from '../../core/errors.js';
import { dashed } from '../../core/options.js';
import { suggest } from '../../core/suggest.js';
import { environmentValue } from '../../node/disk/environment.js';
import { suggestValue } from '../../ports/suggest-value.js';
import type { Flag, Options } from './command.js';

/** Nothing is guessed: `007` stays a file name, and whatever follows a flag is its value, `-z` included. */
const LITERALLY = {
  'boolean-negation': false,
  'camel-case-expansion': false,
  'dot-notation': false,
  'nargs-eats-options': true,
  'parse-numbers': false,
  'parse-positional-numbers': false,
  'short-option-groups': false,
};

/** Checks a command line against a command's options, and against its operands as the help shows them. */
export function parseArguments(
  args: readonly string[],
  { options, operands }: { options: Options; operands: string },
): { operands: string[]; options: Record<string, unknown> } {
  const specs = Object.entries(options).map(([key, option]) => ({ key, flag: dashed(key), option }));
  const { _: positional, ...given } = parser(args.map(mendQuote).map(detachNumber), {
    string: specs.filter(({ option }) => option.type).map(({ flag }) => flag),
    boolean: specs.filter(({ option }) => !option.type).map(({ flag }) => flag),
    narg: Object.fromEntries(specs.map(({ flag, option }) => [flag, option.type ? 1 : 0])),
    alias: Object.fromEntries(specs.flatMap(({ flag, option }) => (option.short ? [[flag, option.short]] : []))),
    configuration: LITERALLY,
  });

  const flags = specs.map(({ flag }) => flag);
  for (const flag of Object.keys(given)) {
    if (!flags.includes(flag) && !specs.some(({ option }) => option.short === flag)) throw unknownFlag(flag, flags);
  }
  for (const arg of positional) refuseLongDash(String(arg), specs);
  for (const { flag, option } of specs) {
    const rival = option.conflicts?.map(dashed).find((other) => other in given);
    if (rival && flag in given) throw usageError(`--${flag} cannot go with --${rival}`, 'Leave out one of them.');
    if (!option.type && args.some((arg) => arg.startsWith(`--${flag}=`))) throw usageError(`--${flag} takes no value`);
  }
  const values = specs.map(({ key, flag, option }) => [key, readOption(option, flag, given)]);
  return { options: Object.fromEntries(values), operands: checkOperands(positional.map(String), operands) };
}

/**
 * Windows takes the end of `"My Mods\"` for a quote within the text, which then runs on to the end of the line.
 * PowerShell's Tab key and a batch file's `"%~dp0"` both write that. No name on Windows can hold a quote.
 */
function mendQuote(arg: string): string {
  const quote = process.platform === 'win32' ? arg.indexOf('"') : -1;
  if (quote < 0) return arg;
  const folder = arg.slice(0, quote);
  if (quote === arg.length - 1) return `${folder}\\`;
  throw usageError(
    `a backslash before a closing quote has joined several arguments: ${arg}`,
    `Write "${folder}" instead.`,
  );
}

/** `-j4` is `-j=4`. */
function detachNumber(arg: string): string {
  return arg.replace(/^-j(?=\d+$)/, '-j=');
}

/** Word processors and forums turn `--size` into `–size`, which would pass for a file's name. */
function refuseLongDash(arg: string, specs: readonly { flag: string; option: Flag }[]): void {
  const name = /^[–—−][-–—−]?([\w-]+)/.exec(arg)?.[1];
  const meant = name && specs.find(({ flag, option }) => name === flag || name === option.short);
  if (!meant) return;
  throw usageError(`"${arg}" starts with a long dash, as text copied from the web may`, `Type --${meant.flag} again.`);
}

function unknownFlag(flag: string, flags: readonly string[]): VoxtoolError {
  const meant = suggest(flag, flags);
  return usageError(`unknown option ${flag.length > 1 ? '--' : '-'}${flag}`, meant && `Did you mean --${meant}?`);
}

function readOption(
  { type, many, env, default: fallback }: Flag,
  flag: string,
  given: Record<string, unknown>,
): unknown {
  if (!type) return flag in given;
  const parse = (source: string, text: string): unknown => {
    if (text === '' || text.startsWith('--')) throw usageError(`${source} needs ${type.expects}`);
    const value = type.parse(text);
    if (value !== undefined) return value;
    const meant = suggestValue(text, type.words ?? []);
    throw usageError(`${source} needs ${type.expects}, not "${text}"`, meant ? `Did you mean "${meant}"?` : type.hint);
  };
  if (flag in given) {
    const values = [given[flag] ?? ''].flat().map((text) => parse(`--${flag}`, String(text)));
    return many ? values : values.at(-1);
  }
  const usual = env && environmentValue(env);
  if (usual) return parse(env, usual);
  return many ? [] : fallback;
}

function checkOperands(given: string[], pattern: string): string[] {
  const names = pattern.split(' ').filter(Boolean);
  const required = names.filter((name) => !name.startsWith('['));
  if (given.length < required.length) throw usageError(`${required[given.length].replace('...', '')} is missing`);
  if (given.length > names.length && !pattern.includes('...')) {
    throw usageError(`"${given[names.length]}" is one argument too many`);
  }
  return given;
}
