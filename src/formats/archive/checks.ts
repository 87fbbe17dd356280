// What the archive writers refuse alike.

import { VoxtoolError } from '../../core/errors.js';
import { checkLimit } from '../../core/limits.js';
import { option } from '../../core/option-names.js';

const SHARE_OUT = 'Share the files out over several archives.';

/** Refuses a name that is not one byte a character, or that a NUL would cut short. */
export function checkNameBytes(name: string, format: string): void {
  if (!name.includes('\0') && !/[\u0100-\uffff]/.test(name)) return;
  throw new VoxtoolError('limit', `"${name}" has characters that ${format} cannot store`, {
    hint: `Give it a plain name with ${option('rename', 'OLD=NEW')}, or pack a .zip instead.`,
  });
}

/** Refuses an archive beyond the signed 32-bit offsets with which the games seek. */
export function checkArchiveSize(length: number): void {
  checkLimit(length, 2 ** 31 - 1, 'bytes in one archive', SHARE_OUT);
}

/** Refuses more files than a ZIP can count without ZIP64. */
export function checkZipCount(count: number): void {
  checkLimit(count, 0xfffe, 'files in one ZIP', SHARE_OUT);
}
