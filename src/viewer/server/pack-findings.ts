import type { Finding } from '../../core/finding.js';
import type { Target } from '../../ports/target.js';
import type { PackFindings } from '../shared/protocol.js';
import { inBackground } from './background.js';
import type { Library } from './open-models.js';

/** What `check` finds in the folders, archives and scripts that are open, sorted by model. */
export async function packFindings(library: Library, target: Target): Promise<PackFindings> {
  const { palette, gameDir } = library.options;
  const paths = library.packs;
  const findings = paths.length > 0 ? await inBackground('check', { paths, target, palette, gameDir }) : [];
  const ids = new Map(library.catalogue(target).models.map(({ id }) => [library.sourceOf(id, target).path, id]));
  const byModel = new Map<string, Finding[]>();
  for (const finding of findings) {
    const id = ids.get(finding.file);
    if (id !== undefined) byModel.set(id, [...(byModel.get(id) ?? []), finding]);
  }
  return { byModel, others: findings.filter(({ file }) => !ids.has(file)) };
}
