// The kinds of value that an option takes, whether it comes as a flag, as a project's key or from a script.

import type { Vec3 } from './vec.js';

/** A kind of value. Both of its functions give `undefined` for what is not of that kind. */
export interface ValueType<T> {
  /** For the help, such as `N` or `X,Y,Z`. */
  placeholder: string;
  /** Ends the sentences "size needs ..." and "size must be ...". */
  expects: string;
  /** Takes a value as a script gives it. */
  read(value: unknown): T | undefined;
  /** Takes a value as people type it. */
  parse(text: string): T | undefined;
  /** The words that it takes, from which to suggest one. */
  words?: readonly string[];
  /** The least and the most that a number can be. */
  range?: readonly [least: number, most: number];
  /** The types of a list's values. */
  parts?: readonly ValueType<unknown>[];
  /** The way out for a wrong value, where there is a better one than the help. */
  hint?: string;
}

/** Whatever passes `test`. Nothing can be typed for it. */
export function valueThat<T>(expects: string, test: (value: unknown) => boolean): ValueType<T> {
  return {
    placeholder: '',
    expects,
    read: (value) => (test(value) ? (value as T) : undefined),
    parse: () => undefined,
  };
}

/** What a switch takes. */
export const boolean: ValueType<boolean> = valueThat('true or false', (value) => typeof value === 'boolean');

/** Any text but none. */
export function text(placeholder: string, expects = 'a value'): ValueType<string> {
  const read = (value: unknown): string | undefined => (typeof value === 'string' && value) || undefined;
  return { placeholder, expects, read, parse: read };
}

/** A text that `meaningOf` can make sense of. */
export function textMeaning(
  placeholder: string,
  expects: string,
  meaningOf: (text: string) => unknown,
): ValueType<string> {
  return where(text(placeholder), expects, (typed) => meaningOf(typed) !== undefined);
}

/** `Number` alone would also take an empty text and `0x10`. */
const DECIMAL = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;

/** A finite number. */
export const number: ValueType<number> = {
  ...valueThat('a number, such as 1.5', Number.isFinite),
  placeholder: 'F',
  parse: (typed) => (DECIMAL.test(typed) ? number.read(Number(typed)) : undefined),
};

/** A number above zero. */
export const positiveNumber: ValueType<number> = where(number, 'a number above 0, such as 1.5', (value) => value > 0);

/** A number from `least` to `most`. */
export function between(least: number, most: number): ValueType<number> {
  const inRange = (value: number): boolean => value >= least && value <= most;
  return { ...where(number, `a number from ${least} to ${most}`, inRange), range: [least, most] };
}

/** A whole number from `min` to `max`. */
export function wholeNumber(min: number, max = Number.POSITIVE_INFINITY): ValueType<number> {
  const expects = `a whole number from ${min} ${Number.isFinite(max) ? `to ${max}` : 'up'}`;
  const inRange = (value: number): boolean => Number.isSafeInteger(value) && value >= min && value <= max;
  return { ...where(number, expects, inRange), placeholder: 'N', range: [min, max] };
}

/** One of a few words or numbers. It may be typed in any letter case. */
export function oneOf<const T extends string | number>(choices: readonly T[]): ValueType<T> {
  return {
    placeholder: choices.join('|'),
    expects: `one of ${choices.join(', ')}`,
    read: (value) => choices.find((choice) => choice === value),
    parse: (typed) => choices.find((choice) => String(choice).toLowerCase() === typed.toLowerCase()),
    words: choices.filter((choice) => typeof choice === 'string') as string[],
  };
}

/** A list of one value for each of `types`. It is typed with `separator` between them, such as `X,Y` or `NAME=N`. */
export function tuple<const T extends readonly unknown[]>(
  placeholder: string,
  separator: string,
  types: { readonly [Place in keyof T]: ValueType<T[Place]> },
): ValueType<T> {
  const parts = placeholder.split(separator).map((name, place) => `${name} is ${types[place].expects}`);
  const read = (values: unknown): T | undefined =>
    Array.isArray(values) &&
    values.length === types.length &&
    types.every((type, place) => type.read(values[place]) !== undefined)
      ? (values as unknown as T)
      : undefined;
  return {
    placeholder,
    expects: `${placeholder}, where ${parts.join(' and ')}`,
    parts: types,
    read,
    parse: (typed) => read(typed.split(separator).map((part, place) => types[place]?.parse(part))),
  };
}

/** Three values of one type. */
export function threeOf(type: ValueType<number>, expects: string): ValueType<Vec3> {
  return { ...tuple('X,Y,Z', ',', [type, type, type]), expects };
}

/** A point. */
export const xyz: ValueType<Vec3> = threeOf(number, 'a list of three numbers, such as -3,0,0.5');

/** A value of the first type, or else of the second. */
export function either<A, B>(first: ValueType<A>, second: ValueType<B>): ValueType<A | B> {
  return {
    placeholder: `${first.placeholder}|${second.placeholder}`,
    expects: `${first.expects}, or ${second.expects}`,
    read: (value) => first.read(value) ?? second.read(value),
    parse: (typed) => first.parse(typed) ?? second.parse(typed),
    words: first.words ?? second.words,
  };
}

/** Those values of `type` that pass `test`. */
export function where<T>(type: ValueType<T>, expects: string, test: (value: T) => boolean): ValueType<T> {
  const tested = (value: T | undefined): T | undefined => (value !== undefined && test(value) ? value : undefined);
  return { ...type, expects, read: (value) => tested(type.read(value)), parse: (typed) => tested(type.parse(typed)) };
}
