// Writes a new project file, with comments that lead its owner on.

import { stringify } from 'smol-toml';
import { GAME_FACTS, GAMES, type Game } from '../../ports/games.js';
import { type Target, targetsOfGame } from '../../ports/index.js';
import { anyOf } from './keys.js';
import { PROJECT_VERSION } from './project.js';
import type { Slot } from './slots.js';

/** A model of a new project. */
export interface DraftModel {
  source: string;
  slots: Slot[];
  /** Whether it is a mesh that would look flat without baked light. */
  needsLight?: boolean;
  drawScale?: number;
  spin?: boolean;
  fallback?: boolean;
}

/** A new project. Its paths are as the file is to have them. */
export interface ProjectDraft {
  name: string;
  game: Game;
  targets: readonly Target[];
  gameDir?: string;
  palette?: string;
  extraFiles: string[];
  includes: string[];
  /** Whether the models come from a pack that works already, so that the build must change nothing about them. */
  isPack: boolean;
  models: DraftModel[];
}

const COMMENT_COLUMN = 34;
/** Tiles in a row are written as a range from this many on. */
const SHORTEST_RANGE = 3;

/** The text of a project file. */
export function writeDraft(draft: ProjectDraft): string {
  const sections = [headOf(draft), defaultsOf(draft), ...draft.models.map((model) => modelOf(model, draft.game))];
  return `${sections.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function headOf({ name, game, targets, gameDir, palette, extraFiles, includes }: ProjectDraft): string[] {
  const facts = GAME_FACTS[game];
  return [
    '# A voxtool project. "voxtool build" makes its mods, in dist/.',
    '# Paths start at this folder. Write them with forward slashes.',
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
    ...(includes.length > 0 ? [line('includes', includes, 'DEFs to include as they are')] : []),
    ...(extraFiles.length > 0 ? ['extra-files = [', ...extraFiles.map((file) => `  ${tomlOf(file)},`), ']'] : []),
  ];
}

function defaultsOf({ game, isPack }: ProjectDraft): string[] {
  const { binds: picture, needsPalette } = GAME_FACTS[game];
  const forPack = [
    line('fallback', false, `Keep the game's own ${picture}s`),
    ...(!needsPalette ? [] : [line('keep-indices', true, "The models are in the game's palette already")]),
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
    ...(isPack ? forPack : forModels),
    line('# draw-scale', 0.5, 'Draw each voxel at half the size'),
    line('# spin', true),
    '',
    `# A table such as [model.${targetsOfGame(game).at(-1)}] below a model overrides its keys for that target.`,
  ];
}

function modelOf({ source, slots, needsLight, drawScale = 1, spin, fallback }: DraftModel, game: Game): string[] {
  const listed = withRanges(slots);
  return [
    '[[model]]',
    line('source', source),
    line(GAME_FACTS[game].binds, listed.length === 1 ? listed[0] : listed),
    ...(needsLight ? [line('light', 'soft')] : []),
    ...(drawScale === 1 ? [] : [line('draw-scale', drawScale)]),
    ...(spin ? [line('spin', true)] : []),
    ...(fallback ? [line('fallback', true)] : []),
  ];
}

function withRanges(slots: readonly Slot[]): Slot[] {
  const runs: Slot[][] = [];
  for (const slot of slots) {
    const run = runs.at(-1);
    if (typeof slot === 'number' && run?.at(-1) === slot - 1) run.push(slot);
    else runs.push([slot]);
  }
  return runs.flatMap((run) => (run.length < SHORTEST_RANGE ? run : `${run[0]}-${run.at(-1)}`));
}

function line(key: string, value: unknown, comment?: string): string {
  const assignment = `${key} = ${tomlOf(value)}`;
  return comment ? `${assignment.padEnd(COMMENT_COLUMN)}  # ${comment}` : assignment;
}

/** A value as TOML has it. */
export function tomlOf(value: unknown): string {
  return Array.isArray(value)
    ? `[${value.map(tomlOf).join(', ')}]`
    : stringify({ v: value }).slice('v = '.length).trim();
}
