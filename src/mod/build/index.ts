import { loadGameTiles } from '../../assets/game-tiles.js';
import { asBadInput, type VoxtoolError } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Palette } from '../../core/palette.js';
import { GAME_FACTS } from '../../ports/games.js';
import { noMaphacksInWords, PORT_FACTS, programOf, type Target } from '../../ports/index.js';
import { isMaphackName } from '../packs/maphacks.js';
import { groupsLeftOut, projectFor } from '../project/for-target.js';
import { inOrder } from '../project/mistakes.js';
import { sourceName } from '../project/pictures.js';
import { losesLetters, plainName } from '../project/plain-names.js';
import type { Project } from '../project/project.js';
import { writeMod } from '../targets/index.js';
import type { BuiltModel, Note, TargetInput, TargetOutput } from '../targets/target.js';
import { type ModelMaker, makeModels, plainMaker } from './make-models.js';
import { inProjectTerms, mergeNotes, type PlacedNote } from './notes.js';
import { projectPalette } from './palette.js';
import { standingNotes } from './standing.js';
import { viewNotes } from './view-notes.js';

/** What is packed into one target's files. */
export type PackInput = Pick<TargetInput, 'project' | 'target' | 'models' | 'palette'>;

/** Gives a target's mod as it was kept, or calls `pack` with a lookup through which it learns what the mod depends on. */
export type PackCache<Output> = (
  input: PackInput,
  pack: (lookup: FileLookup) => Promise<TargetOutput>,
) => Promise<Output>;

/** How a build is run. Without any of these it makes everything anew, on this thread. */
export interface BuildOptions<Output> {
  maker?: ModelMaker;
  cache?: PackCache<Output>;
  /** Packs the models that could be made even if others could not, so as to find every mistake. */
  carryOn?: boolean;
}

/** A project's mods, as far as its mistakes let them be built. */
export interface Build<Output = TargetOutput> {
  palette?: Palette;
  /** The models that could be made, with the output of each target that could be packed. */
  targets: { target: Target; models: BuiltModel[]; output?: Output }[];
  notes: PlacedNote[];
  /** The plain keys that each `like` stands for. */
  tones: Note[];
  mistakes: VoxtoolError[];
}

/** Builds each of a project's targets. It writes nothing, and bad input is among the mistakes. */
export async function buildMod<Output extends { notes: Note[] } = TargetOutput>(
  project: Project,
  lookup: FileLookup,
  { maker = plainMaker(lookup), cache, carryOn }: BuildOptions<Output> = {},
): Promise<Build<Output | TargetOutput>> {
  const build: Omit<Build<Output | TargetOutput>, 'notes'> & { notes: Note[] } = {
    targets: [],
    notes: [],
    tones: [],
    mistakes: [],
  };
  const record = (error: unknown): undefined => void build.mistakes.push(asBadInput(error));
  try {
    const { palette, notes } = await projectPalette(project, lookup);
    const { byTarget, mistakes, tones } = await makeModels(project, palette, lookup, maker);
    Object.assign(build, { palette, notes, tones, mistakes });
    const packedExtras = new Map();
    for (const [target, models] of mistakes.length === 0 || carryOn ? byTarget : []) {
      const input = { project: projectFor(project, target), target, models, palette };
      const pack = (files: FileLookup): Promise<TargetOutput> => packTarget({ ...input, lookup: files, packedExtras });
      const output = await (cache ? cache(input, pack) : pack(lookup)).catch(record);
      build.targets.push({ target, models, output });
      build.notes.push(...(output?.notes ?? []), ...groupNotes(project, target));
    }
  } catch (error) {
    record(error);
  }
  return { ...build, notes: mergeNotes(build.notes, project), mistakes: inOrder(build.mistakes, project) };
}

/** The second half of a build: one target's files, from its models. */
async function packTarget(given: Omit<TargetInput, 'gameTiles'>): Promise<TargetOutput> {
  const { project, models, lookup } = given;
  const tiles =
    project.gameDir === undefined || GAME_FACTS[project.game].binds !== 'tile'
      ? undefined
      : loadGameTiles(project.gameDir, lookup);
  const input = { ...given, gameTiles: tiles?.size ? tiles : undefined };
  const output = await writeMod(input);
  const sourceNotes = models.flatMap(({ made, source, options, lines }) =>
    made.notes.map((note) => ({
      message: `${sourceName({ source, options })}: ${inProjectTerms(note)}`,
      line: lines.source,
    })),
  );
  return {
    ...output,
    notes: [
      ...sourceNotes,
      ...nameNotes(input),
      ...maphackNotes(input),
      ...standingNotes(input),
      ...viewNotes(input),
      ...output.notes,
    ],
  };
}

function maphackNotes({ project: { game, extraFiles }, target }: TargetInput): Note[] {
  const { def, maphacks } = programOf(target, game);
  const areIdle = def && !maphacks && extraFiles.some(({ name }) => isMaphackName(name));
  return areIdle ? [{ message: noMaphacksInWords(target, game) }] : [];
}

function groupNotes(project: Project, target: Target): Note[] {
  const message = `${PORT_FACTS[target].title} cannot leave a group to the player, so it is left out unless enabled = true`;
  const unasked = groupsLeftOut(project, target).filter(({ ownExtras }) => ownExtras[target]?.enabled !== false);
  return unasked.map(({ line }) => ({ message, line }));
}

function nameNotes({ project: { name }, target }: TargetInput): Note[] {
  if (PORT_FACTS[target].packaging === 'patch' || !losesLetters(name)) return [];
  const clash = `the files of "${name}" are called "${plainName(name, 'mod')}", as another mod's may be`;
  return [{ message: `${clash}; set name to one of its own in the letters A to Z` }];
}
