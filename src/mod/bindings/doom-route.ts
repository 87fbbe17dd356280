// GZDoom's two ways to a model: an entry in a VOXELDEF, or a file under voxels/ that is named after a sprite.

import { filesBelow } from '../../core/find-files.js';
import { baseName, extensionOf, joinPath } from '../../core/paths.js';
import { memorySource } from '../../formats/archive/memory.js';
import { WAD_FORMAT } from '../../formats/archive/wad.js';
import { shortName, spriteOfVoxel } from '../../formats/game/doom-names.js';
import type { VoxelDef } from '../../formats/game/voxeldef.js';
import { knownSprites } from './doom-sprites.js';
import { locate, type Pack } from './pack.js';
import { type Binding, emptyResult, type RouteResult } from './types.js';

/** The files that GZDoom knows by a short name: those under voxels/, or between a WAD's two markers. */
export function voxelLumps({ root, lookup }: Pack): string[] {
  if (extensionOf(root) !== 'wad' || lookup.isFolder(root)) {
    const folder = lookup.find(joinPath(root, 'voxels'));
    return folder === undefined ? [] : filesBelow(folder, lookup).filter((path) => /^(kvx)?$/.test(extensionOf(path)));
  }
  const names = WAD_FORMAT.list(memorySource(lookup.read(root))).map(({ name }) => name);
  const [start, end] = ['VX_START', 'VX_END'].map((marker) => names.indexOf(marker));
  return start < 0 ? [] : names.slice(start + 1, end < 0 ? undefined : end).map((name) => joinPath(root, name));
}

/** The models that GZDoom binds. A VOXELDEF has the last word. */
export function followVoxelDefs(voxelDefs: VoxelDef[], pack: Pack): RouteResult {
  const lumps = voxelLumps(pack);
  const byShortName = new Map(lumps.map((path) => [shortName(path), path]));
  const result = { ...emptyResult(), findings: voxelDefs.flatMap(({ findings }) => findings) };
  result.bindings = bindingsByName(
    lumps,
    voxelDefs.length > 0 ? knownSprites([...pack.own, ...pack.game], pack.lookup) : undefined,
  );
  for (const { file, line, name, sprites, options } of voxelDefs.flatMap(({ entries }) => entries)) {
    const path = locate(pack, name) ?? byShortName.get(name.toUpperCase());
    result.references.push({ kind: 'model', file, line, name, path });
    const spinSpeed = Number(options.placedspin ?? options.spin ?? 0);
    const model = { name, path, scale: Number(options.scale ?? 1), spin: spinSpeed !== 0, spinSpeed, file, line };
    const others = Object.keys(options).filter((key) => !['scale', 'spin', 'placedspin'].includes(key));
    for (const sprite of sprites) {
      result.bindings.push({ route: 'voxeldef', sprite, ...model, ...(others.length > 0 && { options: others }) });
    }
  }
  return result;
}

/** Any short word could be a sprite of some game. In a pack that has a VOXELDEF, only a `known` one is taken for it. */
function bindingsByName(lumps: string[], known?: Set<string>): Binding[] {
  return lumps.flatMap((path): Binding[] => {
    const { sprite, spinSpeed } = spriteOfVoxel(path) ?? {};
    if (!sprite || known?.has(sprite.slice(0, 4)) === false) return [];
    const model = { name: baseName(path), path, scale: 1, spin: spinSpeed !== 0, spinSpeed };
    return [{ route: 'name', sprite, ...model, file: path }];
  });
}
