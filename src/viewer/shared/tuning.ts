// The options that the Convert panel changes, and how they travel in a query.

import { usageError } from '../../core/errors.js';
import { dashed, type Option, type OptionsOf } from '../../core/options.js';
import { boolean, type ValueType } from '../../core/values.js';
import { LOOK_OPTIONS, MODEL_OPTIONS } from '../../operations/convert/options.js';
import { SHAPE_OPTIONS } from '../../operations/sculpt/options.js';

const { like: _, ...PLAIN_LOOK_OPTIONS } = LOOK_OPTIONS;

const { size, samples, hide, only } = MODEL_OPTIONS;
const { order: _order, views: _views, ...ONE_PICTURE_OPTIONS } = SHAPE_OPTIONS;

/** The options of `convert` and `sculpt` that are tuned by eye. */
export const TUNING_OPTIONS = { size, samples, hide, only, ...PLAIN_LOOK_OPTIONS, ...ONE_PICTURE_OPTIONS } as const;

/** Values that take the place of a model's own. */
export type Tuning = OptionsOf<typeof TUNING_OPTIONS>;

/** The same as text, as it would follow a flag. A switch is `true` or `false`, and a list has a line for each value. */
export type TuningQuery = { [Key in keyof Tuning]?: string };

const KEYS = Object.keys(TUNING_OPTIONS) as (keyof Tuning)[];

const SWITCH: ValueType<boolean> = { ...boolean, parse: (typed) => [false, true].find((is) => String(is) === typed) };

/** Those of `options` that can be tuned and have a value. */
export function tuningIn(options: Tuning): Tuning {
  return Object.fromEntries(KEYS.filter((key) => options[key] !== undefined).map((key) => [key, options[key]]));
}

/** A tuning as a part of a query. */
export function queryOfTuning(tuning: Tuning): TuningQuery {
  const texts = Object.entries(tuningIn(tuning)).map(([key, value]) => {
    const { many }: Option = TUNING_OPTIONS[key as keyof Tuning];
    return [key, many ? [value].flat().join('\n') : String(value)];
  });
  return Object.fromEntries(texts);
}

/** The tuning in a query. A value that the flag would refuse is an error. */
export function tuningOfQuery(query: TuningQuery): Tuning {
  const given = KEYS.filter((key) => query[key] !== undefined).map((key) => {
    const { type = SWITCH, many }: Option = TUNING_OPTIONS[key];
    if (many) return [key, String(query[key]).split('\n').filter(Boolean)];
    const value = type.parse(String(query[key]));
    if (value === undefined) throw usageError(`${dashed(key)} needs ${type.expects}, not "${query[key]}"`);
    return [key, value];
  });
  return Object.fromEntries(given);
}
