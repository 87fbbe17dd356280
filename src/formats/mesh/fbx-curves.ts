// An FBX curve moves one number, and each of its keys has its own interpolation. A rig's keys are simpler.
import { damaged } from '../../core/errors.js';
import { clamp } from '../../core/vec.js';
import { childOf, type FbxRecord, numbersIn, textIn } from './fbx-records.js';
import type { Keys } from './rig.js';
import { valueAt } from './rig-keys.js';

/** Bits of a key's flags, which tell how the curve leaves it. `holdsNext` has that meaning on a constant key. */
const KEY = {
  constant: 0x2,
  cubic: 0x8,
  holdsNext: 0x100,
  statedSlopes: 0x400,
  noOvershoot: 0x4000,
  weightedOut: 0x100_0000,
  weightedIn: 0x200_0000,
};

/** A cubic stretch becomes this many straight pieces a second, up to the most. */
const PIECES = { perSecond: 120, most: 32 };

interface Key {
  time: number;
  value: number;
  flags: number;
  /** The slopes out of this key and into the next. */
  slopes: [number, number];
  /** How far their handles reach, as shares of the time between the two. */
  reaches: [number, number];
}

/** A number over time, in seconds. */
export interface FbxCurve {
  at(time: number): number;
  /** The keys on either side of a time, if it has them. */
  stretchAt(time: number): { start: number; end: number; isStep: boolean } | undefined;
}

/** Reads an `AnimationCurve`. One without keys is none. */
export function readCurve(record: FbxRecord, ticksPerSecond: number): FbxCurve | undefined {
  const level = levelOf(record);
  if (level !== undefined) return { at: () => level, stretchAt: () => undefined };
  const keys = readKeys(record, ticksPerSecond);
  if (keys.length === 0) return undefined;
  const pieces = straightPieces(keys);
  const within = (time: number): number => valueAt(pieces, time)[0];
  const [first, last] = [keys[0], keys[keys.length - 1]];
  return {
    at(time) {
      if (first.time === last.time || (time >= first.time && time <= last.time)) return within(time);
      return extrapolate(childOf(record, `${time < first.time ? 'Pre' : 'Post'}-Extrapolation`), keys, within, time);
    },
    stretchAt(time) {
      const next = keys.findIndex((key) => key.time > time);
      const [from, to] = [keys[next - 1], keys[next]];
      return (
        from && { start: from.time, end: to.time, isStep: !!(from.flags & KEY.constant) && from.value !== to.value }
      );
    },
  };
}

/** The one value of a curve that never leaves it. Most of a baked clip's are such, and need no keys. */
function levelOf(record: FbxRecord): number | undefined {
  const values = Array.from(numbersIn(record, 'KeyValueFloat'));
  const isLevel = Number.isFinite(values[0]) && values.every((value) => value === values[0]);
  return isLevel && !Array.from(numbersIn(record, 'KeyAttrFlags')).some((flags) => flags & KEY.cubic)
    ? values[0]
    : undefined;
}

/**
 * Beyond its keys a curve holds, or by its rule's type keeps its slope (`K`), repeats (`R`), repeats from where it got
 * to (`A`), or goes to and fro (`M`). Binary files have the letter's code.
 */
function extrapolate(rule: FbxRecord | undefined, keys: Key[], within: FbxCurve['at'], time: number): number {
  const type = textIn(rule, 'Type').replace(/^\d+$/, (code) => String.fromCharCode(Number(code)));
  const [first, last] = [keys[0], keys[keys.length - 1]];
  const isBefore = time < first.time;
  if (type === 'K') {
    const [from, to] = isBefore ? keys : keys.slice(-2);
    const straight = from.flags & KEY.constant ? 0 : slopeOf(from, to);
    const slope = from.flags & KEY.cubic ? from.slopes[isBefore ? 0 : 1] : straight;
    return within(time) + slope * (time - (isBefore ? first : last).time);
  }
  if (!/^[RAM]$/.test(type)) return within(time);
  const length = last.time - first.time;
  const stated = Number(textIn(rule, 'Repetition') || -1);
  const most = stated >= 0 ? stated : Infinity;
  const round = clamp(Math.floor((time - first.time) / length), -most, most);
  const since = time - first.time - round * length;
  if (type === 'M' && round % 2 !== 0) return within(last.time - since);
  return within(first.time + since) + (type === 'A' ? round * (last.value - first.value) : 0);
}

const slopeOf = (from: Key, to: Key): number =>
  to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;

/** Points between which the curve runs straight. A jump is two at one time. */
function straightPieces(keys: Key[]): Keys {
  for (const [at, key] of keys.entries()) {
    if (!(key.flags & KEY.cubic) || key.flags & KEY.statedSlopes) continue;
    key.slopes[0] = automaticSlope(keys[at - 1] ?? key, key, keys[at + 1] ?? key);
    if (at > 0) keys[at - 1].slopes[1] = key.slopes[0];
  }
  const points: number[][] = [];
  for (let at = 0; at < keys.length; at++) {
    points.push([keys[at].time, keys[at].value]);
    if (keys[at + 1]) points.push(...between(keys[at], keys[at + 1]));
  }
  const times = new Float32Array(points.map((point) => point[0]));
  return { interpolation: 'linear', times, values: points.map((point) => point[1]) };
}

/** A run of keys shares its flags and four numbers: two slopes, two reaches of 16 bits each, and velocities. */
function readKeys(record: FbxRecord, ticksPerSecond: number): Key[] {
  const [times, values, flags, data, runs] = ['Time', 'ValueFloat', 'AttrFlags', 'AttrDataFloat', 'AttrRefCount'].map(
    (name) => numbersIn(record, `Key${name}`),
  );
  if (values.length !== times.length) {
    throw damaged('FBX', `a curve has ${values.length} values for ${times.length} keys`);
  }
  const { floats, bits } = asFloatsAndBits(data);
  let [run, runEnd] = [0, runs[0]];
  return Array.from(times, (ticks, at) => {
    while (at >= runEnd && run + 1 < runs.length) runEnd += runs[++run];
    const reachOf = (flag: number, shift: number): number =>
      flags[run] & flag ? clamp(((bits[4 * run + 2] >>> shift) & 0xffff) / 10_000, 0, 1) : 1 / 3;
    if (!Number.isFinite(ticks + values[at]) || ticks < times[at - 1]) {
      throw damaged('FBX', 'a curve has a key that is out of order, or no finite number');
    }
    return {
      time: ticks / ticksPerSecond,
      value: values[at],
      flags: flags[run],
      slopes: [floats[4 * run] || 0, floats[4 * run + 1] || 0],
      reaches: [reachOf(KEY.weightedOut, 0), reachOf(KEY.weightedIn, 16)],
    };
  });
}

/** A text file gives the bits of these floats, as whole numbers. The oldest give the floats. */
function asFloatsAndBits(data: ArrayLike<number>): { floats: Float32Array; bits: Int32Array } {
  const isBits = !(data instanceof Float32Array) && Array.from(data).every(Number.isInteger);
  const { buffer } = isBits ? new Int32Array(data) : new Float32Array(data);
  return { floats: new Float32Array(buffer), bits: new Int32Array(buffer) };
}

/** The slope from one neighbour to the other. At an end of the curve, the key is its own neighbour. */
function automaticSlope(before: Key, key: Key, after: Key): number {
  const slope = slopeOf(before, after);
  if (!(key.flags & KEY.noOvershoot)) return slope;
  const limits = [slopeOf(before, key) / before.reaches[1], slopeOf(key, after) / key.reaches[0]];
  return limits.reduce((kept, limit) => clamp(kept, Math.min(limit || 0, 0), Math.max(limit || 0, 0)), slope);
}

/** The time and value of each point that is needed between two keys. */
function between(from: Key, to: Key): number[][] {
  if (from.flags & KEY.constant) return [from.flags & KEY.holdsNext ? [from.time, to.value] : [to.time, from.value]];
  if (!(from.flags & KEY.cubic)) return [];
  const span = to.time - from.time;
  const [out, into] = from.reaches.map((reach) => reach * span);
  const times = [from.time, from.time + out, to.time - into, to.time];
  const values = [from.value, from.value + out * from.slopes[0], to.value - into * from.slopes[1], to.value];
  const pieces = clamp(Math.ceil(span * PIECES.perSecond), 1, PIECES.most);
  return Array.from({ length: pieces - 1 }, (_, at) => [times, values].map((ends) => bezier(ends, (at + 1) / pieces)));
}

function bezier([a, b, c, d]: number[], t: number): number {
  const rest = 1 - t;
  return rest * rest * (rest * a + 3 * t * b) + t * t * (3 * rest * c + t * d);
}
