import { VoxtoolError } from '../../../core/errors.js';

/** What messages say of `convert`'s options, and the same for a command that takes only POLY2VOX's flags. */
const WORDINGS: readonly [RegExp, string][] = [
  [/--skin, or pass --allow-missing-skins.*/, '/t, or the archive that holds it with /z.'],
  [/Use --alpha ignore.*/, 'Use "voxtool convert --alpha ignore".'],
  [/ \(--alpha ignore keeps it\)/, ''],
  [/\(--alpha cutout/, '("voxtool convert --alpha cutout"'],
  [/--skin/, '/t'],
  [/--size (\d+)/, '/v$1, without /s'],
];

/** A message or a hint that names POLY2VOX's flags. */
export function withOwnFlags(text: string): string {
  return WORDINGS.reduce((result, [pattern, wording]) => result.replace(pattern, wording), text);
}

/** The error with a way out that `poly2vox` accepts. Errors that are not bad input come back as they are. */
export function errorWithOwnFlags(error: unknown): unknown {
  if (!(error instanceof VoxtoolError)) return error;
  const { code, message, hint, file, line } = error;
  return new VoxtoolError(code, withOwnFlags(message), { hint: hint && withOwnFlags(hint), file, line });
}
