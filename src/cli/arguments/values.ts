// The kinds of value that an option takes.

import { suggestValue } from '../../core/suggest.js';
import type { Vec3 } from '../../core/vec.js';

/** How the text after a flag becomes a value. */
export interface ValueType<T> {
  /** For the help, such as `N` or `X,Y,Z`. */
  placeholder: string;
  /** Ends the sentence "--size needs ...". */
  expects: string;
  /** Gives `undefined` for text that is not such a value. */
  parse(text: string): T | undefined;
  /** The way out for text that is not such a value, where there is a better one than the help. */
  hint?(text: string): string | undefined;
}

/** Any text but none. */
export function text(placeholder: string): ValueType<string> {
  return { placeholder, expects: 'a value', parse: (value) => value || undefined };
}

/** A finite decimal number. `Number` alone would also take an empty text, `0x10` and `Infinity`. */
export const number: ValueType<number> = {
  placeholder: 'F',
  expects: 'a number, such as 1.5',
  parse(value) {
    const isDecimal = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i.test(value);
    return isDecimal && Number.isFinite(Number(value)) ? Number(value) : undefined;
  },
};

/** A number above zero. */
export const positiveNumber: ValueType<number> = where(number, 'a number above 0, such as 1.5', (value) => value > 0);

/** A whole number from `min` to `max`. */
export function wholeNumber(min: number, max = Number.POSITIVE_INFINITY): ValueType<number> {
  const expects = `a whole number from ${min} ${Number.isFinite(max) ? `to ${max}` : 'up'}`;
  const inRange = (value: number): boolean => Number.isSafeInteger(value) && value >= min && value <= max;
  return { ...where(number, expects, inRange), placeholder: 'N' };
}

/** One of a few words or numbers, in any letter case. */
export function oneOf<const T extends string | number>(choices: readonly T[]): ValueType<T> {
  return {
    placeholder: choices.join('|'),
    expects: `one of ${choices.join(', ')}`,
    parse: (value) => choices.find((choice) => String(choice).toLowerCase() === value.toLowerCase()),
    hint(value) {
      const meant = suggestValue(
        value,
        choices.filter((choice) => typeof choice === 'string'),
      );
      return meant && `Did you mean "${meant}"?`;
    },
  };
}

/** One value for each of `types` with `separator` between them, such as `X,Y` or `NAME=N`. */
export function tuple<const T extends readonly unknown[]>(
  placeholder: string,
  separator: string,
  types: { readonly [Place in keyof T]: ValueType<T[Place]> },
): ValueType<T> {
  const parts = placeholder.split(separator).map((name, place) => `${name} is ${types[place].expects}`);
  return {
    placeholder,
    expects: `${placeholder}, where ${parts.join(' and ')}`,
    parse(value) {
      const values = value.split(separator).map((part, place) => types[place]?.parse(part));
      return values.length === types.length && !values.includes(undefined) ? (values as unknown as T) : undefined;
    },
  };
}

/** Three numbers with commas between them. */
export const xyz: ValueType<Vec3> = {
  ...tuple('X,Y,Z', ',', [number, number, number]),
  expects: 'three numbers, such as -3,0,0.5',
};

/** A value of the first type, or else of the second. */
export function either<A, B>(first: ValueType<A>, second: ValueType<B>): ValueType<A | B> {
  return {
    placeholder: `${first.placeholder}|${second.placeholder}`,
    expects: `${first.expects}, or ${second.expects}`,
    parse: (value) => first.parse(value) ?? second.parse(value),
    hint: (value) => first.hint?.(value) ?? second.hint?.(value),
  };
}

/** Those values of `type` that pass `test`. */
export function where<T>(type: ValueType<T>, expects: string, test: (value: T) => boolean): ValueType<T> {
  return {
    placeholder: type.placeholder,
    expects,
    parse(value) {
      const parsed = type.parse(value);
      return parsed !== undefined && test(parsed) ? parsed : undefined;
    },
  };
}
