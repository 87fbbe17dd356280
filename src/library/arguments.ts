// Inside voxtool, types vouch for every argument. A script in plain JavaScript has no such help, and a mistyped word
// would silently give the default.

import { LAST_TILE } from '../assets/art-edit.js';
import { PICTURE_FORMATS } from '../assets/tile-picture.js';
import { usageError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { PALETTE_BYTES, type Palette } from '../core/palette.js';
import { suggest } from '../core/suggest.js';
import { AXES, SIGNED_AXES } from '../core/vec.js';
import { MODEL_FORMATS } from '../formats/voxel/index.js';
import type { TileBox } from '../ports/placement.js';
import { TARGETS } from '../ports/target.js';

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

const listOf =
  (length: number, test: Rule[1]): Rule[1] =>
  (value) =>
    Array.isArray(value) && value.length === length && value.every(test);

const isPoint = listOf(3, Number.isFinite);
const [sides, isSide] = wholeNumber(1, LIMITS.gridSide);
const [, isByte] = wholeNumber(0, 255);

function isColour(value: unknown): boolean {
  return typeof value === 'string' ? /^#[\da-f]{6}$/i.test(value) : isByte(value) || listOf(3, isByte)(value);
}

function isTile(value: unknown): boolean {
  const { width, height, offset }: Partial<TileBox> = value ?? {};
  return Number.isInteger(width) && Number.isInteger(height) && listOf(2, Number.isInteger)(offset);
}

/** Whether a value has the 256 colours of a palette. */
export function isPalette(value: unknown): boolean {
  const { colours }: Partial<Palette> = value ?? {};
  return colours instanceof Uint8Array && colours.length === PALETTE_BYTES;
}

const [pivotNames, isPivotName] = oneOf(['center', 'feet', 'origin']);

/** What each of the library's arguments and options takes. */
export const RULES = {
  alpha: oneOf(['auto', 'cutout', 'ignore']),
  angles: oneOf([1, 5, 8]),
  archiveFormat: oneOf(['grp', 'rff', 'zip']),
  aspect: oneOf(['cube', 'build']),
  axis: oneOf(AXES),
  cell: ['three whole numbers', listOf(3, Number.isInteger)],
  colour: ['a palette index, three whole numbers from 0 to 255, or like "#ff8000"', isColour],
  filter: oneOf(['area', 'nearest']),
  flag: oneOf([true, false]),
  function: ['a function', (value) => typeof value === 'function'],
  halvings: wholeNumber(0, LIMITS.halvings),
  id: wholeNumber(0, 2 ** 32 - 1),
  modelFormat: oneOf(MODEL_FORMATS),
  namedModels: [
    'a list of one or more { name, model }',
    (value) => Array.isArray(value) && value.length > 0 && value.every((one) => typeof one?.name === 'string'),
  ],
  namedPivot: ['three numbers, center or feet', (value) => isPoint(value) || value === 'center' || value === 'feet'],
  order: oneOf(['build', 'blood']),
  palette: ['a palette, as loadPalette promises', isPalette],
  paletteFormat: oneOf(['pal', 'act', 'gpl', 'dat', 'png']),
  pictureFormat: oneOf(PICTURE_FORMATS),
  pivot: [`three numbers, or ${pivotNames}`, (value) => isPoint(value) || isPivotName(value)],
  point: ['three numbers', isPoint],
  quarters: wholeNumber(-4, 4),
  scale: ['a number above 0', (value) => Number.isFinite(value) && Number(value) > 0],
  side: [sides, isSide],
  signedAxis: oneOf(SIGNED_AXES),
  size: [`three sides, each ${sides}`, listOf(3, isSide)],
  target: oneOf(TARGETS),
  tile: ['a tile or a sprite, with a width, a height and an offset', isTile],
  tileNumber: wholeNumber(0, LAST_TILE),
} as const satisfies Record<string, Rule>;

/** Refuses a `value` that breaks its rule. */
export function checkArgument(name: string, value: unknown, [expects, test]: Rule): void {
  if (test(value)) return;
  throw usageError(`${name} cannot be ${shown(value)}`, `It must be ${expects}.`);
}

function shown(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`;
  if (value instanceof Promise) return 'a promise';
  return String(value).replaceAll('[object Object]', '{…}') || '[]';
}

/** Checks those of `options` that are given. */
export function checkOptions<Options>(options: Options, rules: { [Key in keyof Options]?: Rule }): void {
  for (const key in rules) if (options[key] !== undefined) checkArgument(key, options[key], rules[key] as Rule);
}

/** Checks `options` as {@link checkOptions} does, and refuses any that has no rule. */
export function checkAllOptions<Options extends object>(options: Options, rules: Record<keyof Options, Rule>): void {
  const names = Object.keys(rules);
  const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null && !Array.isArray(value);
  checkArgument('the options', options, [`an object, such as { ${names[0]}: … }`, isObject]);
  const unknown = Object.keys(options).find((key) => !names.includes(key));
  checkOptions(options, rules);
  if (unknown === undefined) return;
  const meant = suggest(unknown, names);
  throw usageError(`there is no option "${unknown}"`, meant ? `Did you mean ${meant}?` : `Use ${names.join(', ')}.`);
}
