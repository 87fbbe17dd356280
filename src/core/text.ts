import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { VoxtoolError } from './errors.js';

/**
 * The text of a file: UTF-16 if a byte order mark says so, and else UTF-8, where a letter of a code page becomes
 * U+FFFD. Every kind of line end becomes `\n`, and DOS's end-of-file mark is dropped.
 */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string {
  const text = legacyHookDecode(bytes, encoding);
  if (/^\0?([^\0]\0){2}/.test(text)) {
    throw new VoxtoolError('unsupported', 'it is saved as UTF-16 with no byte order mark', {
      hint: 'Save it as UTF-8.',
    });
  }
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the mark is Ctrl-Z.
  return text.replace(/\r\n?/g, '\n').replace(/\x1a\s*$/, '');
}

/** The start of a file, to recognise it by. It has no NULs, so that a file which `decodeText` refuses gets that far. */
export const openingOf = (bytes: Uint8Array): string => legacyHookDecode(bytes.subarray(0, 4096)).replaceAll('\0', '');

/** A count with its noun, as in "1 frame" and "2,048 frames". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${groupDigits(count)} ${count === 1 ? one : many}`;
}

/** A whole number with commas between its thousands. `toLocaleString` would cost 20 ms on its first call. */
export function groupDigits(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** The first `most` items with commas between them, and a count of the rest, as in "1, 2, 3 and 597 more". */
export function shortList(items: readonly (string | number)[], most: number): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${groupDigits(items.length - most)} more` : shown;
}
