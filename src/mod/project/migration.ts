// What keeps the project files of earlier releases opening with their meaning.

import { utf8toString } from '@exodus/bytes/utf8.js';
import { decodeText } from '../../core/text.js';

/** The text of a project file. TOML is UTF-8, but version 1 may also be what Notepad saves as ANSI. */
export function projectText(bytes: Uint8Array): string {
  try {
    utf8toString(bytes);
  } catch {
    return decodeText(bytes, 'windows-1252');
  }
  return decodeText(bytes);
}
