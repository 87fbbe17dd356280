import type { Finding } from '../../core/finding.js';
import { run } from '../../node/workers/pool.js';
import { TASKS } from '../../node/workers/tasks.js';
import type { Target } from '../../ports/index.js';
import type { PackFindings } from '../shared/protocol.js';
import type { OpenModels } from './open-models.js';

/** What `check` finds in the folders, archives and scripts that are open, sorted by model. */
export async function packFindings(openModels: OpenModels, target: Target): Promise<PackFindings> {
  const { palette, gameDir } = openModels.options;
  const paths = openModels.packs;
  const findings = paths.length > 0 ? (await run(TASKS.checkFiles, paths, { target, palette, gameDir })).findings : [];
  const ids = new Map(openModels.catalogue(target).models.map(({ id }) => [openModels.sourceOf(id, target).path, id]));
  const byModel = new Map<string, Finding[]>();
  for (const finding of findings) {
    const id = ids.get(finding.file);
    if (id !== undefined) byModel.set(id, [...(byModel.get(id) ?? []), finding]);
  }
  return { byModel, others: findings.filter(({ file }) => !ids.has(file)) };
}
