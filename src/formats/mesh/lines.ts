// What the mesh formats that are text have in common.
import { damaged } from '../../core/errors.js';
import { checkLimit } from '../../core/limits.js';
import { decodeText } from '../../core/text.js';

/** A JavaScript string holds little more than this. */
const MOST_TEXT_BYTES = 500_000_000;

/** Refuses a text of this many bytes, if that is too many. */
export function checkTextLength(length: number): void {
  checkLimit(length, MOST_TEXT_BYTES, 'bytes of text', 'Export the mesh as binary STL or GLB.');
}

/** The text of a whole file. */
export function textOf(bytes: Uint8Array): string {
  checkTextLength(bytes.length);
  return decodeText(bytes);
}

/** Calls `visit` with each line that is not blank, trimmed, and with its number from 1. */
export function forEachLine(text: string, visit: (line: string, number: number) => void): void {
  for (let start = 0, number = 1; start < text.length; number++) {
    const found = text.indexOf('\n', start);
    const end = found < 0 ? text.length : found;
    const line = text.slice(start, end).trim();
    if (line !== '') visit(line, number);
    start = end + 1;
  }
}

/** A number written with a decimal point or a decimal comma. Anything else is NaN. */
export function parseDecimal(word: string | undefined): number {
  if (!word) return Number.NaN;
  const value = Number(word);
  return Number.isNaN(value) ? Number(word.replace(',', '.')) : value;
}

/** `text` without the double quotes around it, if it has any. */
export const unquote = (text: string): string => text.replace(/^"(.*)"$/, '$1');

/** A name without the comment after it. A `#` that touches a word is part of the name, as in `Material #25`. */
export const withoutComment = (text: string): string => text.replace(/\s+#\s.*/, '');

/** The first `count` words as numbers, all of which must be there and finite. */
export function parseNumbers(words: string[], count: number, format: string, line: number): number[] {
  if (words.length < count) throw damaged(format, `a line has too few numbers (truncated?)`, { line });
  return words.slice(0, count).map((word) => {
    const value = parseDecimal(word);
    if (Number.isFinite(value)) return value;
    throw damaged(format, `"${word.slice(0, 40)}" is not a finite number`, { line });
  });
}

/** A line's first word in lower case, and the rest of it. */
export function splitKeyword(line: string): [keyword: string, rest: string] {
  const end = line.search(/\s|$/);
  return [line.slice(0, end).toLowerCase(), line.slice(end).trimStart()];
}
