// What a port makes of the way in which a text file was saved.

import { isomorphicDecode } from '@exodus/bytes/encoding-lite.js';
import { hasSignature } from '../../core/byte-reader.js';
import { type Fault, type Finding, fault, foundAt } from '../../core/finding.js';

/** How a port reads text. */
export interface TextRules {
  /** Whether a byte order mark does no harm. */
  skipsMark: boolean;
  /** What starts a comment that only a line feed ends. There is none if a carriage return will do. */
  comment?: RegExp;
}

/** GZDoom's scanner, which Raze shares. */
export const ZDOOM_TEXT: TextRules = { skipsMark: true, comment: /\/\/|;/ };

/** Whether a file is saved as UTF-16, with or without a byte order mark. */
export const isUtf16 = (bytes: Uint8Array): boolean => bytes.subarray(0, 4).includes(0);

/** The finding on how `file` was saved, if that harms it. */
export function encodingFindings(bytes: Uint8Array, file: string, rules: TextRules): Finding[] {
  const found = encodingFault(bytes, rules);
  return found ? [foundAt({ file, line: 1 }, found)] : [];
}

/** The same without a place. */
export function encodingFault(bytes: Uint8Array, { skipsMark, comment }: TextRules): Fault | undefined {
  const hint = 'Save the file as ANSI, or as UTF-8 without BOM.';
  if (isUtf16(bytes)) {
    return fault('warning', 'text-encoding', 'the file is saved as UTF-16, which no port reads', hint);
  }
  if (comment && hasRunawayComment(bytes, comment)) {
    const message = 'its lines end in a carriage return alone, so a comment hides the lines after it from the port';
    return fault('warning', 'text-encoding', message, 'Save the file with the line ends of Windows or Unix.');
  }
  if (skipsMark || !hasSignature(bytes, '\xef\xbb\xbf')) return undefined;
  const message = 'the file starts with a byte order mark, which the port takes for part of the first word';
  return fault('warning', 'text-encoding', message, hint);
}

function hasRunawayComment(bytes: Uint8Array, comment: RegExp): boolean {
  const lines = isomorphicDecode(bytes).split('\n');
  return lines.some((line) => {
    const start = line.search(comment);
    return start >= 0 && line.slice(start).trimEnd().includes('\r');
  });
}
