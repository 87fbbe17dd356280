import type { VoxtoolError } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Palette } from '../../core/palette.js';
import { baseName } from '../../core/paths.js';
import type { Target } from '../../core/target.js';
import { loadGameTiles } from '../game-tiles.js';
import type { Project } from '../project/project.js';
import { inOrder } from '../project/read.js';
import { TARGET_WRITERS } from '../targets/index.js';
import type { BuiltModel, TargetOutput } from '../targets/target.js';
import { asMistake, makeModels, plainMaker } from './make-models.js';
import { inProjectTerms, mergeNotes, type Note } from './notes.js';
import { projectPalette } from './palette.js';
import { standingNotes } from './standing.js';

/** A project's mods, or the mistakes that kept them from being built. */
export interface Build {
  targets: (TargetOutput & { target: Target })[];
  notes: Note[];
  mistakes: VoxtoolError[];
}

/** Builds each of a project's targets on this thread, with no cache. It writes nothing. */
export async function buildInMemory(project: Project, lookup: FileLookup): Promise<Build> {
  try {
    const { palette, notes } = await projectPalette(project, lookup);
    const { byTarget, mistakes } = await makeModels(project, palette, lookup, plainMaker(lookup));
    if (mistakes.length > 0) return { targets: [], notes, mistakes };
    const targets = [];
    for (const [target, models] of byTarget) {
      targets.push({ target, ...(await packTarget(project, target, models, palette, lookup)) });
    }
    return { targets, notes: mergeNotes([...notes, ...targets.flatMap((output) => output.notes)]), mistakes };
  } catch (error) {
    return { targets: [], notes: [], mistakes: inOrder([asMistake(error)], project.path) };
  }
}

/** The second half of a build: one target's files, from its models. */
export async function packTarget(
  project: Project,
  target: Target,
  models: BuiltModel[],
  palette: Palette | undefined,
  lookup: FileLookup,
): Promise<TargetOutput> {
  const tiles =
    project.gameDir === undefined || target === 'gzdoom' ? undefined : loadGameTiles(project.gameDir, lookup);
  const input = { project, target, models, palette, lookup, gameTiles: tiles?.size ? tiles : undefined };
  const output = await TARGET_WRITERS[target](input);
  const sourceNotes = models.flatMap(({ made, source, lines }) =>
    made.notes.map((note) => ({ message: `${baseName(source)}: ${inProjectTerms(note)}`, line: lines.source })),
  );
  return { ...output, notes: [...sourceNotes, ...standingNotes(input), ...output.notes] };
}
