// Freehand views may each put an arm in another place. The hand then comes loose, though no view shows it so.

import { BitGrid } from '../bit-grid';
import { Bytes, Ints, zeros } from '../numbers';
import { blank, mark, release } from '../stack';
import { Runs } from './runs';
import { View } from './view';

/** A step of a link costs 1, and this much more for each view that has a hole there. */
const HOLE_COST = 2;
/** The step from a cell to itself, of the 27 to it and its neighbours. */
const NO_STEP = 13;

/** Links each loose piece that all views show as part of the body to the body. One that is only a sliver is removed. */
export function joinPieces(solid: BitGrid, views: StaticArray<View>): void {
  const start = mark();
  const runs = new Runs(solid);
  const sizes = runs.sizesOfPieces();
  let main = 0;
  for (let piece = 0; piece < runs.count; piece++) if (sizes[piece] > sizes[main]) main = piece;
  const body = runs.cellsOf(main);
  const isApart = zeros<u8>(runs.count);
  for (let i = 0; i < views.length; i++) markApart(runs, main, views[i], isApart);
  for (let piece = 0; piece < runs.count; piece++) {
    if (piece === main || sizes[piece] === 0 || isApart[piece] !== 0) continue;
    const before = mark();
    const cells = runs.cellsOf(piece);
    const isKept = isThick(runs, piece, cells);
    if (isKept) link(runs, piece, body, views);
    for (let at = 0; at < cells.bits.length; at++) {
      if (isKept) body.bits[at] |= cells.bits[at];
      solid.bits[at] = (solid.bits[at] & ~cells.bits[at]) | body.bits[at];
    }
    release(before);
  }
  release(start);
}

/** Marks the pieces that `view` shows out of touch with the `main` one. */
function markApart(runs: Runs, main: i32, view: View, isApart: Bytes): void {
  const start = mark();
  const covered = zeros<u8>(view.indices.length);
  for (let run = 0; run < runs.count; run++) if (runs.pieceOf(run) === main) runs.cover(run, view, covered);
  const isReached = zeros<u8>(covered.length);
  const queue = blank<i32>(covered.length);
  let count = 0;
  for (let at = 0; at < covered.length; at++) if (covered[at] !== 0) count = reach(view, at, isReached, queue, count);
  for (let next = 0; next < count; next++) {
    for (let step = 0; step < 9; step++) {
      count = reach(view, queue[next] + (step / 3 - 1) * view.height + (step % 3) - 1, isReached, queue, count);
    }
  }
  const lead = zeros<i32>(runs.count);
  for (let run = 0; run < runs.count; run++) {
    if (runs.pieceOf(run) === main) continue;
    for (let z = runs.tops[run]; z < runs.ends[run]; z++) {
      const pixel = view.pixelOf(runs.xOf(run), runs.yOf(run), z);
      if (view.shows(pixel)) lead[runs.pieceOf(run)] += isReached[pixel] === 0 ? 1 : -1;
    }
  }
  for (let piece = 0; piece < runs.count; piece++) if (lead[piece] > 0) isApart[piece] = 1;
  release(start);
}

/** Queues a pixel if it is drawn and new. Returns the queue's length. */
function reach(view: View, pixel: i32, isReached: Bytes, queue: Ints, count: i32): i32 {
  if (u32(pixel) >= u32(isReached.length) || isReached[pixel] !== 0 || !view.shows(pixel)) return count;
  isReached[pixel] = 1;
  queue[count] = pixel;
  return count + 1;
}

/** Whether a piece has a cell that it covers on all six sides. */
function isThick(runs: Runs, piece: i32, cells: BitGrid): bool {
  for (let run = 0; run < runs.count; run++) {
    if (runs.pieceOf(run) !== piece) continue;
    const x = runs.xOf(run);
    const y = runs.yOf(run);
    for (let z = runs.tops[run] + 1; z + 1 < runs.ends[run]; z++) {
      if (cells.has(x - 1, y, z) && cells.has(x + 1, y, z) && cells.has(x, y - 1, z) && cells.has(x, y + 1, z)) {
        return true;
      }
    }
  }
  return false;
}

/** Adds the cheapest way from a piece to the `body`. A cell goes round the queue once for each unit of its cost. */
function link(runs: Runs, piece: i32, body: BitGrid, views: StaticArray<View>): void {
  const depth = body.depth;
  const height = body.height;
  const length = body.width * depth * height;
  const queue = blank<i32>(length);
  const waits = zeros<u8>(length);
  // For each cell that is reached, 1 more than the step that led to it.
  const steps = zeros<u8>(length);
  let end = 0;
  for (let run = 0; run < runs.count; run++) {
    if (runs.pieceOf(run) !== piece) continue;
    for (let z = runs.tops[run]; z < runs.ends[run]; z++) {
      queue[end] = (runs.xOf(run) * depth + runs.yOf(run)) * height + z;
      steps[queue[end++]] = u8(NO_STEP + 1);
    }
  }
  for (let next = 0; next < end; next++) {
    const cell = queue[next % length];
    if (waits[cell] !== 0) {
      waits[cell] = u8(i32(waits[cell]) - 1);
      queue[end++ % length] = cell;
      continue;
    }
    for (let step = 0; step < 27; step++) {
      const x = cell / height / depth + step / 9 - 1;
      const y = ((cell / height) % depth) + ((step / 3) % 3) - 1;
      const z = (cell % height) + (step % 3) - 1;
      const other = (x * depth + y) * height + z;
      if (!isWithinRim(body, x, y, z) || steps[other] !== 0) continue;
      steps[other] = u8(step + 1);
      if (body.has(x, y, z)) {
        drawBack(x, y, z, steps, body);
        return;
      }
      waits[other] = u8(HOLE_COST * holesAt(views, x, y, z));
      queue[end++ % length] = other;
    }
  }
}

function holesAt(views: StaticArray<View>, x: i32, y: i32, z: i32): i32 {
  let holes = 0;
  for (let i = 0; i < views.length; i++) if (!views[i].shows(views[i].pixelOf(x, y, z))) holes++;
  return holes;
}

/** Follows `steps` back from a cell, with a brush that is three cells wide. */
function drawBack(x: i32, y: i32, z: i32, steps: Bytes, body: BitGrid): void {
  for (let step = 0; step !== NO_STEP; ) {
    for (let aside = -1; aside <= 1; aside++) {
      if (isWithinRim(body, x + aside, y, z)) body.set(x + aside, y, z);
      if (isWithinRim(body, x, y + aside, z)) body.set(x, y + aside, z);
      if (isWithinRim(body, x, y, z + aside)) body.set(x, y, z + aside);
    }
    step = i32(steps[(x * body.depth + y) * body.height + z]) - 1;
    x -= step / 9 - 1;
    y -= ((step / 3) % 3) - 1;
    z -= (step % 3) - 1;
  }
}

function isWithinRim(grid: BitGrid, x: i32, y: i32, z: i32): bool {
  return grid.holds(x - 1, y - 1, z - 1) && grid.holds(x + 1, y + 1, z + 1);
}
