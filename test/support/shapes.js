import { getBit } from '../../src/core/bit-grid.js';
import { cellsOf } from './models.js';

/** How many separate pieces a model has. Cells that share a corner hold together. */
export function pieceCount({ size, solid }) {
  const left = new Map(cellsOf(size).flatMap((cell) => (getBit(solid, ...cell) ? [[String(cell), cell]] : [])));
  const steps = cellsOf([3, 3, 3]);
  let pieces = 0;
  for (const [key, start] of left) {
    pieces++;
    left.delete(key);
    for (const stack = [start]; stack.length > 0; ) {
      const cell = stack.pop();
      for (const step of steps) {
        const next = cell.map((value, axis) => value + step[axis] - 1);
        if (left.delete(String(next))) stack.push(next);
      }
    }
  }
  return pieces;
}
