import { meanOf, oklabOfBytes, withFourth } from '../colour';
import { ColourSums } from '../colour-sums';
import { lanesAt } from '../lanes';
import { Bytes, Floats, Ints, zeros } from '../numbers';
import { NearestColour } from '../palette/nearest-colour';
import { blank } from '../stack';
import { Surface } from '../surface';

// What stands for the one index that all children of a voxel had, where there is none.
const NO_CHILD: i16 = -1;
const MIXED: i16 = 255;

/** The colour of each voxel of a shrunk `surface`: the mean of those whose entry in `parents` it is. */
export function meanColours(surface: Surface, parents: Ints, colours: Floats): Floats {
  const sums = new ColourSums(surface);
  for (let child = 0; child < parents.length; child++) {
    if (parents[child] >= 0) sums.add(parents[child], lanesAt(colours, 3 * child), 1);
  }
  return sums.finish();
}

/**
 * The indices of a shrunk model with `colours`. A voxel whose children all had one index keeps it. Any other gets the
 * nearest entry from `any`, or from `dull` if most of its children did not glow. `glows` has a 1 for each that does.
 */
export function pickIndices(
  colours: Floats,
  parents: Ints,
  childIndices: Bytes,
  glows: Bytes,
  any: NearestColour,
  dull: NearestColour,
): Bytes {
  const indices = blank<u8>(colours.length / 3);
  const shared = blank<i16>(indices.length).fill(NO_CHILD);
  const glowVotes = zeros<i32>(indices.length);
  for (let child = 0; child < parents.length; child++) {
    const voxel = parents[child];
    if (voxel < 0) continue;
    const index = i16(childIndices[child]);
    shared[voxel] = shared[voxel] === NO_CHILD || shared[voxel] === index ? index : MIXED;
    glowVotes[voxel] += 2 * i32(glows[index]) - 1;
  }
  for (let voxel = 0; voxel < indices.length; voxel++) {
    if (shared[voxel] !== NO_CHILD && shared[voxel] !== MIXED) indices[voxel] = u8(shared[voxel]);
    else indices[voxel] = u8((glowVotes[voxel] >= 0 ? any : dull).ofColour(lanesAt(colours, 3 * voxel)));
  }
  return indices;
}

/** The different values among `indices`, rising. */
export function indicesIn(indices: Bytes): Bytes {
  const isUsed = zeros<u8>(256);
  for (let i = 0; i < indices.length; i++) isUsed[indices[i]] = 1;
  let count = 0;
  for (let index = 0; index < 256; index++) count += isUsed[index];
  const used = blank<u8>(count);
  for (let index = 0, to = 0; index < 256; index++) if (isUsed[index]) used[to++] = u8(index);
  return used;
}

/**
 * The indices of a shrunk `surface` that must stay in the ramps of its children. Each voxel takes the index of the child
 * that is nearest to the mean of them all, and glows only if most of them do.
 */
export function pickChildIndices(
  surface: Surface,
  parents: Ints,
  childIndices: Bytes,
  palette: Bytes,
  glows: Bytes,
): Bytes {
  const lab = oklabOfBytes(palette);
  const count = surface.cells.length;
  const sums = zeros<v128>(count);
  const glowVotes = zeros<i32>(count);
  for (let child = 0; child < parents.length; child++) {
    const voxel = parents[child];
    if (voxel < 0) continue;
    const index = i32(childIndices[child]);
    sums[voxel] = f32x4.add(sums[voxel], withFourth(lanesAt(lab, 3 * index), 1));
    glowVotes[voxel] += 2 * i32(glows[index]) - 1;
  }
  const indices = blank<u8>(count);
  const least = blank<f32>(count).fill(Infinity);
  for (let child = 0; child < parents.length; child++) {
    const voxel = parents[child];
    const index = i32(childIndices[child]);
    if (voxel < 0 || (glows[index] !== 0) !== glowVotes[voxel] >= 0) continue;
    const distance = hueFirstDistance(lanesAt(lab, 3 * index), meanOf(sums[voxel]));
    if (distance >= least[voxel]) continue;
    least[voxel] = distance;
    indices[voxel] = u8(index);
  }
  if (least.includes(Infinity)) copyToChildless(surface, indices, least);
  return indices;
}

/** A squared distance in OKLab in which hue counts for most, so that the ramp of most children wins. */
function hueFirstDistance(one: v128, other: v128): f32 {
  const apart = f32x4.sub(one, other);
  const squares = f32x4.mul(apart, apart);
  return f32x4.extract_lane(squares, 0) + 6 * (f32x4.extract_lane(squares, 1) + f32x4.extract_lane(squares, 2));
}

/** Gives each voxel whose distance is infinite the index of a neighbour. */
function copyToChildless(surface: Surface, indices: Bytes, distances: Floats): void {
  const sums = new ColourSums(surface);
  for (let voxel = 0; voxel < indices.length; voxel++) {
    if (distances[voxel] < Infinity) sums.add(voxel, f32x4.splat(f32(indices[voxel])), 1);
  }
  const copied = sums.finish();
  for (let voxel = 0; voxel < indices.length; voxel++) indices[voxel] = u8(copied[3 * voxel]);
}
