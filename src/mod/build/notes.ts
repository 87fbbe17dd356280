// What a build tells the user beside its errors.

import { shortList } from '../../core/text.js';
import { MODEL_KEYS } from '../project/keys.js';
import type { Note } from '../targets/target.js';

const LINES_SHOWN = 3;
const COMMAND_OR_FLAG = /"voxtool [^"]*"|--([a-z-]+)(?: (\d+|-?[xyz]|ignore)\b)?/g;

/** Words about `convert`'s flags as words about the project's keys: `--size 128` becomes `size = 128`. Commands stay. */
export function inProjectTerms(text: string): string {
  return text.replace(COMMAND_OR_FLAG, (found, key = '', value?: string) => {
    if (!Object.hasOwn(MODEL_KEYS, key)) return found;
    if (value) return `${key} = ${/\d/.test(value) ? value : `"${value}"`}`;
    return MODEL_KEYS[key].example === 'true' ? `${key} = true` : `"${key}"`;
  });
}

/** Each message once, by line. A pack of hundreds may give the same warning for most of its models. */
export function mergeNotes(notes: readonly Note[]): Note[] {
  const lines = new Map<string, Set<number | undefined>>();
  for (const { message, line } of notes) lines.set(message, (lines.get(message) ?? new Set()).add(line));
  const merged = [...lines].map(([message, [line, ...others]]) => {
    if (others.length === 0) return { message, line };
    const also = `also line${others.length > 1 ? 's' : ''} ${shortList(
      others.map((other) => other ?? ''),
      LINES_SHOWN,
    )}`;
    return { message: `${message} (${also})`, line };
  });
  return merged.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}
