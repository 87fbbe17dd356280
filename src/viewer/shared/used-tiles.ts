// Which tiles a map shows. The file names only the first of an animation, a set of views or a sky.

import { type BuildMap, SPRITE_BITS, SURFACE_BITS, WALL_BITS, type Wall } from '../../core/build-map.js';
import { type Tile, VIEW_COUNTS } from '../../core/tile.js';

/** Duke's skies have eight panels. These ones show other tiles in some of them. */
const DUKE_SKIES: Record<number, number[]> = {
  80: [0, 2, 3, 0, 2, 0, 1, 0],
  84: [0, 0, 4, 0, 0, 1, 2, 3],
  89: [1, 2, 1, 3, 4, 0, 2, 3],
};

/** The panels of each sky in a map. Blood's maps hold them, and the other games set them in code. */
export function skiesOf(map: BuildMap, isDuke: boolean): Map<number, number[]> {
  const offsetsOf = (tile: number): number[] =>
    map.blood?.skyOffsets ?? (isDuke ? (DUKE_SKIES[tile] ?? Array(8).fill(0)) : [0, 0]);
  const skies = map.sectors
    .flatMap(({ floor, ceiling }) => [floor, ceiling])
    .filter(({ stat }) => stat & SURFACE_BITS.sky);
  return new Map(skies.map(({ picnum }) => [picnum, offsetsOf(picnum).map((offset) => picnum + offset)]));
}

/** Editors leave these bits on walls that no longer have an opening to fill. */
const isFilled = ({ nextSector, cstat }: Wall): boolean =>
  nextSector >= 0 && (cstat & (WALL_BITS.masked | WALL_BITS.oneWay)) !== 0;

/** The tiles that a map's surfaces, walls and visible sprites name, each once and in order. */
export function namedTiles({ sectors, walls, sprites }: BuildMap): number[] {
  const named = [
    ...sectors.flatMap(({ floor, ceiling }) => [floor.picnum, ceiling.picnum]),
    ...walls.map(({ picnum }) => picnum),
    ...walls.filter(isFilled).map(({ overPicnum }) => overPicnum),
    ...sprites.filter(({ cstat }) => !(cstat & SPRITE_BITS.invisible)).map(({ picnum }) => picnum),
  ];
  return [...new Set(named)].sort((a, b) => a - b);
}

/** Every tile that a thing with tile `number` may show: each frame of each of its views. */
export function tilesFrom(number: number, tile: Pick<Tile, 'animation' | 'view'> | undefined): number[] {
  if (!tile) return [number];
  const { frames, type } = tile.animation;
  const views = VIEW_COUNTS[tile.view] ?? 1;
  const first = type === 'backward' ? number - frames : number;
  return Array.from({ length: number - first + views * (frames + 1) }, (_, place) => first + place);
}
