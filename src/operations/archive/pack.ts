// Makes an archive of new files, or changes one, and refuses whatever would fail in a game.

import type { ArchiveEntry } from '../../core/archive.js';
import { type ByteStream, bytesOfStream } from '../../core/byte-writer.js';
import { extensionOf } from '../../core/paths.js';
import { streamGrp } from '../../formats/archive/grp.js';
import { ARCHIVE_FORMATS } from '../../formats/archive/index.js';
import { streamRff } from '../../formats/archive/rff.js';
import { streamZip } from '../../formats/archive/zip-writer.js';
import { ArchiveDraft } from './draft.js';
import type { PackFormat } from './rules.js';
import type { NewFile, Packing, PackPlan } from './types.js';

const WRITERS = { GRP: streamGrp, RFF: streamRff, ZIP: streamZip };

/** The format that a file name asks for. */
export function packFormatOf(path: string): PackFormat | undefined {
  const name = ARCHIVE_FORMATS.find(({ extensions }) => extensions.includes(extensionOf(path)))?.name;
  return name === 'WAD' ? undefined : name;
}

/** The bytes of an archive of exactly these entries. */
export function writeArchive(entries: readonly ArchiveEntry[], format: PackFormat): Uint8Array {
  return bytesOfStream(streamArchive(entries, format));
}

/** The same bytes, an entry at a time. */
export function streamArchive(entries: readonly ArchiveEntry[], format: PackFormat): ByteStream {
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
