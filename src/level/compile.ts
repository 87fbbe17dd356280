import { VoxtoolError } from '../core/errors.js';
import { subtract, type Vec3 } from '../core/vec.js';
import { fastVis } from './fast-vis.js';
import { type Cells, type Flood, flood } from './flood.js';
import { fullVis } from './full-vis.js';
import { gapFinder, type NearbyFaces, nearbyFaces } from './gaps.js';
import { assemble, cellsTouched } from './leaves.js';
import type { CompiledLevel, Face, Level, SectorVolume } from './level.js';
import { contentsFinder } from './map/volumes.js';
import { bordersOfCells, centreOfCell, findBorders } from './portals.js';
import { buildTree, OUTSIDE } from './tree.js';
import { boundsOf } from './winding.js';

/** How to compile a level. */
export interface CompileOptions {
  /** `fast` unless stated. `full` runs on this thread; `shareFullVis` spreads the same work over several. */
  vis?: 'none' | 'fast' | 'full';
}

/** A mesh's tree is not built again for the sake of this share of its faces. */
const FEW_UNSEEN = 0.002;

/** Builds a level's tree, portals and PVS. A level that leaks compiles too, with its trail in place of a PVS. */
export function compileLevel(level: Level, { vis = 'fast' }: CompileOptions = {}): CompiledLevel {
  const compiled = assemble(level, ...survey(level));
  if (compiled.leak || vis === 'none') return compiled;
  return { ...compiled, pvs: vis === 'fast' ? fastVis(compiled) : fullVis(compiled) };
}

/** The final tree, and what its cells hold. */
function survey(level: Level): [Cells, Flood] {
  if (level.faces.length === 0) throw nothingToCompile();
  let faces = level.faces.filter(({ detail }) => !detail);
  let result = faces.length > 0 ? surveyWith(level, faces) : undefined;
  // What looked like a prop may be the door that seals the level.
  if (!result || (result[1].leak && faces.length < level.faces.length)) {
    faces = level.faces;
    result = surveyWith(level, faces);
  }
  const [{ tree }, { contents, start, leak }] = result;
  if (leak) return result;

  // Faces that only the outside sees have cut up the inside for nothing.
  const inner = faces.filter((face) => cellsTouched(level, tree, face, true).some((cell) => contents[cell] !== 'rock'));
  const tolerated = level.sectors ? 0 : FEW_UNSEEN * faces.length;
  if (faces.length - inner.length <= tolerated || inner.length === 0) return result;
  const rebuilt = surveyWith({ ...level, start }, inner);
  return rebuilt[1].leak ? result : rebuilt;
}

function surveyWith(level: Level, faces: Face[]): [Cells, Flood] {
  const tree = buildTree(level, faces);
  // A Build map's rough tree is never asked for these.
  let found: NearbyFaces | undefined;
  const nearby = (): NearbyFaces => (found ??= nearbyFaces(tree, level.epsilon));
  const allBorders = findBorders(tree);
  const cells = {
    tree,
    allBorders,
    borders: bordersOfCells(tree, allBorders),
    nearby,
    gapsOf: gapFinder(level, tree, nearby),
  };
  return [cells, level.sectors ? askSectors(level, level.sectors, cells) : flood(level, cells)];
}

/** A Build map needs no flood, which would lose the rooms behind closed doors: its sectors are its air. */
function askSectors(level: Level, sectors: SectorVolume[], { borders }: Cells): Flood {
  const contentsAt = contentsFinder(sectors, level.planes);
  const contents = borders.map((around, cell) =>
    cell === OUTSIDE || around.length === 0 ? 'rock' : contentsAt(centreOfCell(around)),
  );
  const rooms = borders.filter((_, cell) => contents[cell] === 'air');
  if (rooms.length === 0) throw nothingToCompile();
  return { contents, start: level.start ?? middleOfRoomiest(rooms) };
}

function middleOfRoomiest(rooms: Cells['borders']): Vec3 {
  const widths = rooms.map((around) => {
    const { min, max } = boundsOf(around.map(({ points }) => points));
    return Math.min(...subtract(max, min));
  });
  return centreOfCell(rooms[widths.indexOf(widths.reduce((a, b) => Math.max(a, b)))]);
}

function nothingToCompile(): VoxtoolError {
  return new VoxtoolError('missing', 'the level has no room in it', {
    hint: 'A map needs a sector with some height, and a mesh needs triangles with some area.',
  });
}
