import { type BuildMap, heightAt, type Sector, WALL_BITS, wallsOf } from '../core/build-map.js';
import { isThin, retractLeaves, sidewaysDoors } from './map/door-leaves.js';
import { isSky, joinedSectors, neighboursOf } from './map/volumes.js';

/** A door may be left ajar by this many z units, four pixels of a texture, and still count as closed. */
const AJAR = 1024;

const FILLING_BITS = WALL_BITS.blocking | WALL_BITS.masked | WALL_BITS.oneWay;

/** The z of a ceiling and of a floor. */
interface Opening {
  top: number;
  bottom: number;
}

/** The map with its doors open, whether they rise, sink, slide or swing. Nothing is renumbered. */
export function openDoors(map: BuildMap): BuildMap {
  const sideways = sidewaysDoors(map);
  return retractLeaves(removeLeafSectors(raiseDoors(map), sideways), sideways);
}

/** Such a door is a sector of no height, or several that join, which lies between two open sectors or is tagged. */
function raiseDoors(map: BuildMap): BuildMap {
  const isClosed = (sector: number): boolean => headroomOf(map, map.sectors[sector]) <= AJAR;
  const sectors = [...map.sectors];
  // A sector of no height under the sky is a parapet.
  for (const door of joinedSectors(map, (sector) => isClosed(sector) && !isSky(map, sector, 'ceiling'))) {
    const rooms = new Set(door.flatMap((sector) => neighboursOf(map, sector)).filter((next) => !isClosed(next)));
    const isTagged = door.some((sector) => sectors[sector].lotag !== 0 || (map.blood && sectors[sector].extra > 0));
    if (rooms.size < (isTagged ? 1 : 2)) continue;
    const opening = sharedOpening(map, door, rooms);
    if (opening.bottom - opening.top <= AJAR) continue;
    for (const number of door) sectors[number] = openedTo(sectors[number], opening);
  }
  return { ...map, sectors };
}

/** A thin sector that is one of `doors`, or stands within them, becomes as open as the rooms round it. */
function removeLeafSectors(map: BuildMap, doors: Set<number>): BuildMap {
  const [sectors, walls] = [[...map.sectors], [...map.walls]];
  for (const [number, sector] of map.sectors.entries()) {
    const rooms = neighboursOf(map, number);
    const moves = doors.has(number) || rooms.every((room) => doors.has(room));
    if (!moves || rooms.length === 0 || !isThin(map, sector)) continue;
    sectors[number] = openedTo(sector, sharedOpening(map, [number], new Set(rooms)));
    for (const side of wallsOf(sector).flatMap((wall) => [wall, walls[wall].nextWall])) {
      if (walls[side]?.nextSector >= 0) walls[side] = { ...walls[side], cstat: walls[side].cstat & ~FILLING_BITS };
    }
  }
  return { ...map, sectors, walls };
}

function openedTo(sector: Sector, { top, bottom }: Opening): Sector {
  const { ceiling, floor } = sector;
  return {
    ...sector,
    ceiling: { ...ceiling, z: Math.min(ceiling.z, top) },
    floor: { ...floor, z: Math.max(floor.z, bottom) },
  };
}

function headroomOf(map: BuildMap, sector: Sector): number {
  return wallsOf(sector).reduce((most, wall) => {
    const { x, y } = map.walls[wall];
    return Math.max(most, heightAt(map, sector, sector.floor, x, y) - heightAt(map, sector, sector.ceiling, x, y));
  }, 0);
}

/** The lowest ceiling and the highest floor of the rooms, where they meet the door. */
function sharedOpening(map: BuildMap, door: number[], rooms: Set<number>): Opening {
  let [top, bottom] = [-Infinity, Infinity];
  for (const wall of door.flatMap((sector) => wallsOf(map.sectors[sector]))) {
    const { x, y, nextSector } = map.walls[wall];
    if (!rooms.has(nextSector)) continue;
    const room = map.sectors[nextSector];
    top = Math.max(top, Math.round(heightAt(map, room, room.ceiling, x, y)));
    bottom = Math.min(bottom, Math.round(heightAt(map, room, room.floor, x, y)));
  }
  return { top, bottom };
}
