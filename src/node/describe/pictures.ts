import { plural } from '../../core/text.js';
import { formatSize } from '../../core/vec.js';
import { IMAGE_FORMATS } from '../../formats/image/index.js';
import { describersOf } from './describer.js';

/** Every kind of picture. */
export const PICTURE_DESCRIBERS = describersOf(IMAGE_FORMATS, async ({ bytes, lookup }, format) => {
  const { width, height, rgba, indexed } = await format.read(bytes, lookup);
  const colours = indexed && new Set(indexed.indices).size;
  const transparent = rgba.some((value, at) => at % 4 === 3 && value < 255);
  const depth = colours === undefined ? 'true colour' : `indexed, ${plural(colours, 'colour')} used`;
  return {
    data: { format: format.name.toLowerCase(), width, height, indexed: indexed !== undefined, colours, transparent },
    summary: [format.name, formatSize([width, height]), depth, transparent ? 'with transparency' : 'opaque'].join(', '),
  };
});
