import type { SwVoxFil } from '../../formats/game/swvoxfil.js';
import { locate, type Pack } from './pack.js';
import type { Binding, Reference, RouteResult } from './types.js';

/** The models that SWVOXFIL.TXT binds. A tile shows whichever model was the last to be loaded under its id. */
export function followSwVoxFil({ voxels, findings }: SwVoxFil, pack: Pack): RouteResult {
  const references = voxels.map(({ file, line, name, isStock }): Reference => {
    return { kind: 'model', file, line, name, path: locate(pack, name), isStock };
  });
  const loaded = new Map(voxels.map(({ id }, i) => [id, references[i]] as const).filter(([, { path }]) => path));
  const bindings = voxels.map(({ file, line, tile, id }, i): Binding => {
    const { name, path } = (references[i].path && loaded.get(id)) || references[i];
    return { route: 'swvoxfil', tile, name, path, scale: 1, spin: false, id, file, line };
  });
  return { bindings, tiles: [], references, findings };
}
