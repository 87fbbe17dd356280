// An operation declares its options once, in a table. Their type, flags, project keys and checks all come from it.

import type { ValueType } from './values.js';

/** An option. Its key is the library's name for it: `allowMissingSkins` is `allow-missing-skins` as a flag or a key. */
export interface Option {
  /** For the help, with no full stop. */
  describe: string;
  /** Without a type it is a switch. */
  type?: ValueType<unknown>;
  /** Whether it may be given several times, which makes its value a list. */
  many?: boolean;
  default?: unknown;
  /** A value to show to someone who gave a wrong one. */
  example?: unknown;
  /** The keys of the options that it cannot go with. One of the two names the other. */
  conflicts?: readonly string[];
}

/** Options by key. */
export type OptionTable = Readonly<Record<string, Option>>;

/** The type of an option's value. */
export type ValueOf<O> = O extends { type: ValueType<infer T> } ? T : boolean;

/** What a caller may give for a table. */
export type OptionsOf<Table> = { -readonly [Key in keyof Table]?: Given<Table[Key]> };

type Given<O> = O extends { many: true } ? ValueOf<O> | readonly ValueOf<O>[] : ValueOf<O>;

/** The same with the table's defaults filled in. */
export type WithDefaults<Table> = OptionsOf<Table> & {
  [Key in keyof Table as Table[Key] extends { default: unknown } ? Key : never]: ValueOf<Table[Key]>;
};

/** Those of `options` that are in `table`, with its defaults. */
export function optionsIn<Table extends OptionTable>(table: Table, options: OptionsOf<Table>): WithDefaults<Table> {
  const entries = Object.entries(table).map(([key, option]) => [key, options[key] ?? option.default]);
  return Object.fromEntries(entries);
}

/** Each two options that cannot go together. */
export function conflictsOf(table: OptionTable): [string, string][] {
  return Object.entries(table).flatMap(([key, { conflicts = [] }]) =>
    conflicts.map((other): [string, string] => [key, other]),
  );
}

/** The first two of `options` that cannot go together. A switch that is off goes with anything. */
export function conflictIn(table: OptionTable, options: object): [string, string] | undefined {
  const isGiven = (key: string): boolean =>
    table[key]?.type ? Reflect.get(options, key) != null : Boolean(Reflect.get(options, key));
  for (const key in table) {
    const other = table[key].conflicts?.find((rival) => isGiven(key) && isGiven(rival));
    if (other) return [key, other];
  }
  return undefined;
}

/** An option's key as flags and project files have it: `inPlace` is `in-place`. */
export function dashed(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
