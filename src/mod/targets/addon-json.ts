// The manifests by which BuildLauncher knows a mod and its groups. It refuses a key that it does not know.

import type { ArchiveEntry } from '../../core/archive.js';
import { GAME_FACTS } from '../../ports/games.js';
import type { AddonKeys, Group, Project } from '../project/project.js';
import { dosText } from './script-text.js';

/** The manifest of a mod that starts at `defName`, and one for each group that has an id and a DEF of its own. */
export function addonManifests(
  project: Project,
  defName: string,
  parts: readonly { group: Group; name: string }[],
): ArchiveEntry[] {
  const { addonId = '', title = project.name, author, modVersion = '1.0', game } = project;
  const listOf = (ids: string[] = []): unknown => (ids.length > 0 ? { addons: ids.map((id) => ({ id })) } : undefined);
  const file = (name: string, def: string, keys: AddonKeys): ArchiveEntry => {
    const manifest = {
      id: keys.addonId,
      type: 'Mod',
      game: { name: GAME_FACTS[game].launcherName },
      title: keys.title,
      author,
      version: modVersion,
      def_modules: [def],
      dependencies: listOf(keys.addonNeeds),
      incompatibles: listOf(keys.addonConflicts),
      description: keys.addonDescription,
    };
    return { name, bytes: dosText(JSON.stringify(manifest, undefined, 2).split('\n')) };
  };
  return [
    file('addon.json', defName, {
      ...project,
      title,
      addonDescription: project.addonDescription ?? project.description,
    }),
    ...parts
      .filter(({ group }) => group.addonId)
      .map(({ group, name }) =>
        file(`addon_${group.name}.json`, name, {
          addonId: group.addonId,
          title: group.title ?? `${title}: ${group.name}`,
          addonNeeds: [...new Set([...(group.addonNeeds ?? []), addonId])],
          addonConflicts: group.addonConflicts,
          addonDescription: group.addonDescription ?? group.note,
        }),
      ),
  ];
}
