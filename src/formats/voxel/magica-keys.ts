// Keyframes, as MagicaVoxel has them for a shape's model and for a transform's pose.

/** What a node has from one frame on. */
export interface Key<Value> {
  frame: number;
  value: Value;
}

/** A node's keys, in the order of their frames. There is at least one. */
export interface Track<Value> {
  keys: Key<Value>[];
  /** Whether the stretch from the first key to the last repeats. Otherwise the nearest key holds outside it. */
  loops: boolean;
}

/** The track of these keys, in any order. */
export const trackOf = <Value>(keys: Key<Value>[], loops = false): Track<Value> => ({
  keys: keys.toSorted((a, b) => a.frame - b.frame),
  loops,
});

/** The frames up to a track's last key. A single key is no animation, wherever it lies. */
export const lengthOf = ({ keys }: Track<unknown>): number => (keys.length > 1 ? keys[keys.length - 1].frame + 1 : 1);

/** The value in force at a frame, that of the next key, and how many frames of the way to it have gone. */
export function sample<Value>(
  { keys, loops }: Track<Value>,
  wanted: number,
): { value: Value; next: Value; gone: number; span: number } {
  const first = keys[0].frame;
  const period = keys[keys.length - 1].frame - first + 1;
  const frame = loops ? first + ((((wanted - first) % period) + period) % period) : Math.max(wanted, first);
  const at = keys.findLastIndex((key) => key.frame <= frame);
  const [key, next = key] = keys.slice(at, at + 2);
  return { value: key.value, next: next.value, gone: frame - key.frame, span: next.frame - key.frame || 1 };
}
