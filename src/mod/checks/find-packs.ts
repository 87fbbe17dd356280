// A folder may hold several packs: in folders of their own, or in archives.

import { unlessBadInput } from '../../core/errors.js';
import { filesBelow } from '../../core/find-files.js';
import { type Fault, type Finding, fault, foundAt } from '../../core/finding.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, extensionOf, folderOf, isBelow, joinPath, pathFrom } from '../../core/paths.js';
import { NUMBERED_ART } from '../../formats/game/art.js';
import { EXTRA_VOXELS } from '../../formats/game/extra-voxels.js';
import { DEFAULT_TARGET, PORT_FACTS, TARGETS, type Target, targetWith } from '../../ports/index.js';
import { tryReading } from '../packs/bad-input.js';
import { entryDefs, isDoomScript, isEntryName, SWVOXFIL, targetOfScript, VOXEL_DAT } from '../packs/entries.js';
import { aboveFilter, viewsOf } from '../packs/filters.js';
import { isArchiveName, isDoomArchiveName, openPack } from '../packs/pack.js';
import { isDefName, resolveSource } from '../packs/sources.js';
import { BUILD_FOLDER, PROJECT_FILE } from '../project/project.js';

/** The top of a pack, and its files. */
export interface FoundPack {
  root: string;
  files: string[];
}

/** What a folder or an archive holds. */
export interface FolderContents {
  packs: FoundPack[];
  projects: string[];
  findings: Finding[];
}

/** How many archives may lie one inside another. */
const MAX_NESTING = 3;

/** The names by which GZDoom knows the top of a mod. VOXELDEF and MODELDEF are not among them. */
const DOOM_LUMPS =
  /^([zu]?mapinfo|gameinfo|sndinfo|sndseq|sbarinfo|menudef|gldefs|animdefs|decorate|zscript|iwadinfo|complvl|terrain|maps\/)/i;

/** The packs and projects in a folder or an archive. */
export function findPacks(top: string, lookup: FileLookup, nesting = 0): FolderContents {
  const found: FolderContents = { packs: [], projects: [], findings: [] };
  const all = tryReading(top, found.findings, () => filesBelow(top, lookup)) ?? [];
  const isFolder = top === '' || lookup.isFolder(top);
  found.projects = isFolder ? all.filter((path) => baseName(path).toLowerCase() === PROJECT_FILE) : [];
  const files = withoutProjects(all, found.projects);

  const inner = innerRoots(top, files, lookup);
  for (const root of [top, ...inner]) {
    const own = files.filter((path) =>
      root === top ? !inner.some((other) => isBelow(path, other)) : isBelow(path, root),
    );
    const joined = chainArchives(root, own);
    const members = joined.flatMap((path) => tryReading(path, found.findings, () => filesBelow(path, lookup)) ?? []);
    found.packs.push({ root, files: [...own, ...members] });
    if (root !== top && !isFolder && !isUnwrapped(root, files))
      found.findings.push(foundAt({ file: top }, tooDeep(pathFrom(top, root))));
    for (const archive of own.filter(
      (path) => isArchiveName(path) && !joined.includes(path) && nesting < MAX_NESTING,
    )) {
      const { packs, findings } = findPacks(archive, lookup, nesting + 1);
      found.packs.push(...packs);
      found.findings.push(...findings);
    }
  }
  return found;
}

/**
 * The target that a pack, or one `script` of it, is for when none is named: the default, unless only another would
 * load it or it was built for DOS.
 */
export function likelyTarget({ root, files }: FoundPack, lookup: FileLookup, script?: string): Target {
  if (script !== undefined) return patchTargetOf(script) ?? targetOfScript(script);
  const pack = openPack(root, lookup);
  const byDef = TARGETS.find((target) => viewsOf(pack, target).some((view) => entryDefs(view, target).length > 0));
  if (byDef) return byDef;
  if (lookup.find(joinPath(root, EXTRA_VOXELS)) !== undefined) return targetWith('kpf');
  const patched = [root, ...files.filter((path) => folderOf(path) === root)].map(patchTargetOf).find(Boolean);
  const isDoomArchive = isDoomArchiveName(root) && !files.some(isDefName);
  return patched ?? (isDoomArchive || files.some(isDoomScript) ? targetWith('voxeldef') : DEFAULT_TARGET);
}

/** The ports load a game's own files too, so only the name that `build` gives their folder tells what they patch. */
function patchTargetOf(path: string): Target | undefined {
  if (![VOXEL_DAT, SWVOXFIL, /^blood\.rff$/i].some((pattern) => pattern.test(baseName(path)))) return undefined;
  const folder = baseName(folderOf(path)).toLowerCase();
  return TARGETS.find((target) => target === folder && PORT_FACTS[target].packaging === 'patch');
}

/** A project's folder holds its sources and its output, which its own check covers, unless it is a pack as well. */
function withoutProjects(files: string[], projects: string[]): string[] {
  const entryFolders = new Set(files.filter(isEntryName).map(folderOf));
  const covered = projects
    .map(folderOf)
    .map((folder) => (entryFolders.has(folder) ? joinPath(folder, BUILD_FOLDER) : folder));
  return files.filter((path) => !covered.some((folder) => isBelow(path, folder)));
}

/**
 * The highest folders below `top` at which a pack starts, unless `top` is one itself. An entry file shows such a
 * folder, and so do the names in any other DEF. A filter/ belongs to the folder that holds it.
 */
function innerRoots(top: string, files: string[], lookup: FileLookup): string[] {
  const entryFolders = files.filter(isEntryName).map(folderOf).map(aboveFilter);
  const strays = files.filter((path) => isDefName(path) && !entryFolders.some((folder) => isBelow(path, folder)));
  const defRoots = strays.map((path) => unlessBadInput(() => resolveSource(path, lookup).root) ?? top);
  const folders = [...new Set([...entryFolders, ...defRoots])];
  if (folders.some((folder) => folder === top || !isBelow(folder, top))) return [];
  const isHighest = (folder: string): boolean => !folders.some((other) => isBelow(folder, other));
  return folders.filter((folder) => isHighest(folder) && !/^filter\//i.test(pathFrom(top, folder)));
}

/** The RFFs that lie beside the other links of Blood's chain, and so belong to the same pack. */
function chainArchives(root: string, files: string[]): string[] {
  const atTop = files.filter((path) => folderOf(path) === root);
  const hasChain = atTop.some((path) => VOXEL_DAT.test(baseName(path)) || NUMBERED_ART.test(baseName(path)));
  return hasChain ? atTop.filter((path) => extensionOf(path) === 'rff') : [];
}

/** GZDoom goes into a folder that holds all of an archive, if one of the {@link DOOM_LUMPS} lies in it. */
function isUnwrapped(folder: string, files: string[]): boolean {
  const isForDoom = files.some(isDoomScript) && files.some((path) => DOOM_LUMPS.test(pathFrom(folder, path)));
  return isForDoom && files.every((path) => isBelow(path, folder));
}

function tooDeep(folder: string): Fault {
  const message = `the pack lies in the folder "${folder}", and a port looks only at the top of an archive`;
  return fault('warning', 'no-entry', message, 'Pack what is in the folder, and not the folder itself.');
}
