import { sizeExceeded } from '../../assets/model-files.js';
import { plural } from '../../core/text.js';
import { formatSize } from '../../core/vec.js';
import { VOXEL_FORMATS } from '../../formats/voxel/index.js';
import { TARGETS } from '../../ports/index.js';
import { describersOf } from './describer.js';

/** KVX, KV6, VXL and both kinds of VOX. */
export const VOXEL_DESCRIBERS = describersOf(VOXEL_FORMATS, ({ bytes }, format) => {
  const { model, mips = 1, frames = 1, notes } = format.read(bytes);
  const { size, pivot, cells, indexed } = model;
  const colours = indexed && new Set(indexed.indices).size;
  const tooLargeFor = TARGETS.filter((target) => sizeExceeded(size, { format: 'kvx', target }));
  const parts = [
    format.name,
    formatSize(size),
    format.id !== 'vxl' && `pivot ${pivot.join(',')}`,
    plural(cells.length, 'voxel'),
    colours === undefined ? 'true colour' : plural(colours, 'colour'),
    format.id === 'kvx' && plural(mips, 'mip'),
    frames > 1 && plural(frames, 'frame'),
    tooLargeFor.length > 0 && `too large for ${tooLargeFor.join(' and ')}`,
  ];
  return {
    data: {
      format: format.id,
      size,
      pivot,
      voxels: cells.length,
      mips,
      colours,
      tooLargeFor,
      ...(frames > 1 && { frames }),
    },
    summary: parts.filter(Boolean).join(', '),
    rows: frames > 1 ? [['animation', 'all', `frames 0-${frames - 1}`]] : undefined,
    notes,
  };
});
