import { usageError, VoxtoolError } from '../../core/errors.js';
import type { Animation } from './source.js';

/** Anything that has frames, such as a loaded or a described mesh. */
interface Framed {
  frames: string[];
  animations: Animation[];
}

/** Frames that artists keep to paint on. They are no poses, and would stretch an animation's box. */
const WORK_FRAME = /^(skinref|exploded)/i;

/** The frame that a number, a frame's name or an animation's name (its first frame) stands for. */
export function pickFrame(mesh: Framed, choice: number | string): number {
  const text = String(choice).trim();
  const frame = /^\d+$/.test(text) ? Number(text) : (findFrame(mesh, text) ?? findAnimation(mesh, text)?.first);
  if (frame !== undefined && frame < mesh.frames.length) return frame;
  throw noSuch(`frame ${frame === undefined ? `"${text}"` : text}`, mesh);
}

/** The frames that `A-B`, an animation's name, `all` or a single frame stands for. */
export function pickFrames(mesh: Framed, choice: string): number[] {
  const text = choice.trim();
  if (text.toLowerCase() === 'all') return poseFrames(mesh.frames);
  const animation = findAnimation(mesh, text);
  if (animation) return range(animation.first, animation.count);
  if (/^\d+$/.test(text) || findFrame(mesh, text) !== undefined) return [pickFrame(mesh, text)];
  const ends = /^(\d+)\s*-\s*(\d+)$/.exec(text);
  if (!ends) throw noSuch(`animation "${text}"`, mesh);
  const [first, last] = [Number(ends[1]), Number(ends[2])];
  if (first > last) {
    throw usageError(`the frames ${text} run backwards`, `Write ${last}-${first}.`);
  }
  return range(first, pickFrame(mesh, ends[2]) - first + 1);
}

/** The numbers of the frames that are poses. There is always at least one. */
export function poseFrames(frames: string[]): number[] {
  const all = range(0, frames.length);
  const poses = all.filter((frame) => !WORK_FRAME.test(frames[frame]));
  return poses.length > 0 ? poses : all;
}

/** Finds animations in names such as `run1`, `run2`. In Quake 2's way, `pain201` is the first frame of `pain2`. */
export function animationsFromNames(frames: string[]): Animation[] {
  if (frames.length < 2) return [];
  const animations: Animation[] = [];
  const distinct = distinctNamer();
  let previous = { stem: '', number: 0 };
  for (const [first, frame] of frames.entries()) {
    const [, label, digits] = /^(.*?)[\s_.-]*(\d*)$/s.exec(frame.toLowerCase()) ?? ['', '', ''];
    const [stem, number] = [label || 'frames', Number(digits)];
    const startsHundred = /^[1-9]0[01]$/.test(digits);
    const restarts = number < previous.number || (startsHundred && number > previous.number + 1);
    if (stem === previous.stem && !restarts) {
      animations[animations.length - 1].count++;
    } else {
      animations.push({ name: distinct(startsHundred ? stem + digits[0] : stem), first, count: 1 });
    }
    previous = { stem, number };
  }
  return animations.filter(({ name }) => !WORK_FRAME.test(name));
}

/** Gives each name back, but a second `Walk` as `Walk-2`. */
export function distinctNamer(): (name: string) => string {
  const uses = new Map<string, number>();
  return (name) => {
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return use === 1 ? name : `${name}-${use}`;
  };
}

const range = (first: number, count: number): number[] => Array.from({ length: count }, (_, i) => first + i);

function findFrame({ frames }: Framed, name: string): number | undefined {
  const frame = frames.findIndex((other) => other.toLowerCase() === name.toLowerCase());
  return frame < 0 ? undefined : frame;
}

/** Quake 3's own `LEGS_RUN` is as good as `run`. */
function findAnimation({ animations }: Framed, wanted: string): Animation | undefined {
  const names = [wanted.toLowerCase(), wanted.toLowerCase().replace(/^(both|torso|legs)_/, '')];
  return animations.find(({ name }) => name === names[0]) ?? animations.find(({ name }) => name === names[1]);
}

function noSuch(what: string, { frames, animations }: Framed): VoxtoolError {
  const spans = animations.map(
    ({ name, first, count }) => `${name} (${first}${count > 1 ? `-${first + count - 1}` : ''})`,
  );
  const have = frames.length === 1 ? 'The mesh has only frame 0' : `The frames are 0-${frames.length - 1}`;
  const hint = spans.length > 0 ? `${have}, and the animations are: ${spans.join(', ')}.` : `${have}.`;
  return new VoxtoolError('missing', `there is no ${what}`, { hint });
}
