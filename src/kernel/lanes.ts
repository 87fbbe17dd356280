// Four 32-bit numbers at a time, or two 64-bit ones. Each array is followed by room for lanes that run past its end.

/** The numbers of `array` from `at` on. */
export function lanesAt<T>(array: StaticArray<T>, at: i32): v128 {
  if (!ASC_NO_ASSERT) assert(u32(at) < u32(array.length));
  return v128.load(changetype<usize>(array) + usize(at) * sizeof<T>());
}

/** The eight bytes from `at` on, as one number. */
export function longAt(bytes: StaticArray<u8>, at: i32): i64 {
  if (!ASC_NO_ASSERT) assert(at >= 0 && at + 8 <= bytes.length);
  return load<i64>(changetype<usize>(bytes) + usize(at));
}

/** Writes the numbers of `array` from `at` on. */
export function setLanes<T>(array: StaticArray<T>, at: i32, lanes: v128): void {
  if (!ASC_NO_ASSERT) assert(u32(at) < u32(array.length));
  v128.store(changetype<usize>(array) + usize(at) * sizeof<T>(), lanes);
}

/** Writes three floats, and leaves the next as it is. */
export function setTriple(array: StaticArray<f32>, at: i32, lanes: v128): void {
  array[at] = f32x4.extract_lane(lanes, 0);
  array[at + 1] = f32x4.extract_lane(lanes, 1);
  array[at + 2] = f32x4.extract_lane(lanes, 2);
}

/** `lanes` with one of the four taken from `other`. */
export function withLane(lanes: v128, lane: i32, other: v128): v128 {
  return v128.bitselect(other, lanes, i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(lane)));
}

/** `sum` plus `factor` times four floats. */
export function plusTimes(sum: v128, factor: f32, lanes: v128): v128 {
  return f32x4.add(sum, f32x4.mul(f32x4.splat(factor), lanes));
}

/** The same for a pair of doubles. */
export function pairPlusTimes(sum: v128, factor: f64, pair: v128): v128 {
  return f64x2.add(sum, f64x2.mul(f64x2.splat(factor), pair));
}

/** A pair of doubles, each kept from `least` to `most`. If those cross, `most` wins. */
export function clampPair(pair: v128, least: v128, most: v128): v128 {
  return f64x2.pmin(f64x2.pmax(pair, least), most);
}

/** A pair of doubles within ±2³¹, rounded down into the first two integers. It is quicker than the built-in conversion. */
export function wholeParts(pair: v128): v128 {
  // Adding 1.5 × 2⁵² leaves a whole number in a double's low bits.
  const shifted = f64x2.add(f64x2.floor(pair), f64x2.splat(6755399441055744));
  return i32x4.shuffle(shifted, shifted, 0, 2, 0, 2);
}

/** The first of four words that is not 0. */
export function firstSet(words: v128): i32 {
  return ctz(~i32x4.bitmask(i32x4.eq(words, i32x4.splat(0))));
}

/** The place of the first word from `at` on that is not 0. It is `end` or more if there is none before that. */
export function nextSet(words: StaticArray<i32>, at: i32, end: i32): i32 {
  for (; at < end; at += 4) if (v128.any_true(lanesAt(words, at))) return at + firstSet(lanesAt(words, at));
  return end;
}

/** The place of the first bit from `bit` on that is set. It is past the last word's if there is none. */
export function nextBit(words: StaticArray<i32>, bit: i32): i32 {
  const rest = words[bit >> 5] >>> bit;
  if (rest !== 0) return bit + ctz(rest);
  const word = nextSet(words, (bit >> 5) + 1, words.length);
  return 32 * word + (word < words.length ? ctz(words[word]) : 0);
}
