// Adding to a project file, whose other bytes stay as its author left them.

import { VoxtoolError } from '../../core/errors.js';
import { normalizePath } from '../../core/paths.js';
import { decodeText } from '../../core/text.js';
import { asBytes, editBytes, lineEndOf } from '../../formats/game/script-edit.js';
import { readToml } from './toml.js';

/** The start of a line, which on the first may have a byte order mark. */
const LINE_START = String.raw`^(?:\xef\xbb\xbf)?[ \t]*`;

/** A project file in which a key at the top lists `name`, or a folder that holds it. */
export function withListed(bytes: Uint8Array, key: 'extra-files' | 'includes', name: string): Uint8Array {
  if (isListed(bytes, key, name)) return bytes;
  const edited = editBytes(bytes, (text) => {
    const tables = new RegExp(`${LINE_START}\\[`, 'm').exec(text)?.index ?? text.length;
    return withItem(text.slice(0, tables), key, asBytes(JSON.stringify(name)), lineEndOf(text)) + text.slice(tables);
  });
  if (isListed(edited, key, name)) return edited;
  throw new VoxtoolError('unsupported', `voxtool cannot add to its ${key}`, { hint: `Add "${name}" there by hand.` });
}

/** Whether a key at the top of a project file lists `name`, or a folder that holds it. */
export function isListed(bytes: Uint8Array, key: string, name: string): boolean {
  const listed = [readToml(decodeText(bytes)).root?.[key] ?? []].flat();
  return listed.some((item) => `${name}/`.toLowerCase().startsWith(`${normalizePath(String(item))}/`.toLowerCase()));
}

/** The item goes first in its list, where no comment or comma is in the way. A new key goes below `game`. */
function withItem(top: string, key: string, item: string, lineEnd: string): string {
  const value = new RegExp(`(?<=${LINE_START}["']?${key}["']?\\s*=\\s*)(?:\\[[ \\t]*\\]?|"[^"]*"|'[^']*')`, 'm');
  if (!value.test(top)) {
    const game = new RegExp(`${LINE_START}game\\s*=.*(\\r\\n?|\\n)`, 'm');
    return top.replace(game.test(top) ? game : /^(\xef\xbb\xbf)?/, (before) => `${before}${key} = [${item}]${lineEnd}`);
  }
  return top.replace(value, (old, at) => {
    if (!old.startsWith('[')) return `[${item}, ${old}]`;
    if (old.endsWith(']')) return `[${item}]`;
    return /[\r\n]/.test(top[at + old.length]) ? `${old}${lineEnd}  ${item},` : `[${item}, `;
  });
}
