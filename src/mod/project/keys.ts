// The keys of the project file. Users' files must keep opening, so a key is never renamed or given a new meaning.

import { dashed, type Option, type OptionTable } from '../../core/options.js';
import { parseMatch } from '../../core/tile-match.js';
import {
  between,
  boolean,
  either,
  oneOf,
  text,
  threeOf,
  type ValueType,
  where,
  wholeNumber,
} from '../../core/values.js';
import { MODEL_OPTIONS } from '../../operations/convert/options.js';
import { SHAPE_KEYS } from '../../operations/sculpt/options.js';
import { GAMES } from '../../ports/games.js';
import { TARGETS } from '../../ports/index.js';
import { SPRITE_OPTIONS } from '../../voxel/sprite.js';
import { VOXELDEF_KEYS } from './voxeldef-keys.js';

/** What a key takes. */
export interface KeyRule extends Pick<ValueType<unknown>, 'read' | 'expects' | 'words'> {
  example?: unknown;
}

/** A tile number or range may be out of every target's reach and still be well-formed. This bounds a range's list. */
const LONGEST_RANGE = 32_768;

/** More than any game has, and few enough to list. */
const MOST_VIEWS = 256;

/** Words as a list in a sentence. */
export function anyOf(words: readonly string[]): string {
  const quoted = words.map((each) => `"${each}"`);
  return quoted.length > 1 ? `${quoted.slice(0, -1).join(', ')} or ${quoted.at(-1)}` : quoted[0];
}

/** A key of `type`. Text in quotes is read as it would be after a flag, but a number must go without them. */
function key(type: ValueType<unknown>, example: unknown = type.words?.[0], expects = type.expects): KeyRule {
  const read = (value: unknown): unknown => {
    const typed = typeof value === 'string' ? type.parse(value) : undefined;
    return typed === undefined || typeof typed === 'number' ? type.read(value) : typed;
  };
  return { read, expects, example, words: type.words };
}

/** A key that takes one value or a list of them, and gives a flat list. */
function list(item: KeyRule['read'], example: unknown, expects: string, least = 1): KeyRule {
  const read = (value: unknown): unknown => {
    const items = [value].flat().map(item);
    return items.length >= least && !items.includes(undefined) ? items.flat() : undefined;
  };
  return { read, expects, example };
}

function keysOf(table: OptionTable): Record<string, KeyRule> {
  return Object.fromEntries(Object.entries(table).map(([name, option]) => [dashed(name), ruleOf(option)]));
}

function ruleOf({ type, many, example, default: usual }: Option): KeyRule {
  if (!type) return SWITCH;
  const one = key(type, example ?? usual);
  return many ? list(one.read, example, `${type.expects}, or a list of them`, 0) : one;
}

const SWITCH = key(boolean, true, 'true or false, without quotes');
const TEXT = text('', 'a path in quotes');
const paths = (example: string): KeyRule => list(TEXT.read, [example], 'a list of paths', 0);
const PIVOTS = [...(MODEL_OPTIONS.pivot.type.words ?? []), 'tile'];

function readTiles(value: unknown): number | number[] | undefined {
  if (typeof value !== 'string') return Number.isInteger(value) ? Number(value) : undefined;
  const [first, last] = /^\s*\d+\s*-\s*\d+\s*$/.test(value) ? value.split('-').map(Number) : [];
  const isRange = first <= last && last - first < LONGEST_RANGE;
  return isRange ? Array.from({ length: last - first + 1 }, (_, step) => first + step) : undefined;
}

function readSprite(value: unknown): string | undefined {
  return typeof value === 'string' && /^\w{4}[a-z[\\\]]?$/i.test(value) ? value.toUpperCase() : undefined;
}

function readMatch(value: unknown): unknown {
  if (typeof value === 'boolean') return value;
  return typeof value === 'string' || Number.isInteger(value) ? parseMatch(String(value)) : undefined;
}

const prose = (example: string): KeyRule => ({
  read: (value) => (typeof value === 'string' ? value : undefined),
  expects: 'text in quotes',
  example,
});
const named = (pattern: RegExp, expects: string, example: string): KeyRule =>
  key(
    where(TEXT, expects, (name) => pattern.test(name)),
    example,
  );

const STATEMENTS = list(prose('').read, ['echo "Crates"'], 'a list of DEF statements in quotes', 0);

/** What a group may be called. The name goes into that of a file. */
export const GROUP_NAME = /^\w[\w-]*$/;

/** The keys for what a mod holds beside models: at the top, in a group, and in their tables for single targets. */
export const EXTRA_KEYS: Readonly<Record<string, KeyRule>> = {
  'extra-files': paths('readme.txt'),
  includes: paths('maphacks.def'),
  'def-lines': STATEMENTS,
  'early-def-lines': STATEMENTS,
};

const ADDON_ID = named(/^\S+$/, 'a name without blanks', 'crates');
const addonIds = list(ADDON_ID.read, ['dukevaca'], 'a list of names without blanks', 0);

/** The keys for an addon.json, at the top and in a group. */
const ADDON_KEYS: Readonly<Record<string, KeyRule>> = {
  title: prose('Crates'),
  'addon-id': ADDON_ID,
  'addon-description': prose('Crates and barrels'),
  'addon-needs': addonIds,
  'addon-conflicts': addonIds,
};

/** The keys of a `[group.NAME.TARGET]`. */
export const GROUP_TARGET_KEYS: Readonly<Record<string, KeyRule>> = { enabled: SWITCH, ...EXTRA_KEYS };

/** The keys of a `[group.NAME]`. */
export const GROUP_KEYS: Readonly<Record<string, KeyRule>> = {
  enabled: SWITCH,
  def: named(/^(\w[\w .-]*\/)*\w[\w .-]*\.def$/i, 'a plain path ending in .def', 'trees.def'),
  filter: named(/^\w[\w.-]*$/, "a game's name in Raze or GZDoom", 'duke.vacation'),
  grp: named(/^\w[\w .-]*$/, "the plain name of an add-on's file", 'vacation.grp'),
  note: prose('More trees'),
  ...ADDON_KEYS,
  ...EXTRA_KEYS,
};

/** The keys at the top of the file. */
export const PROJECT_KEYS: Readonly<Record<string, KeyRule>> = {
  version: key(wholeNumber(1), 1),
  name: key(TEXT, 'crates', 'a name in quotes'),
  author: prose('Your name'),
  description: prose('Crates and barrels'),
  'mod-version': prose('1.0'),
  game: key(oneOf(GAMES)),
  targets: { ...list(key(oneOf(TARGETS)).read, TARGETS.slice(0, 2), `a list of ${anyOf(TARGETS)}`), words: TARGETS },
  'game-dir': key(TEXT, 'C:/Games/Blood'),
  palette: key(TEXT, 'BLOOD.PAL'),
  'def-name': named(/^[\w-]+\.def$/i, 'a plain file name ending in .def', 'crates.def'),
  'cache-size': key(wholeNumber(1, 2047), 192, 'a whole number of MiB from 1 to 2047'),
  adddef: SWITCH,
  'source-dir': key(TEXT, 'pack.zip'),
  'model-files': paths('props.toml'),
  'models-ini': SWITCH,
  ...ADDON_KEYS,
  ...EXTRA_KEYS,
};

/** The keys of a model, of the defaults, and of their tables for single targets. */
export const MODEL_KEYS: Readonly<Record<string, KeyRule>> = {
  source: key(TEXT, 'meshes/crate.3ds'),
  tile: list(readTiles, 4000, 'a number, a range such as "500-503", or a list of them'),
  sprite: list(readSprite, 'MEDIA', "a sprite's four characters, with or without a frame letter, or a list of them"),
  'tile-step': key(wholeNumber(1, MOST_VIEWS), 5),
  views: key(wholeNumber(1, MOST_VIEWS), 5),
  'view-step': key(wholeNumber(1), 4),
  'view-order': key(SPRITE_OPTIONS.order.type),
  'draw-scale': key(between(0.01, 16), 0.5),
  spin: SWITCH,
  fallback: SWITCH,
  animate: key(oneOf(['forward', 'oscillate', 'backward'])),
  'animate-to': key(wholeNumber(0), 4003),
  'animation-speed': key(wholeNumber(0, 15), 4),
  skip: SWITCH,
  'keep-indices': SWITCH,
  'as-is': SWITCH,
  'if-match': { read: readMatch, expects: "true, or a tile's size and checksum", example: '36x20 0xAD28D280' },
  group: named(GROUP_NAME, 'a name of letters, digits, "_" and "-"', 'trees'),
  note: prose('Torch'),
  heading: prose('Props'),
  notrans: SWITCH,
  'on-wall': SWITCH,
  ...Object.fromEntries(
    Object.entries(VOXELDEF_KEYS).map(([name, [, type]]) => [dashed(name), type === boolean ? SWITCH : key(type, 90)]),
  ),
  ...keysOf(MODEL_OPTIONS),
  ...keysOf(SHAPE_KEYS),
  pivot: key(
    either(oneOf(PIVOTS), threeOf(between(-32_768, 32_768), '')),
    [32, 32, 30.5],
    `three numbers in brackets, or ${anyOf(PIVOTS)}`,
  ),
};

/** The keys whose values are paths. */
export const PATH_KEYS = [
  'source',
  'skin',
  'like',
  'game-dir',
  'palette',
  'extra-files',
  'includes',
  'source-dir',
  'model-files',
];
