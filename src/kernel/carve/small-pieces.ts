import { BitGrid } from '../bit-grid';
import { Bytes, Ints, zeros } from '../numbers';
import { mark, release } from '../stack';
import { Runs } from './runs';
import { View } from './view';

/** A piece that is at least one part in this many of the largest is not small. */
const LARGE_SHARE = 30;

/** Removes the small pieces of `solid`, but for a shot or the like: `fewest` cells that half of the views show apart. */
export function removeSmallPieces(solid: BitGrid, views: StaticArray<View>, fewest: i32): void {
  const start = mark();
  const runs = new Runs(solid);
  const sizes = runs.sizesOfPieces();
  let largest = 0;
  for (let piece = 0; piece < runs.count; piece++) largest = max(largest, sizes[piece]);
  const large = (largest + LARGE_SHARE - 1) / LARGE_SHARE;
  const sightings = zeros<i32>(runs.count);
  for (let i = 0; i < views.length; i++) addSightings(runs, sizes, large, views[i], sightings);
  for (let run = 0; run < runs.count; run++) {
    const piece = runs.pieceOf(run);
    if (sizes[piece] >= large) continue;
    if (sizes[piece] >= fewest && 2 * sightings[piece] >= sizes[piece] * views.length) continue;
    for (let z = runs.tops[run]; z < runs.ends[run]; z++) solid.clear(runs.xOf(run), runs.yOf(run), z);
  }
  release(start);
}

/** Counts for each small piece the cells that `view` shows where it shows no `large` one. */
function addSightings(runs: Runs, sizes: Ints, large: i32, view: View, sightings: Ints): void {
  const isCovered: Bytes = zeros<u8>(view.indices.length);
  for (let run = 0; run < runs.count; run++) {
    if (sizes[runs.pieceOf(run)] >= large) runs.cover(run, view, isCovered);
  }
  for (let run = 0; run < runs.count; run++) {
    const piece = runs.pieceOf(run);
    if (sizes[piece] >= large) continue;
    for (let z = runs.tops[run]; z < runs.ends[run]; z++) {
      const pixel = view.pixelOf(runs.xOf(run), runs.yOf(run), z);
      if (view.shows(pixel) && isCovered[pixel] === 0) sightings[piece]++;
    }
  }
}
