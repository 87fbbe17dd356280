import type { Archive } from '../../core/archive.js';
import { groupDigits, plural } from '../../core/text.js';
import { RFF_FLAGS } from '../../formats/archive/rff.js';
import type { Description } from './describer.js';

/** Lists an archive, from its directory alone. `bytes` is the size of the archive itself, as `pack` reports it. */
export function describeArchive({ format, members }: Archive, bytes: number): Description {
  const unpackedBytes = members.reduce((sum, { size }) => sum + size, 0);
  const entries = members.map(({ name, size, id, flags }) => ({ name, size, id, flags }));
  return {
    data: { format: format.toLowerCase(), bytes, unpackedBytes, entries },
    summary: `${format}, ${plural(members.length, 'file')}, ${plural(bytes, 'byte')} (${groupDigits(unpackedBytes)} unpacked)`,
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
