// Writes a new project file, with comments that lead its owner on.

import { groupBy } from '../../../core/lists.js';
import { GAME_FACTS, GAMES, type Game } from '../../../ports/games.js';
import { defaultTargets, PORT_FACTS, type Target, targetsOfGame } from '../../../ports/index.js';
import { anyOf } from '../keys.js';
import { PROJECT_VERSION } from '../project.js';
import { inRanges, type Slot } from '../slots.js';
import { tomlOf } from '../toml.js';
import { idleModel } from './pack-comments.js';

/** Keys as the file has them, such as `raze.spin`. One without a value is left out. */
export type Keys = Record<string, unknown>;

/** A model of a new project. */
export interface DraftModel {
  source: string;
  slots: Slot[];
  keys?: Keys;
  /** The lines of comment above it. */
  comments?: string[];
  /** It is the same for models that belong in one `[[list]]`. */
  list?: string;
}

/** What a project takes from a pack beside its models. */
export interface PackDraft {
  /** Those at the top. */
  keys: Keys;
  groups: { name: string; keys: Keys }[];
  /** The comments that stood after its last model. */
  comments: string[];
}

/** A project that is being drafted from a pack. */
export interface Drafting extends PackDraft {
  game?: Game;
  /** The ports for which the pack has scripts. */
  targets: Target[];
  models: DraftModel[];
}

/** A new project. Its paths are as the file is to have them. */
export interface ProjectDraft {
  name: string;
  game: Game;
  targets: readonly Target[];
  gameDir?: string;
  palette?: string;
  /** If the models come from a pack that works already, the build must change nothing about them. */
  pack?: PackDraft;
  models: DraftModel[];
}

const COMMENT_COLUMN = 34;
const LONGEST_LINE = 110;

/** A pack of more models than this gets a line for each, and not a table. */
const MOST_TABLES = 20;
/** The keys that stay with their model even if the whole list has them. */
const NEVER_SHARED = /^([\w-]+\.)?(source|pivot|if-match|note|animat.*)$/;

/** The text of a project file. */
export function writeDraft(draft: ProjectDraft): string {
  const { game, pack, models } = draft;
  const sections = [
    headOf(draft),
    defaultsOf(draft),
    ...(pack?.groups ?? []).map(({ name, keys }) => [`[group.${name}]`, ...linesOf(keys)]),
    ...(hasLists(draft)
      ? [...groupBy(models, ({ list }) => list).values()].map((list) => listOf(list, game))
      : models.map((model) => [...asComments(model.comments), '[[model]]', ...linesOf(keysOf(model, game))])),
    asComments(pack?.comments),
  ];
  const texts = sections.filter((lines) => lines.length > 0).map((lines) => lines.join('\n'));
  return `${texts.join('\n\n')}\n`;
}

function headOf({ name, game, targets, gameDir, palette, pack }: ProjectDraft): string[] {
  const facts = GAME_FACTS[game];
  return [
    '# A voxtool project. "voxtool build" makes its mods, in dist/.',
    `# Paths start at ${pack?.keys['source-dir'] ? 'source-dir, if they name a source or an extra file' : 'this folder'}. Write them with forward slashes.`,
    line('version', PROJECT_VERSION),
    line('name', name),
    line('game', game, anyOf(GAMES).replaceAll('"', '')),
    line(
      'targets',
      targets,
      `${facts.title} has ${anyOf(targetsOfGame(game)).replaceAll('"', '').replace(' or ', ' and ')}`,
    ),
    line(
      gameDir ? 'game-dir' : '# game-dir',
      gameDir ?? `C:/Games/${facts.title}`,
      'The installed game. It is only read',
    ),
    ...(palette ? [line('palette', palette, "Leave this out to use game-dir's, as the game does")] : []),
    ...(pack && !pack.keys.title
      ? [line('# title', name, 'With author, description and mod-version, it heads each script')]
      : []),
    ...linesOf(keysForTargets(pack?.keys ?? {}, targets)),
  ];
}

/** The top `keys`, less those for files that none of the `targets` would write. */
function keysForTargets(keys: Keys, targets: readonly Target[]): Keys {
  const defs = targets.flatMap((target) => PORT_FACTS[target].def ?? []);
  const isIdle = (key: string): boolean =>
    key === 'models-ini' ? defs.length === 0 : key.startsWith('addon-') && !defs.some((def) => def.servesLauncher);
  return Object.fromEntries(Object.entries(keys).filter(([key]) => !isIdle(key)));
}

const hasLists = ({ pack, models }: ProjectDraft): boolean => pack !== undefined && models.length > MOST_TABLES;

function defaultsOf(draft: ProjectDraft): string[] {
  const { game, pack } = draft;
  const target = defaultTargets(game).at(-1);
  const { binds: picture } = GAME_FACTS[game];
  const forPack = [
    line('fallback', false, `Keep the game's own ${picture}s`),
    line('as-is', true, 'Each KVX goes in byte for byte, under its own path'),
  ];
  const forModels = [
    line('# size', 64, 'Voxels along the longest side'),
    ...(picture === 'sprite' ? [] : [line('# aspect', 'build', 'Keep proportions on an ordinary sprite')]),
    line('# like', 'voxel-pack.zip', 'Bake light in, with the tone and grain of a pack'),
    line('# fallback', false, `Keep the game's ${picture}, and draw no picture of the model`),
  ];
  return [
    '# These hold for every model that does not say otherwise. Any option of "voxtool convert" can go here.',
    '[defaults]',
    ...(pack ? forPack : forModels),
    line('# draw-scale', 0.5, 'Draw each voxel at half the size'),
    line('# spin', true),
    '',
    hasLists(draft)
      ? `# A model is one line of a list, and reaches every target. A key such as ${target}.spin holds for that one alone.`
      : `# A table such as [model.${target}] below a model overrides its keys for that target.`,
  ];
}

function keysOf({ source, slots, keys }: DraftModel, game: Game): Keys {
  const listed = inRanges(slots);
  return { source, [GAME_FACTS[game].binds]: listed.length === 1 ? listed[0] : listed, ...keys };
}

/** A `[[list]]`, with the keys that all of its models have above them. */
function listOf(models: readonly DraftModel[], game: Game): string[] {
  const isShared = ([key, value]: [string, unknown]): boolean =>
    !NEVER_SHARED.test(key) && models.every(({ keys }) => keys?.[key] === value);
  const shared = Object.fromEntries(Object.entries(models[0].keys ?? {}).filter(isShared));
  const rows = models.flatMap((model) => {
    const own = Object.entries(keysOf(model, game)).filter(([key]) => !(key in shared));
    const comments = model.comments?.map((comment) => {
      const idle = idleModel(comment);
      return idle ? rowOf(idle) : comment;
    });
    return [...asComments(comments), rowOf(Object.fromEntries(own))];
  });
  return ['[[list]]', ...linesOf(shared), 'models = [', ...rows.map((row) => `  ${row}`), ']'];
}

function rowOf(keys: Keys): string {
  const given = Object.entries(keys).filter(([, value]) => value !== undefined);
  return `{ ${given.map(([key, value]) => line(key, value)).join(', ')} },`;
}

function linesOf(keys: Keys): string[] {
  return Object.entries(keys).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const isLong = Array.isArray(value) && line(key, value).length > LONGEST_LINE;
    return isLong ? [`${key} = [`, ...value.map((item) => `  ${tomlOf(item)},`), ']'] : line(key, value);
  });
}

const asComments = (lines: readonly string[] = []): string[] => lines.map((text) => `# ${text}`);

function line(key: string, value: unknown, comment?: string): string {
  const assignment = `${key} = ${tomlOf(value)}`;
  return comment ? `${assignment.padEnd(COMMENT_COLUMN)}  # ${comment}` : assignment;
}
