// The comparison of one pair of files, which can run on any thread.

import { isomorphicDecode } from '@exodus/bytes/encoding-lite.js';
import type { Bitmap } from '../../core/bitmap.js';
import { inFile } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import { encodePng } from '../../formats/image/write-png.js';
import { readVoxelFile } from '../../formats/voxel/index.js';
import { figuresOf } from './figures.js';
import { type Comparison, compareModels, type DiffOptions, type ModelDiff, NO_DIFF } from './models.js';
import { isUnchanged, type Pair } from './pairs.js';
import { drawCard, layOutCards } from './picture.js';
import { readVersion } from './version.js';
import { phrasesOf } from './wording.js';

/** Reads both files of a pair, and compares them. */
export function comparePair({ before, after }: Pair, options: DiffOptions, lookup: FileLookup): Comparison {
  const [a, b] = [before, after].map((path) =>
    path === undefined ? undefined : inFile(path, () => readVersion(readVoxelFile(path, lookup), path)),
  );
  return inFile(after ?? before ?? '', () => compareModels(a, b, options));
}

/** How the models of a pair differ. In a pack, those with the same bytes are not even read as models. */
export function diffPair(pair: Pair, options: DiffOptions & { isPack: boolean }, lookup: FileLookup): ModelDiff {
  return options.isPack && isUnchanged(pair, lookup) ? NO_DIFF : comparePair(pair, options, lookup).diff;
}

/** The card of a comparison, from one or two `sides`. */
export function cardOf(name: string, comparison: Comparison, options: DiffOptions & { sides: number }): Bitmap {
  return drawCard(name, phrasesOf(comparison.diff), figuresOf(comparison, options.target), options.sides);
}

/** The card of a pair. */
export function drawPair(pair: Pair, options: DiffOptions & { sides: number }, lookup: FileLookup): Bitmap {
  return cardOf(pair.name, comparePair(pair, options, lookup), options);
}

const COMMENT = 'voxtool diff';

/** A PNG of cards. */
export const writeCards = (cards: readonly Bitmap[]): Promise<Uint8Array> => encodePng(layOutCards(cards), COMMENT);

/** Whether {@link writeCards} made a file, which then has its comment right after the header. */
export const holdsCards = (bytes: Uint8Array): boolean => isomorphicDecode(bytes.subarray(0, 64)).includes(COMMENT);
