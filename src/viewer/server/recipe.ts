// The command and the project keys that make a mesh into what the page shows.

import { readModel } from '../../assets/model-files.js';
import { isBuiltinPalette } from '../../assets/palette-source.js';
import { dashed, optionsIn } from '../../core/options.js';
import { baseName } from '../../core/paths.js';
import { scale, type Vec3 } from '../../core/vec.js';
import { WITHOUT_SKIN } from '../../formats/mesh/materials.js';
import { optionsOfJob } from '../../mod/build/make-model.js';
import { subjectOf } from '../../mod/build/sculpt-model.js';
import type { ModelOptions } from '../../mod/project/project.js';
import { tomlOf } from '../../mod/project/toml.js';
import { MODEL_OPTIONS, PLAIN_LOOK } from '../../operations/convert/options.js';
import { SCULPT_OPTIONS } from '../../operations/sculpt/options.js';
import { isPictureName } from '../../operations/sculpt/subjects.js';
import { DEFAULT_TARGET, type Target } from '../../ports/index.js';
import type { Recipe } from '../shared/protocol.js';
import { tuningIn } from '../shared/tuning.js';
import type { OpenModels, PaletteOrigin } from './open-models.js';
import type { VoxelFiles } from './preview/files.js';
import { type ModelSource, targetOfProject } from './preview/sources.js';

/** What decided a model's files, beyond its source. */
export interface Choices {
  target: Target;
  /** Where its palette is from, unless one was made for it. */
  palette?: PaletteOrigin;
  /** Whether that palette was chosen on the page. */
  isOtherPalette: boolean;
  /** The pivot, if it was moved on the page. */
  pivot?: Vec3;
}

/** How to get `made` from `source` without the viewer. */
export function recipeOf(source: ModelSource, made: VoxelFiles, choices: Choices, openModels: OpenModels): Recipe {
  const { project, ownTable = '[[model]]' } = source;
  const { drops, options: view } = openModels;
  const { files, notes, resize = 1 } = made;

  // The page is not told where a dropped file came from, and its copy goes when the command ends.
  const named = (path: string): string => (drops.holds(path) ? `./${baseName(path)}` : path);
  const origin = choices.palette?.palette;
  const palette = origin === undefined || isBuiltinPalette(origin) ? choices.palette : { palette: named(origin) };
  const options: ModelOptions = {
    ...made.options,
    allowMissingSkins: notes.some((note) => note.endsWith(WITHOUT_SKIN)) || undefined,
  };
  if (options.skin) options.skin = named(options.skin);
  const moved = choices.pivot && { pivot: scale(choices.pivot, 1 / resize) };

  const target = project ? targetOfProject(project, choices.target) : choices.target;
  const flags = optionsOfJob({ source: source.path, target, options, drawScale: resize, fallback: false });
  const onTile = options.pivot === 'tile' ? files.map(({ bytes }) => readModel(bytes).model.pivot) : [];
  // The frames and parts that stand on a tile may each have a pivot of their own, which no flag gives.
  const subject = subjectOf({ source: source.path, options });
  const isOnePicture = isPictureName(source.path) && subject?.pictures.length === 1;
  const hasCommand = new Set(onTile.map(String)).size <= 1 && (!subject || isOnePicture);
  const commands = view.convertCommand?.(named(source.path), {
    ...withoutDefaults(subject ? optionsIn(SCULPT_OPTIONS, flags) : flags),
    pivot: choices.pivot ?? onTile[0] ?? flags.pivot,
    target: target === DEFAULT_TARGET ? undefined : target,
    ...palette,
  });

  // In a project, plain values are spelt out too, as its defaults may have others.
  const modelKeys = project
    ? { ...PLAIN_LOOK, ...tuningIn(options), ...moved }
    : { source: named(source.path), ...withoutDefaults(options), ...moved };
  const topKeys = project && !choices.isOtherPalette ? [] : tomlLines({ ...palette });
  const rivals = options.size === undefined ? [] : [`# Take out its ${MODEL_OPTIONS.size.conflicts.join(' or ')}.`];
  const heading = project ? [`# In this model's ${ownTable}:`, ...rivals] : [ownTable];
  return {
    commands: (hasCommand && commands) || [],
    keys: [
      ...(project && topKeys.length > 0 ? ['# At the top:'] : []),
      ...topKeys,
      ...heading,
      ...tomlLines(modelKeys),
    ].join('\n'),
    dropped: [source.path, origin ?? ''].filter((path) => drops.holds(path)).map(baseName),
  };
}

const DEFAULTS = { ...optionsIn(MODEL_OPTIONS, {}), ...PLAIN_LOOK };

function withoutDefaults(options: object): object {
  return Object.fromEntries(
    Object.entries(options).filter(
      ([key, value]) => value !== (Reflect.get(DEFAULTS, key) ?? false) && value?.length !== 0,
    ),
  );
}

function tomlLines(keys: object): string[] {
  return Object.entries(keys).flatMap(([key, value]) =>
    value === undefined ? [] : `${dashed(key)} = ${tomlOf(value)}`,
  );
}
