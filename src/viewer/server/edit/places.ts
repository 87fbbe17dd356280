// Where an edited model may be written, told before any edit is made.

import { accessSync, constants } from 'node:fs';
import { unlessBadInput } from '../../../core/errors.js';
import { findFile } from '../../../core/find-files.js';
import { extensionsOf } from '../../../core/format.js';
import {
  baseName,
  extensionOf,
  folderOf,
  isBelow,
  joinPath,
  pathFrom,
  stemOf,
  withoutExtension,
} from '../../../core/paths.js';
import { MESH_FORMATS } from '../../../formats/mesh/index.js';
import { readVoxelFile } from '../../../formats/voxel/index.js';
import { isKvx } from '../../../formats/voxel/kvx.js';
import { withEditedSource } from '../../../mod/project/edited-source.js';
import { modelsFor } from '../../../mod/project/for-target.js';
import { PROJECT_FILE } from '../../../mod/project/project.js';
import { digestOf } from '../../../node/disk/dependencies.js';
import { diskLookup } from '../../../node/disk/disk-lookup.js';
import { absolutePath, shownPath } from '../../../node/disk/user-paths.js';
import type { OutputFile } from '../../../node/disk/write-files.js';
import { framesOf } from '../../../operations/convert/options.js';
import { PORT_FACTS, type Target } from '../../../ports/index.js';
import type { EditFile, Steps } from '../../shared/edit.js';
import { isSample } from '../named-level.js';
import type { OpenModels } from '../open-models.js';
import { type ModelSource, targetOfProject } from '../preview/sources.js';
import { refusalOfPlace, refusalOfSystem } from '../read-only.js';

/** Names a source in every run of the viewer, without telling the page its path. */
export const editKeyOf = ({ key, path }: ModelSource): string => digestOf(key ?? path);

/** The bytes of a source that is a KVX. That one is edited itself, whatever a project makes of it. */
export function storedKvx({ path }: ModelSource, lookup = diskLookup()): Uint8Array | undefined {
  const bytes = lookup.find(path) === undefined || lookup.isFolder(path) ? undefined : readVoxelFile(path, lookup);
  return bytes && isKvx(bytes) ? bytes : undefined;
}

/** Why a KVX cannot be written where it lies. */
export function refusalOfFile(
  path: string,
  source: ModelSource | undefined,
  openModels: OpenModels,
): string | undefined {
  return refusalOfPlace(path, openModels, source?.project?.gameDir) ?? refusalOfSystem([path], openModels, 'edit');
}

/** The folder for a copy: that of the source, of its project or of the command, whichever first may be written to. */
export function copyFolder(source: ModelSource | undefined, openModels: OpenModels): string | undefined {
  const files = source && !isSample(source.path) ? [source.path, source.project?.path] : [];
  return [...files.flatMap((path) => (path ? folderOf(path) : [])), absolutePath('.')].find(
    (folder) => !refusalOfPlace(`${folder}/copy.kvx`, openModels, source?.project?.gameDir) && isWritable(folder),
  );
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** The source's project file with the KVX at `path` in its place, if one KVX can stand for all that it gives. */
export function projectWith(
  path: string,
  source: ModelSource,
  target: Target,
  openModels: OpenModels,
): OutputFile | undefined {
  const { project, ownTable } = source;
  if (!project || ownTable || isSample(project.path) || !isBelow(path, project.sourceDir)) return undefined;
  const shown = targetOfProject(project, target);
  const [{ options }] = modelsFor(project, shown);
  // A patched game gets a model that is resized and moved, which the other ports must not.
  const isOwnBuild = PORT_FACTS[shown].packaging === 'patch';
  if (isOwnBuild || options.split || framesOf(options) !== undefined) return undefined;
  if (refusalOfFile(project.path, source, openModels)) return undefined;
  const name = pathFrom(project.sourceDir, path);
  const bytes = unlessBadInput(() => withEditedSource(diskLookup().read(project.path), project.models[0], name));
  return bytes && { path: project.path, bytes };
}

/** Where a source's edits go. */
export function editFileOf(source: ModelSource, target: Target, checksum: number, openModels: OpenModels): EditFile {
  const { path } = source;
  const file = { key: editKeyOf(source), name: baseName(path), checksum };
  const reason = storedKvx(source)
    ? refusalOfFile(path, source, openModels)
    : `${file.name} stays as it is, and the voxels become a KVX.`;
  if (!reason) return { ...file, build: buildSteps(source, openModels) };

  const folder = copyFolder(source, openModels);
  // NAME.kvx beside a mesh is where "convert" writes, and what "init" leaves out.
  const keepsName = extensionOf(path) === 'kvx' && folder !== folderOf(path);
  const name = keepsName ? file.name : `${stemOf(path)}-edited.kvx`;
  const project = folder && projectWith(`${folder}/${name}`, source, target, openModels);
  return {
    ...file,
    copy: {
      reason,
      name,
      folder: folder && folderInWords(folder),
      project: project ? baseName(project.path) : undefined,
    },
  };
}

/** A folder as the user would find it. */
export const folderInWords = (folder: string): string => (shownPath(folder) === '.' ? folder : shownPath(folder));

/** How to see what a file has that its backup has not. */
export function reviewSteps(backup: string, path: string, { options }: OpenModels): Steps {
  const words = ['voxtool', 'diff', `./${baseName(backup)}`, `./${baseName(path)}`, '--view'];
  return { folder: folderInWords(folderOf(path)), commands: options.commandLines?.(words) ?? [] };
}

/** A file that a script binds is in its mod already. `init` may take a mesh for the KVX of its name, unless that is named. */
function buildSteps({ path, project, uses }: ModelSource, { options, packs }: OpenModels): EditFile['build'] {
  if (!project && uses.length > 0) return undefined;
  const [lookup, folder] = [diskLookup(), folderOf(project?.path ?? path)];
  const hasProject = project !== undefined || lookup.find(joinPath(folder, PROJECT_FILE)) !== undefined;
  const isBesideMesh = extensionsOf(MESH_FORMATS).some((kind) => findFile(`${withoutExtension(path)}.${kind}`, lookup));
  const init = isBesideMesh || !packs.includes(folder) ? ['init', `./${baseName(path)}`] : ['init'];
  return {
    folder: folderInWords(folder),
    project: hasProject && !project ? PROJECT_FILE : undefined,
    commands: [...(hasProject ? [] : [init]), ['build']].flatMap(
      (words) => options.commandLines?.(['voxtool', ...words]) ?? [],
    ),
  };
}
