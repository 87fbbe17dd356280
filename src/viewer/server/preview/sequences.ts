// Which voxel files are the frames of one animation.

import { readModel } from '../../../assets/model-files.js';
import { unlessBadInput } from '../../../core/errors.js';
import type { FileLookup } from '../../../core/lookup.js';
import { stemOf } from '../../../core/paths.js';
import type { Vec3 } from '../../../core/vec.js';
import { readVoxelFile } from '../../../formats/voxel/index.js';
import type { ModelSource } from './sources.js';

/** From one frame to the next, each side of the box keeps at least this share of its length. */
const LEAST_LIKENESS = 0.8;

/** For each path in a run such as `walk000.kvx`, `walk001.kvx`, the whole run. */
export function sequencesOf(paths: readonly string[]): Map<string, string[]> {
  const numbered = paths.flatMap((path) => {
    const [, stem, digits, extension] = /^(.*?)(\d{2,})(\.[^./]+)$/s.exec(path.toLowerCase()) ?? [];
    return digits ? { path, pattern: `${stem}*${extension}`, number: Number(digits) } : [];
  });
  const runs = new Map<string, string[]>();
  const sequences = new Map<string, string[]>();
  for (const { path, pattern, number } of numbered.sort((a, b) => a.number - b.number)) {
    const run = runs.get(`${pattern} ${number - 1}`) ?? [];
    runs.set(`${pattern} ${number}`, run);
    sequences.set(path, run);
    run.push(path);
  }
  return new Map([...sequences].filter(([, run]) => run.length > 1));
}

/**
 * The frames of the animation that a file belongs to, or none. Packs name files after their tiles, and the next tile
 * is often another prop. So a run of such files ends where the box changes.
 */
export function framesAround({ path, uses, sequence = [] }: ModelSource, lookup: FileLookup): string[] {
  const number = /\d*$/.exec(stemOf(path))?.[0];
  const isNamedAfterTile = number === stemOf(path) || uses.some(({ tile }) => tile === Number(number));
  if (!isNamedAfterTile || sequence.length === 0) return sequence;

  const at = sequence.indexOf(path);
  const size = sizeOf(path, lookup);
  const before = alikeInTurn(size, sequence.slice(0, at).reverse(), lookup).reverse();
  const after = alikeInTurn(size, sequence.slice(at + 1), lookup);
  return before.length + after.length > 0 ? [...before, path, ...after] : [];
}

/** The first of `paths`, for as long as each has about the size of the one before. */
function alikeInTurn(start: Vec3 | undefined, paths: string[], lookup: FileLookup): string[] {
  let previous = start;
  const end = paths.findIndex((path) => {
    const [a, b] = [previous, sizeOf(path, lookup)];
    previous = b ?? a;
    return a && b && a.some((side, axis) => Math.min(side / b[axis], b[axis] / side) < LEAST_LIKENESS);
  });
  return end < 0 ? paths : paths.slice(0, end);
}

/** A damaged file has none. It stays in its run, so that no pivot is saved into the other frames alone. */
function sizeOf(path: string, lookup: FileLookup): Vec3 | undefined {
  return unlessBadInput(() => readModel(readVoxelFile(path, lookup), path).model.size);
}
