import { VoxtoolError } from '../../core/errors.js';
import { baseName } from '../../core/paths.js';
import { shortList } from '../../core/text.js';
import { scale, subtract } from '../../core/vec.js';
import type { IndexedModel } from '../../core/voxel-model.js';
import { changeInWords, modelsToShow, type PackDiff } from '../../mod/packs/diff.js';
import { diskLookup } from '../../node/disk/disk-lookup.js';
import { figuresOf } from '../../operations/diff/figures.js';
import { comparePair } from '../../operations/diff/index.js';
import type { DiffOptions } from '../../operations/diff/models.js';
import { phrasesOf } from '../../operations/diff/wording.js';
import { greedyMesh } from '../../voxel/greedy.js';
import type { Review, ReviewFigure, ReviewFigures } from '../shared/diff.js';
import type { Routes } from './server.js';

/** The routes of the page that shows a comparison. They only read, and only the models that were compared. */
export function diffRoutes(found: PackDiff, operands: readonly string[], options: DiffOptions): Routes {
  const shown = modelsToShow(found);
  const lookup = diskLookup();
  const review: Review = {
    operands,
    models: shown.map((model) => ({ name: model.files.name, status: model.status, phrases: phrasesOf(model) })),
    unchanged: found.models.length - shown.length,
    remarks: [
      ...found.problems.map(({ file = '', message }) => `${baseName(file)}: ${message}`),
      ...found.models.flatMap(({ files }) =>
        files.renamedFrom ? `${files.name}: renamed from ${files.renamedFrom}` : [],
      ),
      ...found.scripts.map(changeInWords),
      ...(found.otherFiles.length > 0 ? [`Other files: ${shortList(found.otherFiles, 20)}`] : []),
    ],
  };
  return {
    get: {
      diff: () => review,
      'diff-figures'({ place }): ReviewFigures {
        const files = shown[Number(place)]?.files;
        if (!files) throw new VoxtoolError('missing', 'there is no such model', { hint: 'Load the page again.' });
        const figures = Object.entries(figuresOf(comparePair(files, options, lookup), options.target));
        return Object.fromEntries(figures.map(([name, model]) => [name, model && figureOf(model)]));
      },
    },
  };
}

function figureOf(model: IndexedModel): ReviewFigure {
  const box = { min: scale(model.pivot, -1), max: subtract(model.size, model.pivot) };
  return { mesh: greedyMesh(model), colours: model.indexed.palette.colours, box };
}
