// Makes an archive of new files, or changes one, and refuses whatever would fail in a game.

import type { ArchiveEntry } from '../../core/archive.js';
import type { VoxtoolError } from '../../core/errors.js';
import { extensionOf } from '../../core/paths.js';
import { writeGrp } from '../../formats/archive/grp.js';
import { ARCHIVE_FORMATS } from '../../formats/archive/index.js';
import { writeRff } from '../../formats/archive/rff.js';
import type { ZipEntry } from '../../formats/archive/zip.js';
import { writeZip } from '../../formats/archive/zip-writer.js';
import { ArchiveDraft } from './draft.js';
import type { PackFormat } from './rules.js';

/** A file to put into an archive. */
export interface NewFile extends ZipEntry {
  /** Where it came from, for errors. */
  source?: string;
}

/** What to do beside adding files. Names match in any letter case. */
export interface Packing {
  format: PackFormat;
  /** The entries of the archive that is being updated. */
  existing?: readonly ArchiveEntry[];
  /** Existing entries to drop. This comes first. */
  remove?: readonly string[];
  /** New names for new files, or else for existing entries. */
  rename?: readonly (readonly [from: string, to: string])[];
  /** Ids for new files, or else for existing entries. A name that comes twice is stored under both. */
  ids?: readonly (readonly [name: string, id: number])[];
}

/** An entry that is not as it was. */
export interface Change {
  action: 'added' | 'replaced' | 'removed' | 'renamed';
  name: string;
  id?: number;
}

/** An archive before it is written. */
export interface PackPlan {
  entries: ArchiveEntry[];
  changes: Change[];
  notes: string[];
  /** Every reason not to write it. */
  errors: VoxtoolError[];
}

const WRITERS = { GRP: writeGrp, RFF: writeRff, ZIP: writeZip };

/** The format that a file name asks for. */
export function packFormatOf(path: string): PackFormat | undefined {
  const name = ARCHIVE_FORMATS.find(({ extensions }) => extensions.includes(extensionOf(path)))?.name;
  return name === 'WAD' ? undefined : name;
}

/** The bytes of an archive of exactly these entries. */
export function writeArchive(entries: readonly ArchiveEntry[], format: PackFormat): Uint8Array {
  return WRITERS[format](entries);
}

/** Works out an archive's entries. A file takes the place, id and flags of an existing entry of its name. */
export function planArchive(files: readonly NewFile[], options: Packing): PackPlan {
  const { format, existing = [], remove = [], rename = [], ids = [] } = options;
  const draft = new ArchiveDraft(format, existing, files);
  for (const name of remove) draft.remove(name);
  for (const [from, to] of rename) draft.rename(from, to);
  draft.giveIds(ids);
  return draft.finish();
}
