// Changing a script that someone else wrote. Its text is taken byte for byte, so no code page is decoded or harmed.

import { isomorphicDecode, isomorphicEncode } from '@exodus/bytes/encoding-lite.js';
import { VoxtoolError } from '../../core/errors.js';
import { isUtf16 } from './saved-text.js';

/** Runs `edit` on a file's text, in which each character is one byte. */
export function editBytes(bytes: Uint8Array, edit: (text: string) => string): Uint8Array {
  if (isUtf16(bytes)) {
    throw new VoxtoolError('unsupported', 'it is saved as UTF-16, which voxtool does not change', {
      hint: 'Save it as UTF-8 without BOM.',
    });
  }
  return isomorphicEncode(edit(isomorphicDecode(bytes)));
}

/** Words as {@link editBytes} takes them. */
export const asBytes = (words: string): string => isomorphicDecode(new TextEncoder().encode(words));

/** The line end that a text uses. One without any gets DOS's, which every port and Notepad take. */
export const lineEndOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\r\n';

/** A text with more lines at its end, but before DOS's end-of-file mark. */
export function withLines(text: string, lines: readonly string[]): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the mark is Ctrl-Z.
  const end = /\x1a\s*$/.exec(text)?.index ?? text.length;
  const [body, lineEnd] = [text.slice(0, end), lineEndOf(text)];
  const added = lines.map(asBytes).join(lineEnd);
  return body + (/(^|[\r\n])$/.test(body) ? added + lineEnd : lineEnd + added) + text.slice(end);
}

/** The error for lines that were added and are not read. */
export function hiddenLines(): VoxtoolError {
  return new VoxtoolError('damaged', 'a comment is left open at its end, and would hide a new line', {
    hint: '"voxtool check" shows where.',
  });
}
