// The library's functions that compare models and packs.

import { errorOf, usageError } from '../core/errors.js';
import type { FileLookup } from '../core/lookup.js';
import { text, xyz } from '../core/values.js';
import type { VoxelModel } from '../core/voxel-model.js';
import * as packs from '../mod/packs/diff.js';
import { cardOf, writeCards } from '../operations/diff/index.js';
import {
  type Comparison,
  compareModels,
  DIFF_OPTIONS,
  type DiffOptions,
  type ModelDiff,
} from '../operations/diff/models.js';
import { readVersion, type Version, versionOfModel } from '../operations/diff/version.js';
import { checkAllOptions, checkArgument, checkPath } from './arguments.js';
import { forScript, scriptError } from './messages.js';
import { acceptModel } from './model-arguments.js';

/** A model, or the bytes of a voxel file, which alone have cull bits and mips. `undefined` is one that does not exist. */
export type Comparable = VoxelModel | Uint8Array | undefined;

/** How two models differ in the game. One that has a palette counts as a KVX. */
export function diffModels(a: Comparable, b: Comparable, options: DiffOptions = {}): ModelDiff {
  checkAllOptions(options, DIFF_OPTIONS);
  return compare(a, b, options).diff;
}

/** A PNG of two models and their changes, under the heading `name`. */
export async function writeDiff(
  a: Comparable,
  b: Comparable,
  options: DiffOptions & { name?: string } = {},
): Promise<Uint8Array> {
  checkAllOptions(options, { ...DIFF_OPTIONS, name: { type: text('') } });
  return writeCards([cardOf(options.name ?? '', compare(a, b, options), { ...options, sides: 2 })]);
}

/** How two models, folders or archives differ, as `voxtool diff` finds. It throws for a model that cannot be read. */
export async function diffFiles(
  a: string,
  b: string,
  lookup: FileLookup,
  options: DiffOptions = {},
): Promise<Omit<packs.PackDiff, 'problems'>> {
  for (const path of [a, b]) checkPath(path, lookup);
  checkAllOptions(options, DIFF_OPTIONS);
  const { problems, ...found } = await forScript(packs.diffFiles([a, b], lookup, options));
  if (problems.length > 0) throw scriptError(errorOf(problems[0]));
  return found;
}

function compare(a: Comparable, b: Comparable, options: DiffOptions): Comparison {
  if (a === undefined && b === undefined) throw usageError('there is no model to compare');
  const [before, after] = [a, b].map((given) => (given === undefined ? undefined : versionOf(given)));
  return compareModels(before, after, options);
}

function versionOf(given: VoxelModel | Uint8Array): Version {
  if (given instanceof Uint8Array) return readVersion(given);
  const model = acceptModel(given);
  checkArgument('pivot', model.pivot, xyz);
  return versionOfModel(model, model.indexed ? 'kvx' : 'kv6');
}
