// What a file in `commands/` exports.

import type { DiskLookup } from '../../node/disk/disk-lookup.js';
import type { Terminal } from '../terminal/terminal.js';
import type { ValueType } from './values.js';

/** An option. Its key is the flag in camel case: `inPlace` is `--in-place`. */
export interface Option {
  /** For the help, with no full stop. */
  describe: string;
  /** What follows the flag. Without a type it is a switch. */
  type?: ValueType<unknown>;
  /** A one-letter form. */
  short?: string;
  default?: unknown;
  /** The environment variable that stands in when the flag is absent. */
  env?: string;
  /** Whether it may be given several times, which makes its value a list. */
  many?: boolean;
  /** The keys of the options that it cannot go with. */
  conflicts?: readonly string[];
}

/** A command's options by key. */
export type Options = Readonly<Record<string, Option>>;

type Value<O> = O extends { type: ValueType<infer T> }
  ? O extends { many: true }
    ? T[]
    : O extends { default: unknown }
      ? T
      : T | undefined
  : boolean;

/** The checked values of a command's options. */
export type Values<O extends Options> = { -readonly [Key in keyof O]: Value<O[Key]> };

/** One run of a command. */
export interface Call<V = object> {
  /** The arguments that are not options, as typed. */
  operands: string[];
  options: V;
  terminal: Terminal;
  lookup: DiskLookup;
}

/** What `--help` shows. */
export interface Help {
  /** What follows the command's name, such as `ART [PICTURE...]`. The number of operands is checked against it. */
  operands: string;
  /** Paragraphs below the summary. */
  about?: string;
  /** Each is what follows `voxtool`, and what it does. */
  examples: readonly (readonly [line: string, effect: string])[];
}

/** A command with options. It fails by throwing, or by telling the terminal of an error and going on. */
export interface Command<O extends Options = Options> extends Help {
  /** A subcommand's line in the help. */
  summary?: string;
  options: O;
  run(call: Call<Values<O>>): void | Promise<void>;
}

/** A command that reads its own command line, which it gets as its operands. Only `--help` is kept from it. */
export interface RawCommand extends Help {
  runRaw(call: Call): void | Promise<void>;
}

/** A command whose first argument picks another. */
export interface CommandGroup extends Omit<Help, 'operands'> {
  subcommands: Readonly<Record<string, Command>>;
}

/** Any of the three kinds of command. */
export type AnyCommand = Command | RawCommand | CommandGroup;

/** Gives `run` the types of its options. */
export function defineCommand<const O extends Options>(command: Command<O>): Command {
  return command as unknown as Command;
}

/** The flag for an option's key, without its dashes. */
export function flagOf(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
