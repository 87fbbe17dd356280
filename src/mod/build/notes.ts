// What a build tells the user beside its errors.

import { groupBy } from '../../core/lists.js';
import { literal, spell } from '../../core/option-names.js';
import { dashed } from '../../core/options.js';
import { shortList } from '../../core/text.js';
import { MODEL_KEYS } from '../project/keys.js';
import { type ProjectPaths, placeOf } from '../project/lines.js';
import { inShapeKeys } from '../project/pictures.js';
import type { Note } from '../targets/target.js';

const LINES_SHOWN = 3;

/** A message with those of its options that a model has as the project's keys, such as `size = 128`. */
export function inProjectTerms(message: string): string {
  return spell(inShapeKeys(message), (name, value) => {
    const key = dashed(name);
    if (!Object.hasOwn(MODEL_KEYS, key)) return undefined;
    if (value) return `${key} = ${literal(value)}`;
    return MODEL_KEYS[key].example === true ? `${key} = true` : `"${key}"`;
  });
}

/** A note at its place in the project's files. */
export type PlacedNote = Note & { file: string };

/** Each message once for a file, by line. A pack of hundreds may give the same warning for most of its models. */
export function mergeNotes(notes: readonly Note[], paths: ProjectPaths): PlacedNote[] {
  const placed = notes
    .toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0))
    .map(({ message, line }) => ({ message, ...placeOf(paths, line) }));
  return [...groupBy(placed, ({ file, message }) => `${file} ${message}`).values()].map((same) => {
    const [, ...others] = new Set(same.map(({ line }) => line ?? ''));
    if (others.length === 0) return same[0];
    const also = `also line${others.length > 1 ? 's' : ''} ${shortList(others, LINES_SHOWN)}`;
    return { ...same[0], message: `${same[0].message} (${also})` };
  });
}
