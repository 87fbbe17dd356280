import { plural } from '../../core/text.js';
import { MAP_FORMAT, readMap } from '../../formats/game/map.js';
import { describersOf } from './describer.js';

/** Build's maps and Blood's. */
export const MAP_DESCRIBERS = describersOf([MAP_FORMAT], ({ bytes }) => {
  const { version, blood, start, sectors, walls, sprites } = readMap(bytes);
  const counts = { sectors: sectors.length, walls: walls.length, sprites: sprites.length };
  return {
    data: { format: 'map', version, blood: blood !== undefined, ...counts, start },
    summary: [
      blood ? 'Blood map' : `Build map version ${version}`,
      plural(counts.sectors, 'sector'),
      plural(counts.walls, 'wall'),
      plural(counts.sprites, 'sprite'),
      `start ${start.x},${start.y},${start.z}`,
    ].join(', '),
  };
});
