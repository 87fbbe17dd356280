import { md4 } from '../../core/md4.js';
import { groupDigits, plural } from '../../core/text.js';
import { MAP_FORMAT, readMap } from '../../formats/game/map.js';
import { readMhk, spriteHacks } from '../../formats/game/mhk.js';
import { type Describer, describersOf } from './describer.js';

/** Build's maps and Blood's. */
export const MAP_DESCRIBERS = describersOf([MAP_FORMAT], ({ bytes }) => {
  const { version, blood, start, sectors, walls, sprites } = readMap(bytes);
  const counts = { sectors: sectors.length, walls: walls.length, sprites: sprites.length };
  const digest = md4(bytes);
  return {
    data: { format: 'map', version, blood: blood !== undefined, ...counts, start, md4: digest },
    summary: [
      blood ? 'Blood map' : `Build map version ${version}`,
      plural(counts.sectors, 'sector'),
      plural(counts.walls, 'wall'),
      plural(counts.sprites, 'sprite'),
      `start ${start.x},${start.y},${start.z}`,
    ].join(', '),
    rows: [['MD4', digest]],
  };
});

/** Maphacks, with a row for each sprite whose voxel they change. */
export const MAPHACK_DESCRIBER: Describer = {
  name: 'MHK',
  extensions: ['mhk'],
  sniff: () => false,
  describe({ bytes }) {
    const maphack = readMhk(bytes);
    const hacks = [...spriteHacks(maphack)].sort(([a], [b]) => a - b);
    const words: Record<string, number> = {};
    for (const { word } of maphack.entries) if (word !== 'sprite') words[word] = (words[word] ?? 0) + 1;
    const counts = Object.entries(words).map(([word, count]) => `${groupDigits(count)} ${word}`);
    const slips = maphack.slips.filter(({ kind }) => kind !== 'remark').length;
    const inWords = ([word, value]: [string, number]): string => (word === 'notmd' ? word : `${word} ${value}`);
    return {
      data: { format: 'mhk', words, sprites: hacks.map(([sprite, hack]) => ({ sprite, ...hack })) },
      summary: [`maphack that changes the voxels of ${plural(hacks.length, 'sprite')}`, ...counts].join(', '),
      rows: hacks.map(([sprite, hack]) => [sprite, Object.entries(hack).map(inWords).join(', ')]),
      notes: slips > 0 ? [`it has ${plural(slips, 'fault')}, which "voxtool check" explains`] : [],
    };
  },
};
