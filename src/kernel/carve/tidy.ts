import { BitGrid } from '../bit-grid';
import { mark, release } from '../stack';
import { removeCrumbs } from './crumbs';
import { View } from './view';

/** Fills the pits and pinholes of `solid`, and takes off its crumbs. The grid's rim must be empty. */
export function tidy(solid: BitGrid, hull: BitGrid, views: StaticArray<View>): void {
  const start = mark();
  const before = solid.copy();
  for (let x = 1; x + 1 < solid.width; x++) fillPits(solid, before, hull, x);
  release(start);
  removeCrumbs(solid, views);
}

/** Fills air with five solid neighbours, or with four where no outline shows a hole. */
function fillPits(solid: BitGrid, before: BitGrid, hull: BitGrid, x: i32): void {
  const bits = before.bits;
  const words = solid.words;
  const plane = solid.depth * words;
  for (let y = 1; y + 1 < solid.depth; y++) {
    for (let word = 0, at = solid.wordOf(x, y, 0); word < words; word++, at++) {
      let once = 0;
      let twice = 0;
      let thrice = 0;
      for (let side = 0; side < 6; side++) {
        let beside: i32;
        if (side === 0) beside = (bits[at] << 1) | (bits[at - 1] >>> 31);
        else if (side === 1) beside = (bits[at] >>> 1) | (bits[at + 1] << 31);
        else beside = bits[at + (side < 4 ? words : plane) * ((side & 1) === 0 ? 1 : -1)];
        thrice |= twice & ~beside;
        twice |= once & ~beside;
        once |= ~beside;
      }
      solid.bits[at] |= ~twice | (~thrice & hull.bits[at]);
    }
  }
}
