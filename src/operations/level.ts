import { findFormat, readWithinLimits } from '../core/format.js';
import type { FileLookup } from '../core/lookup.js';
import type { OptionsOf } from '../core/options.js';
import { oneOf, xyz } from '../core/values.js';
import type { Vec3 } from '../core/vec.js';
import { MAP_FORMAT, readMap } from '../formats/game/map.js';
import { loadMesh, MESH_FORMATS } from '../formats/mesh/index.js';
import { compileLevel } from '../level/compile.js';
import { openDoors } from '../level/doors.js';
import { toFileSpace } from '../level/frame.js';
import { levelFromMap } from '../level/from-map.js';
import { levelFromMesh } from '../level/from-mesh.js';
import { fullVis } from '../level/full-vis.js';
import { type CompiledLevel, isDrawn, type Level } from '../level/level.js';
import { meanVisibleLeaves } from '../level/queries.js';

/** How a level is compiled. */
export const LEVEL_OPTIONS = {
  start: { describe: "A point inside the level, in the file's own coordinates", type: xyz },
  vis: { describe: 'How tightly to work out what each leaf sees', type: oneOf(['fast', 'full']), default: 'fast' },
  openDoors: { describe: "Open a map's closed doors first" },
} as const;

/** The values of {@link LEVEL_OPTIONS}. */
export type LevelOptions = OptionsOf<typeof LEVEL_OPTIONS>;

/** What a level compiles to. */
export interface LevelReport {
  faces: number;
  nodes: number;
  openLeaves: number;
  portals: number;
  meanVisibleLeaves: number;
  /** A trail from the start to the outside, in the file's own coordinates. */
  leak: Vec3[] | null;
  /** The pairs of sectors that share a volume. */
  overlaps: [number, number][];
}

/** Compiles a map or a mesh. A caller with workers passes its own way to run full vis. */
export async function describeLevel(
  path: string,
  lookup: FileLookup,
  options: LevelOptions,
  runFullVis: (level: CompiledLevel) => Uint32Array | Promise<Uint32Array> = fullVis,
): Promise<LevelReport> {
  const isFull = options.vis === 'full';
  const level = compileLevel(await loadLevel(path, lookup, options), { vis: isFull ? 'none' : 'fast' });
  if (isFull && !level.leak) level.pvs = await runFullVis(level);
  return {
    faces: level.faces.filter(isDrawn).length,
    nodes: level.nodes.length / 3,
    openLeaves: level.openLeaves,
    portals: level.portals.length,
    meanVisibleLeaves: meanVisibleLeaves(level),
    leak: level.leak?.map((point) => toFileSpace(level.frame, point)) ?? null,
    overlaps: level.overlaps,
  };
}

async function loadLevel(path: string, lookup: FileLookup, options: LevelOptions): Promise<Level> {
  const bytes = readWithinLimits([MAP_FORMAT, ...MESH_FORMATS], path, lookup);
  if (findFormat([MAP_FORMAT], bytes, path)) {
    const map = readMap(bytes);
    return levelFromMap(options.openDoors ? openDoors(map) : map, options);
  }
  const mesh = await loadMesh(path, lookup, { allowMissingSkins: true }, bytes);
  return levelFromMesh(mesh.pose(mesh.defaultFrame), options);
}
