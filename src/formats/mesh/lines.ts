// What the mesh formats that are text have in common.
import { checkLimit } from '../../core/limits.js';
import { decodeText } from '../../core/text.js';

/** A JavaScript string holds little more than this. */
const MOST_TEXT_BYTES = 500_000_000;

/** The text of a whole file. */
export function textOf(bytes: Uint8Array): string {
  checkLimit(bytes.length, MOST_TEXT_BYTES, 'bytes of text', 'Export the mesh as binary STL or GLB.');
  return decodeText(bytes);
}

/** The start of a file as text, to recognise it by. */
export const openingOf = (bytes: Uint8Array): string => decodeText(bytes.subarray(0, 4096));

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
