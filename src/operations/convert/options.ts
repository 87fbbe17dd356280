import type { WriteOptions } from '../../assets/model-files.js';
import type { Palette } from '../../core/palette.js';
import type { Vec3 } from '../../core/vec.js';
import type { MeshOptions } from '../../formats/mesh/index.js';
import type { ModelFormat } from '../../formats/voxel/index.js';
import type { NamedPivot } from '../../ports/placement.js';
import type { Target } from '../../ports/target.js';
import type { FitOptions } from '../../voxel/fit.js';
import type { Filter } from '../../voxel/voxelize.js';

/** Where the pivot goes: a named place, the mesh's own origin, or a point in voxels from the grid's corner. */
export type PivotChoice = NamedPivot | 'origin' | Vec3;

/** The options of `voxtool convert`, under the same names. */
export interface ConvertOptions extends FitOptions, MeshOptions {
  filter?: Filter;
  /** For a mesh the default is `center`, or `feet` for `gzdoom`. A voxel file keeps its own. */
  pivot?: PivotChoice;
  /** The pose to take, by number or name. */
  frame?: number | string;
  /** Several poses on one grid: `A-B`, an animation's name, or `all`. */
  frames?: string;
  /** Cuts a model that is too large for the target into parts, instead of refusing it. */
  split?: boolean;
  /** The colours to match. Without it a mesh gets the palette that suits it best, and a voxel file keeps its own. */
  palette?: Palette;
  fullbrights?: boolean;
  /** The format whose limits the models must keep to. The default is `kvx`. */
  format?: ModelFormat;
  target?: Target;
}

/** How the models of a conversion are to be written. */
export function writeOptionsOf({ format = 'kvx', target, fullbrights }: ConvertOptions): WriteOptions {
  return { format, target, fullbrights };
}
