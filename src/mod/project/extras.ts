// What a project holds beside its models: extra files, statements for its DEF, and groups.

import { VoxtoolError } from '../../core/errors.js';
import { normalizePath } from '../../core/paths.js';
import { suggest } from '../../core/suggest.js';
import type { ProjectFiles } from './files.js';
import { type Extras, type Group, layersOf, type ModelEntry, type SharedExtras } from './project.js';
import type { Section } from './tables.js';
import type { TomlFile } from './toml.js';

/** The extras of the file's top or of a group, with their files found. */
export function sharedExtras(section: Section, file: TomlFile, files: ProjectFiles): SharedExtras {
  const extrasOf = ({ path, settings }: Section): Extras => {
    const {
      extraFiles = [],
      includes = [],
      defLines = [],
      earlyDefLines,
    } = settings as Record<string, string[] | undefined>;
    const found = [
      ...extraFiles.flatMap((name) => files.extras(name, file.lineOf([...path, 'extra-files']))),
      ...includes.flatMap((name) => files.extras(name, file.lineOf([...path, 'includes']))),
    ];
    return { extraFiles: found, includes: includes.map(normalizePath), defLines, earlyDefLines };
  };
  const own = section.targets.map((target) => [target.path.at(-1), { ...target.settings, ...extrasOf(target) }]);
  return { ...extrasOf(section), ownExtras: Object.fromEntries(own) };
}

/** The groups that have a table, and then those that `entries` only name. A name close to another is taken for a slip. */
export function groupsOf(sections: Section[], entries: ModelEntry[], file: TomlFile, files: ProjectFiles): Group[] {
  const groups = sections.map(
    (section): Group => ({
      ...section.settings,
      ...sharedExtras(section, file, files),
      name: String(section.path[1]),
      line: file.lineOf(section.path),
    }),
  );
  const declared = groups.map(({ name }) => name);
  for (const { settings, lines } of layersOf(entries)) {
    const [name, line = 1] = [settings.group, lines.group];
    if (name === undefined || groups.some((group) => group.name === name)) continue;
    const meant = suggest(name, declared);
    const hint = `Did you mean "${meant}"? If not, add a line [group.${name}].`;
    if (meant) file.mistakes.push(new VoxtoolError('missing', `there is no group "${name}"`, { hint, line }));
    groups.push({ name, line, extraFiles: [], includes: [], defLines: [], ownExtras: {} });
  }
  return groups;
}
