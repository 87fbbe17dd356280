// What the viewer knows of a model before it has read it.

import type { Remark } from '../../../core/errors.js';
import type { FileLookup } from '../../../core/lookup.js';
import { type ModBindings, readBindings, type TileReplacement } from '../../../mod/packs/index.js';
import { modelsFor } from '../../../mod/project/for-target.js';
import { sourceName } from '../../../mod/project/pictures.js';
import type { ModelOptions, Project, ProjectModel } from '../../../mod/project/project.js';
import { slotsOfPiece } from '../../../mod/project/slots.js';
import { programOf, type Target } from '../../../ports/index.js';
import type { ModelUse } from '../../shared/protocol.js';

/** Where a model comes from. It is plain data, and a change to it is a change to the model. */
export interface ModelSource {
  /** A voxel file, a mesh or an MD3 player's folder. */
  path: string;
  /** What the list calls it, if not by its file. */
  name?: string;
  uses: ModelUse[];
  /** How a mesh is converted, if no project says. */
  options?: ModelOptions;
  /** The project that makes it, with no other model left in. */
  project?: Project;
  /** Which of the project's models it is. It stays when the model gets another tile, or is made for another port. */
  key?: string;
  /** The table of the project file in which a pivot holds for this port, unless all ports get the same model. */
  ownTable?: string;
  /** The mod's own picture for the first tile that shows it. */
  tile?: TileReplacement;
  /** The files that are numbered in a row with it, itself among them. */
  sequence?: string[];
  /** What its tile runs through, if the project gives it `animate-to`. */
  tileRun?: TileRun;
}

/** Tiles that are shown in turn. Each of `frames` is the project with just the model of one of them. */
export interface TileRun {
  name: string;
  frames: Project[];
  speed: number;
  oscillates: boolean;
}

/** The target for which a project is shown: `wanted`, if the project is built for that. */
export function targetOfProject({ targets }: Project, wanted: Target): Target {
  return targets.includes(wanted) ? wanted : targets[0];
}

/** A project's models as `wanted` gets them, in the order of its file. */
export function sourcesOfProject(whole: Project, wanted: Target): ModelSource[] {
  const target = targetOfProject(whole, wanted);
  const timesUsed = new Map<string | undefined, number>();
  const projectOfTile = new Map<number, Project>();
  const listed = whole.models.flatMap((entry) => {
    const shared = entry.settings.source ?? entry.list?.settings.source;
    timesUsed.set(shared, (timesUsed.get(shared) ?? 0) + 1);
    const key = [whole.path, shared, timesUsed.get(shared)].join('\n');
    const project = { ...whole, models: [entry] };
    return modelsFor(project, target).map((model) => {
      const { source, drawScale, spin = false, isPivotForTarget } = model;
      // A map may have a monster on any view of its first frame.
      const slots = model.tileStep ? slotsOfPiece(model, 0, 1) : model.slots;
      const places = slots.map((slot) => (typeof slot === 'number' ? { tile: slot } : { sprite: slot }));
      const uses = places.map((place) => ({
        ...place,
        scale: drawScale,
        spin: spin && programOf(target, whole.game).spins === true,
      }));
      const ownTable = isPivotForTarget || differsByTarget(project) ? `[model.${target}]` : undefined;
      for (const slot of slots) if (typeof slot === 'number') projectOfTile.set(slot, project);
      return { model, source: { path: source, name: sourceName(model), uses, project, key, ownTable } };
    });
  });
  return listed.map(({ model, source }) => ({ ...source, tileRun: tileRunOf(model, projectOfTile) }));
}

/** Tiles without a model are left out. */
function tileRunOf(
  { tileAnimation, slots: [first] }: ProjectModel,
  projectOfTile: ReadonlyMap<number, Project>,
): TileRun | undefined {
  if (!tileAnimation || typeof first !== 'number') return undefined;
  const { type, speed, last } = tileAnimation;
  const frames = [...projectOfTile]
    .filter(([tile]) => tile >= Math.min(first, last) && tile <= Math.max(first, last))
    .sort(([a], [b]) => Math.abs(a - first) - Math.abs(b - first))
    .map(([, project]) => project);
  return { name: `Tiles ${first} to ${last}`, frames, speed, oscillates: type === 'oscillate' };
}

/** Whether the targets make a project's one model from other files or options, so that no pivot suits them all. */
function differsByTarget(project: Project): boolean {
  const models = project.targets.flatMap((target) => modelsFor(project, target));
  return new Set(models.map(({ source, options }) => JSON.stringify([source, options]))).size > 1;
}

/** The models that a DEF, a folder or an archive puts on tiles and sprites, and the errors that were met on the way. */
export function sourcesOfMod(
  path: string,
  lookup: FileLookup,
  options: { target: Target; gameDir?: string },
): { sources: ModelSource[]; errors: Remark[]; game: ModBindings['game'] } {
  const { bindings, tiles, findings, game } = readBindings(path, lookup, options);
  const pictures = new Map(tiles.map((replacement) => [replacement.tile as number | undefined, replacement]));
  const sources = new Map<string, ModelSource>();
  const errors: Remark[] = findings.filter(({ severity }) => severity === 'error');
  for (const { path, name, file, line, tile, sprite, scale, spin, isStock } of bindings) {
    if (path === undefined && isStock) continue;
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
