// A message names an option by its key, and whoever shows the message spells it: as a flag, a project's key or a
// library option. The name travels inside the string, so that it survives workers, caches and other messages.

/** No user's text holds this: paths and arguments have no NUL, and decoding never gives half a surrogate pair. */
const MARK = '\0\udfff';

/** How a front end writes an option. Giving nothing leaves it to the next front end. */
export type Spelling = (key: string, value?: string) => string | undefined;

/** An option, with or without a value, to put into a message. `key` is in camel case. */
export function option(key: string, value?: string | number): string {
  return `${MARK}${key}${value === undefined ? '' : ` ${value}`}${MARK}`;
}

/** A message with its options spelt. */
export function spell(message: string, spelling: Spelling): string {
  const parts = message.split(MARK).map((part, place) => {
    if (place % 2 === 0) return part;
    const [key, ...words] = part.split(' ');
    return spelling(key, words.length > 0 ? words.join(' ') : undefined) ?? `${MARK}${part}${MARK}`;
  });
  return parts.join('');
}

/** An option's value as TOML and JavaScript have it. */
export function literal(value: string): string {
  return /^-?\d+(\.\d+)?$/.test(value) ? value : `"${value}"`;
}
