import { VoxtoolError } from '../../core/errors.js';
import type { Finding } from '../../core/finding.js';
import type { FileLookup } from '../../core/lookup.js';
import { PORT_FACTS } from '../../ports/index.js';
import { runCheckJob } from './job.js';
import type { ModelReport } from './model.js';
import { heavyModels, oddPalettes } from './peers.js';
import { type ModelSet, planCheck } from './plan.js';
import { shownFindings } from './report.js';
import type { PackModel } from './survey.js';
import type { CheckOptions, CheckResult } from './types.js';

/** Finds the faults in models, scripts, folders, archives and projects. Bad input is a finding, and never thrown. */
export async function checkFiles(
  paths: string[],
  lookup: FileLookup,
  options: CheckOptions = {},
): Promise<CheckResult> {
  const { runJobs = async (jobs) => jobs.map((job) => runCheckJob(job, lookup)) } = options;
  const plan = await planCheck(paths, lookup, options);
  const jobs = plan.sets.flatMap(({ models, target, palette }) =>
    models.map((model) => ({ ...model, target, palette })),
  );
  const reports = await runJobs(jobs);
  const findings = plan.sets.flatMap((set) => findingsOf(set, reports.splice(0, set.models.length)));
  const result = {
    findings: [...plan.findings, ...findings],
    models: jobs.length,
    targets: plan.sets.map(({ target }) => target),
  };
  for (const path of plan.projects) {
    const { checkProject } = await import('./project.js');
    const project = await checkProject(path, lookup, options, plan.maps);
    result.findings.push(...project.findings);
    result.models += project.models;
    result.targets.push(...project.targets);
  }
  return { ...result, findings: shownFindings(result.findings, options.strict), targets: [...new Set(result.targets)] };
}

/** A check of nothing must not pass for a clean one. */
export function refuseEmptyCheck(result: CheckResult, paths: readonly string[]): void {
  if (result.targets.length === 0 && result.findings.length === 0) {
    const hint = 'Name KVX files, a pack with a DEF, SWVOXFIL.TXT or VOXELDEF, or a project.';
    throw new VoxtoolError('missing', 'there is nothing to check', { file: paths.join(', '), hint });
  }
}

/** The findings of a pack's models, alone and side by side. */
function findingsOf({ models, palette, target }: ModelSet, reports: ModelReport[]): Finding[] {
  const worst = new Map(models.map((model) => [model.path, model.worst]));
  const palettes = palette
    ? []
    : oddPalettes(reports).map((found) => capped(found, PORT_FACTS[target].faults.oddPalette));
  const all = [...reports.flatMap(({ findings }) => findings), ...palettes, ...heavyModels(reports)];
  return all.map((found) => capped(found, worst.get(found.file)));
}

function capped(found: Finding, worst: PackModel['worst']): Finding {
  return worst === undefined || found.severity === 'oddity' ? found : { ...found, severity: worst };
}
