// Everything about one pack that can be told without opening its models.

import { type Finding, fault, foundAt, type Severity } from '../../core/finding.js';
import { baseName, extensionOf, folderOf } from '../../core/paths.js';
import { plural } from '../../core/text.js';
import { NUMBERED_ART } from '../../formats/game/art.js';
import { MODEL_EXTENSIONS } from '../../formats/voxel/index.js';
import { PORT_FACTS, programOf, type Target } from '../../ports/index.js';
import { voxelLumps } from '../packs/doom-lumps.js';
import { isEntryName, VOXEL_DAT } from '../packs/entries.js';
import { bindingsOf, type Routes } from '../packs/index.js';
import { belongsToGame, type Pack } from '../packs/pack.js';
import { isDefName, isScriptName } from '../packs/sources.js';
import { checkArt } from './art.js';
import { checkBloodChain } from './blood-chain.js';
import { checkDoubles } from './doubles.js';
import { checkDrift } from './drift.js';
import { buriedVoxelDefs, extraDefs, nothingLoaded, unaskedDefs } from './entries.js';
import { mentionsIn, switchedOff } from './mentions.js';
import type { ModelUse } from './model.js';
import { checkPortLimits } from './port-limits.js';
import { checkImports } from './tile-imports.js';
import { checkNames, followViews, type View } from './views.js';

/** A model to be checked. */
export interface PackModel extends ModelUse {
  path: string;
  /**
   * Set if the target does not load it though the pack knows of it: to `warning` if it is in a DEF that players may
   * add, and to `oddity` if it is commented out or is for another port.
   */
  worst?: Exclude<Severity, 'error'>;
}

/** The faults in a pack's scripts and tables, and the models that remain to be checked. */
export interface Survey {
  findings: Finding[];
  models: PackModel[];
  views: View[];
}

const UNUSED = fault(
  'warning',
  'unused-model',
  'nothing uses this model',
  'Bind it to a tile or a sprite, or delete it.',
);

/** Surveys a pack. With a `script`, it covers that and what it names, and leaves the rest alone. */
export function surveyPack(pack: Required<Pack>, target: Target, script?: string): Survey {
  const { files } = pack;
  const views = followViews(pack, target, script);
  const routes = views.map((view) => view.routes);
  const loaded = loadedModels(routes, pack);
  const findings = [...views.flatMap((view) => checkRoutes(view, target)), ...checkNames(views, files, target)];
  if (script !== undefined) return { findings, models: [...loaded.values()], views };

  const entries = routes.flatMap((each) => each.entries);
  const isLoading = entries.length > 0 || loaded.size > 0;
  const extras = extraDefs(entries, pack, files);
  const isScript = (path: string): boolean => isScriptName(path) || entries.includes(path);
  const scripts = files.filter((path) => isScript(path) && !VOXEL_DAT.test(baseName(path)));
  const isMentioned = mentionsIn(scripts, pack);
  const others = modelFiles(views, files, target).filter((path) => !loaded.has(path));
  const unused = scripts.length > 0 || isLoading ? others.filter((path) => isLoose(path) && !isMentioned(path)) : [];
  const worstOf = (path: string): PackModel['worst'] => {
    if (extras.models.has(path)) return 'warning';
    return isLoading && isMentioned(path) ? 'oddity' : undefined;
  };
  const art = files.filter((path) => NUMBERED_ART.test(baseName(path)));
  return {
    findings: [
      ...findings,
      ...art.flatMap((path) => checkArt(path, pack.lookup, target)),
      ...(isLoading ? unaskedDefs(entries, target) : nothingLoaded(pack, files, target)),
      ...(PORT_FACTS[target].packaging === 'voxeldef' ? buriedVoxelDefs(entries, files) : []),
      ...extras.findings,
      ...checkDrift(pack, target, views),
      ...checkComments(routes, others, pack),
      ...unused.map((file) => foundAt({ file }, UNUSED)),
    ],
    models: [...loaded.values(), ...others.map((path) => ({ path, worst: worstOf(path) }))],
    views,
  };
}

/** What block comments keep from being loaded: some of the `unloaded` models, or whole DEFs. */
function checkComments(routes: Routes[], unloaded: string[], pack: Required<Pack>): Finding[] {
  const comments = routes.flatMap(({ results }) => results).flatMap((result) => result.comments);
  const read = new Set(routes.flatMap(({ defs }) => defs).flatMap(({ files }) => files));
  const unread = pack.files.filter((path) => isDefName(path) && !isEntryName(path) && !read.has(path));
  return switchedOff(comments, [...unloaded.filter(isLoose), ...unread], pack);
}

function modelFiles(views: View[], files: string[], target: Target): string[] {
  const named = files.filter((path) => MODEL_EXTENSIONS.includes(extensionOf(path)));
  const lumps = PORT_FACTS[target].packaging === 'voxeldef' ? views.flatMap(({ pack }) => voxelLumps(pack)) : [];
  return [...new Set([...named, ...lumps])];
}

/** A KV6 or a VOX is a source, and a model in an RFF is found by its id. */
function isLoose(path: string): boolean {
  return /^(kvx)?$/.test(extensionOf(path)) && extensionOf(folderOf(path)) !== 'rff';
}

/** The models that the target loads, by path. Those of the installed game are not the pack's to mend. */
function loadedModels(routes: Routes[], pack: Pack): Map<string, PackModel> {
  const entries = routes.flatMap(({ voxelDefs }) => voxelDefs).flatMap((voxelDef) => voxelDef.entries);
  const overriding = new Set(entries.filter(({ options }) => options.overridepalette).map(({ name }) => name));
  const models = new Map<string, PackModel>();
  for (const { bindings, references } of routes.flatMap(({ results }) => results)) {
    for (const use of [...references.filter(({ kind }) => kind === 'model'), ...bindings]) {
      const { path, name } = use;
      if (path === undefined || belongsToGame(path, pack)) continue;
      const isResource = 'route' in use && use.route === 'rff';
      const before = models.get(path);
      const overridesPalette = overriding.has(name) || before?.overridesPalette;
      models.set(path, { ...before, path, isBound: true, overridesPalette, ...(isResource && { isResource }) });
    }
  }
  return models;
}

function checkRoutes({ routes, pack }: View, target: Target): Finding[] {
  const { results, chain } = routes;
  const defTiles = new Set(bindingsOf(routes, 'def').map(({ tile }) => tile));
  return [
    ...results.flatMap((result) => [...result.findings, ...checkDoubles(result)]),
    ...checkImports(routes.defs, target),
    ...checkPortLimits(routes, pack, target),
    ...(chain ? checkBloodChain(chain, { pack, target, defTiles }) : []),
    ...checkSpin(routes, target),
  ];
}

/** Of EDuke32's family only NBlood knows `rotate`. A pack that has a DEF for Raze shares the word with it. */
function checkSpin({ defs, game }: Routes, target: Target): Finding[] {
  const spinning = defs.flatMap(({ voxels }) => voxels.filter(({ spin }) => spin));
  const { def, spins, title } = programOf(target, game);
  if (!def || spins || game === undefined || spinning.length === 0) return [];
  const message = `${title} ignores rotate, which ${plural(spinning.length, 'model has', 'models have')}`;
  return [foundAt(spinning[0], fault('oddity', 'ignored-by-port', message, 'Only NBlood and Raze spin a voxel.'))];
}
