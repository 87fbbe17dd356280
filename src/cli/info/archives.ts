import type { Archive } from '../../core/archive.js';
import { plural } from '../../core/text.js';
import { RFF_FLAGS } from '../../formats/archive/rff.js';
import type { Description } from './describer.js';

/** Lists an archive, from its directory alone. */
export function describeArchive({ format, members }: Archive): Description {
  const bytes = members.reduce((sum, { size }) => sum + size, 0);
  const entries = members.map(({ name, size, id, flags }) => ({ name, size, id, flags }));
  return {
    data: { format: format.toLowerCase(), bytes, entries },
    summary: `${format}, ${plural(members.length, 'file')}, ${plural(bytes, 'byte')}`,
    rows: entries.map(({ name, size, id, flags = 0 }) => [
      size,
      name,
      id === undefined ? '' : `id ${id}`,
      words(flags),
    ]),
  };
}

function words(flags: number): string {
  const set = Object.entries(RFF_FLAGS).filter(([name, bit]) => flags & bit && name !== 'id');
  return set.map(([name]) => name).join(', ');
}
