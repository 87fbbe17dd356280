// Names that need no escaping in any script, so that none can break out of its quotes.

import { crc32 } from '../../core/crc32.js';
import { safePath } from '../../core/file-names.js';

const LONGEST_NAME = 48;

/** `name` in letters without accents, digits, `_` and `-`. */
export function plainName(name: string, otherwise: string): string {
  const letters = name.normalize('NFD').replace(/\p{M}/gu, '');
  const plain =
    letters
      .replace(/[^\w-]+/g, '_')
      .replace(/^[_-]+|_+$/g, '')
      .slice(0, LONGEST_NAME) || otherwise;
  return safePath(plain);
}

/** Whether {@link plainName} leaves so little of `name` that another name may well come out the same. */
export function losesLetters(name: string): boolean {
  return /(?![a-z\d])[\p{L}\p{N}]/iu.test(name.normalize('NFD')) || !/[a-z\d]/i.test(name.normalize('NFD'));
}

/** A name for the project in a folder. If the folder's would lose letters, a checksum of it keeps it apart. */
export function nameForFolder(folder: string): string {
  if (folder === '' || !losesLetters(folder)) return folder || 'mod';
  const checksum = crc32(new TextEncoder().encode(folder.normalize())).toString(16).padStart(8, '0');
  return `${plainName(folder, 'mod').slice(0, LONGEST_NAME - 9)}-${checksum}`;
}
