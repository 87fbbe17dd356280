import { type BuildMap, heightAt, type Sector, wallsOf } from '../core/build-map.js';
import { isSky, joinedSectors, neighboursOf } from './map/volumes.js';

/** A door may be left ajar by this many z units, four pixels of a texture, and still count as closed. */
const AJAR = 1024;

/**
 * The map with its closed doors opened as far as the rooms beside them allow. A door is a sector of no height, or
 * several that join, which lies between two open sectors or is tagged for the game to move. Nothing is renumbered.
 */
export function openDoors(map: BuildMap): BuildMap {
  const isClosed = (sector: number): boolean => headroomOf(map, map.sectors[sector]) <= AJAR;
  const sectors = [...map.sectors];
  // A sector of no height under the sky is a parapet.
  for (const door of joinedSectors(map, (sector) => isClosed(sector) && !isSky(map, sector, 'ceiling'))) {
    const rooms = new Set(door.flatMap((sector) => neighboursOf(map, sector)).filter((next) => !isClosed(next)));
    const isTagged = door.some((sector) => sectors[sector].lotag !== 0 || (map.blood && sectors[sector].extra > 0));
    if (rooms.size < (isTagged ? 1 : 2)) continue;
    const { top, bottom } = sharedOpening(map, door, rooms);
    if (bottom - top <= AJAR) continue;
    for (const number of door) {
      const { ceiling, floor } = sectors[number];
      sectors[number] = {
        ...sectors[number],
        ceiling: { ...ceiling, z: Math.min(ceiling.z, top) },
        floor: { ...floor, z: Math.max(floor.z, bottom) },
      };
    }
  }
  return { ...map, sectors };
}

function headroomOf(map: BuildMap, sector: Sector): number {
  return wallsOf(sector).reduce((most, wall) => {
    const { x, y } = map.walls[wall];
    return Math.max(most, heightAt(map, sector, sector.floor, x, y) - heightAt(map, sector, sector.ceiling, x, y));
  }, 0);
}

/** The lowest ceiling and the highest floor of the rooms, where they meet the door. */
function sharedOpening(map: BuildMap, door: number[], rooms: Set<number>): { top: number; bottom: number } {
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
