// Inside voxtool, types vouch for every argument. A script in plain JavaScript has no such help, and a mistyped word
// would silently give the default.

import { usageError, VoxtoolError } from '../core/errors.js';
import type { FileLookup } from '../core/lookup.js';
import type { Option } from '../core/options.js';
import { PALETTE_BYTES, type Palette } from '../core/palette.js';
import { suggest } from '../core/suggest.js';
import { boolean, type ValueType, valueThat } from '../core/values.js';

type Table = Readonly<Record<string, Partial<Option>>>;

const ITEMS_SHOWN = 8;

/** What the library's functions take for a palette. */
export const PALETTE: ValueType<Palette> = valueThat('a palette, as loadPalette promises', (value) => {
  const { colours }: Partial<Palette> = value ?? {};
  return colours instanceof Uint8Array && colours.length === PALETTE_BYTES;
});

const BYTES = valueThat('a Uint8Array', ArrayBuffer.isView);

/** What the library's functions take for a path. */
export const PATH: ValueType<string> = valueThat('a string', (value) => typeof value === 'string');
const LOOKUP = valueThat('a FileLookup, such as diskLookup()', (value) =>
  ['find', 'read'].every((name) => typeof Object(value)[name] === 'function'),
);
const OBJECT = valueThat('an object', (value) => typeof value === 'object' && value !== null && !Array.isArray(value));

/** Refuses a `value` that is not of its type. */
export function checkArgument(name: string, value: unknown, type: ValueType<unknown>): void {
  if (type.read(value) === undefined)
    throw usageError(`${name} cannot be ${shown(value)}`, `It must be ${type.expects}.`);
}

/** Refuses what is not a palette of 256 colours. */
export const checkPalette = (palette: Palette): void => checkArgument('palette', palette, PALETTE);

/** Checks the two arguments that name a file. */
export function checkPath(path: string, lookup: FileLookup): void {
  checkArgument('the path', path, PATH);
  checkArgument('the lookup', lookup, LOOKUP);
}

/** The true path of a file that a script names. */
export function existingPath(path: string, lookup: FileLookup): string {
  const found = lookup.find(path);
  if (found !== undefined) return found;
  throw new VoxtoolError('missing', 'there is no such file', { file: path, hint: 'Check the name.' });
}

/** Checks a file's content, and its name if it is given. */
export function checkBytes(bytes: Uint8Array, path = ''): void {
  checkArgument('the bytes', bytes, BYTES);
  checkArgument('the path', path, PATH);
}

/** A list of one or more values of `type`. */
export function listOf(type: ValueType<unknown>): ValueType<unknown> {
  const isList = (value: unknown): boolean =>
    Array.isArray(value) && value.length > 0 && value.every((one) => type.read(one) !== undefined);
  return valueThat(`a list of one or more, each ${type.expects}`, isList);
}

/** A list of objects that each have `field`. */
export function listWith(field: string): ValueType<unknown> {
  const isList = (value: unknown): boolean => Array.isArray(value) && value.every((one) => one?.[field] !== undefined);
  return valueThat(`a list of { ${field}, … }`, isList);
}

function shown(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`;
  if (value instanceof Promise) return 'a promise';
  if (Array.isArray(value)) return value.length > ITEMS_SHOWN ? '[…]' : value.map(shown).join() || '[]';
  return Object(value) === value ? '{…}' : String(value);
}

/** Checks those of `options` that are given and in `table`. Any value does for a switch. */
export function checkOptions(options: object, table: Table): void {
  checkArgument('the options', options, OBJECT);
  for (const [key, { type, many }] of Object.entries(table)) {
    const value = Reflect.get(options, key);
    if (!type || value === undefined) continue;
    for (const one of many ? [value].flat() : [value]) checkArgument(key, one, type);
  }
}

/** Checks `options` strictly: a switch is true or false, and a key that is not in `table` is refused. */
export function checkAllOptions(options: object, table: Table): void {
  checkOptions(options, Object.fromEntries(Object.entries(table).map(([key, { type = boolean }]) => [key, { type }])));
  const names = Object.keys(table);
  const [unknown] = unknownOptions(options, names);
  if (!unknown) return;
  throw usageError(unknown.message, unknown.meant ? `Did you mean ${unknown.meant}?` : `Use ${names.join(', ')}.`);
}

/** The keys of `options` that are not among `names`, each with the name that may have been meant. */
export function unknownOptions(options: object, names: readonly string[]): { message: string; meant?: string }[] {
  const lowered = names.map((name) => name.toLowerCase());
  return Object.keys(options)
    .filter((key) => !names.includes(key))
    .map((key) => ({
      message: `there is no option "${key}"`,
      meant: names[lowered.indexOf(suggest(key, lowered) ?? '')],
    }));
}
