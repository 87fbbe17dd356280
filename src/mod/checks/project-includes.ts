// The DEFs that a project's author wrote by hand, which a build packs without reading.

import { type Finding, fault, foundAt } from '../../core/finding.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, isBelow } from '../../core/paths.js';
import { PORT_FACTS, type Target } from '../../ports/index.js';
import { followRoutes } from '../packs/index.js';
import { openPack } from '../packs/pack.js';
import { placeOf } from '../project/lines.js';
import { includedFiles, type Project } from '../project/project.js';
import { type BuiltModel, piecesOf } from '../targets/target.js';
import { runCheckJob } from './job.js';
import { surveyPack } from './survey.js';
import { checkImports } from './tile-imports.js';

/** What holds for a loose DEF by itself, and need not in a ZIP after the project's own lines. */
const ONLY_ALONE = ['letter-case', 'crashes-port'];

/** The faults in a project's `includes`: their own, files that would stay behind, and tiles that they take over. */
export function checkIncludes(project: Project, target: Target, models: BuiltModel[], lookup: FileLookup): Finding[] {
  const { sourceDir, gameDir, extraFiles, includes } = project;
  if (includes.length === 0 || !PORT_FACTS[target].def) return [];
  const pack = { ...openPack(sourceDir, lookup, gameDir), files: [] };
  const packed = new Set(extraFiles.map(({ path }) => path));
  const isLeftBehind = (path: string): boolean => !packed.has(path) && !pack.game.some((place) => isBelow(path, place));
  const owners = new Map(piecesOf(models).flatMap(({ slots, model }) => slots.map((tile) => [tile, model] as const)));
  const scripts = includedFiles(project);

  const routes = scripts.map(({ path }) => followRoutes(pack, target, path));
  const fallbacks = piecesOf(models).flatMap(({ slots, picture }) => (picture ? slots.map(Number) : []));
  const defs = routes.flatMap((each) => each.defs);
  const crashes = checkImports(defs, target, fallbacks);

  const others = scripts.flatMap(({ path: script }, at) => {
    const survey = surveyPack(pack, target, script);
    const findings = [
      ...survey.findings.filter(({ code }) => !ONLY_ALONE.includes(code)),
      ...survey.models.flatMap((model) => runCheckJob({ ...model, target }, lookup).findings),
    ];
    for (const { references, bindings } of routes[at].results) {
      for (const reference of references.filter(({ path }) => path !== undefined && isLeftBehind(path))) {
        const message = `"${reference.name}" would not be packed`;
        findings.push(
          foundAt(reference, fault('error', 'missing-file', message, "Add it to the project's extra-files.")),
        );
      }
      for (const binding of bindings) {
        const owner = binding.condition === undefined && owners.get(binding.tile ?? -1);
        if (!owner) continue;
        const { file, line } = placeOf(project, owner.line);
        const message = `tile ${binding.tile} already has "${baseName(owner.source)}" from ${baseName(file)}:${line}`;
        findings.push(foundAt(binding, fault('error', 'duplicate-tile', message, 'Take one of the two out.')));
      }
    }
    return findings;
  });
  return [...crashes, ...others];
}
