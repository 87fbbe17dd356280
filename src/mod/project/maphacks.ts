import type { FileLookup } from '../../core/lookup.js';
import type { Def } from '../../formats/game/def-types.js';
import type { Target } from '../../ports/index.js';
import { followRoutes } from '../packs/index.js';
import type { HackedMod } from '../packs/maphacks.js';
import { openPack } from '../packs/pack.js';
import { type Project, projectFor } from './project.js';

/** The maphacks that a project's `includes` name for a target. The pack's files are those that a build carries along. */
export function maphacksOfProject(project: Project, target: Target, lookup: FileLookup): HackedMod & { defs: Def[] } {
  const { sourceDir, gameDir, extraFiles, includes } = projectFor(project, target);
  const pack = { ...openPack(sourceDir, lookup, gameDir), files: extraFiles.map((file) => file.path) };
  const scripts = extraFiles.filter(({ name }) => includes.some((other) => other.toLowerCase() === name.toLowerCase()));
  const defs = scripts.flatMap((script) => followRoutes(pack, target, script.path).defs);
  return { pack, defs, mapInfos: defs.flatMap(({ mapInfos }) => mapInfos) };
}
