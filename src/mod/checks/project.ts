// A project is checked by building it in memory.

import type { VoxtoolError } from '../../core/errors.js';
import { type Finding, fault, foundAt } from '../../core/finding.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Palette } from '../../core/palette.js';
import { baseName } from '../../core/paths.js';
import type { Target } from '../../ports/index.js';
import { buildMod } from '../build/index.js';
import type { PlacedNote } from '../build/notes.js';
import { projectFor } from '../project/for-target.js';
import { placeOf } from '../project/lines.js';
import type { Project } from '../project/project.js';
import { readProject } from '../project/read.js';
import { type BuiltModel, piecesOf } from '../targets/target.js';
import { checkProjectMaphacks } from './maphacks.js';
import { examineModel } from './model.js';
import { heavyModels } from './peers.js';
import { checkIncludes } from './project-includes.js';
import type { CheckOptions, CheckResult } from './types.js';
import { unusedSources } from './unused-sources.js';

/** The mistakes in a project file, the warnings of its build, and the faults in the models that it would get. */
export async function checkProject(
  path: string,
  lookup: FileLookup,
  options: CheckOptions,
  maps: string[] = [],
): Promise<CheckResult> {
  const { target, gameDir, usualGameDir } = options;
  const reading = readProject(path, lookup, { gameDir, usualGameDir, targets: target && [target] });
  const asFinding = (mistake: VoxtoolError): Finding => findingOfMistake(mistake, path);
  const { project } = reading;
  if (!project) return { findings: reading.mistakes.map(asFinding), models: 0, targets: [] };

  const { palette, targets, notes, mistakes } = await buildMod(project, lookup, {
    maker: options.makeModels,
    carryOn: true,
  });
  const findings = [
    ...mistakes.map(asFinding),
    ...notes.map(findingOfNote),
    ...unusedSources(project, lookup),
    ...targets.flatMap(({ target, models }) => [
      ...checkPieces(project, target, models, palette),
      ...checkIncludes(projectFor(project, target), target, models, lookup),
      ...checkProjectMaphacks(project, target, maps, lookup),
    ]),
  ];
  return { findings, models: targets.length > 0 ? project.models.length : 0, targets: project.targets };
}

/** Each finding stands at the line of the model's source. The KVX is not on disk, so its oddities are left out. */
function checkPieces(project: Project, target: Target, models: BuiltModel[], palette?: Palette): Finding[] {
  const pieces = piecesOf(models);
  const reports = pieces.map(({ kvx }, at) => examineModel(kvx, String(at), { target, palette, isBound: true }));
  const findings = [...reports.flatMap((report) => report.findings), ...heavyModels(reports)];
  return findings
    .filter(({ severity }) => severity !== 'oddity')
    .map((found) => {
      const { source, lines, line } = pieces[Number(found.file)].model;
      const hint = found.code === 'heavy-model' ? 'Give it a smaller size and a larger draw-scale.' : found.hint;
      const message = `${baseName(source)}: ${found.message}`;
      return foundAt(placeOf(project, lines.source ?? line), { ...found, message, hint });
    });
}

function findingOfMistake({ file, line, message, hint }: VoxtoolError, path: string): Finding {
  return foundAt({ file: file ?? path, line }, fault('error', 'project', message, hint || 'Correct the project file.'));
}

function findingOfNote({ message, file, line }: PlacedNote): Finding {
  return foundAt({ file, line }, fault('warning', 'project', message, 'The project builds all the same.'));
}
