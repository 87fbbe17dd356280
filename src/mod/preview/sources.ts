// What the viewer knows of a model before it has read it.

import type { FileLookup } from '../../core/lookup.js';
import type { Target } from '../../core/target.js';
import { type ModBindings, readBindings, type TileReplacement } from '../bindings/index.js';
import { type ModelOptions, modelsFor, type Project } from '../project/project.js';
import type { ModelUse, Problem } from './protocol.js';

/** Where a model comes from. It is plain data, and a change to it is a change to the model. */
export interface ModelSource {
  /** A voxel file, a mesh or an MD3 player's folder. */
  path: string;
  uses: ModelUse[];
  /** How a mesh is converted, if no project says. */
  options?: ModelOptions;
  /** The project that makes it, with no other model left in. */
  project?: Project;
  /** The mod's own picture for the first tile that shows it. */
  tile?: TileReplacement;
  /** The files that are numbered in a row with it, itself among them. */
  sequence?: string[];
}

/** The target for which a project is shown: `wanted`, if the project is built for that. */
export function targetOfProject({ targets }: Project, wanted: Target): Target {
  return targets.includes(wanted) ? wanted : targets[0];
}

/** A project's models, in the order of its file. */
export function sourcesOfProject(whole: Project, target: Target): ModelSource[] {
  return whole.models.flatMap((entry) => {
    const project = { ...whole, models: [entry] };
    return modelsFor(project, targetOfProject(project, target)).map(({ source, slots, drawScale, spin = false }) => {
      const places = slots.map((slot) => (typeof slot === 'number' ? { tile: slot } : { sprite: slot }));
      return { path: source, project, uses: places.map((place) => ({ ...place, scale: drawScale, spin })) };
    });
  });
}

/** The models that a DEF, a folder or an archive puts on tiles and sprites, and the errors that were met on the way. */
export function sourcesOfMod(
  path: string,
  lookup: FileLookup,
  options: { target: Target; gameDir?: string },
): { sources: ModelSource[]; errors: Problem[]; game: ModBindings['game'] } {
  const { bindings, tiles, findings, game } = readBindings(path, lookup, options);
  const pictures = new Map(tiles.map((replacement) => [replacement.tile as number | undefined, replacement]));
  const sources = new Map<string, ModelSource>();
  const errors: Problem[] = findings.filter(({ severity }) => severity === 'error');
  for (const { path, name, file, line, tile, sprite, scale, spin } of bindings) {
    if (path === undefined) {
      errors.push({ file, line, message: `cannot find the model "${name}"`, hint: '"voxtool check" says more.' });
      continue;
    }
    const source = sources.get(path) ?? { path, uses: [], tile: pictures.get(tile) };
    source.uses.push({ tile, sprite, scale, spin });
    sources.set(path, source);
  }
  return { sources: [...sources.values()], errors, game };
}

/** For each path in a run such as `walk000.kvx`, `walk001.kvx`, the whole run. */
export function sequencesOf(paths: readonly string[]): Map<string, string[]> {
  const numbered = paths.flatMap((path) => {
    const [, stem, digits, extension] = /^(.*?)(\d{2,})(\.[^./]+)$/s.exec(path.toLowerCase()) ?? [];
    return digits ? { path, pattern: `${stem}*${extension}`, number: Number(digits) } : [];
  });
  const runs = new Map<string, string[]>();
  const sequences = new Map<string, string[]>();
  for (const { path, pattern, number } of numbered.sort((a, b) => a.number - b.number)) {
    const run = runs.get(`${pattern} ${number - 1}`) ?? [];
    runs.set(`${pattern} ${number}`, run);
    sequences.set(path, run);
    run.push(path);
  }
  return new Map([...sequences].filter(([, run]) => run.length > 1));
}
