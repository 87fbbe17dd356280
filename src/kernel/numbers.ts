import { lanesAt } from './lanes';
import { SharedLoop, share } from './second-thread';
import { blank } from './stack';

export type Bytes = StaticArray<u8>;
export type Ints = StaticArray<i32>;
export type Floats = StaticArray<f32>;
export type Doubles = StaticArray<f64>;

/** A long loop calls a function for each piece of this many items, so that V8 soon runs it optimized. Four divides it. */
export const PIECE = 256;

/** How many pieces hold `count` items. */
export function piecesOf(count: i32): i32 {
  return (count + PIECE - 1) / PIECE;
}

/** The bytes that are cleared as one piece. */
const CLEARED_AT_ONCE: i32 = 1 << 18;

/** An array of zeros. The first use of memory is slow, so both threads clear a large one. */
export function zeros<T>(length: i32): StaticArray<T> {
  const array = blank<T>(length);
  const bytes = changetype<Bytes>(array);
  if (bytes.length < 2 * CLEARED_AT_ONCE) bytes.fill(0);
  else share(new Clearing(bytes), (bytes.length - 1) / CLEARED_AT_ONCE + 1);
  return array;
}

class Clearing implements SharedLoop {
  constructor(private readonly bytes: Bytes) {}

  doPiece(piece: i32): void {
    const first = piece * CLEARED_AT_ONCE;
    this.bytes.fill(0, first, first + min(CLEARED_AT_ONCE, this.bytes.length - first));
  }

  twin(): SharedLoop {
    return this;
  }
}

/** An array with the same numbers. */
export function copyOf<T>(array: StaticArray<T>): StaticArray<T> {
  const copy = blank<T>(array.length);
  memory.copy(changetype<usize>(copy), changetype<usize>(array), usize(array.length) * sizeof<T>());
  return copy;
}

/** Whether none is infinite or NaN. Any other number less itself is 0, which has no bit set. */
export function allFinite(numbers: Floats): bool {
  let bits = i32x4.splat(0);
  let at = 0;
  for (; at + 4 <= numbers.length; at += 4) bits = v128.or(bits, f32x4.sub(lanesAt(numbers, at), lanesAt(numbers, at)));
  for (; at < numbers.length; at++) bits = v128.or(bits, f32x4.splat(numbers[at] - numbers[at]));
  return !v128.any_true(bits);
}

/** `value`, kept from `least` to `most`. If those cross, `most` wins. */
export function clamp<T extends number>(value: T, least: T, most: T): T {
  if (value > most || least > most) return most;
  return value < least ? least : value;
}

/** The least of three. The built-in `min` takes two, and is slowed by its care for NaN and -0. */
export function leastOf(a: f64, b: f64, c: f64): f64 {
  const lesser = a < b ? a : b;
  return lesser < c ? lesser : c;
}

/** The greatest of three. */
export function mostOf(a: f64, b: f64, c: f64): f64 {
  const greater = a > b ? a : b;
  return greater > c ? greater : c;
}

/** The greatest integer that is not above `value`. */
export function below(value: f64): i32 {
  return i32(floor(value));
}

/** The least integer that is not below `value`. */
export function above(value: f64): i32 {
  return i32(ceil(value));
}
