// The plain lists of tiles and models: Refreshed Supply's extraVoxels.txt and XMAPEDIT's MODELS.INI.

import { findFileIn } from '../../core/find-files.js';
import { normalizePath } from '../../core/paths.js';
import { type ModelList, readExtraVoxels } from '../../formats/game/extra-voxels.js';
import { MODELS_INI, readModelsIni } from '../../formats/game/models-ini.js';
import { tryReading } from './bad-input.js';
import { locate, type Pack } from './pack.js';
import { emptyResult, type RouteResult } from './types.js';

/** How many folders may lie between the game's and the pack's. */
const DEPTHS = [0, 1, 2, 3];

/** The models of the extraVoxels.txt at `file`. */
export function followExtraVoxels(file: string, pack: Pack): RouteResult {
  return resultOf(readExtraVoxels(pack.lookup.read(file), file), (name) => locate(pack, name));
}

/**
 * The models of a pack's MODELS.INI, if it has one. Its paths start at the game's folder, so the pack is taken to lie
 * as deep in that as lets most of them be found.
 */
export function followModelsIni(pack: Pack): (RouteResult & { file: string }) | undefined {
  const file = findFileIn([pack.root], MODELS_INI, pack.lookup);
  if (file === undefined) return undefined;
  const unread = { ...emptyResult(), file };
  const list = tryReading(file, unread.findings, () => readModelsIni(pack.lookup.read(file), file));
  if (!list) return unread;
  const results = DEPTHS.map((depth) =>
    resultOf(list, (name) => {
      const inside = normalizePath(name).split('/').slice(depth).join('/');
      return (inside && findFileIn(pack.own, inside, pack.lookup)) || findFileIn(pack.game, name, pack.lookup);
    }),
  );
  const found = ({ bindings }: RouteResult): number => bindings.filter(({ path }) => path).length;
  return { ...results.sort((a, b) => found(b) - found(a))[0], file };
}

function resultOf({ models, findings }: ModelList, pathOf: (name: string) => string | undefined): RouteResult {
  const bindings = models.map((model) => ({ ...model, route: 'list' as const, path: pathOf(model.name), scale: 1 }));
  const references = bindings.map(({ file, line, name, path }) => ({ kind: 'model' as const, file, line, name, path }));
  return { ...emptyResult(), bindings, references, findings };
}
