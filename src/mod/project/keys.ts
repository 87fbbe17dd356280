// The keys of the project file. Users' files must keep opening, so a key is never renamed or given a new meaning.

import * as v from 'valibot';
import { LIMITS } from '../../core/limits.js';
import { SIGNED_AXES } from '../../core/vec.js';
import { GAMES } from '../../ports/games.js';
import { TARGETS } from '../../ports/target.js';

/** What a key takes. */
export interface KeyRule {
  schema: v.GenericSchema;
  /** Follows "must be". */
  expects: string;
  /** A value as the file would have it. */
  example: string;
  /** The words that it takes, from which to suggest one. */
  words?: readonly string[];
}

/** A tile number or range may be out of every target's reach and still be well-formed. This bounds a range's list. */
const LONGEST_RANGE = 32_768;

const rule = (schema: v.GenericSchema, expects: string, example: string): KeyRule => ({ schema, expects, example });
const text = v.pipe(v.string(), v.nonEmpty());
const finite = v.pipe(v.number(), v.finite());
const whole = v.pipe(v.number(), v.integer());
const between = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(whole, v.minValue(least), v.maxValue(most));
const word = (words: readonly string[]): v.GenericSchema<string> =>
  v.pipe(v.string(), v.toLowerCase(), v.picklist(words));

/** One value or a list of them, as a flat list. */
function oneOrMore(item: v.GenericSchema, least = 1): v.GenericSchema {
  return v.pipe(
    v.union([item, v.pipe(v.array(item), v.minLength(least))]),
    v.transform((found) => [found].flat(2)),
  );
}

/** Words as a list in a sentence. */
export function anyOf(words: readonly string[]): string {
  const quoted = words.map((each) => `"${each}"`);
  return quoted.length > 1 ? `${quoted.slice(0, -1).join(', ')} or ${quoted.at(-1)}` : quoted[0];
}

const choice = (...words: string[]): KeyRule => ({ ...rule(word(words), anyOf(words), `"${words[0]}"`), words });
const path = (example: string): KeyRule => rule(text, 'a path in quotes', `"${example}"`);
const paths = (example: string): KeyRule => rule(oneOrMore(text, 0), 'a list of paths', `["${example}"]`);
const SWITCH = rule(v.boolean(), 'true or false, without quotes', 'true');
const SIDE = rule(between(1, LIMITS.gridSide), `a whole number from 1 to ${LIMITS.gridSide}`, '64');
const withoutPlus = v.transform((axis: string) => axis.replace(/^\+/, ''));
const AXIS = { ...choice(...SIGNED_AXES), schema: v.pipe(v.string(), withoutPlus, word(SIGNED_AXES)) };
const PIVOTS = ['center', 'feet', 'origin', 'tile'];
const coordinate = v.pipe(finite, v.minValue(-32_768), v.maxValue(32_768));
const point = v.strictTuple([coordinate, coordinate, coordinate]);
/** "X,Y,Z", as on the command line. */
const typedPoint = v.pipe(
  v.string(),
  v.transform((typed): unknown => typed.split(',').map((part) => (part.trim() === '' ? Number.NaN : Number(part)))),
  point,
);

const tileRange = v.pipe(
  v.string(),
  v.regex(/^\s*\d+\s*-\s*\d+\s*$/),
  v.transform((range) => range.split('-').map(Number)),
  v.check(([first, last]) => first <= last && last - first < LONGEST_RANGE),
  v.transform(([first, last]) => Array.from({ length: last - first + 1 }, (_, step) => first + step)),
);

/** The keys at the top of the file. */
export const PROJECT_KEYS: Readonly<Record<string, KeyRule>> = {
  version: rule(v.pipe(whole, v.minValue(1)), 'a whole number from 1', '1'),
  name: rule(text, 'a name in quotes', '"crates"'),
  game: choice(...GAMES),
  targets: { ...rule(oneOrMore(word(TARGETS)), `a list of ${anyOf(TARGETS)}`, '["eduke32", "raze"]'), words: TARGETS },
  'game-dir': path('C:/Games/Blood'),
  palette: path('BLOOD.PAL'),
  'def-name': rule(v.pipe(v.string(), v.regex(/^[\w-]+\.def$/i)), 'a plain file name ending in .def', '"crates.def"'),
  'cache-size': rule(between(1, 2047), 'a whole number of MiB from 1 to 2047', '192'),
  adddef: SWITCH,
  'extra-files': paths('readme.txt'),
  includes: paths('maphacks.def'),
};

/** The keys of a model, of the defaults, and of their tables for single targets. */
export const MODEL_KEYS: Readonly<Record<string, KeyRule>> = {
  source: path('meshes/crate.3ds'),
  tile: rule(oneOrMore(v.union([whole, tileRange])), 'a number, a range such as "500-503", or a list of them', '4000'),
  sprite: rule(
    oneOrMore(v.pipe(v.string(), v.regex(/^\w{4}[a-z[\\\]]?$/i), v.toUpperCase())),
    "a sprite's four characters, with or without a frame letter, or a list of them",
    '"MEDIA"',
  ),
  'draw-scale': rule(v.pipe(finite, v.minValue(0.01), v.maxValue(16)), 'a number from 0.01 to 16', '0.5'),
  spin: SWITCH,
  fallback: SWITCH,
  animate: choice('forward', 'oscillate'),
  'animation-speed': rule(between(0, 15), 'a whole number from 0 to 15', '4'),
  skip: SWITCH,
  'keep-indices': SWITCH,

  size: SIDE,
  height: SIDE,
  scale: rule(v.pipe(finite, v.gtValue(0)), 'a number above 0', '2.5'),
  skin: rule(text, 'a path or the name of a skin set, in quotes', '"crate.png"'),
  'allow-missing-skins': SWITCH,
  filter: choice('area', 'nearest'),
  alpha: choice('auto', 'cutout', 'ignore'),
  up: AXIS,
  front: AXIS,
  aspect: choice('cube', 'build'),
  pivot: {
    schema: v.union([word(PIVOTS), point, typedPoint]),
    expects: `three numbers in brackets, or ${anyOf(PIVOTS)}`,
    example: '[32, 32, 30.5]',
    words: PIVOTS,
  },
  frame: rule(v.union([v.pipe(whole, v.minValue(0)), text]), "a frame's number, or its name in quotes", '0'),
  frames: rule(text, 'a range, the name of an animation or "all", in quotes', '"0-7"'),
  split: SWITCH,
  fullbrights: SWITCH,
};

/** The keys whose values are paths. */
export const PATH_KEYS = ['source', 'skin', 'game-dir', 'palette', 'extra-files', 'includes'];
