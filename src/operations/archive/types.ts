import type { ArchiveEntry } from '../../core/archive.js';
import type { VoxtoolError } from '../../core/errors.js';
import type { ZipEntry } from '../../formats/archive/zip.js';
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
