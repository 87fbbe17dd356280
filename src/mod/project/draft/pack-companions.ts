// What a pack has beside its DEFs: manifests for BuildLauncher, a MODELS.INI, and a build for Refreshed Supply.

import { baseName, folderOf, pathFrom } from '../../../core/paths.js';
import { decodeText } from '../../../core/text.js';
import { GAME_FACTS } from '../../../ports/games.js';
import { PORT_FACTS, TARGETS } from '../../../ports/index.js';
import { followModelsIni } from '../../packs/list-route.js';
import type { Pack } from '../../packs/pack.js';
import { takeKpf } from './pack-kpf.js';
import type { Losses } from './pack-losses.js';
import type { Drafting, Keys } from './text.js';

/** What an addon.json may hold, as far as a project can say it. */
interface Manifest {
  id?: unknown;
  type?: unknown;
  game?: unknown;
  title?: unknown;
  author?: unknown;
  version?: unknown;
  description?: unknown;
  def_modules?: unknown;
  dependencies?: { addons?: unknown };
  incompatibles?: { addons?: unknown };
}

const MANIFEST_KEYS = 'id type game title author version description def_modules dependencies incompatibles'.split(' ');

/** Adds the keys for each of those to `draft`. It gives the paths of the files that a build then writes or carries. */
export function takeCompanions(draft: Drafting, pack: Required<Pack>, losses: Losses): string[] {
  const { launcherName, hasXmapedit } = draft.game ? GAME_FACTS[draft.game] : { launcherName: '', hasXmapedit: false };
  return [
    ...(launcherName ? takeManifests(draft, pack, losses) : []),
    ...(hasXmapedit ? takeModelsIni(draft, pack, losses) : []),
    ...takeKpf(draft, pack, losses),
  ];
}

/** The file is written anew, so what it alone says is told. */
function takeModelsIni({ keys, models }: Drafting, pack: Pack, losses: Losses): string[] {
  const ini = followModelsIni(pack);
  if (!ini) return [];
  keys['models-ini'] = true;
  const bound = new Set(models.flatMap(({ source, slots }) => slots.map((tile) => `${tile} ${source}`)));
  for (const { tile, path, name, file, line } of ini.bindings) {
    if (path && !bound.has(`${tile} ${pathFrom(pack.root, path)}`)) losses.add('editor', name, { file, line });
  }
  return [ini.file];
}

/** A manifest is a group's if it names that group's DEF. The first other one is the mod's. */
function takeManifests(draft: Drafting, { root, files, lookup }: Required<Pack>, losses: Losses): string[] {
  const atTop = (pattern: RegExp): string[] =>
    files.filter((path) => folderOf(path) === root && pattern.test(baseName(path)));
  const manifests = atTop(/^addon.*\.json$/i).flatMap((file) => {
    const manifest = manifestOf(lookup.read(file));
    const defs = [manifest?.def_modules].flat().map((name) => String(name).toLowerCase());
    const group = draft.groups.find(({ keys }) => defs.includes(String(keys.def).toLowerCase()));
    return typeof manifest?.id === 'string' ? { file, manifest, group } : [];
  });
  const others = manifests.filter(({ group }) => !group);
  const main = others.find(({ file }) => /^addon\.json$/i.test(baseName(file))) ?? others[0];
  if (!main) return [];
  const taken = manifests.filter((each) => each === main || each.group);
  for (const { file, manifest, group } of taken) {
    Object.assign((group ?? draft).keys, keysOf(manifest, main.manifest.id));
    for (const key of lostKeys(manifest, main.manifest)) losses.add('manifest', key, { file });
  }
  const { keys } = draft;
  const version = textOf(main.manifest.version);
  // A release script fills in a version such as "$version".
  if (version?.includes('$')) losses.add('placeholder', version, { file: main.file });
  else keys['mod-version'] = version;
  keys.author = textOf(main.manifest.author);
  if (!keys.description)
    Object.assign(keys, { description: keys['addon-description'], 'addon-description': undefined });
  const previews = atTop(/^preview\.(png|jpe?g)$/i);
  const server = TARGETS.find((target) => PORT_FACTS[target].def?.servesLauncher);
  if (previews.length > 0) keys[`${server}.extra-files`] = previews.map(baseName);
  return [...taken.map(({ file }) => file), ...previews];
}

/** What a manifest says that a built one will not. A group's has the author and the version of the `main` one. */
function lostKeys(manifest: Manifest, main: Manifest): string[] {
  const beyond = (value: unknown, known: readonly string[], path = ''): string[] =>
    Object.keys(typeof value === 'object' ? (value ?? {}) : {}).flatMap((key) =>
      known.includes(key) ? [] : path + key,
    );
  const inLists = (['dependencies', 'incompatibles'] as const).flatMap((key) => [
    ...beyond(manifest[key], ['addons'], `${key}.`),
    ...[manifest[key]?.addons].flat().flatMap((addon) => beyond(addon, ['id'], `${key}.addons.`)),
  ]);
  return [
    ...beyond(manifest, MANIFEST_KEYS),
    ...(/^mod$/i.test(String(manifest.type ?? 'mod')) ? [] : ['type']),
    ...beyond(manifest.game, ['name'], 'game.'),
    ...inLists,
    ...(['author', 'version'] as const).filter((key) => (manifest[key] ?? main[key]) !== main[key]),
  ];
}

/** One that is no JSON stays among the files that are told of as left out. */
function manifestOf(bytes: Uint8Array): Manifest | undefined {
  try {
    return JSON.parse(decodeText(bytes));
  } catch {
    return undefined;
  }
}

const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** A group needs its mod in any case. */
function keysOf({ id, title, description, dependencies, incompatibles }: Manifest, modId: unknown): Keys {
  const idsOf = (addons: unknown): string[] | undefined => {
    const ids = (Array.isArray(addons) ? addons : []).flatMap(
      (addon) => (addon?.id !== modId && textOf(addon?.id)) || [],
    );
    return ids.length > 0 ? ids : undefined;
  };
  return {
    title: textOf(title),
    'addon-id': id,
    'addon-description': textOf(description),
    'addon-needs': idsOf(dependencies?.addons),
    'addon-conflicts': idsOf(incompatibles?.addons),
  };
}
