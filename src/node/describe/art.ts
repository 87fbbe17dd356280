import { isVoxelView } from '../../core/tile.js';
import { ART_FORMAT } from '../../formats/game/art.js';
import { describersOf } from './describer.js';

/** ART files, whose single tiles `art list` shows. */
export const ART_DESCRIBERS = describersOf([ART_FORMAT], ({ bytes }, format) => {
  const { first, tiles } = format.read(bytes);
  const last = first + tiles.length - 1;
  const used = tiles.filter(({ indices }) => indices.length > 0).length;
  const animated = tiles.filter(({ animation }) => animation.type !== 'none').length;
  const voxels = tiles.filter(({ view }) => isVoxelView(view)).length;
  return {
    data: { format: 'art', first, last, used, animated, voxels },
    summary: `ART, tiles ${first}-${last}, ${used} with pixels, ${animated} animated, ${voxels} shown as voxels`,
  };
});
