// GZDoom's two ways to a voxel: an entry in a VOXELDEF, or a file under voxels/ that is named after a sprite.

import { type Finding, fault, foundAt } from '../../core/finding.js';
import { groupBy } from '../../core/lists.js';
import { baseName, folderOf } from '../../core/paths.js';
import { shortName, spriteOfVoxel } from '../../formats/game/doom-names.js';
import type { VoxelDef, VoxelDefEntry } from '../../formats/game/voxeldef.js';
import { strayLumps, voxelFinder, voxelLumps } from './doom-lumps.js';
import { knownSprites } from './doom-sprites.js';
import type { Pack } from './pack.js';
import { type Binding, emptyResult, type RouteResult } from './types.js';

/** The options of a VOXELDEF that a binding has the values of. */
export const BOUND_OPTIONS = ['scale', 'spin', 'placedspin'];

/** The voxels that GZDoom binds: by name, and then by the VOXELDEFs of the top and of each filter over it. */
export function followVoxelDefs(voxelDefs: VoxelDef[], pack: Pack): RouteResult[] {
  const strays = strayLumps(pack);
  const known = voxelDefs.length > 0 ? knownSprites([...pack.own, ...pack.game], pack.lookup) : undefined;
  const byName: RouteResult = {
    ...emptyResult(),
    bindings: bindingsByName(voxelLumps(pack), known),
    comments: voxelDefs.flatMap(({ comments }) => comments),
    findings: [...strays.map(outsideMarkers), ...voxelDefs.flatMap(({ findings }) => findings)],
  };
  const findVoxel = voxelFinder(pack);
  const strayNames = new Set(strays.map(shortName));
  const entries = voxelDefs.flatMap((voxelDef) => voxelDef.entries);
  const layers = [...groupBy(entries, ({ file }) => folderOf(file)).values()].map((layer) => {
    const result = emptyResult();
    for (const entry of layer) {
      const { file, line, name } = entry;
      const path = findVoxel(name);
      if (path || !strayNames.has(name.toUpperCase()))
        result.references.push({ kind: 'model', file, line, name, path });
      result.bindings.push(...bindingsOfEntry(entry, path));
    }
    return result;
  });
  return [byName, ...layers];
}

function bindingsOfEntry({ file, line, name, sprites, options }: VoxelDefEntry, path?: string): Binding[] {
  const spinSpeed = Number(options.placedspin ?? options.spin ?? 0);
  const model = { name, path, scale: Number(options.scale ?? 1), spin: spinSpeed !== 0, spinSpeed, file, line };
  const others = Object.keys(options).filter((key) => !BOUND_OPTIONS.includes(key));
  return sprites.map((sprite) => ({
    route: 'voxeldef',
    sprite,
    ...model,
    ...(others.length > 0 && { options: others }),
  }));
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

function outsideMarkers(file: string): Finding {
  const message = `the lump ${baseName(file)} is not between VX_START and VX_END, so GZDoom never finds the model`;
  const hint = 'Put an empty lump named VX_START before the models, and one named VX_END after them.';
  return foundAt({ file }, fault('error', 'wad-markers', message, hint));
}
