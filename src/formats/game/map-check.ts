import { type BuildMap, wallsOf } from '../../core/build-map.js';
import { damaged, type VoxtoolError } from '../../core/errors.js';

/**
 * Refuses a map whose sectors are not closed loops of their own walls, or whose walls lead to something that does not
 * exist. What the engines put up with passes: empty sectors, walls of no length or of no sector, neighbours that do not
 * point back, and sprites or a start in no sector.
 */
export function checkMap(map: BuildMap): void {
  const owners = new Int32Array(map.walls.length).fill(-1);
  map.sectors.forEach((sector, number) => {
    const { firstWall, wallCount } = sector;
    if (wallCount === 0) return;
    if (wallCount < 0 || firstWall < 0 || firstWall + wallCount > map.walls.length) {
      throw fault(`sector ${number} has ${wallCount} walls from wall ${firstWall}, but the map has ${owners.length}`);
    }
    for (const wall of wallsOf(sector)) {
      if (owners[wall] >= 0) throw fault(`wall ${wall} belongs to both sector ${owners[wall]} and sector ${number}`);
      owners[wall] = number;
    }
  });
  checkWalls(map, owners);
}

function checkWalls({ sectors, walls }: BuildMap, owners: Int32Array): void {
  const previous = new Int32Array(walls.length).fill(-1);
  walls.forEach(({ point2, nextSector, nextWall }, number) => {
    if (owners[number] < 0) return;
    const wall = `wall ${number} of sector ${owners[number]}`;
    if (owners[point2] !== owners[number]) throw fault(`${wall} runs to wall ${point2}, which is not in that sector`);
    if (previous[point2] >= 0) {
      throw fault(`${wall} runs to wall ${point2}, as wall ${previous[point2]} does, so its loop never closes`);
    }
    previous[point2] = number;
    if (nextSector >= sectors.length) throw fault(`${wall} opens into sector ${nextSector}, which does not exist`);
    if (nextSector >= 0 && nextWall >= walls.length)
      throw fault(`${wall} backs on wall ${nextWall}, which does not exist`);
  });
}

function fault(cause: string): VoxtoolError {
  return damaged('map', cause, { hint: "Mend it in the map editor: Mapster32's corruptcheck finds such faults." });
}
