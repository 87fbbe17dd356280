import { groupBy } from '../../core/lists.js';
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
  const ids = new Map(openModels.listed(target).map(({ path, id }) => [path, id]));
  const inModels = findings.filter(({ file }) => ids.has(file));
  const byModel = groupBy(inModels, ({ file }) => ids.get(file) as string);
  return { byModel, others: findings.filter(({ file }) => !ids.has(file)) };
}
