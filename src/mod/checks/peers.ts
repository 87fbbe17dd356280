// How the models of one pack compare with each other.

import { type Finding, fault, foundAt } from '../../core/finding.js';
import { groupBy } from '../../core/lists.js';
import { baseName } from '../../core/paths.js';
import { groupDigits } from '../../core/text.js';
import { compareWithPack } from './kvx-palette.js';
import type { ModelReport } from './model.js';

/** A model is heavy at this many times the median's faces. In a large real pack 99 of 100 stay below 12 times. */
const HEAVY_RATIO = 20;

/** Fewer faces than a box of 29 voxels has cost nothing, however small the other models are. */
const LIGHT_FACES = 5000;

/** The models whose palette is not the one that more than half of the pack has. */
export function oddPalettes(reports: ModelReport[]): Finding[] {
  const coloured = reports.flatMap(({ file, colours }) => (colours ? { file, colours } : []));
  const alike = groupBy(coloured, ({ colours }) => String.fromCharCode(...colours.palette));
  const most = [...alike.values()].find((models) => 2 * models.length > coloured.length);
  if (!most) return [];
  const [{ file: example, colours: common }] = most;
  return [...alike.values()].flatMap((models) =>
    (models === most ? [] : models).flatMap(({ file, colours }) => {
      const found = compareWithPack(colours, common.palette, baseName(example));
      return found ? foundAt({ file }, found) : [];
    }),
  );
}

/** The models with far more faces than the rest, which are the ones that slow a level down. */
export function heavyModels(reports: ModelReport[]): Finding[] {
  const counts = reports.flatMap(({ faces }) => faces || []).sort((a, b) => a - b);
  if (counts.length < 3) return [];
  const median = counts[(counts.length - 1) >> 1];
  return reports.flatMap(({ file, faces = 0 }) => {
    if (faces < LIGHT_FACES || faces < HEAVY_RATIO * median) return [];
    const message = `it has ${groupDigits(faces)} faces, ${Math.round(faces / median)} times the pack's median`;
    const hint = 'It may slow the game down. Shrink it with "voxtool halve", and double its scale in the script.';
    return foundAt({ file }, fault('warning', 'heavy-model', message, hint));
  });
}
