// What a project asks of one target, with its defaults and overrides worked in.

import { conflictsOf } from '../../core/options.js';
import { MODEL_OPTIONS } from '../../operations/convert/options.js';
import { SHAPE_KEYS } from '../../operations/sculpt/options.js';
import { GAME_FACTS } from '../../ports/games.js';
import { PORT_FACTS, type Target } from '../../ports/index.js';
import {
  conversionKeys,
  type Extras,
  type Group,
  isKvxPath,
  type Layer,
  layersOf,
  type ModelOptions,
  type Project,
  type ProjectModel,
  type SharedExtras,
} from './project.js';
import { VOXELDEF_KEY_NAMES } from './voxeldef-keys.js';

/** Keys that say the same thing in different ways. One of them in a later table replaces all those before. */
const RIVAL_KEYS = conflictsOf(MODEL_OPTIONS).filter((pair) =>
  pair.every((key) => 'type' in Reflect.get(MODEL_OPTIONS, key)),
) as (keyof ModelOptions)[][];

const OPTION_KEYS = [
  ...Object.keys({ ...MODEL_OPTIONS, ...SHAPE_KEYS }),
  'subject',
  'keepIndices',
  'asIs',
] as (keyof ModelOptions)[];

/** About eight frames a second. */
const DEFAULT_ANIMATION_SPEED = 4;

/** The models that `target` gets, in the order of the file, with defaults and overrides worked in. */
export function modelsFor(
  project: Pick<Project, 'game' | 'defaults' | 'models' | 'groups'>,
  target: Target,
): ProjectModel[] {
  const { game, defaults } = project;
  const leftOut = groupsLeftOut(project, target).map(({ name }) => name);
  return project.models.flatMap((entry) => {
    const layers = [defaults, entry.list, entry].flatMap((table) => [table, table?.overrides[target]]);
    const { settings, lines } = layers.reduce<Layer>((below, above) => overlay(below, above, target), {
      settings: {},
      lines: {},
    });
    const [voxelDef, others] = splitKeys(settings, VOXELDEF_KEY_NAMES);
    const [options, rest] = splitKeys(others, OPTION_KEYS);
    const { source = '', tile, sprite, skip, animate, animateTo, animationSpeed, ...binding } = rest;
    if (skip || leftOut.includes(binding.group ?? '')) return [];

    const run = animate && { type: animate, speed: animationSpeed ?? DEFAULT_ANIMATION_SPEED };
    return {
      ...binding,
      line: entry.line,
      lines,
      source,
      slots: { tile, sprite }[GAME_FACTS[game].binds] ?? [],
      options: inEffect(options, source, target),
      drawScale: binding.drawScale ?? 1,
      fallback: binding.fallback ?? true,
      ...(animateTo === undefined ? { animation: run } : { tileAnimation: run && { ...run, last: animateTo } }),
      isPivotForTarget: layers.findLastIndex((layer) => layer?.settings.pivot !== undefined) % 2 === 1,
      voxelDef,
    };
  });
}

/** Only a DEF can leave a part of a mod to the player, and only a filter/ to the game. Any other must be enabled. */
export function groupsLeftOut({ groups }: Pick<Project, 'groups'>, target: Target): Group[] {
  const { def, hasFilters } = PORT_FACTS[target];
  const isKept = ({ enabled, ownExtras, filter }: Group): unknown =>
    def || (hasFilters && filter) || (ownExtras[target]?.enabled ?? enabled);
  return groups.filter((group) => !isKept(group));
}

/** The project with the extras that `target` gets. Its extra files include those of its groups. */
export function projectFor(project: Project, target: Target): Project {
  const withOwn = <T extends SharedExtras>(shared: T): T => {
    const { extraFiles = [], includes = [], defLines = [], ...own }: Partial<Extras> = shared.ownExtras[target] ?? {};
    return {
      ...shared,
      ...own,
      extraFiles: [...shared.extraFiles, ...extraFiles],
      includes: [...shared.includes, ...includes],
      defLines: [...shared.defLines, ...defLines],
      earlyDefLines: [...(shared.earlyDefLines ?? []), ...(own.earlyDefLines ?? [])],
      ownExtras: {},
    };
  };
  const leftOut = groupsLeftOut(project, target);
  const [top, groups] = [withOwn(project), project.groups.filter((group) => !leftOut.includes(group)).map(withOwn)];
  const files = [top, ...groups].flatMap(({ extraFiles }) => extraFiles);
  return { ...top, groups, extraFiles: [...new Map(files.map((file) => [file.name.toLowerCase(), file])).values()] };
}

/** The paths of a project's sources, and of the extra files of all its targets. */
export function inputsOf(project: Project): Record<'sources' | 'extras', string[]> {
  return {
    sources: layersOf(project.models).flatMap(({ settings }) => settings.source ?? []),
    extras: project.targets.flatMap((target) => projectFor(project, target).extraFiles.map(({ path }) => path)),
  };
}

/** `as-is` holds for a KVX alone. A patched game needs its own size and pivot, so there it keeps just the indices. */
function inEffect({ asIs, ...options }: ModelOptions, source: string, target: Target): ModelOptions {
  if (!asIs || !isKvxPath(source)) return options;
  const { packaging } = PORT_FACTS[target];
  if (packaging === 'kpf' && options.pivot) return { asIs, pivot: options.pivot };
  return packaging === 'patch' ? { keepIndices: true } : { asIs };
}

function overlay(below: Layer, above: Layer | undefined, target: Target): Layer {
  if (!above) return below;
  const settings = { ...below.settings };
  // A KPF's pivots are written into the files as they are.
  const changes = conversionKeys(above.settings).filter(
    (key) => key !== 'pivot' || PORT_FACTS[target].packaging !== 'kpf',
  );
  // A later table that asks for a change gets it, in the colours that the model has.
  if (settings.asIs && (above.settings.asIs === false || changes.length > 0)) {
    Object.assign(settings, { asIs: false, keepIndices: settings.keepIndices ?? true });
  }
  for (const rivals of RIVAL_KEYS) {
    if (rivals.some((key) => key in above.settings)) for (const key of rivals) delete settings[key];
  }
  return { settings: { ...settings, ...above.settings }, lines: { ...below.lines, ...above.lines } };
}

/** Those of `settings` that have one of `keys`, and the others. */
function splitKeys<T extends object, Key extends keyof T>(settings: T, keys: Key[]): [Pick<T, Key>, Omit<T, Key>] {
  const those = (isListed: boolean): object =>
    Object.fromEntries(Object.entries(settings).filter(([key]) => keys.includes(key as Key) === isListed));
  return [those(true) as Pick<T, Key>, those(false) as Omit<T, Key>];
}
