import { type Archive, type ArchiveFormat, type ArchiveSource, SIGNATURE_BYTES } from '../../core/archive.js';
import { VoxtoolError } from '../../core/errors.js';
import { findFormat } from '../../core/format.js';
import { GRP_FORMAT } from './grp.js';
import { RFF_FORMAT } from './rff.js';
import { WAD_FORMAT } from './wad.js';
import { ZIP_FORMAT } from './zip.js';

/** Every kind of archive that voxtool reads. */
export const ARCHIVE_FORMATS: readonly ArchiveFormat[] = [GRP_FORMAT, RFF_FORMAT, ZIP_FORMAT, WAD_FORMAT];

/** Reads the directory of an archive and nothing else. A file that is no archive gives `undefined`. */
export function openArchive(source: ArchiveSource, path = ''): Archive | undefined {
  const format = findFormat(ARCHIVE_FORMATS, source.read(0, Math.min(SIGNATURE_BYTES, source.length)), path);
  return format && { format: format.name, members: format.list(source) };
}

/** The error for a file that had to be an archive. */
export function notAnArchive(): VoxtoolError {
  return new VoxtoolError('unsupported', 'not an archive', { hint: 'Voxtool reads GRP, RFF, ZIP, PK3 and WAD.' });
}
