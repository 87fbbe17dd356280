import { Ints, zeros } from '../numbers';
import { blank } from '../stack';

/** Numbers keys in the order in which they come, and keeps `width` sums of four floats for each. */
export class Tallies {
  count: i32 = 0;
  keys: Ints = blank<i32>(256);
  /** Those of number `n` are at `width * n` and after. */
  private sums: StaticArray<v128>;
  /** A hash table of each key's number plus one. It is never more than half full. */
  private slots: Ints = zeros<i32>(512);

  constructor(private readonly width: i32) {
    this.sums = zeros<v128>(256 * width);
  }

  numberOf(key: i32): i32 {
    const number = this.slots[this.slotOf(key)] - 1;
    return number >= 0 ? number : this.append(key);
  }

  add(number: i32, sum: i32, lanes: v128): void {
    const at = this.width * number + sum;
    this.sums[at] = f32x4.add(this.sums[at], lanes);
  }

  sumOf(number: i32, sum: i32): v128 {
    return this.sums[this.width * number + sum];
  }

  private slotOf(key: i32): i32 {
    const mask = this.slots.length - 1;
    let slot = (key * 0x61c88647) >>> clz(mask);
    while (this.slots[slot] !== 0 && this.keys[this.slots[slot] - 1] !== key) slot = (slot + 1) & mask;
    return slot;
  }

  private append(key: i32): i32 {
    if (this.count === this.keys.length) this.grow();
    this.keys[this.count++] = key;
    this.slots[this.slotOf(key)] = this.count;
    return this.count - 1;
  }

  private grow(): void {
    this.keys = doubled(this.keys);
    this.sums = doubled(this.sums);
    this.slots = zeros<i32>(2 * this.keys.length);
    for (let number = 0; number < this.count; number++) this.slots[this.slotOf(this.keys[number])] = number + 1;
  }
}

function doubled<T>(array: StaticArray<T>): StaticArray<T> {
  const longer = zeros<T>(2 * array.length);
  memory.copy(changetype<usize>(longer), changetype<usize>(array), usize(array.length) * sizeof<T>());
  return longer;
}
