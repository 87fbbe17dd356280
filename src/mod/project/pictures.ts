// The models that are sculpted: from picture files, or with `source = "tile"` or `"sprite"` from the game's own.

import { asBadInput, VoxtoolError } from '../../core/errors.js';
import { compareText, runsOf } from '../../core/lists.js';
import type { FileLookup } from '../../core/lookup.js';
import { once } from '../../core/once.js';
import { spell } from '../../core/option-names.js';
import { baseName, extensionOf, folderOf, joinPath } from '../../core/paths.js';
import { indexTiles } from '../../operations/sculpt/find.js';
import { SHAPE_KEYS, type ShapeOptions, wantsViews } from '../../operations/sculpt/options.js';
import {
  isPictureName,
  type Subject,
  subjectOfFiles,
  subjectsOfFiles,
  subjectsOfSprite,
  subjectsOfTiles,
  type TileIndex,
} from '../../operations/sculpt/subjects.js';
import { GAME_FACTS } from '../../ports/games.js';
import type { Target } from '../../ports/index.js';
import { modelsFor } from './for-target.js';
import type { Layer, ModelEntry, Project, ProjectModel } from './project.js';

/** Whether a `source` stands for the game's own picture. */
export const isGamePicture = (source: unknown): boolean => source === 'tile' || source === 'sprite';

/** What a model's source is called. One of the game's pictures goes by its tile or frame, and not by the file that holds it. */
export function sourceName({ source, options }: Pick<ProjectModel, 'source' | 'options'>): string {
  return options.subject && !isPictureName(source) ? options.subject.name : baseName(source);
}

/** A message of `sculpt` with the options of a shape as a project's keys. */
export const inShapeKeys = (message: string): string =>
  spell(message, (name, value) => {
    if (name === 'views') return value ? `sides = ["${value.replaceAll(',', '", "')}"]` : '"sides"';
    return name === 'shape' && value ? `shape = "${value}"` : undefined;
  });

/** The project's models, each with its pictures if it has any. The game's make a model for each tile, set or frame. */
export function withPictures(project: Project, lookup: FileLookup, mistakes: VoxtoolError[]): ModelEntry[] {
  const tiles = once(() => indexTiles(project.gameDir ?? '', lookup));
  return project.models.flatMap((entry) => {
    const modelFor = (target: Target): ProjectModel | undefined =>
      modelsFor({ ...project, models: [entry] }, target)[0];
    const sources = [entry, ...Object.values(entry.overrides)].flatMap(({ settings }) => settings.source ?? []);
    if (!sources.some((source) => isGamePicture(source) || isPictureName(source))) {
      mistakes.push(...shapeMistakes(entry));
      return entry;
    }
    try {
      const model = project.targets.map(modelFor).find(Boolean);
      if (model && isGamePicture(entry.settings.source)) return gameEntries(entry, model, project, tiles, lookup);
      const overrides = project.targets.flatMap((target) => {
        const own = modelFor(target);
        return own ? [[target, withSubject(entry.overrides[target], fileSubject(own, lookup))]] : [];
      });
      return { ...entry, overrides: { ...entry.overrides, ...Object.fromEntries(overrides) } };
    } catch (error) {
      const { code, message, hint } = asBadInput(error);
      const kind = code === 'usage' ? 'conflict' : code;
      mistakes.push(new VoxtoolError(kind, message, { hint: hint && inShapeKeys(hint), line: entry.lines.source }));
      return entry;
    }
  });
}

/** Among keys that several models share, those of a shape are for the pictures. */
function shapeMistakes({ settings, lines }: ModelEntry): VoxtoolError[] {
  const key = Object.keys(SHAPE_KEYS).find((name) => name in settings);
  if (!key || !settings.source) return [];
  const message = `${key} is for a picture, and ${baseName(settings.source)} is none`;
  return [new VoxtoolError('conflict', message, { hint: `Take ${key} out.`, line: Reflect.get(lines, key) })];
}

function withSubject(layer: Layer | undefined, subject: Subject | undefined): Layer {
  return { lines: {}, ...layer, settings: { ...layer?.settings, subject } };
}

/** Of several views, `source` names the first, and the others lie beside it. */
function fileSubject({ source, options }: ProjectModel, lookup: FileLookup): Subject | undefined {
  if (isGamePicture(source)) {
    const hint = 'Give it in the [[model]] itself.';
    throw new VoxtoolError('unsupported', `source = "${source}" cannot be for one target alone`, { hint });
  }
  if (!isPictureName(source)) return undefined;
  const shaping = { ...options, views: options.sides };
  return wantsViews(shaping) ? setAround(source, shaping, lookup) : subjectOfFiles([source]);
}

function setAround(source: string, options: ShapeOptions, lookup: FileLookup): Subject {
  const setOf = (path: string): string => subjectOfFiles([path, path]).name.toLowerCase();
  const beside = lookup
    .list(folderOf(source))
    .map((name) => joinPath(folderOf(source), name))
    .filter((path) => extensionOf(path) === extensionOf(source))
    .sort(compareText);
  const named = beside.filter((path) => setOf(path) === setOf(source));
  const { views } = options;
  const placeOf = (path: string): number =>
    views?.findIndex((side) => baseName(path).toLowerCase().includes(`${side}.`)) ?? -1;
  const sides = named.filter((path) => placeOf(path) >= 0).sort((a, b) => placeOf(a) - placeOf(b));
  if (sides.length > 0) return subjectOfFiles(sides);
  const sprite = beside.filter((path) => baseName(path).slice(0, 4) === baseName(source).slice(0, 4));
  const frame = subjectsOfFiles(sprite.length > 0 ? sprite : [source], options).find(
    ({ order, pictures }) => order === 'doom' && pictures[0]?.path === source,
  );
  return frame ?? subjectOfFiles(named.length > 0 ? named : [source]);
}

function gameEntries(
  entry: ModelEntry,
  { slots, options, lines }: ProjectModel,
  { game, gameDir }: Project,
  tiles: () => TileIndex,
  lookup: FileLookup,
): ModelEntry[] {
  const { title, binds } = GAME_FACTS[game];
  if (entry.settings.source !== binds) {
    throw new VoxtoolError('unsupported', `${title} has ${binds}s`, { hint: `Write source = "${binds}".` });
  }
  if (gameDir === undefined) {
    const hint = 'Set game-dir at the top of the file.';
    throw new VoxtoolError('missing', `source = "${binds}" needs the game's pictures`, { hint });
  }
  const overrides = Object.entries(entry.overrides).map(([target, layer]) => {
    if (layer.settings.tile ?? layer.settings.sprite) {
      const hint = `Give that target a [[model]] of its own, and skip this one under [model.${target}].`;
      throw new VoxtoolError('conflict', `source = "${binds}" needs the same ${binds}s in every target`, { hint });
    }
    const { source } = layer.settings;
    const subject = source && isPictureName(source) ? subjectOfFiles([source]) : undefined;
    return [target, source ? withSubject(layer, subject) : layer];
  });
  // The game's picture is the best fallback that there can be.
  const kept = lines.fallback ? {} : { fallback: false };
  const sculpted = (subject: Subject, own: Layer['settings']): ModelEntry => ({
    ...entry,
    overrides: Object.fromEntries(overrides),
    settings: { ...entry.settings, ...kept, ...own, source: subject.pictures[0].path, subject },
  });
  if (slots.length === 0) return [entry];
  const shaping = { ...options, views: options.sides };
  if (binds === 'sprite') {
    const frames = slots.flatMap((name) => subjectsOfSprite(gameDir, String(name), shaping, lookup));
    return frames.map((frame) => sculpted(frame, { sprite: [frame.name.replace('^', '\\')] }));
  }
  const numbers = slots.map(Number);
  const sets = runsOf(numbers, 1).flatMap((run) =>
    subjectsOfTiles(tiles(), [run[0], run[run.length - 1]], shaping, game),
  );
  return sets.map((set) =>
    sculpted(set, { tile: numbers.filter((one) => set.pictures.some(({ tile }) => tile === one)) }),
  );
}
