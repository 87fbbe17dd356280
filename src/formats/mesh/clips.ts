// Which clip a name stands for, and at which times it is posed.

import { asBadInput, usageError, VoxtoolError } from '../../core/errors.js';
import { option } from '../../core/option-names.js';
import type { OptionsOf } from '../../core/options.js';
import { didYouMean } from '../../core/suggest.js';
import { number, oneOf, where, wholeNumber } from '../../core/values.js';
import { distinctNamer } from './frames.js';
import type { Clip } from './source.js';

/** The poses of a clip when no number is given. */
export const DEFAULT_SAMPLES = 8;

/** How a clip becomes poses. */
export const CLIP_OPTIONS = {
  samples: {
    describe: `How many poses ${option('frames')} takes of a clip (${DEFAULT_SAMPLES})`,
    // Frames are numbered with three digits.
    type: wholeNumber(1, 1000),
    example: DEFAULT_SAMPLES,
  },
  time: {
    describe: `When in its clip ${option('frame')} takes the pose`,
    type: { ...where(number, 'a number of seconds from 0 up', (value) => value >= 0), placeholder: 'SECONDS' },
    example: 0.5,
    conflicts: ['frames', 'samples'],
  },
  rootMotion: {
    describe: "What becomes of a clip's steady travel over the ground",
    type: oneOf(['remove', 'keep']),
    default: 'remove',
  },
} as const;

/** The values of {@link CLIP_OPTIONS}. */
export type ClipOptions = OptionsOf<typeof CLIP_OPTIONS>;

const plain = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[\s_]+/g, '');

/** Exporters put the armature's name before the action's, as in `Armature|Walk`, and some a layer's after it. */
const piecesOf = (name: string): string[] => name.split('|');

/** From the strictest way of reading a name to the loosest. */
const MATCHES: ((name: string, typed: string) => boolean)[] = [
  (name, typed) => name === typed,
  (name, typed) => plain(name) === plain(typed),
  (name, typed) => plain(name).endsWith(`|${plain(typed)}`),
  (name, typed) => piecesOf(plain(name)).includes(plain(typed)),
  (name, typed) => plain(name).replace(/armature(\.\d+)?$/, '') === plain(typed),
];

/** The clip that a user means by `typed`. */
export function pickClip<T extends Pick<Clip, 'name'>>(clips: readonly T[], typed: string): T {
  const found = MATCHES.map((test) => clips.filter(({ name }) => test(name, typed))).find(({ length }) => length > 0);
  if (found?.length === 1) return found[0];
  if (found) {
    const names = found.map(({ name }) => `"${name}"`).join(', ');
    throw usageError(`"${typed}" stands for several clips`, `Give the whole name of one: ${names}.`);
  }
  const names = clips.map(({ name }) => name);
  const hint = didYouMean(typed, [...names, ...names.flatMap(piecesOf)], `The clips are: ${names.join(', ')}.`);
  throw new VoxtoolError('missing', `there is no clip "${typed}"`, { hint });
}

/** The clips under names that differ. */
export function withDistinctNames(clips: readonly Clip[]): Clip[] {
  const distinct = distinctNamer();
  return clips.map((clip) => ({ ...clip, name: distinct(clip.name) }));
}

/** A clip in plain data. Both numbers are seconds, and `start` is the time of its first key. */
export interface ClipDescription {
  name: string;
  duration: number;
  start: number;
}

/** The clips that can be played, and what is wrong with the others. */
export function describeClips(all: readonly Clip[]): { clips: ClipDescription[]; problems: string[] } {
  const problems: string[] = [];
  const clips = all.flatMap(({ name, span }) => {
    try {
      const { start, end } = span();
      return { name, duration: end - start, start };
    } catch (error) {
      problems.push(asBadInput(error).message);
      return [];
    }
  });
  return { clips, problems };
}

/** A time as people read it, such as "1.067 s". */
export const secondsInWords = (seconds: number): string => `${Number(seconds.toFixed(3))} s`;
