// Inside voxtool, types vouch for every argument. A script in plain JavaScript has no such help, and a mistyped word
// would silently give the default.

import { usageError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { TARGETS } from '../../core/target.js';
import { AXES, SIGNED_AXES } from '../../core/vec.js';
import { MODEL_FORMATS } from '../../formats/voxel/index.js';
import { PICTURE_FORMATS } from '../tile-picture.js';

/** Ends the sentence "size must be ...", beside its test. */
type Rule = readonly [expects: string, test: (value: unknown) => boolean];

const oneOf = (choices: readonly unknown[]): Rule => [
  `one of ${choices.join(', ')}`,
  (value) => choices.includes(value),
];

const wholeNumber = (least: number, most: number): Rule => [
  `a whole number from ${least} to ${most}`,
  (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
];

const isPoint = (value: unknown): boolean => Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);

const [pivotNames, isPivotName] = oneOf(['center', 'feet', 'origin']);

/** What each of the library's arguments and options takes. */
export const RULES = {
  alpha: oneOf(['auto', 'cutout', 'ignore']),
  angles: oneOf([1, 5, 8]),
  archiveFormat: oneOf(['grp', 'rff', 'zip']),
  aspect: oneOf(['cube', 'build']),
  axis: oneOf(AXES),
  filter: oneOf(['area', 'nearest']),
  halvings: wholeNumber(0, LIMITS.halvings),
  id: wholeNumber(0, 2 ** 32 - 1),
  modelFormat: oneOf(MODEL_FORMATS),
  order: oneOf(['build', 'blood']),
  pictureFormat: oneOf(PICTURE_FORMATS),
  pivot: [`three numbers, or ${pivotNames}`, (value) => isPoint(value) || isPivotName(value)],
  point: ['three numbers', isPoint],
  quarters: wholeNumber(-4, 4),
  scale: ['a number above 0', (value) => Number.isFinite(value) && Number(value) > 0],
  side: wholeNumber(1, LIMITS.gridSide),
  signedAxis: oneOf(SIGNED_AXES),
  target: oneOf(TARGETS),
} as const satisfies Record<string, Rule>;

/** Refuses a `value` that breaks its rule. */
export function checkArgument(name: string, value: unknown, [expects, test]: Rule): void {
  if (test(value)) return;
  const shown = typeof value === 'string' ? `"${value}"` : String(value);
  throw usageError(`${name} cannot be ${shown}`, `It must be ${expects}.`);
}

/** Checks those of `options` that are given. */
export function checkOptions<Options>(options: Options, rules: { [Key in keyof Options]?: Rule }): void {
  for (const key in rules) if (options[key] !== undefined) checkArgument(key, options[key], rules[key] as Rule);
}
