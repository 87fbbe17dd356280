// What a file in `commands/` exports.

import type { Option, ValueOf } from '../../core/options.js';
import type { DiskLookup } from '../../node/disk/disk-lookup.js';
import type { Terminal } from '../terminal/terminal.js';

/** An option as a flag. */
export interface Flag extends Option {
  /** A one-letter form. */
  short?: string;
  /** The environment variable that stands in when the flag is absent. */
  env?: string;
}

/** A command's options by key. */
export type Options = Readonly<Record<string, Flag>>;

type Value<O> = O extends { many: true }
  ? ValueOf<O>[]
  : ValueOf<O> | (O extends { default: unknown } ? never : O extends { type: unknown } ? undefined : never);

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
