import { BitGrid } from '../bit-grid';
import { mark, release } from '../stack';
import { joinPieces } from './join';
import { removeSmallPieces } from './small-pieces';
import { View } from './view';

/** A loose piece of fewer cells is removed, whatever the views show. */
const FEWEST_CELLS = 4;
const FEWEST_FREEHAND_CELLS = 24;

/** Fills the pits and pinholes of `solid`, and takes off or joins what is loose. The grid's rim must be empty. */
export function tidy(solid: BitGrid, hull: BitGrid, views: StaticArray<View>, isFreehand: bool): void {
  const start = mark();
  const before = solid.copy();
  for (let x = 1; x + 1 < solid.width; x++) fillPits(solid, before, hull, x);
  release(start);
  removeSmallPieces(solid, views, isFreehand ? FEWEST_FREEHAND_CELLS : FEWEST_CELLS);
  if (isFreehand) joinPieces(solid, views);
}

/**
 * Fills air with five solid neighbours, or with four where no outline shows a hole. A cell that was cut all alone is put
 * back too, as the blur of the votes takes the corners off a box.
 */
function fillPits(solid: BitGrid, before: BitGrid, hull: BitGrid, x: i32): void {
  for (let y = 1; y + 1 < solid.depth; y++) {
    for (let word = 0, at = solid.wordOf(x, y, 0); word < solid.words; word++, at++) {
      let once = 0;
      let twice = 0;
      let thrice = 0;
      let besideCut = 0;
      for (let side = 0; side < 6; side++) {
        const air = ~wordBeside(before, at, side);
        thrice |= twice & air;
        twice |= once & air;
        once |= air;
        besideCut |= air & wordBeside(hull, at, side);
      }
      solid.bits[at] |= ~twice | (~(thrice & besideCut) & hull.bits[at]);
    }
  }
}

/** The neighbours on one of the six sides of the cells of a word. */
function wordBeside(grid: BitGrid, at: i32, side: i32): i32 {
  const bits = grid.bits;
  if (side === 0) return (bits[at] << 1) | (bits[at - 1] >>> 31);
  if (side === 1) return (bits[at] >>> 1) | (bits[at + 1] << 31);
  return bits[at + (side < 4 ? 1 : grid.depth) * ((side & 1) === 0 ? grid.words : -grid.words)];
}
