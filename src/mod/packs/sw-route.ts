import { filesBelow } from '../../core/find-files.js';
import { type Finding, fault, foundAt } from '../../core/finding.js';
import { option } from '../../core/option-names.js';
import { baseName } from '../../core/paths.js';
import { plural } from '../../core/text.js';
import { quote } from '../../formats/game/script.js';
import type { SwVoxel, SwVoxFil } from '../../formats/game/swvoxfil.js';
import { locate, type Pack } from './pack.js';
import { type Binding, emptyResult, type RouteResult } from './types.js';

/**
 * The models that SWVOXFIL.TXT binds. A tile shows whichever model was the last to be loaded under its id. The ports
 * skip a line whose file is missing, which does no harm if the tile is among the `defTiles`.
 */
export function followSwVoxFil({ voxels, findings }: SwVoxFil, pack: Pack, defTiles: Set<unknown>): RouteResult {
  const lines = voxels.map((voxel) => ({ ...voxel, path: locate(pack, voxel.name) }));
  const found = lines.filter(({ path }) => path !== undefined);
  const missing = lines.filter(({ path }) => path === undefined);
  const fromGame = new Set(leftToGame(missing, voxels, pack));
  const idle = new Set(missing.filter((voxel) => !fromGame.has(voxel) && defTiles.has(voxel.tile)));

  const loaded = new Map(found.map((voxel) => [voxel.id, voxel]));
  const shownTiles = new Set(found.map(({ tile }) => tile));
  const bindings = lines.flatMap((voxel): Binding[] => {
    if (idle.has(voxel) || (!voxel.path && shownTiles.has(voxel.tile))) return [];
    const { file, line, tile, id } = voxel;
    const { name, path } = (voxel.path && loaded.get(id)) || voxel;
    const stock = (voxel.isStock || fromGame.has(voxel)) && { isStock: true };
    return [{ route: 'swvoxfil', tile, name, path, scale: 1, spin: false, id, file, line, ...stock }];
  });
  const unmarked = [...fromGame].filter(({ isStock }) => !isStock);
  return {
    ...emptyResult(),
    bindings,
    references: lines
      .filter((voxel) => !fromGame.has(voxel) && !idle.has(voxel))
      .map(({ file, line, name, path }) => ({ kind: 'model', file, line, name, path })),
    findings: [
      ...findings,
      ...missingFiles(unmarked, "which may be the game's own", `Pass ${option('gameDir')} to make sure.`),
      ...missingFiles([...idle], 'where a DEF gives the tile its model', 'Correct the paths, or take the lines out.'),
    ],
  };
}

/** With no game at hand, a plain name that the pack has nowhere may be one of the game's, unless the list tells. */
function leftToGame<T extends SwVoxel>(missing: T[], all: SwVoxel[], pack: Pack): T[] {
  if (pack.game.length > 0 || missing.length === 0) return [];
  if (all.some(({ isStock }) => isStock)) return missing.filter(({ isStock }) => isStock);
  const files = pack.files?.length ? pack.files : filesBelow(pack.root, pack.lookup);
  const names = new Set(files.map((path) => baseName(path).toLowerCase()));
  return missing.filter(({ name }) => /^[\w-]{1,8}\.kvx$/i.test(name) && !names.has(name.toLowerCase()));
}

/** One warning for all of `lines`, at the first. */
function missingFiles(lines: SwVoxel[], remark: string, hint: string): Finding[] {
  if (lines.length === 0) return [];
  const count = plural(lines.length, 'line names a model that is', 'lines name models that are');
  const message = `${count} not there, starting with ${quote({ text: lines[0].name })}, ${remark}`;
  return [foundAt(lines[0], fault('warning', 'missing-file', message, hint))];
}
