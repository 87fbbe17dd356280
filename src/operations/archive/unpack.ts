// Where the files of an archive go in a folder, so that none is lost and none lands outside it.

import type { Archive, ArchiveMember } from '../../core/archive.js';
import { foldName, safePath } from '../../core/file-names.js';
import { sameNumbers } from '../../core/lists.js';
import { folderOf } from '../../core/paths.js';
import { RFF_FLAGS } from '../../formats/archive/rff.js';
import { writeRfs } from '../../formats/archive/rfs.js';

/** The script in which an unpacked RFF keeps its ids. It is hidden, so that it is never packed itself. */
export const ID_SCRIPT = '.ids.rfs';

/** A member and its file. */
export interface UnpackedFile {
  member: ArchiveMember;
  /** Below the folder, with forward slashes. */
  path: string;
  /** Whether another member has the same name and content, and stands for this one. */
  isCopy: boolean;
}

/** Copies are sought among this many namesakes, so that a thousand of them do not cost a million comparisons. */
const COMPARED_NAMESAKES = 8;

/**
 * A file for each member that has content, in the archive's order. Of different members with one name, the last has
 * the plain path, as it is the one that a game finds; the others go to `duplicate-1/` and so on.
 */
export function planUnpacking({ format, members }: Archive): UnpackedFile[] {
  const layout = new Layout();
  if (format === 'RFF') layout.take(ID_SCRIPT);
  const namesakes = new Map<string, UnpackedFile[]>();
  const stored = members.filter(({ flags = 0 }) => !(flags & RFF_FLAGS.external));

  const files = stored.toReversed().map((member) => {
    const wanted = safePath(member.name);
    const later = namesakes.get(foldName(wanted)) ?? [];
    namesakes.set(foldName(wanted), later);
    const twin = later.slice(0, COMPARED_NAMESAKES).find((file) => sameContent(file.member, member));
    if (twin) return { member, path: twin.path, isCopy: true };
    const pathOf = (number: number): string => (number === 0 ? wanted : `duplicate-${number}/${wanted}`);
    let number = later.length;
    while (!layout.take(pathOf(number))) number++;
    const file = { member, path: pathOf(number), isCopy: false };
    later.push(file);
    return file;
  });
  return files.reverse();
}

/** The {@link ID_SCRIPT} for these files, if any has an id or a flag that packing them again would lose. */
export function idScriptOf(files: readonly UnpackedFile[]): Uint8Array | undefined {
  const resources = files.map(({ path, member: { id, flags = 0 } }) => ({ name: path, id, flags }));
  const matters = resources.some(
    ({ id, flags }) => id !== undefined || flags & (RFF_FLAGS.preload | RFF_FLAGS.prelock),
  );
  return matters
    ? writeRfs('The ids and flags that "voxtool pack" gives these files in an RFF.', resources)
    : undefined;
}

function sameContent(a: ArchiveMember, b: ArchiveMember): boolean {
  return a.size === b.size && sameNumbers(a.read(), b.read());
}

/** The paths in use, in any letter case. One path cannot be both a file and a folder. */
class Layout {
  private readonly files = new Set<string>();
  private readonly folders = new Set<string>();

  /** Takes `path` for a file, if it is free. */
  take(path: string): boolean {
    const file = foldName(path);
    const folders: string[] = [];
    for (let folder = folderOf(file); folder !== ''; folder = folderOf(folder)) folders.push(folder);
    if (this.folders.has(file) || [file, ...folders].some((each) => this.files.has(each))) return false;
    this.files.add(file);
    for (const folder of folders) this.folders.add(folder);
    return true;
  }
}
