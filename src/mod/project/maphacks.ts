import type { FileLookup } from '../../core/lookup.js';
import type { Def, MapInfo } from '../../formats/game/def-types.js';
import type { Target } from '../../ports/index.js';
import { readPackDef } from '../packs/def-route.js';
import { followRoutes } from '../packs/index.js';
import type { HackedMod } from '../packs/maphacks.js';
import { openPack, type Pack } from '../packs/pack.js';
import { projectFor } from './for-target.js';
import { projectText } from './migration.js';
import { includedFiles, type Project } from './project.js';

/**
 * The maphacks that a project's statements and `includes` name for a target, and the DEFs of the latter. The pack's
 * files are those that a build carries along.
 */
export function maphacksOfProject(project: Project, target: Target, lookup: FileLookup): HackedMod & { defs: Def[] } {
  const own = projectFor(project, target);
  const { sourceDir, gameDir, extraFiles } = own;
  const pack = { ...openPack(sourceDir, lookup, gameDir), files: extraFiles.map((file) => file.path) };

  const defs = includedFiles(own).flatMap((script) => followRoutes(pack, target, script.path).defs);
  return { pack, defs, mapInfos: [...statedMapInfos(own, pack), ...defs.flatMap(({ mapInfos }) => mapInfos)] };
}

/** Those in the `def-lines` stand at the first line of the project file that has that key. */
function statedMapInfos({ path, defLines, earlyDefLines = [] }: Project, pack: Pack): MapInfo[] {
  const { lookup } = pack;
  const script = [...earlyDefLines, ...defLines].join('\n');
  if (script === '') return [];
  const read = (file: string): Uint8Array => (file === path ? new TextEncoder().encode(script) : lookup.read(file));
  const { mapInfos } = readPackDef(path, { ...pack, lookup: { ...lookup, read } });
  const lines = projectText(lookup.read(path)).split('\n');
  const line = lines.findIndex((text) => /^[^#]*def-lines/.test(text)) + 1;
  return mapInfos.map((info) =>
    info.file === path ? { ...info, line, mhkFile: info.mhkFile && { ...info.mhkFile, line } } : info,
  );
}
