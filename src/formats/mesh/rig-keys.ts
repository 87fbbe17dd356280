// From a clip's keys to the state of each node at one time.

import { damaged } from '../../core/errors.js';
import type { Channel, Keys, Rig, RigNode } from './rig.js';

const WIDTHS = { translation: 3, rotation: 4, scale: 3 } as const;

/** Turns that are closer than this cosine are mixed along a straight line, as their arc's sine is nearly zero. */
const NEARLY_SAME_TURN = 0.999999;

/** Refuses keys that cannot be played. */
export function checkChannel(channel: Channel, clip: string, { format, nodes }: Rig): void {
  const { node, property, times, values } = channel;
  const refuse = (cause: string): never => {
    throw damaged(format, `the clip "${clip}" ${cause}`);
  };
  if (!nodes[node]) refuse(`moves node ${node}, but there are only ${nodes.length}`);
  const width = widthOf(channel);
  if (!Number.isInteger(width) || width === 0 || (property !== 'weights' && width !== WIDTHS[property])) {
    refuse(`has ${values.length} numbers for ${times.length} keys of a ${property === 'weights' ? 'morph' : property}`);
  }
  for (let key = 0; key < times.length; key++) {
    if (!Number.isFinite(times[key]) || times[key] < times[key - 1]) refuse('has keys whose times do not rise');
  }
  for (let at = 0; at < values.length; at++) {
    if (!Number.isFinite(values[at])) refuse('has a key that is not a finite number');
  }
}

/** The nodes as the channels leave them at `time`. Before the first key and after the last, that key holds. */
export function nodesAt(nodes: readonly RigNode[], channels: readonly Channel[], time: number): RigNode[] {
  const moved = [...nodes];
  for (const channel of channels) {
    const { node, property } = channel;
    const value = valueAt(channel, time);
    moved[node] =
      property === 'weights'
        ? { ...moved[node], weights: [...value, ...(moved[node].weights ?? []).slice(value.length)] }
        : { ...moved[node], matrix: undefined, [property]: property === 'rotation' ? unit(value) : value };
  }
  return moved;
}

function widthOf({ times, values, interpolation }: Keys): number {
  return values.length / times.length / (interpolation === 'cubic' ? 3 : 1);
}

/** The numbers of the value at `time`. There must be a key. */
export function valueAt(channel: Keys & Partial<Channel>, time: number): number[] {
  const { times, values, interpolation, property } = channel;
  const width = widthOf(channel);
  const record = (place: number): number[] => {
    const numbers: number[] = [];
    for (let k = 0; k < width; k++) numbers.push(values[place * width + k]);
    return numbers;
  };
  const key = keyBefore(times, time);
  const from = record(interpolation === 'cubic' ? 3 * key + 1 : key);
  if (interpolation === 'step' || key === times.length - 1 || time <= times[key]) return from;
  const span = times[key + 1] - times[key];
  const t = (time - times[key]) / span;
  if (interpolation === 'linear') {
    return property === 'rotation' ? slerp(from, record(key + 1), t) : mix([from, record(key + 1)], [1 - t, t]);
  }
  const [slopeOut, slopeIn, to] = [2, 3, 4].map((place) => record(3 * key + place));
  const eased = t * t * (3 - 2 * t);
  return mix([from, slopeOut, slopeIn, to], [1 - eased, span * t * (1 - t) * (1 - t), span * t * t * (t - 1), eased]);
}

/** The last key that is not after `time`, or else the first. Files round their times to 32 bits. */
function keyBefore(times: ArrayLike<number>, time: number): number {
  const latest = Math.max(time, Math.fround(time));
  let low = 0;
  for (let high = times.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= latest) low = middle;
    else high = middle - 1;
  }
  return low;
}

function mix(values: number[][], shares: number[]): number[] {
  return values[0].map((_, k) => values.reduce((sum, value, place) => sum + value[k] * shares[place], 0));
}

const dotOf = (a: number[], b: number[]): number => a.reduce((sum, part, k) => sum + part * b[k], 0);

function unit(turn: number[]): number[] {
  const length = Math.sqrt(dotOf(turn, turn));
  return length > 0 ? turn.map((part) => part / length) : [0, 0, 0, 1];
}

function slerp(from: number[], to: number[], t: number): number[] {
  const ends = [unit(from), unit(to)];
  const cosine = dotOf(ends[0], ends[1]);
  const side = cosine < 0 ? -1 : 1;
  if (side * cosine > NEARLY_SAME_TURN) return mix(ends, [1 - t, side * t]);
  const angle = Math.acos(side * cosine);
  return mix(ends, [Math.sin((1 - t) * angle) / Math.sin(angle), (side * Math.sin(t * angle)) / Math.sin(angle)]);
}
