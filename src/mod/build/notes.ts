// What a build tells the user beside its errors.

import { literal, spell } from '../../core/option-names.js';
import { dashed } from '../../core/options.js';
import { shortList } from '../../core/text.js';
import { MODEL_KEYS } from '../project/keys.js';
import type { Note } from '../targets/target.js';

const LINES_SHOWN = 3;

/** A message with those of its options that a model has as the project's keys, such as `size = 128`. */
export function inProjectTerms(message: string): string {
  return spell(message, (name, value) => {
    const key = dashed(name);
    if (!Object.hasOwn(MODEL_KEYS, key)) return undefined;
    if (value) return `${key} = ${literal(value)}`;
    return MODEL_KEYS[key].example === true ? `${key} = true` : `"${key}"`;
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
