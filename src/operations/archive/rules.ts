// What an archive must not hold if a game is to find everything in it.

import type { ArchiveEntry } from '../../core/archive.js';
import { asBadInput, VoxtoolError } from '../../core/errors.js';
import { KVX_MIPS } from '../../core/limits.js';
import { option } from '../../core/option-names.js';
import { extensionOf, normalizePath } from '../../core/paths.js';
import { plural } from '../../core/text.js';
import { checkGrpName } from '../../formats/archive/grp.js';
import { checkRffName } from '../../formats/archive/rff.js';
import { readWholeKvx } from '../../formats/voxel/kvx.js';
import { PORT_FACTS } from '../../ports/index.js';

/** The kinds of archive that voxtool writes. A PK3 is a ZIP. */
export type PackFormat = 'GRP' | 'RFF' | 'ZIP';

/** `name` as the format stores it. GRP and RFF are from DOS, and Blood finds only upper case. */
export function storedName(name: string, format: PackFormat): string {
  return format === 'ZIP' ? normalizePath(name) : name.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
}

/** Refuses a new or changed entry that the format cannot hold or a game could not use. It returns any warning. */
export function checkEntry(entry: ArchiveEntry, format: PackFormat): string | undefined {
  checkName(entry.name, format);
  if (extensionOf(entry.name) !== 'kvx') return undefined;
  return format === 'RFF' ? checkRffVoxel(entry) : damageOf(entry);
}

/** Outside an RFF a damaged model is packed all the same, as nothing may ever load it. */
function damageOf({ name, bytes }: ArchiveEntry): string | undefined {
  try {
    readWholeKvx(bytes);
    return undefined;
  } catch (error) {
    return `${name} is packed as it is, and would fail in a game: ${asBadInput(error).message}`;
  }
}

function checkName(name: string, format: PackFormat): void {
  if (format === 'ZIP') {
    if (!/^$|^\/|^\.\.(\/|$)|^[a-z]:/i.test(name)) return;
    throw new VoxtoolError('limit', `"${name}" is no path inside an archive`, { hint: 'Use one like voxels/a.kvx.' });
  }
  if (/[^!-~]|[\\/]|^$|\.$/.test(name)) {
    throw new VoxtoolError('limit', `"${name}" is not a plain DOS name, which ${format} needs`, {
      hint: `Use ${option('rename', 'OLD=NEW')} to drop spaces, accents and folders, or pack a .zip instead.`,
    });
  }
  (format === 'GRP' ? checkGrpName : checkRffName)(name);
}

function checkRffVoxel({ name, bytes, id }: ArchiveEntry): string | undefined {
  const mips = readWholeKvx(bytes).mips.length;
  if (mips < KVX_MIPS) {
    throw new VoxtoolError('unsupported', `${name} has ${plural(mips, 'mip')}, and Blood needs five in an RFF`, {
      hint: 'Rebuild its mips with "voxtool convert".',
    });
  }
  if (id === undefined) {
    throw new VoxtoolError('missing', `${name} has no id, and Blood finds a voxel only by its id`, {
      hint: `Add ${option('id', `${name}=N`)}, with the number that VOXEL.DAT has for its tile.`,
    });
  }
  if (id >= PORT_FACTS.eduke32.slots) {
    throw new VoxtoolError(
      'limit',
      `${name} has id ${id}, and Blood's voxel ids end at ${PORT_FACTS.eduke32.slots - 1}`,
      {
        hint: `Choose a lower one: below ${PORT_FACTS.dos.slots} for the DOS game.`,
      },
    );
  }
  return id < PORT_FACTS.dos.slots
    ? undefined
    : `${name} has id ${id}, and the DOS game draws only ids below ${PORT_FACTS.dos.slots}`;
}

/** Pairs of entries that a game could not tell apart. Only pairs with one of `changed` count: the rest were there. */
export function clashesAmong<E extends ArchiveEntry>(
  entries: readonly E[],
  changed: ReadonlySet<E>,
): { entry: E; other: E; over: 'name' | 'id' }[] {
  const byName = new Map<string, E>();
  const byId = new Map<string, E>();
  const settledFirst = [...entries.filter((entry) => !changed.has(entry)), ...changed];
  return settledFirst.flatMap((entry) => {
    const [name, id] = [entry.name.toLowerCase(), `${extensionOf(entry.name)} ${entry.id}`];
    const [sameName, sameId] = [byName.get(name), byId.get(id)];
    byName.set(name, entry);
    if (entry.id !== undefined) byId.set(id, entry);
    if (!changed.has(entry)) return [];
    if (sameId) return { entry, other: sameId, over: 'id' };
    // One name may stand under several ids, since those tell them apart.
    const toldApart = entry.id !== undefined && sameName?.id !== undefined;
    return sameName && !toldApart ? { entry, other: sameName, over: 'name' } : [];
  });
}
