// The models that lie among a project's sources and that it has forgotten.

import { foldName } from '../../core/file-names.js';
import { filesNamed } from '../../core/find-files.js';
import { type Finding, fault, foundAt } from '../../core/finding.js';
import { extensionsOf } from '../../core/format.js';
import type { FileLookup } from '../../core/lookup.js';
import { extensionOf, folderOf, isBelow, joinPath, stemOf } from '../../core/paths.js';
import { isPlayerFolder, MESH_FORMATS } from '../../formats/mesh/index.js';
import { isInArchive } from '../packs/pack.js';
import { inputsOf } from '../project/for-target.js';
import { BUILD_FOLDER, layersOf, type Project } from '../project/project.js';

const CONVERTIBLE = [...extensionsOf(MESH_FORMATS), 'kv6', 'vox'];

/** What `convert` adds to a name for a frame or a part. */
const PIECE_NUMBER = /(\d{3}|_\d+)$/;

const UNUSED = fault(
  'warning',
  'unused-model',
  'the project does not use this model',
  'Give it a [[model]], or delete it.',
);

/** Each KVX in a folder of the project's own sources that it does not name, and that `convert` did not leave there. */
export function unusedSources(project: Project, lookup: FileLookup): Finding[] {
  const { path, models, defaults, palette } = project;
  const { sources, extras } = inputsOf(project);
  const likes = [defaults, ...layersOf(models)].map(({ settings }) => settings.like);
  const used = new Set([...sources, ...likes, palette, ...extras]);
  const top = folderOf(path);
  const isOwn = (source: string): boolean =>
    isBelow(source, top) && !isBelow(source, joinPath(top, BUILD_FOLDER)) && !isInArchive(source, lookup);
  return [...new Set(sources.filter(isOwn).map(folderOf))].flatMap((folder) => {
    const originals = convertibleNames(folder, lookup);
    const isConverted = (file: string): boolean =>
      [stemOf(file), stemOf(file).replace(PIECE_NUMBER, '')].some((name) => originals.has(foldName(name)));
    const unused = filesNamed([folder], /^[^.].*\.kvx$/i, lookup).filter(
      (file) => !used.has(file) && !isConverted(file),
    );
    return unused.map((file) => foundAt({ file }, UNUSED));
  });
}

function convertibleNames(folder: string, lookup: FileLookup): Set<string> {
  const names = lookup.list(folder).flatMap((name) => {
    if (CONVERTIBLE.includes(extensionOf(name))) return stemOf(name);
    const path = joinPath(folder, name);
    return lookup.isFolder(path) && isPlayerFolder(path, lookup) ? name : [];
  });
  return new Set(names.map(foldName));
}
